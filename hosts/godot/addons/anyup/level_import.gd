@tool
extends GLTFDocumentExtension
## Adds an [AnyUpLevel] to each glTF that has anyup's custom properties.
##
## The editor uses it by itself. A game that loads glTF files as it runs registers one with
## [method GLTFDocument.register_gltf_document_extension].


func _import_post(state: GLTFState, root: Node) -> Error:
	var path := _path_of(state)
	if path.is_empty() or not _may_have_properties(state.json):
		return OK
	AnyUpLevel.add_to(root, path)
	if root.has_meta(&"anyup_level"):
		for index: int in state.get_nodes().size():
			var node := state.get_scene_node(index)
			if node:
				node.set_meta(&"gltf_node", index)
	return OK


## Godot keeps the file's name without its extension.
func _path_of(state: GLTFState) -> String:
	var extensions: Array[String] = ["glb", "gltf"]
	if state.glb_data.is_empty():
		extensions.reverse()
	for extension: String in extensions:
		var path := state.base_path.path_join(state.filename + "." + extension)
		if FileAccess.file_exists(path):
			return path
	return ""


## Most models have none, and need not be read twice.
func _may_have_properties(json: Dictionary) -> bool:
	var items := _list(json, "scenes") + _list(json, "nodes") + _list(json, "meshes")
	var has_extras := func(item: Dictionary) -> bool: return item.get("extras") != null
	return items.any(has_extras) or "OMI_physics_gravity" in _list(json, "extensionsUsed")


func _list(json: Dictionary, key: String) -> Array:
	return json[key] if json.get(key) is Array else []
