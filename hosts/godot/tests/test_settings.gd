extends "case.gd"


func property_of(node: Object, property: String) -> Dictionary:
	for entry: Dictionary in node.get_property_list():
		if entry.name == property:
			return entry
	return {}


func test_a_setting_has_its_default_range_and_unit() -> void:
	var walker := add_walker(Vector3.ZERO)
	check_equal(walker.radius, 0.4, "the radius")
	check_equal(walker.air_jumps, 0, "the air jumps")
	check_equal(walker.glide_speed, null, "the glide speed")
	var hint: String = property_of(walker, "max_slope").hint_string
	check(hint.begins_with("0,90,") and hint.ends_with("suffix:°"), "the slope's hint: " + hint)


func test_no_setting_hides_a_member_of_node_3d_or_of_its_own_class() -> void:
	for type: String in ClassDB.get_inheriters_from_class(&"Node3D"):
		if not type.begins_with("AnyUp"):
			continue
		var plain := Node3D.new()
		for entry: Dictionary in ClassDB.class_get_property_list(type, true):
			var property: String = entry.name
			var is_taken := ClassDB.class_has_method(type, property)
			is_taken = is_taken or ClassDB.class_has_signal(type, property) or property in plain
			check(not is_taken, "%s.%s has a name of its own" % [type, property])
		plain.free()


func test_a_saved_scene_holds_only_what_was_changed_and_opens_whole() -> void:
	var root: Node3D = add(Node3D.new())
	var walker := add_walker(Vector3.ZERO, {height = 0.5, radius = 0.1, glide_speed = 2}, root)
	walker.input_forward = 1
	var camera := add(AnyUpFollowCamera.new(), {target = walker, mode = "isometric"}, root)
	walker.owner = root
	camera.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, "user://saved.tscn")
	var text := FileAccess.get_file_as_string("user://saved.tscn")
	check(not "speed = 6" in text and not "input_" in text and not "null" in text, text)
	var loaded: PackedScene = load("user://saved.tscn")
	var copy := add(loaded.instantiate())
	var twin: AnyUpWalker = copy.get_child(0)
	check_equal([twin.height, twin.radius, twin.glide_speed], [0.5, 0.1, 2.0], "its settings")
	check_equal((copy.get_child(1) as AnyUpFollowCamera).target, twin, "the camera's target")
	await ticks(2)
	DirAccess.remove_absolute("user://saved.tscn")


func test_a_preset_sets_its_group_and_reads_back_until_that_is_changed() -> void:
	var walker := add_walker(Vector3.ZERO)
	check_equal(walker.preset, "plain", "the first preset")
	walker.preset = "platformer"
	check_equal(walker.preset, "platformer", "the preset")
	check(walker.jump_height > 1.2, "it jumps higher")
	walker.speed += 1
	check_equal(walker.preset, "custom", "the preset after a change")


func test_a_setting_can_change_in_play() -> void:
	add_floor()
	var walker := add_walker(Vector3.ZERO, {input_forward = 1.0})
	await ticks(20)
	walker.speed = 2
	await ticks(30)
	check_near(walker.get_velocity().length(), 2, 0.01, "its speed")


func test_the_inspector_shows_only_the_sizes_of_the_chosen_shape() -> void:
	var field: AnyUpGravityField = add(AnyUpGravityField.new(), {shape = "torus"})
	check(property_of(field, "tube_radius").usage & PROPERTY_USAGE_EDITOR != 0, "a tube shows")
	check(property_of(field, "size").usage & PROPERTY_USAGE_EDITOR == 0, "a size does not")
