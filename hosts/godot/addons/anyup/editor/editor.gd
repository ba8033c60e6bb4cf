@tool
extends Node
## Adds the gizmos and the importer of levels. The library makes it a child of its editor plugin.

const Gizmos := preload("gizmos.gd")
const LevelImport := preload("../level_import.gd")

var _gizmos := Gizmos.new()
var _level_import := LevelImport.new()


func _enter_tree() -> void:
	(get_parent() as EditorPlugin).add_node_3d_gizmo_plugin(_gizmos)
	GLTFDocument.register_gltf_document_extension(_level_import)


func _exit_tree() -> void:
	(get_parent() as EditorPlugin).remove_node_3d_gizmo_plugin(_gizmos)
	GLTFDocument.unregister_gltf_document_extension(_level_import)
