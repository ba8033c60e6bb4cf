extends SceneTree
## Follows the manual's first steps with every setting at its default, and holds the up arrow.


func _initialize() -> void:
	var planet := CSGSphere3D.new()
	planet.radius = 10
	planet.radial_segments = 48
	planet.rings = 24
	planet.use_collision = true
	planet.add_child(AnyUpGravityField.new())
	planet.add_child(AnyUpLawn.new())
	var walker := AnyUpWalker.new()
	walker.position = Vector3(0, 10, 0)
	walker.add_child(AnyUpFollowCamera.new())
	root.add_child(planet)
	root.add_child(walker)

	Input.action_press(&"ui_up")
	for tick: int in 318:
		await physics_frame
	var is_below := walker.is_on_floor() and walker.position.y < -9.8
	var holds := is_below and root.get_camera_3d().global_position.y < -10
	print("newcomer: %d passed, %d failed" % [int(holds), int(not holds)])
	quit(int(not holds))
