extends "case.gd"


func add_demo(path: String) -> Node3D:
	var scene: PackedScene = load(path)
	return add(scene.instantiate())


func status_of(demo: Node) -> String:
	return (demo.get_node("Hud/Status") as Label).text


func press(action: StringName, count: int) -> void:
	Input.action_press(action)
	await ticks(count)
	Input.action_release(action)
	await ticks(1)


func test_the_fox_takes_a_star_and_hops_to_another_planet() -> void:
	var demo := add_demo("res://demo/planet_hop/planet_hop.tscn")
	var fox: AnyUpWalker = demo.get_node("Fox")
	await ticks(2)
	await press(&"forward", 55)
	check_equal(status_of(demo), "Stars  1 / 6", "the score")
	await ticks(20)
	await press(&"jump", 28)
	await press(&"jump", 28)
	await press(&"attack", 60)
	check_equal(fox.get_floor(), demo.get_node("Ring/Mesh"), "its ground")
	check_equal(fox.get_mode(), "walk", "its mode after a ground pound")


func test_every_ship_goes_through_the_loop_and_round_the_circuit() -> void:
	var demo := add_demo("res://demo/race/race.tscn")
	var race: AnyUpRace = demo.get_node("Race")
	var player: AnyUpRacer = demo.get_node("Player")
	player.use_driver = true
	var lowest_up := 1.0
	for tick: int in 28 * 60:
		await ticks(1)
		lowest_up = minf(lowest_up, player.global_basis.y.y)
	check(lowest_up < -0.9, "the player was upside down")
	for ship: AnyUpRacer in race.get_ranking():
		var standing := ship.get_standing()
		check_equal(
			[standing.laps_done, standing.respawns], [1, 0], "%s's laps and falls" % ship.name
		)


func test_the_fox_cuts_the_meadow() -> void:
	var demo := add_demo("res://demo/meadow/meadow.tscn")
	await ticks(2)
	await press(&"attack", 2)
	check(status_of(demo).to_int() > 1000, status_of(demo))
