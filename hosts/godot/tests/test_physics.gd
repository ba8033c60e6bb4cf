extends "case.gd"


func cast_ray(from: Vector3, to: Vector3) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to)
	return get_world_3d().direct_space_state.intersect_ray(query)


func test_a_rigid_body_falls_in_a_field_by_its_gravity_scale() -> void:
	add_planet(5)
	var rock: RigidBody3D = add_body(RigidBody3D.new(), ball(0.5), Vector3.RIGHT * 30)
	rock.mass = 20
	rock.gravity_scale = 0.5
	rock.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await ticks(60)
	check_at(rock.linear_velocity, Vector3.LEFT * 9.81 / 2, 0.01, "its velocity after a second")


func test_a_rigid_body_rests_under_a_mesh_and_wakes_when_gravity_turns() -> void:
	var ground := add(AnyUpGround.new())
	add(MeshInstance3D.new(), {mesh = BoxMesh.new(), scale = Vector3.ONE * 10}, ground)
	var field: AnyUpGravityField = add(AnyUpGravityField.new(), {shape = "box"})
	var crate: RigidBody3D = add_body(RigidBody3D.new(), box(Vector3.ONE), Vector3.DOWN * 6)
	await ticks(150)
	check_at(crate.position, Vector3.DOWN * 5.5, 0.05, "its place")
	check(crate.sleeping, "it sleeps")
	field.gravity_inverted = true
	await ticks(60)
	check(crate.position.y < -9, "it has fallen away")


func test_a_pile_under_a_planet_sleeps_until_its_field_is_freed() -> void:
	var field := add(AnyUpGravityField.new())
	add(AnyUpTrigger.new())
	add_body(StaticBody3D.new(), box(Vector3.ONE * 20), Vector3.ZERO)
	var pile: Array[RigidBody3D] = []
	for depth: float in [10.5, 11.5, 12.5]:
		pile.append(add_body(RigidBody3D.new(), box(Vector3.ONE), Vector3.DOWN * depth))
	await ticks(240)
	check(pile.all(func(crate: RigidBody3D) -> bool: return crate.sleeping), "it sleeps")
	check_at(pile[2].position, Vector3.DOWN * 12.5, 0.1, "the last crate's place")
	field.free()
	await ticks(60)
	check(pile[0].position.y < -14, "it has fallen in the project's gravity")


func test_a_walker_pushes_a_light_body_further_than_a_heavy_one() -> void:
	for turn: Basis in turns:
		var room := add_room(turn)
		add_floor(room)
		var crates: Array[RigidBody3D] = []
		for mass: float in [5.0, 5000.0]:
			var lane := Vector3.BACK * 10 * crates.size()
			crates.append(
				add_body(RigidBody3D.new(), box(Vector3(2, 1, 2)), lane + Vector3(2, 0.5, 0), room)
			)
			crates[-1].mass = mass
			add_walker(lane, {input_toward = turn.x}, room)
		await ticks(90)
		check(crates[0].position.x > 5, "the light one has moved, to %s" % crates[0].position)
		check_near(crates[1].position.x, 2, 0.1, "the heavy one's place")
		room.free()


func test_areas_and_rays_see_a_walker() -> void:
	add_floor()
	var area: Area3D = add(Area3D.new(), {position = Vector3(4, 1.5, 0)})
	add(CollisionShape3D.new(), {shape = ball(1)}, area)
	var entries := record(area.body_entered)
	var walker := add_walker(Vector3.ZERO)
	await ticks(3)
	var hit := cast_ray(Vector3.UP * 5, Vector3.ZERO)
	check_equal(hit.get("collider"), walker, "what a ray meets")
	check_at(hit.get("position", Vector3.ZERO), Vector3.UP * 1.8, 0.02, "the top of its head")
	walker.input_crouch = true
	await ticks(3)
	check_at(cast_ray(Vector3.UP * 5, Vector3.ZERO).position, Vector3.UP, 0.02, "its crouched head")
	walker.input_toward = Vector3.RIGHT
	await ticks(100)
	check_equal(entries, [[walker]], "who entered the area")
	walker.collision_layer = 0
	await ticks(2)
	check(
		cast_ray(walker.position + Vector3.UP * 5, walker.position + Vector3.UP * 0.5).is_empty(),
		"no ray sees it"
	)


func test_a_pause_stores_up_no_force() -> void:
	add_planet(5)
	var rock: RigidBody3D = add_body(RigidBody3D.new(), ball(0.5), Vector3.RIGHT * 30)
	rock.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	await ticks(30)
	get_tree().paused = true
	await ticks(30)
	get_tree().paused = false
	await ticks(30)
	check_at(rock.linear_velocity, Vector3.LEFT * 9.81, 0.2, "its velocity after a second of play")
