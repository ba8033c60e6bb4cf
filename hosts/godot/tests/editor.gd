@tool
extends SceneTree
## Opens a demo in the editor, sets its nodes up wrongly, and reads the scene dock's warnings.

var _failures := PackedStringArray()
var _checks := 0


func _initialize() -> void:
	await _frames(5)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	EditorInterface.open_scene_from_path("res://demo/planet_hop/planet_hop.tscn")
	await _frames(5)
	var scene := EditorInterface.get_edited_scene_root()
	var fox: AnyUpWalker = scene.get_node("Fox")
	var field: AnyUpGravityField = scene.get_node("Cube/Gravity")
	var mesh: MeshInstance3D = scene.get_node("Ring/Mesh")
	_check(await _warnings() == "", "the demo has no warning")
	_check(fox.position == Vector3(0, 7, 0), "nothing moves in the editor")
	for node: Node3D in [fox, field, scene.get_node("Home/Star")]:
		_check(not node.get_gizmos().is_empty(), "%s has a gizmo" % node.name)

	await _check_inspector(fox)

	fox.radius = 5
	_check("`height`" in await _warnings(), "settings that are at odds get a warning")
	fox.radius = NAN
	field.size = Vector3.INF
	mesh.mesh = ArrayMesh.new()
	scene.get_node("Home/Shape").free()
	var warnings := await _warnings()
	for words: String in ["`radius` must be", "`size` must be", "no triangles", "no ground"]:
		_check(words in warnings, "%s is among: %s" % [words, warnings])
	fox.radius = 0.4
	_check(not "`radius`" in await _warnings(), "a warning goes once it is mended")

	var counts := [_checks - _failures.size(), _failures.size(), "\n".join(_failures)]
	print("editor: %d passed, %d failed %s" % counts)
	EditorInterface.close_scene()
	await _frames(2)
	quit(_failures.size())


func _check_inspector(fox: AnyUpWalker) -> void:
	EditorInterface.inspect_object(fox)
	await _frames(3)
	var fields: Dictionary[StringName, EditorProperty] = {}
	var inspector := EditorInterface.get_inspector()
	for field: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		fields[field.get_edited_property()] = field
	fields[&"preset"].emit_changed(&"preset", "heavy")
	_check(fox.preset == "heavy" and fox.air_jumps == 0, "the inspector sets a preset")
	var histories := EditorInterface.get_editor_undo_redo()
	histories.get_history_undo_redo(histories.get_object_history_id(fox)).undo()
	_check(fox.air_jumps == 1 and fox.jump_height == 2.4, "undoing that brings the tuning back")
	fields[&"glide_speed"].property_checked.emit(&"glide_speed", true)
	_check(fox.glide_speed is float, "ticking an optional setting gives it a value")
	fields[&"glide_speed"].property_checked.emit(&"glide_speed", false)
	_check(fox.glide_speed == null, "unticking it unsets it")


func _check(holds: bool, what: String) -> void:
	_checks += 1
	if not holds:
		_failures.append(what)


func _frames(count: int) -> void:
	for frame: int in count:
		await process_frame


## The tooltips of all the warning signs in the scene dock.
func _warnings() -> String:
	await _frames(3)
	var dock := root.find_children("*", "SceneTreeDock", true, false)[0]
	var text := ""
	for editor: Node in dock.find_children("*", "SceneTreeEditor", true, false):
		if not (editor as Control).is_visible_in_tree():
			continue
		# The dock waits for a timer before it shows a change.
		for timer: Timer in editor.find_children("*", "Timer", false, false):
			timer.timeout.emit()
		await _frames(3)
		var tree: Tree = editor.find_children("*", "Tree", false, false)[0]
		var item := tree.get_root()
		while item:
			for button: int in item.get_button_count(0):
				var tooltip := item.get_button_tooltip_text(0, button)
				text += tooltip.replace("\n    ", " ") if "onfiguration warning" in tooltip else ""
			item = item.get_next_in_tree()
	return text
