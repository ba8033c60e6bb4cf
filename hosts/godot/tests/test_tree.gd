extends "case.gd"


func add_runner(parent: Node = null) -> AnyUpWalker:
	var settings := {input_toward = Vector3.RIGHT, acceleration_seconds = 0.0}
	return add_walker(Vector3.ZERO, settings, parent)


func test_a_pause_stops_all_but_what_is_set_to_go_on() -> void:
	add_floor()
	var walker := add_runner()
	var tireless := add_runner()
	tireless.position.z = 5
	tireless.process_mode = Node.PROCESS_MODE_ALWAYS
	await ticks(30)
	get_tree().paused = true
	await ticks(30)
	get_tree().paused = false
	await ticks(30)
	check_near(walker.position.x, 6, 0.01, "how far the one ran")
	check_near(tireless.position.x, 9, 0.01, "how far the other ran")


func test_time_scale_slows_and_stops_it() -> void:
	add_floor()
	var walker := add_runner()
	for time_scale: float in [0.25, 0.0, 2.0]:
		Engine.time_scale = time_scale
		await ticks(2)
		var before := walker.position.x
		await ticks(60)
		check_near(walker.position.x - before, 6 * time_scale, 0.01, "how far it ran")


func test_it_is_drawn_between_ticks_but_not_along_a_teleport() -> void:
	add_floor()
	var walker := add_runner()
	var camera: AnyUpFollowCamera = add(AnyUpFollowCamera.new(), {target = walker})
	Engine.physics_ticks_per_second = 15
	await ticks(45)
	var places: Array[Vector2] = []
	for frame: int in 12:
		await get_tree().create_timer(0).timeout
		places.append(
			Vector2(walker.get_global_transform_interpolated().origin.x, camera.position.x)
		)
	for index: int in range(1, places.size()):
		var step := places[index] - places[index - 1]
		check_near(step.x, 0.1, 0.005, "the walker's move in a frame")
		check_near(step.y, 0.1, 0.005, "the camera's")
	await ticks(1)
	walker.position = Vector3.LEFT * 50
	await get_tree().create_timer(0).timeout
	check_near(walker.get_global_transform_interpolated().origin.x, -50, 0.5, "where it is drawn")
	Engine.physics_ticks_per_second = 60


func test_freed_ground_drops_its_rider() -> void:
	var ground := add_floor()
	var walker := add_walker(Vector3.ZERO)
	await ticks(5)
	ground.free()
	await ticks(1)
	check(not walker.is_on_floor(), "it is in the air")
	await ticks(60)
	check_near(walker.position.y, -9.8 / 2, 0.02, "its height a second later")


func test_a_handler_may_free_and_add_nodes() -> void:
	add_floor()
	var walker := add_walker(Vector3.UP)
	var heirs: Array[AnyUpWalker] = []
	var replace := func() -> void:
		walker.queue_free()
		heirs.append(add_walker(Vector3.RIGHT * 5))
		heirs[0].launch(Vector3.UP * 5)
	walker.landed.connect(replace.unbind(3))
	await ticks(45)
	check(heirs.size() == 1 and heirs[0].position.y > 0.5, "its heir is in the air")


func test_a_new_scene_starts_afresh() -> void:
	var level := Node3D.new()
	add_floor(level)
	add(AnyUpFollowCamera.new(), {}, add_runner(level))
	add(AnyUpGravityField.new(), {shape = "directional"}, level)
	for node: Node in level.find_children("*", "", true, false):
		node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	var hashes := PackedStringArray()
	for run: int in 2:
		get_tree().change_scene_to_packed(scene)
		await get_tree().scene_changed
		await ticks(1)
		var walker: AnyUpWalker = get_tree().current_scene.get_node("AnyUpWalker")
		walker.input_forward = 1
		await ticks(30)
		check(walker.position.z < -2, "it has run")
		hashes.append(AnyUp.state_hash(walker))
	check_equal(hashes[1], hashes[0], "the second run's hash")
	get_tree().unload_current_scene()


func test_a_viewport_with_its_own_world_shares_nothing() -> void:
	add_floor()
	var walker := add_walker(Vector3.ZERO)
	var stranger := add_walker(Vector3.ZERO, {}, add(SubViewport.new(), {own_world_3d = true}))
	await ticks(30)
	check(walker.is_on_floor() and stranger.position.y < -1, "only one has a floor")


func test_a_scene_can_be_made_on_another_thread() -> void:
	add_floor()
	var make := func() -> AnyUpWalker:
		var made := AnyUpWalker.new()
		made.speed = 3
		made.input_forward = 1
		return made
	var thread := Thread.new()
	thread.start(make)
	var walker: AnyUpWalker = thread.wait_to_finish()
	add(walker)
	await ticks(30)
	check_near(walker.get_velocity().length(), 3, 0.01, "its speed")


func test_a_follow_camera_rests_at_its_offset_under_a_planet() -> void:
	add_planet(100)
	var walker := add_walker(Vector3.DOWN * 100)
	add(AnyUpFollowCamera.new(), {offset = Vector3(0, 3, 7), fov = 50.0}, walker)
	await ticks(30)
	var lens := get_viewport().get_camera_3d()
	check_at(walker.to_local(lens.global_position), Vector3(0, 3, 7), 0.05, "its place")
	check_near(lens.fov, 50, 0.01, "its field of view")


func test_ground_that_moves_to_another_world_leaves_this_one() -> void:
	var ground := add(AnyUpGround.new())
	add_floor(ground)
	var viewport := add(SubViewport.new(), {own_world_3d = true})
	var walker := add_walker(Vector3.ZERO)
	await ticks(5)
	ground.reparent(viewport)
	var stranger := add_walker(Vector3.ZERO, {}, viewport)
	await ticks(30)
	check(stranger.is_on_floor() and not walker.is_on_floor(), "only the other has a floor")


func test_a_mover_that_a_handler_freed_is_null_to_the_next() -> void:
	add_floor()
	var seen: Array[bool] = []
	var destroy := func(mover: Node3D) -> void:
		seen.append(mover != null)
		if mover:
			mover.free()
	for index: int in 2:
		(add(AnyUpTrigger.new()) as AnyUpTrigger).entered.connect(destroy)
	add_walker(Vector3.ZERO)
	await ticks(5)
	check_equal(seen, [true, false], "whether each handler got a mover")


func test_a_scene_can_be_placed_after_its_walker_is_ready() -> void:
	add_floor()
	var spawn: Node3D = add(Node3D.new())
	var walker := add_walker(Vector3.ZERO, {}, spawn)
	check_at(walker.get_up_direction(), Vector3.UP, 0.001, "its up")
	spawn.position.x = 30
	await ticks(5)
	check_at(walker.global_position, Vector3(30, 0, 0), 0.01, "its place")
