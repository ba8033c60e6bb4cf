@tool
extends RefCounted
## Wire shapes round the origin, as pairs of points. Y is their axis.

const STEPS := 48


static func circle(radius: float, height := 0.0) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for step: int in STEPS:
		for end: int in [step, step + 1]:
			lines.append(Vector3(radius, height, 0).rotated(Vector3.UP, TAU * end / STEPS))
	return lines


## Turns a profile, whose x is the distance from the axis, to four sides.
static func lathe(profile: PackedVector2Array) -> PackedVector3Array:
	var lines := PackedVector3Array()
	for side: int in 4:
		for index: int in profile.size() - 1:
			for point: Vector2 in [profile[index], profile[index + 1]]:
				lines.append(Vector3(point.x, point.y, 0).rotated(Vector3.UP, side * TAU / 4))
	return lines


static func arc(center: Vector2, radius: float, from: float, to: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for step: int in STEPS + 1:
		points.append(center + Vector2.from_angle(lerpf(from, to, float(step) / STEPS)) * radius)
	return points


static func sphere(radius: float) -> PackedVector3Array:
	return capsule(radius, 0.0)


static func capsule(radius: float, height: float) -> PackedVector3Array:
	var half := maxf(height / 2 - radius, 0.0)
	var profile := arc(Vector2(0, -half), radius, -PI / 2, 0)
	profile += arc(Vector2(0, half), radius, 0, PI / 2)
	return lathe(profile) + circle(radius, half) + circle(radius, -half)


## A cylinder, or with a narrower top a cone.
static func drum(bottom: float, top: float, height: float) -> PackedVector3Array:
	var side := lathe([Vector2(bottom, -height / 2), Vector2(top, height / 2)])
	return side + circle(bottom, -height / 2) + circle(top, height / 2)


static func torus(radius: float, tube_radius: float) -> PackedVector3Array:
	var tube := lathe(arc(Vector2(radius, 0), tube_radius, 0, TAU))
	return tube + circle(radius - tube_radius) + circle(radius + tube_radius)


static func box(size: Vector3) -> PackedVector3Array:
	var lines := PackedVector3Array()
	var bounds := AABB(-size / 2, size)
	for corner: int in 8:
		for bit: int in [1, 2, 4]:
			if not corner & bit:
				lines.append_array([bounds.get_endpoint(corner), bounds.get_endpoint(corner | bit)])
	return lines


static func arrow(from: Vector3, to: Vector3) -> PackedVector3Array:
	var back := (from - to) * 0.25
	var side := back.cross(Vector3(0.3, 0.5, 0.8)).normalized() * back.length() * 0.5
	return [from, to, to, to + back + side, to, to + back - side]
