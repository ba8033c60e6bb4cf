@tool
extends EditorNode3DGizmoPlugin
## Draws the shapes of fields, triggers and movers.

const Outlines := preload("outlines.gd")

const FIELD_COLOR := Color(0.45, 0.75, 1.0)
const TRIGGER_COLOR := Color(1.0, 0.8, 0.25)
const MOVER_COLOR := Color(0.5, 1.0, 0.6)
## The size of the arrows of a field that has no size of its own, in metres.
const SYMBOL := 2.0


func _init() -> void:
	create_material("field", FIELD_COLOR)
	create_material("range", Color(FIELD_COLOR, 0.5))
	create_material("trigger", TRIGGER_COLOR)
	create_material("mover", MOVER_COLOR)


func _get_gizmo_name() -> String:
	return "anyup"


func _has_gizmo(node: Node3D) -> bool:
	var is_mover := node is AnyUpWalker or node is AnyUpRacer or node is AnyUpProp
	return is_mover or node is AnyUpGravityField or node is AnyUpTrigger


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	if node is AnyUpGravityField:
		var field := node as AnyUpGravityField
		_add(gizmo, "field", _field_shape(field, 0.0) + _field_arrows(field))
		if field.gravity_range is float:
			var reach: float = field.gravity_range
			_add(gizmo, "range", _field_shape(field, reach))
	elif node is AnyUpTrigger:
		_add(gizmo, "trigger", _trigger(node as AnyUpTrigger))
	else:
		# A mover's size does not follow its node's scale.
		var unscaled := Transform3D(Basis.from_scale(node.global_basis.get_scale().inverse()))
		_add(gizmo, "mover", unscaled * _mover(node))


func _add(gizmo: EditorNode3DGizmo, material: String, lines: PackedVector3Array) -> void:
	if not lines.is_empty() and Array(lines).all(func(at: Vector3) -> bool: return at.is_finite()):
		gizmo.add_lines(lines, get_material(material, gizmo))
		gizmo.add_collision_segments(lines)


## The field's shape, grown by a margin. Ground and paths are drawn by their own nodes.
func _field_shape(field: AnyUpGravityField, margin: float) -> PackedVector3Array:
	var radius := field.radius + margin
	var height := field.height + 2 * margin
	var lines := PackedVector3Array()
	match field.shape:
		"point":
			lines = Outlines.sphere(margin if margin > 0 else SYMBOL / 8)
		"directional", "box":
			lines = Outlines.box(field.size.abs() + Vector3.ONE * 2 * margin)
		"capsule":
			lines = Outlines.capsule(radius, height)
		"cylinder":
			lines = Outlines.drum(radius, radius, height)
		"cone":
			lines = Outlines.drum(radius, margin, height)
		"disc":
			lines = Outlines.drum(radius, radius, 2 * margin)
		"torus":
			lines = Outlines.torus(field.radius, field.tube_radius + margin)
	return lines


## Arrows that show which way it pulls.
func _field_arrows(field: AnyUpGravityField) -> PackedVector3Array:
	var sides: Array[Vector3] = [Vector3.UP]
	if field.shape != "directional":
		sides.append_array(
			[Vector3.DOWN, Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]
		)
	var lines := PackedVector3Array()
	for side: Vector3 in sides:
		var ends: Array[Vector3] = [side * SYMBOL, side * SYMBOL / 4]
		if field.gravity_inverted:
			ends.reverse()
		lines += Outlines.arrow(ends[0], ends[1])
	return lines


func _trigger(trigger: AnyUpTrigger) -> PackedVector3Array:
	var size := trigger.trigger_size.abs()
	if size == Vector3.ZERO:
		return Outlines.sphere(trigger.trigger_radius)
	return Outlines.box(size) + Outlines.box(size + Vector3.ONE * 2 * trigger.trigger_radius)


func _mover(node: Node3D) -> PackedVector3Array:
	var radius: float = node.get(&"radius")
	var nose := Outlines.arrow(Vector3.ZERO, Vector3.FORWARD * radius * 2.5)
	if node is AnyUpWalker:
		var height := (node as AnyUpWalker).height
		var raised := Transform3D(Basis.IDENTITY, Vector3.UP * height / 2)
		return raised * (Outlines.capsule(radius, height) + nose)
	return Outlines.sphere(radius) + nose
