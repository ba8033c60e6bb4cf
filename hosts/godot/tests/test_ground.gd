extends "case.gd"


## Drops a walker at a point of a room, and checks the height at which it stands.
func check_stands(room: Node3D, at: Vector3, what: String, slack := 0.03) -> void:
	var walker := add_walker(at + Vector3.UP * 0.5, {}, room)
	await ticks(30)
	check(walker.is_on_floor(), "a walker stands on " + what)
	check_at(walker.position, at, slack, "its place on " + what)
	walker.free()


func test_each_of_godots_shapes_is_ground_at_any_turn_and_scale() -> void:
	var convex := ConvexPolygonShape3D.new()
	convex.points = box(Vector3.ONE * 2).get_debug_mesh().surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
	var cylinder := CylinderShape3D.new()
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.UP, 1)
	var cube := BoxMesh.new()
	cube.size = Vector3.ONE * 2
	# The top of each is 1 above its origin.
	var shapes: Array[Shape3D] = [
		ball(1), box(Vector3.ONE * 2), CapsuleShape3D.new(), cylinder, convex, boundary
	]
	shapes.append(cube.create_trimesh_shape())
	for shape: Shape3D in shapes:
		for index: int in turns.size():
			var room := add_room(turns[index])
			var body := add_body(StaticBody3D.new(), shape, Vector3.ZERO, room)
			body.scale = Vector3.ONE * (1 + 2 * index)
			await check_stands(room, Vector3.UP * body.scale.y, shape.get_class())
			room.free()


func test_a_height_map_has_its_heights_and_its_holes() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 9
	map.map_depth = 5
	var heights := PackedFloat32Array()
	for index: int in 9 * 5:
		heights.append(NAN if index % 9 < 3 else 2.0 if index % 9 > 5 else 1.0)
	map.map_data = heights
	add_body(StaticBody3D.new(), map, Vector3.ZERO)
	await check_stands(self, Vector3(0, 1, 1), "the middle")
	await check_stands(self, Vector3(3, 2, -1), "the high end")
	var walker := add_walker(Vector3(-3, 1.5, 0))
	await ticks(60)
	check(walker.position.y < -2, "a walker falls through the hole")


func test_a_mesh_is_ground_only_with_an_anyup_ground_above_or_below_it() -> void:
	var sphere := SphereMesh.new()
	var mesh: MeshInstance3D = add(
		MeshInstance3D.new(), {mesh = sphere, scale = Vector3(20, 4, -9)}
	)
	var walker := add_walker(Vector3.UP * 2.5)
	await ticks(45)
	check(walker.position.y < 1, "a walker falls through a bare mesh")
	walker.free()
	var ground := add(AnyUpGround.new(), {}, mesh)
	await check_stands(self, Vector3.UP * 2, "a mesh with it as a child")
	ground.free()
	mesh.reparent(add(AnyUpGround.new()))
	await check_stands(self, Vector3.UP * 2, "a mesh that is its child")


func test_csg_is_ground_and_follows_its_edits() -> void:
	var slab: CSGBox3D = add(CSGBox3D.new(), {size = Vector3(20, 4, 20), use_collision = true})
	var pit: CSGBox3D = add(
		CSGBox3D.new(), {size = Vector3(4, 2, 4), position = Vector3.UP * 2}, slab
	)
	pit.operation = CSGShape3D.OPERATION_SUBTRACTION
	await check_stands(self, Vector3(0, 1, 0), "the bottom of the pit")
	await check_stands(self, Vector3(5, 2, 0), "its rim")
	pit.size.y = 4
	await check_stands(self, Vector3.ZERO, "the deeper pit")


