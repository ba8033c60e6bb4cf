@tool
extends Node
## Adds the gizmos and the importer of levels. The library makes it a child of its editor plugin.

const Gizmos := preload("gizmos.gd")
const LevelImport := preload("../level_import.gd")

var _gizmos := Gizmos.new()
var _level_import := LevelImport.new()


func _enter_tree() -> void:
	(get_parent() as EditorPlugin).add_node_3d_gizmo_plugin(_gizmos)
	(get_parent() as EditorPlugin).add_undo_redo_inspector_hook_callback(_keep_tuning)
	GLTFDocument.register_gltf_document_extension(_level_import)


func _exit_tree() -> void:
	(get_parent() as EditorPlugin).remove_node_3d_gizmo_plugin(_gizmos)
	(get_parent() as EditorPlugin).remove_undo_redo_inspector_hook_callback(_keep_tuning)
	GLTFDocument.unregister_gltf_document_extension(_level_import)


## A preset sets many properties, so undoing it must put them all back.
func _keep_tuning(history: Object, node: Object, property: String, _value: Variant) -> void:
	if not (node.get_class().begins_with("AnyUp") and property.ends_with("preset")):
		return
	for entry: Dictionary in ClassDB.class_get_property_list(node.get_class(), true):
		if entry.usage & PROPERTY_USAGE_STORAGE:
			var value: Variant = node.get(entry.name)
			(history as EditorUndoRedoManager).add_undo_property(node, entry.name, value)
