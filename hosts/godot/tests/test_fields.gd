extends "case.gd"


func test_each_shape_pulls_toward_its_nearest_point() -> void:
	# With the default sizes: a box of 10, a radius of 5 and a height of 20.
	var cases: Dictionary[String, Array] = {
		point = [Vector3(3, 4, 0), Vector3(3, 4, 0)],
		directional = [Vector3(3, 4, 0), Vector3.UP],
		box = [Vector3(9, 4, 1), Vector3.RIGHT],
		capsule = [Vector3(6, 13, 0), Vector3(6, 8, 0)],
		cylinder = [Vector3(0, 9, 8), Vector3.BACK],
		cone = [Vector3(1, -12, 1), Vector3.DOWN],
		disc = [Vector3(8, 4, 0), Vector3(3, 4, 0)],
		torus = [Vector3(2, 4, 0), Vector3(-3, 4, 0)],
	}
	var field: AnyUpGravityField = add(AnyUpGravityField.new(), {gravity_strength = 4.0})
	field.transform = Transform3D(turns[2].scaled(Vector3.ONE * 2), Vector3(7, 8, 9))
	for shape: String in cases:
		field.shape = shape
		await ticks(1)
		var point: Vector3 = cases[shape][0]
		var up: Vector3 = cases[shape][1]
		var pull := AnyUp.gravity_at(self, field.transform * point)
		check_at(pull, turns[2] * up.normalized() * -4, 0.01, "the pull of a " + shape)


func test_a_path_gives_a_curves_gravity_and_follows_its_edits() -> void:
	var path := path_through([Vector3.ZERO, Vector3(10, 0, 0), Vector3(10, 0, 10)])
	path.position = Vector3.UP * 5
	add(AnyUpGravityField.new(), {shape = "curve", path = path})
	check_at(AnyUp.up_at(self, Vector3(12, 5, 6)), Vector3.RIGHT, 0.001, "up beside it")
	path.curve.add_point(Vector3(13, 0, 6))
	await ticks(1)
	check_at(AnyUp.up_at(self, Vector3(13, 8, 6)), Vector3.UP, 0.001, "up over its new end")


func test_a_surface_field_holds_a_walker_all_round_its_mesh() -> void:
	var torus := TorusMesh.new()
	torus.inner_radius = 8
	torus.outer_radius = 16
	var ground := add(AnyUpGround.new())
	add(MeshInstance3D.new(), {mesh = torus}, ground)
	add(AnyUpGravityField.new(), {shape = "surface"}, ground)
	var walker := add_walker(Vector3(12, 4, 0), {input_right = 1.0})
	await ticks(roundi((PI * 4 / 6 + 0.06) * 60))
	check_at(walker.position, Vector3(12, -4, 0), 0.3, "its place, half way round the tube")


func test_a_small_moon_does_not_take_what_stands_on_a_planet() -> void:
	add_planet(20)
	add_planet(1, Vector3.UP * 28)
	check_at(AnyUp.up_at(self, Vector3.UP * 21), Vector3.UP, 0.001, "up on the planet")
	check_at(AnyUp.up_at(self, Vector3.UP * 26), Vector3.DOWN, 0.001, "up under the moon")


func test_a_trigger_sees_even_the_fastest_mover() -> void:
	add(AnyUpGravityField.new(), {gravity_strength = 0.0})
	var gate: AnyUpTrigger = add(AnyUpTrigger.new(), {position = Vector3.RIGHT * 25})
	var entries := record(gate.entered)
	var exits := record(gate.exited)
	var shell: AnyUpProp = add(AnyUpProp.new())
	shell.launch(Vector3.RIGHT * 600)
	await ticks(10)
	check_equal(entries, [[shell]], "who entered")
	check_equal(exits, [[shell]], "who left")


func test_a_pickup_on_a_thrown_prop_goes_to_one_walker_and_can_free_itself() -> void:
	add_floor()
	var coin: AnyUpProp = add(AnyUpProp.new(), {position = Vector3(0, 6, 0), solid = false})
	var pickup: AnyUpTrigger = add(AnyUpTrigger.new(), {trigger_role = "pickup"}, coin)
	var takers := record(pickup.reached)
	pickup.reached.connect(coin.queue_free.unbind(1))
	var walker := add_walker(Vector3.ZERO)
	await ticks(90)
	check_equal(takers, [[walker]], "who took it")
	check(not is_instance_valid(coin), "the coin is gone")


func test_a_prop_comes_to_rest_under_a_planet() -> void:
	add_planet(5)
	var rock: AnyUpProp = add(AnyUpProp.new(), {position = Vector3.DOWN * 7})
	var rests := record(rock.came_to_rest)
	await ticks(180)
	check_at(rock.position, Vector3.DOWN * 5.25, 0.02, "its place")
	check_equal(rests.size(), 1, "how often it came to rest")
