extends "case.gd"


func test_a_bad_setting_is_named_once_and_the_old_one_holds() -> void:
	add_floor()
	var walker := add_walker(Vector3.ZERO, {input_forward = 1.0})
	await ticks(2)
	for speed: Variant in [NAN, -1.0, "fast"]:
		walker.set(&"speed", speed)
		await ticks(20)
		check_error(walker, "`speed` must be")
		check_near(walker.get_velocity().length(), 6, 0.01, "its speed")


func test_a_bad_surface_is_named_and_its_ground_is_still_solid() -> void:
	var ground := add(AnyUpGround.new(), {traction = -1.0})
	add_floor(ground)
	var walker := add_walker(Vector3.UP * 0.1)
	await ticks(20)
	check_error(ground, "`traction` must be")
	check(walker.is_on_floor(), "a walker stands on it")


func test_a_nan_in_a_call_an_input_or_a_position_is_refused() -> void:
	add_floor()
	var walker := add_walker(Vector3.ZERO)
	await ticks(2)
	walker.launch(Vector3(NAN, 0, 0))
	check_error(walker, "must be finite")
	walker.begin_move().slide(Vector3.INF)
	check_error(walker, "must be finite")
	walker.input_forward = NAN
	await ticks(3)
	check_error(walker, "`input_forward`")
	walker.input_forward = 0
	walker.position = Vector3(NAN, 0, 0)
	await ticks(3)
	check_error(walker, "NaN")
	check_at(walker.position, Vector3.ZERO, 0.02, "its place")


func test_a_freed_target_is_named_and_another_can_be_given() -> void:
	add_floor()
	var prey := add_walker(Vector3.RIGHT * 30)
	var hunter := add_walker(Vector3.ZERO)
	var agent: AnyUpAgent = add(AnyUpAgent.new(), {errand = "chase", target = prey}, hunter)
	await ticks(30)
	prey.free()
	await ticks(30)
	check_error(agent, "`target` was freed")
	check_equal(agent.target, null, "its target")
	check_near(hunter.get_velocity().length(), 0, 0.01, "the hunter's speed")
	var star := add_walker(Vector3.BACK * 9)
	var camera: AnyUpFollowCamera = add(AnyUpFollowCamera.new(), {target = star})
	await ticks(3)
	star.free()
	await ticks(3)
	check_error(camera, "`target` was freed")
	camera.target = hunter
	await ticks(90)
	check(camera.position.distance_to(hunter.position) < 6, "the camera has come over")


func test_an_empty_mesh_is_named_until_it_is_mended() -> void:
	var mesh: MeshInstance3D = add(MeshInstance3D.new(), {}, add(AnyUpGround.new()))
	await ticks(3)
	check_error(mesh, "no mesh")
	mesh.mesh = ArrayMesh.new()
	await ticks(3)
	check_error(mesh, "no triangles")
	mesh.mesh = PlaneMesh.new()
	var walker := add_walker(Vector3.UP * 0.1)
	await ticks(20)
	check(walker.is_on_floor(), "a walker stands on it")


func test_a_vertex_that_is_nan_is_named() -> void:
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces([Vector3.ZERO, Vector3.RIGHT, Vector3(0, NAN, 1)])
	add(AnyUpProp.new())
	var body := add_body(StaticBody3D.new(), shape, Vector3.ZERO)
	errors.take()
	await ticks(3)
	check_error(body, "finite")


func test_a_zero_scale_is_named_until_it_is_mended() -> void:
	var mesh: MeshInstance3D = add(
		MeshInstance3D.new(), {mesh = BoxMesh.new()}, add(AnyUpGround.new())
	)
	var nodes: Array[Node3D] = [
		mesh, add(AnyUpTrigger.new()), add(AnyUpGravityField.new(), {shape = "directional"})
	]
	await ticks(1)
	for node: Node3D in nodes:
		node.scale = Vector3(1, 0, 1)
		await ticks(3)
		check_error(node, "scale is zero")
		node.scale = Vector3.ONE
	var walker := add_walker(Vector3.UP * 0.6)
	await ticks(20)
	check(walker.is_on_floor(), "a walker stands on it again")


func test_a_node_that_lacks_what_it_needs_says_what() -> void:
	var needs: Dictionary[Node, String] = {
		AnyUpGround.new(): "nothing to make ground",
		AnyUpLawn.new(): "no ground",
		AnyUpAgent.new(): "child of an AnyUpWalker",
		AnyUpFollowCamera.new(): "needs a `target`",
		AnyUpChaseCamera.new(): "needs a `target`",
		AnyUpRace.new(): "needs a `path`",
		AnyUpLevel.new(): "holds no level",
	}
	for node: Node in needs:
		add(node)
		await ticks(3)
		check_error(node, needs[node])


func test_a_wrong_word_action_or_class_is_named() -> void:
	var field := add(AnyUpGravityField.new(), {shape = "piont"})
	await ticks(2)
	check_error(field, "piont")
	var walker := add_walker(Vector3.ZERO, {action_jump = "hop"})
	await ticks(2)
	check_error(walker, "not in the input map")
	var camera := add(AnyUpChaseCamera.new(), {target = walker})
	await ticks(2)
	check_error(camera, "AnyUpRacer")


func test_a_call_from_outside_the_tree_is_refused() -> void:
	var walker := AnyUpWalker.new()
	walker.name = "Stray"
	walker.launch(Vector3.UP)
	check_equal(errors.take(), PackedStringArray(["Stray: it is not in the scene tree"]), "errors")
	add(walker)
	var motor := walker.begin_move()
	walker.free()
	motor.travel()
	check_equal(errors.take().size(), 1, "the errors of a freed walker's motor")