func test_a_grid_map_is_ground_and_follows_its_cells() -> void:
	var library := MeshLibrary.new()
	library.create_item(3)
	library.set_item_shapes(3, [box(Vector3.ONE * 2), Transform3D.IDENTITY])
	var grid: GridMap = add(GridMap.new(), {mesh_library = library})
	for x: int in 8:
		grid.set_cell_item(Vector3i(x, 0, 0), 3)
	var walker := add_walker(Vector3(1, 2, 1), {input_toward = Vector3.RIGHT})
	await ticks(120)
	check_at(walker.position, Vector3(1 + 6 * (2 - 0.06), 2, 1), 0.1, "its place past the seams")
	walker.input_toward = Vector3.ZERO
	grid.set_cell_item(Vector3i(0, 1, 0), 3)
	await check_stands(self, Vector3(1, 4, 1), "a new cell")
	grid.cell_center_y = false
	await ticks(60)
	check_near(walker.position.y, 1, 0.01, "its height on cells that are not centred")


func test_an_animation_player_carries_a_rider() -> void:
	for turn: Basis in turns:
		var room := add_room(turn)
		var lift := add_body(AnimatableBody3D.new(), box(Vector3(6, 1, 6)), Vector3.ZERO, room)
		var animation := Animation.new()
		var track := animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, "%s:transform" % lift.name)
		animation.track_insert_key(track, 0, Transform3D.IDENTITY)
		var end := Transform3D(Basis(Vector3.UP, 1.0), Vector3(8, 3, 0))
		animation.track_insert_key(track, 1, end)
		var library := AnimationLibrary.new()
		library.add_animation(&"rise", animation)
		var player: AnimationPlayer = add(AnimationPlayer.new(), {}, room)
		if turn != Basis.IDENTITY:
			player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		player.add_animation_library(&"", library)
		var walker := add_walker(Vector3(2, 0.5, 0), {}, room)
		await ticks(5)
		player.play(&"rise")
		await ticks(120)
		check_at(walker.position, end * Vector3(2, 0.5, 0), 0.05, "the rider's place")
		room.free()


func test_a_changed_or_disabled_shape_and_a_changed_layer_count() -> void:
	var shape := box(Vector3(9, 2, 9))
	var body: StaticBody3D = add_body(StaticBody3D.new(), shape, Vector3.ZERO)
	await check_stands(self, Vector3.UP, "the box")
	shape.size.y = 6
	await check_stands(self, Vector3.UP * 3, "the taller box")
	var picky := add_walker(Vector3(2, 3, 0), {layers = 1})
	var other := add_walker(Vector3(-2, 3, 0))
	body.collision_layer = 2
	await ticks(10)
	check(not picky.is_on_floor() and other.is_on_floor(), "only one stands on layer 2")
	(body.get_child(0) as CollisionShape3D).disabled = true
	await ticks(10)
	check(not other.is_on_floor(), "nobody stands on a disabled shape")


func test_an_anyup_ground_gives_a_body_its_surface() -> void:
	var belt: AnyUpGround = add(AnyUpGround.new(), {conveyor = Vector3(2, 0, 0), ground_tag = 7})
	add_floor(belt)
	var walker := add_walker(Vector3.ZERO)
	await ticks(30)
	check_at(walker.get_velocity(), Vector3(2, 0, 0), 0.01, "its velocity")
	check_equal(walker.get_floor_tag(), 7, "its ground's tag")
	belt.conveyor = Vector3(0, 0, -1)
	await ticks(30)
	check_at(walker.get_velocity(), Vector3(0, 0, -1), 0.01, "its velocity after the change")


func test_ground_below_a_mover_rides_with_it() -> void:
	add_floor()
	var ship: AnyUpRacer = add(AnyUpRacer.new(), {position = Vector3.UP, top_speed = 5.0})
	var deck := add(AnyUpGround.new(), {}, ship)
	add_body(StaticBody3D.new(), box(Vector3(6, 0.2, 6)), Vector3.UP * 1.9, deck)
	var walker := add_walker(Vector3(1, 3.1, 0))
	await ticks(30)
	ship.input_throttle = 1
	await ticks(120)
	check(ship.position.z < -3, "the ship has moved")
	check_at(walker.position - ship.position, Vector3(1, 2, 0), 0.1, "the rider's place on it")
