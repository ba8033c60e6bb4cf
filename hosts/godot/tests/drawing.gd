extends SceneTree
## Draws a lawn on a black planet from straight above, and looks at where the picture is green.
## The renderer's name is given after "--".

var _failures := PackedStringArray()
var _checks := 0


func _initialize() -> void:
	RenderingServer.set_default_clear_color(Color.BLACK)
	var planet := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	var ball := SphereShape3D.new()
	ball.radius = 200
	shape.shape = ball
	planet.add_child(shape)
	var lawn := AnyUpLawn.new()
	lawn.grass_density = 300
	lawn.grass_stubble = 0
	lawn.grass_regrow_seconds = INF
	lawn.blade_detail_distance = 3
	planet.add_child(lawn)
	var camera := Camera3D.new()
	camera.far = 20
	camera.add_child(DirectionalLight3D.new())
	camera.transform = Transform3D(Basis(Vector3.RIGHT, PI / 2), Vector3.DOWN * 203)
	root.add_child(planet)
	root.add_child(camera)

	_check(await _green_share() > 0.2, "grass is drawn under the planet")
	lawn.cut(Vector3.DOWN * 200, 1.5)
	await _skip_ticks(60)
	_check(await _green_share() < 0.02, "cut grass is not")
	planet.rotate_x(0.1)
	await _skip_ticks(2)
	_check(await _green_share() > 0.2, "the cut turns away with its planet")
	lawn.hide()
	_check(await _green_share() == 0, "a hidden lawn is not drawn")

	var renderer := RenderingServer.get_current_rendering_method()
	_check(renderer in OS.get_cmdline_user_args(), "Godot has not fallen back to another renderer")
	var counts := [renderer, _checks - _failures.size(), _failures.size(), "\n".join(_failures)]
	print("%s: %d passed, %d failed %s" % counts)
	quit(_failures.size())


func _check(holds: bool, what: String) -> void:
	_checks += 1
	if not holds:
		_failures.append(what)


func _skip_ticks(count: int) -> void:
	RenderingServer.render_loop_enabled = false
	for tick: int in count:
		await physics_frame
	RenderingServer.render_loop_enabled = true


## The share of the middle of the picture that is green.
func _green_share() -> float:
	for frame: int in 2:
		await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	var corner := image.get_size() / 2 - Vector2i(15, 15)
	var green := 0
	for index: int in 30 * 30:
		var color := image.get_pixelv(corner + Vector2i(index % 30, floori(index / 30.0)))
		green += int(color.g > 0.1 and color.g > color.b)
	return green / 900.0
