extends "case.gd"


func test_an_agent_goes_round_a_wall_to_a_marker() -> void:
	for turn: Basis in turns:
		var room := add_room(turn)
		add_body(StaticBody3D.new(), box(Vector3(24, 2, 24)), Vector3.DOWN, room)
		add_body(StaticBody3D.new(), box(Vector3(1, 6, 10)), Vector3.UP * 3, room)
		var goal: Marker3D = add(Marker3D.new(), {position = Vector3.RIGHT * 5}, room)
		var walker := add_walker(Vector3.LEFT * 5, {}, room)
		var agent: AnyUpAgent = add(AnyUpAgent.new(), {errand = "go_to", target = goal}, walker)
		var arrivals := record(agent.arrived)
		await ticks(300)
		check_at(walker.position, goal.position, 1.0, "its place")
		check_equal(arrivals.size(), 1, "its arrivals")
		check_equal(agent.get_status(), "arrived", "its status")
		room.free()


func test_an_agent_chases_to_the_far_side_of_a_planet_and_ignores_the_keys() -> void:
	add_planet(6)
	var prey := add_walker(Vector3(0, -6, 0.5), {use_input_map = false})
	var hunter := add_walker(Vector3.UP * 6)
	add(AnyUpAgent.new(), {errand = "chase", target = prey}, hunter)
	var jumps := record(hunter.jumped)
	await ticks(5)
	Input.action_press(&"ui_accept")
	await ticks(300)
	check(hunter.position.distance_to(prey.position) < 2.5, "it has caught up")
	check(jumps.is_empty(), "it did not jump")


func test_a_patrol_visits_each_point_of_its_path() -> void:
	add_body(StaticBody3D.new(), box(Vector3(24, 2, 24)), Vector3.DOWN)
	var posts: Array[Vector3] = [Vector3(4, 0, 0), Vector3(0, 0, 4), Vector3(-4, 0, 0)]
	var path := path_through(posts)
	path.position = Vector3(2, 0, 2)
	var guard := add_walker(Vector3.ZERO)
	var agent: AnyUpAgent = add(AnyUpAgent.new(), {errand = "patrol", path = path}, guard)
	for tick: int in 360:
		await ticks(1)
		var is_far := func(post: Vector3) -> bool:
			return guard.position.distance_to(path.position + post) > 1.2
		posts = posts.filter(is_far)
	check(posts.is_empty(), "it missed %s" % [posts])
	agent.free()
	await ticks(30)
	check_near(guard.get_velocity().length(), 0, 0.01, "its speed with no agent")


func test_an_agent_goes_to_a_ball_that_its_carrier_has_put_down() -> void:
	add_body(StaticBody3D.new(), box(Vector3(40, 2, 40)), Vector3.DOWN)
	var carrier := add_walker(Vector3.RIGHT * 8, {use_input_map = false})
	var ball_node: Node3D = add(Node3D.new(), {position = Vector3.BACK * 3}, carrier)
	var dog := add_walker(Vector3.LEFT * 5)
	add(AnyUpAgent.new(), {errand = "go_to", target = ball_node}, dog)
	await ticks(10)
	ball_node.reparent(self)
	carrier.position = Vector3(8, 0, -10)
	await ticks(240)
	check_at(dog.position, Vector3(8, 0, 3), 1.0, "its place")


func test_an_agent_wanders_round_where_it_was_teleported_to() -> void:
	add_body(StaticBody3D.new(), box(Vector3(60, 2, 20)), Vector3.DOWN)
	var sheep := add_walker(Vector3.LEFT * 20)
	add(AnyUpAgent.new(), {wander_radius = 3.0}, sheep)
	await ticks(10)
	sheep.position = Vector3.RIGHT * 20
	await ticks(400)
	check_at(sheep.position, Vector3.RIGHT * 20, 4.0, "its place")
