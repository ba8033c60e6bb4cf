extends "case.gd"


func test_a_walker_goes_round_a_planet() -> void:
	add_planet(10)
	var walker := add_walker(Vector3.UP * 10, {input_forward = 1.0})
	# Half way round at 6 m/s, after taking 0.12 s to get up to speed.
	await ticks(roundi((PI * 10 / 6 + 0.06) * 60))
	check_at(walker.global_position, Vector3.DOWN * 10, 0.2, "its place")
	check_at(walker.global_basis.y, Vector3.DOWN, 0.05, "its up")
	check(walker.is_on_floor(), "it is on the ground")


func test_a_jump_is_as_high_as_its_setting_and_is_signalled() -> void:
	for turn: Basis in turns:
		var room := add_room(turn)
		var ground := add_floor(room)
		var walker := add_walker(Vector3.ZERO, {jump_height = 2.0}, room)
		await ticks(5)
		var jumps := record(walker.jumped)
		var landings := record(walker.landed)
		walker.input_jump = true
		var highest := 0.0
		for tick: int in 90:
			await ticks(1)
			highest = maxf(highest, walker.position.y)
		check_near(highest, 2.0, 0.02, "the jump's height")
		check_equal(jumps, [["ground"]], "its jumps")
		check(landings.size() == 1 and landings[0][0] == ground, "it landed on the floor once")
		check_equal(walker.get_floor(), ground, "its floor")
		room.free()


func test_the_input_map_steers_by_the_camera() -> void:
	add_floor()
	var walker := add_walker(Vector3.ZERO)
	var deaf := add_walker(Vector3.BACK * 30, {use_input_map = false})
	var camera: AnyUpFollowCamera = add(AnyUpFollowCamera.new(), {}, walker)
	camera.look(90, 0)
	await ticks(5)
	Input.action_press(&"ui_up")
	await ticks(60)
	check_at(walker.get_velocity(), Vector3.RIGHT * 6, 0.05, "its velocity")
	check_at(deaf.position, Vector3.BACK * 30, 0.01, "the other's place")


func test_input_counts_in_the_tick_in_which_a_script_gives_it() -> void:
	add_floor()
	var walker := add_walker(Vector3.ZERO)
	await ticks(5)
	add(preload("jumper.gd").new(), {}, walker)
	await ticks(1)
	check(walker.position.y > 0.05, "it has left the ground")


func test_setting_its_position_teleports_and_its_rotation_turns() -> void:
	add_floor()
	var walker := add_walker(Vector3.ZERO)
	await ticks(5)
	walker.global_position = Vector3(20, 0, 5)
	await ticks(2)
	check_at(walker.position, Vector3(20, 0, 5), 0.02, "its place")
	walker.rotate_y(PI / 2)
	await ticks(2)
	check_at(-walker.basis.z, Vector3.LEFT, 0.01, "its facing")


func test_a_launch_in_ready_flies_as_a_stone_does_in_the_projects_gravity() -> void:
	var walker := add_walker(Vector3.ZERO)
	walker.launch(Vector3(3, 10, 0))
	await ticks(60)
	check_at(walker.position, Vector3(3, 10 - 9.8 / 2, 0), 0.02, "its place after a second")


func test_a_new_parent_leaves_its_flight_alone() -> void:
	var walker := add_walker(Vector3.ZERO)
	var other: Node3D = add(Node3D.new(), {position = Vector3(5, 6, 7), rotation = Vector3.ONE})
	walker.launch(Vector3(3, 10, 0))
	await ticks(30)
	walker.reparent(other)
	await ticks(30)
	check_at(walker.global_position, Vector3(3, 10 - 9.8 / 2, 0), 0.02, "its place")


func test_a_move_in_gdscript_is_swept_and_lands() -> void:
	for turn: Basis in turns:
		var room := add_room(turn)
		add_floor(room)
		var wall := add_body(StaticBody3D.new(), box(Vector3(1, 20, 20)), Vector3.RIGHT * 5.5, room)
		var walker := add_walker(Vector3.UP * 3, {}, room)
		var landings := record(walker.landed)
		var motor := walker.begin_move()
		check_equal(motor.sweep(turn.x * 10).get("collider"), wall, "what is ahead")
		for tick: int in 30:
			motor.slide(turn.x * 2)
			await ticks(1)
		check_equal(walker.get_mode(), "own", "its mode")
		check_at(walker.position, Vector3(5 - walker.radius, 3, 0), 0.03, "its place at the wall")
		for tick: int in 10:
			motor.set_velocity(turn.y * -40)
			motor.travel(0)
			await ticks(1)
		motor.end_move()
		await ticks(2)
		check_equal(landings.size(), 1, "its landings")
		check_equal(walker.get_mode(), "walk", "its mode")
		room.free()


func test_a_motor_floats_with_no_weight_and_is_read_without_a_change() -> void:
	add_floor()
	var walker := add_walker(Vector3.UP * 3)
	var motor := walker.begin_move()
	motor.set_velocity(Vector3.RIGHT * 2)
	for tick: int in 30:
		motor.float(1.0 / 60)
		await ticks(1)
	var before := AnyUp.state_hash(walker)
	check_at(motor.get_center(), Vector3(1, 3 + walker.radius, 0), 0.01, "its centre")
	check_at(motor.get_gravity(), Vector3.DOWN * 9.8, 0.01, "its gravity")
	check_near(motor.sweep(Vector3.DOWN * 5).distance, 3, 0.02, "the gap below it")
	check_equal(AnyUp.state_hash(walker), before, "the hash")


func test_a_spring_and_a_change_of_field_are_signalled() -> void:
	add_floor(add(AnyUpGround.new(), {spring = 8.0}))
	var walker := add_walker(Vector3.UP)
	var bounces := record(walker.bounced)
	await ticks(40)
	check_equal(bounces.size(), 1, "its bounces")
	var changes := record(walker.changed_field)
	add_room(Basis.IDENTITY)
	await ticks(2)
	check_equal(changes.size(), 1, "its changes of field")


func test_two_walkers_that_meet_both_hear_of_it() -> void:
	add_floor()
	var runner := add_walker(Vector3.ZERO, {input_toward = Vector3.RIGHT})
	var other := add_walker(Vector3.RIGHT * 3)
	var touches := record(other.touched)
	await ticks(40)
	check(not touches.is_empty() and touches[0][0] == runner, "the other was touched")
