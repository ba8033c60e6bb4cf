extends "case.gd"


func test_a_lawn_covers_its_planet_at_its_density() -> void:
	var lawn: AnyUpLawn = add(AnyUpLawn.new(), {grass_density = 20.0}, add_planet(10))
	check_near(lawn.get_blade_count(), 20 * 4 * PI * 100, 30, "its blades")
	check_near(lawn.get_height_at(Vector3.DOWN * 10, 1), 0.5, 0.01, "its height underneath")


func test_grass_grows_on_the_outside_of_a_mesh_even_if_that_is_mirrored() -> void:
	for flip: float in [1.0, -1.0]:
		var ground := add(AnyUpGround.new())
		add(MeshInstance3D.new(), {mesh = PlaneMesh.new(), scale = Vector3(5 * flip, 1, 5)}, ground)
		var lawn: AnyUpLawn = add(AnyUpLawn.new(), {}, ground)
		check_equal(lawn.cut(Vector3.DOWN * 0.4, 0.3), 0, "the blades that fell under it")
		check(lawn.cut(Vector3.UP * 0.4, 0.3) > 0, "blades fall above it")
		ground.free()


func test_a_lawn_covers_every_mesh_of_its_ground() -> void:
	var ground := add(AnyUpGround.new())
	for x: float in [0.0, 7.0]:
		add(MeshInstance3D.new(), {mesh = PlaneMesh.new(), position = Vector3(x, x, 0)}, ground)
	var lawn: AnyUpLawn = add(AnyUpLawn.new(), {}, ground)
	check_near(lawn.get_blade_count(), 2 * 4 * 40, 2, "its blades")
	check_near(lawn.get_height_at(Vector3(7, 7, 0), 0.5), 0.5, 0.01, "its height on the second")


func test_a_walker_stirs_and_cuts_it_and_the_cut_turns_with_the_planet() -> void:
	var planet := add_planet(10)
	var lawn: AnyUpLawn = add(AnyUpLawn.new(), {grass_regrow_seconds = INF}, planet)
	var walker := add_walker(Vector3.DOWN * 10)
	var harvests := record(walker.harvested)
	await ticks(5)
	walker.cut_grass(2, 360)
	await ticks(2)
	check_equal(harvests.size(), 1, "its harvests")
	var blades: int = harvests[0][0]
	check_near(blades, 40 * PI * 4, 60, "the blades that fell")
	for tick: int in 90:
		planet.rotate_z(PI / 180)
		await ticks(1)
	check(lawn.get_height_at(Vector3.RIGHT * 10, 1) < 0.15, "the cut has turned")
	check_near(lawn.get_height_at(Vector3.DOWN * 10, 1), 0.5, 0.01, "the height where it was")
	check_near(lawn.get_height_at(Vector3.LEFT * 10, 1), 0.5, 0.01, "the height opposite")
	walker.input_forward = 1
	await ticks(40)
	check(lawn.is_stirred(walker.position, 1.5), "the grass round a runner is stirred")
