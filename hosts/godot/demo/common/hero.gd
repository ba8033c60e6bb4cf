class_name DemoHero
extends AnyUpWalker
## Animates the fox's model from its walker's state and signals.

## How many radians its legs swing through for each metre.
const STRIDE := 2.6

var _phase := 0.0
var _squash := 0.0

@onready var _body: Node3D = $Body
@onready var _feet: Array[Node3D] = [$LeftFoot, $RightFoot]


func _ready() -> void:
	landed.connect(_on_landed)
	jumped.connect(func(_from: String) -> void: _squash = -0.2)


func _physics_process(delta: float) -> void:
	var pace := get_relative_velocity().length() / speed if is_on_floor() else 0.0
	_phase += pace * speed * STRIDE * delta
	_squash *= exp(-10 * delta)
	_body.scale = Vector3(1 + _squash, 1 - _squash, 1 + _squash)
	_body.position.y = 0.06 * pace * absf(sin(_phase))
	for side: int in 2:
		_feet[side].position.z = 0.25 * pace * sin(_phase + side * PI)


func _on_landed(_ground: Node3D, _normal: Vector3, impact: float) -> void:
	_squash = minf(0.03 * impact, 0.35)
