extends SceneTree
## Times 200 characters that run round a planet of 16,000 triangles, and prints what each costs.
##
## RAYON_NUM_THREADS=1 godot --headless --fixed-fps 60 --script res://tests/speed.gd

const COUNT := 200
const TICKS := 120
const ROUNDS := 7
const RADIUS := 60.0
const SPEED := 6.0
const GRAVITY := 9.81


func _initialize() -> void:
	var idle := await _time(func() -> Node3D: return Node3D.new())
	var walkers := await _time(_walker)
	var bodies := await _time(_character_body)
	print("AnyUpWalker: %.1f µs for each in a tick" % (walkers - idle))
	print("CharacterBody3D: %.1f µs for each in a tick" % (bodies - idle))
	quit()


## The least time of a few rounds, which leaves out what else the machine was doing.
func _time(make: Callable) -> float:
	var planet := _planet()
	var characters: Array[Node3D] = []
	for index: int in COUNT:
		var character: Node3D = make.call()
		var height := 1 - (2 * index + 1.0) / COUNT
		var up := Vector3(sqrt(1 - height * height), height, 0).rotated(Vector3.UP, 2.4 * index)
		character.transform = Transform3D(Basis(Quaternion(Vector3.UP, up)), up * RADIUS)
		planet.add_child(character)
		characters.append(character)
	if characters[0] is AnyUpWalker:
		planet.add_child(AnyUpGravityField.new())
	root.add_child(planet)
	var least := INF
	for round_index: int in ROUNDS:
		var start := Time.get_ticks_usec()
		for tick: int in TICKS:
			await physics_frame
			for character: Node3D in characters:
				if character is CharacterBody3D:
					_run(character as CharacterBody3D)
		least = minf(least, Time.get_ticks_usec() - start)
	for character: Node3D in characters:
		assert(absf(character.position.length() - RADIUS) < 0.2, "all are still on the ground")
	planet.free()
	return least / TICKS / COUNT


func _planet() -> StaticBody3D:
	var mesh := SphereMesh.new()
	mesh.radius = RADIUS
	mesh.height = 2 * RADIUS
	mesh.radial_segments = 128
	mesh.rings = 63
	var shape := CollisionShape3D.new()
	shape.shape = mesh.create_trimesh_shape()
	var planet := StaticBody3D.new()
	planet.add_child(shape)
	return planet


func _walker() -> Node3D:
	var walker := AnyUpWalker.new()
	walker.solid = false
	walker.collision_layer = 2
	walker.use_input_map = false
	walker.input_forward = 1
	return walker


func _character_body() -> Node3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = 0.9
	var body := CharacterBody3D.new()
	body.collision_layer = 2
	body.add_child(shape)
	return body


## The least that a script does to walk a CharacterBody3D round a planet.
func _run(body: CharacterBody3D) -> void:
	var up := body.position.normalized()
	body.up_direction = up
	body.quaternion = (Quaternion(body.basis.y, up) * body.quaternion).normalized()
	body.velocity = -body.basis.z * SPEED + up * (body.velocity.dot(up) - GRAVITY / 60)
	body.move_and_slide()
