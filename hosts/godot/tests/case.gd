extends Node3D
## What every test has: checks, and ways to build a scene below itself. Tests run at 60 Hz.

const ErrorLog := preload("error_log.gd")

## Ways to turn a whole scene: upright, upside down, and askew.
static var turns: Array[Basis] = [
	Basis.IDENTITY, Basis(Vector3.RIGHT, PI), Basis(Vector3(1, 2, 3).normalized(), 2.0)
]

var errors: ErrorLog
var failures := PackedStringArray()
var checks := 0


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		failures.append(what)


func check_equal(found: Variant, wanted: Variant, what: String) -> void:
	var is_equal: bool = typeof(found) == typeof(wanted) and found == wanted
	check(is_equal, "%s is %s, not %s" % [what, found, wanted])


func check_near(found: float, wanted: float, slack: float, what: String) -> void:
	check(absf(found - wanted) <= slack, "%s is %s, not %s" % [what, found, wanted])


func check_at(found: Vector3, wanted: Vector3, slack: float, what: String) -> void:
	check(found.distance_to(wanted) <= slack, "%s is %s, not %s" % [what, found, wanted])


## Checks that just one error was printed since the last look, and that it names the node.
func check_error(node: Node, words: String) -> void:
	var printed := errors.take()
	var is_named := printed.size() == 1 and printed[0].begins_with("%s: " % node.get_path())
	check(is_named and words in printed[0], "wanted %s of %s: %s" % [words, node.name, printed])


func ticks(count: int) -> void:
	for tick: int in count:
		await get_tree().physics_frame


## Gives a list that gains the arguments of each emission of a signal.
func record(source: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


## Sets a node's properties, and adds it to a parent or else to the test.
func add(node: Node, properties := {}, parent: Node = null) -> Node:
	for property: StringName in properties:
		assert(property in node, "%s has no %s" % [node.get_class(), property])
		node.set(property, properties[property])
	(parent if parent else self).add_child(node, true)
	return node


func add_walker(at: Vector3, properties := {}, parent: Node = null) -> AnyUpWalker:
	return add(AnyUpWalker.new(), properties.merged({position = at}), parent)


func add_body(body: PhysicsBody3D, shape: Shape3D, at: Vector3, parent: Node = null) -> Node3D:
	add(CollisionShape3D.new(), {shape = shape}, body)
	return add(body, {position = at}, parent)


## A slab whose top is at a height of 0.
func add_floor(parent: Node = null) -> StaticBody3D:
	return add_body(StaticBody3D.new(), box(Vector3(200, 2, 200)), Vector3.DOWN, parent)


func add_planet(radius: float, at := Vector3.ZERO) -> StaticBody3D:
	var planet: StaticBody3D = add_body(StaticBody3D.new(), ball(radius), at)
	add(AnyUpGravityField.new(), {}, planet)
	return planet


## A node that is turned, with gravity along its own -Y.
func add_room(turn: Basis) -> Node3D:
	var room: Node3D = add(Node3D.new(), {basis = turn})
	add(AnyUpGravityField.new(), {shape = "directional"}, room)
	return room


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func ball(radius: float) -> SphereShape3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return shape


func path_through(points: Array[Vector3], closed := false) -> Path3D:
	var curve := Curve3D.new()
	for point: Vector3 in points:
		curve.add_point(point)
	curve.closed = closed
	return add(Path3D.new(), {curve = curve})
