extends "case.gd"

const RADIUS := 60.0


## A flat ring, 20 m wide.
func add_ring(parent: Node) -> void:
	var profile := PackedVector2Array(
		[
			Vector2(RADIUS - 10, -1),
			Vector2(RADIUS - 10, 0),
			Vector2(RADIUS + 10, 0),
			Vector2(RADIUS + 10, -1)
		]
	)
	var ring := {
		mode = CSGPolygon3D.MODE_SPIN, spin_sides = 64, polygon = profile, use_collision = true
	}
	add(CSGPolygon3D.new(), ring, parent)


func add_ship(parent: Node, offset: float, top_speed: float) -> AnyUpRacer:
	var place := Vector3(RADIUS + offset, 1, 3)
	return add(
		AnyUpRacer.new(), {position = place, use_driver = true, top_speed = top_speed}, parent
	)


func test_drivers_race_along_a_path_whichever_way_is_up() -> void:
	var points: Array[Vector3] = []
	for step: int in 32:
		points.append(Vector3(RADIUS, 0, 0).rotated(Vector3.UP, step * TAU / 32))
	for turn: Basis in turns:
		var room := add_room(turn)
		add_ring(room)
		var path := path_through(points, true)
		path.basis = turn
		var slow := add_ship(room, -4, 30)
		var fast := add_ship(room, 4, 50)
		var race: AnyUpRace = add(AnyUpRace.new(), {path = path, laps = 1, countdown = 0.5}, room)
		var starts := record(race.started)
		var ends := record(race.ended)
		var laps := record(fast.lap_completed)
		check_near(race.get_route_length(), TAU * RADIUS, 2, "the route's length")
		await ticks(25)
		check(starts.is_empty() and fast.get_speed() < 0.1, "ships wait for the start")
		await ticks(1000)
		check_equal([starts.size(), laps.size(), ends.size()], [1, 1, 1], "starts, laps and ends")
		check_equal(race.get_ranking(), [fast, slow], "the ranking")
		check_equal(slow.get_standing().rank, 2, "the slow one's rank")
		race.restart()
		check_near(race.get_countdown_left(), 0.5, 0.001, "the new countdown")
		room.free()
		path.free()


func test_a_race_with_no_path_finds_its_route() -> void:
	add_ring(self)
	add_ship(self, 0, 50)
	var race: AnyUpRace = add(AnyUpRace.new())
	check_near(race.get_route_length(), TAU * RADIUS, TAU * 10, "the route's length")


func test_a_found_route_goes_with_its_deck() -> void:
	var station: Node3D = add(Node3D.new())
	add_ring(station)
	add_ship(self, 0, 50)
	var race: AnyUpRace = add(AnyUpRace.new())
	var before := race.get_route_point(100)
	for tick: int in 60:
		station.position.x += 0.05
		await ticks(1)
	check_at(race.get_route_point(100), before + Vector3.RIGHT * 3, 0.06, "a point of the route")


func test_a_race_goes_on_while_its_path_moves_with_its_deck() -> void:
	var deck := add_body(StaticBody3D.new(), box(Vector3(20, 1, 200)), Vector3.DOWN * 0.5)
	var far_half := {shape = box(Vector3(20, 1, 200)), position = Vector3.FORWARD * 200}
	add(CollisionShape3D.new(), far_half, deck)
	var path := path_through([Vector3.BACK * 90, Vector3.FORWARD * 290])
	path.reparent(deck)
	var race: AnyUpRace = add(AnyUpRace.new(), {path = path, countdown = 0.0})
	await ticks(2)
	for tick: int in 60:
		deck.rotate_z(0.01)
		deck.position.x += 0.05
		await ticks(1)
	check_near(race.get_time(), 1, 0.06, "its time")
	check_at(race.get_route_point(90), path.global_position, 0.06, "a point of the route")
	path.position.x += 2
	await ticks(2)
	check_near(race.get_time(), 0, 0.06, "its time once the path has moved on its deck")


func test_the_input_map_drives_a_racer_and_its_camera_follows() -> void:
	add_floor()
	var ship: AnyUpRacer = add(AnyUpRacer.new(), {position = Vector3.UP, top_speed = 10.0})
	add(AnyUpChaseCamera.new(), {}, ship)
	Input.action_press(&"ui_up")
	await ticks(180)
	check_near(ship.get_speed(), 9, 0.2, "its speed, which is 0.9 of the top after 1.5 / thrust")
	var lens := get_viewport().get_camera_3d()
	check_at(ship.to_local(lens.global_position), Vector3(0, 2.2, 6), 0.3, "the camera's place")
