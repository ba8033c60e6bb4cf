extends "case.gd"
## scripts/host copies the level from examples/blender.

const HALO := "res://tests/halo.glb"


func add_halo(place := Transform3D.IDENTITY) -> Node3D:
	var scene: PackedScene = load(HALO)
	return add(scene.instantiate(), {transform = place})


func test_an_imported_level_plays_as_anyup_sim_plays_it() -> void:
	var halo := add_halo()
	await ticks(240)
	var native := AnyUpSimulation.hash_of(ProjectSettings.globalize_path(HALO), 240)
	check_equal(AnyUp.state_hash(halo), native, "its hash")


func test_its_nodes_move_and_its_player_has_the_keys_and_the_camera() -> void:
	var halo := add_halo(Transform3D(turns[2], Vector3(30, 40, 50)))
	var level: AnyUpLevel = halo.get_node("AnyUpLevel")
	var fox: AnyUpWalker = level.get_mover("Fox")
	var yak: AnyUpWalker = level.get_mover("Yak")
	check_equal(yak.speed, 3.0, "the yak's speed")
	var moon: Node3D = halo.find_child("Moon")
	var start := moon.quaternion
	await ticks(60)
	check_near(rad_to_deg(moon.quaternion.angle_to(start)), 12, 0.01, "the moon's turn in a second")
	check(fox.is_on_floor() and fox.get_floor().owner == halo, "the fox stands on the level")
	check_at(halo.position.direction_to(fox.global_position), turns[2].y, 0.05, "its side")
	check(fox.is_ancestor_of(get_viewport().get_camera_3d()), "it has the camera")
	Input.action_press(&"ui_up")
	await ticks(20)
	check(fox.get_velocity().length() > 5, "it runs")


func test_its_goal_is_signalled_and_its_ground_stops_rigid_bodies() -> void:
	var halo := add_halo()
	var level: AnyUpLevel = halo.get_node("AnyUpLevel")
	var fox := level.get_mover("Fox")
	var ground := fox.global_position.length()
	var rock: RigidBody3D = add_body(RigidBody3D.new(), ball(0.5), Vector3.DOWN * (ground + 1))
	var goals := record(level.reached)
	fox.global_position = (halo.find_child("Star") as Node3D).global_position
	await ticks(90)
	check_equal(goals, [["Star", fox]], "what was reached")
	check_near(rock.position.length(), ground + 0.4, 0.5, "the rock's distance from the centre")


func test_a_level_can_leave_the_tree_and_come_back() -> void:
	var halo := add_halo()
	await ticks(30)
	remove_child(halo)
	await ticks(1)
	add_child(halo)
	await ticks(30)
	var native := AnyUpSimulation.hash_of(ProjectSettings.globalize_path(HALO), 30)
	check_equal(AnyUp.state_hash(halo), native, "its hash")


func test_a_duplicate_of_a_running_level_has_each_mover_once() -> void:
	var halo := add_halo()
	await ticks(5)
	var walkers := halo.find_children("*", "AnyUpWalker", true, false).size()
	var copy := halo.duplicate()
	halo.free()
	add(copy)
	await ticks(5)
	check_equal(copy.find_children("*", "AnyUpWalker", true, false).size(), walkers, "its walkers")


## A triangle in moon.gltf with moon.bin, on which a fox starts.
func write_moon() -> String:
	var corners := PackedVector3Array([Vector3(-9, 0, -9), Vector3(0, 0, 9), Vector3(9, 0, -9)])
	var model := {
		asset = {version = "2.0"},
		scenes = [{nodes = [0, 1]}],
		nodes = [{mesh = 0}, {name = "Fox", extras = {start = "walker"}}],
		meshes = [{primitives = [{attributes = {POSITION = 0}}]}],
		accessors = [{bufferView = 0, componentType = 5126, count = 3, type = "VEC3"}],
		bufferViews = [{buffer = 0, byteLength = 36}],
		buffers = [{uri = "moon.bin", byteLength = 36}],
	}
	FileAccess.open("user://moon.bin", FileAccess.WRITE).store_buffer(corners.to_byte_array())
	FileAccess.open("user://moon.gltf", FileAccess.WRITE).store_string(JSON.stringify(model))
	return "user://moon.gltf"


func test_a_level_of_two_files_opens_from_a_text_scene() -> void:
	var moon := Node3D.new()
	AnyUpLevel.add_to(moon, write_moon())
	var scene := PackedScene.new()
	scene.pack(moon)
	moon.free()
	ResourceSaver.save(scene, "user://moon.tscn")
	var text := FileAccess.get_file_as_string("user://moon.tscn")
	check(text.find('"moon.bin":') < text.find('"moon.gltf":'), "Godot has sorted the files")
	var loaded: PackedScene = load("user://moon.tscn")
	var level: AnyUpLevel = add(loaded.instantiate()).get_node("AnyUpLevel")
	await ticks(10)
	check((level.get_mover("Fox") as AnyUpWalker).is_on_floor(), "the fox stands on it")
	for extension: String in ["bin", "gltf", "tscn"]:
		DirAccess.remove_absolute("user://moon." + extension)
