extends Node
## A move of the game's own: the walker hangs in the air for a moment, and then slams down.

const HANG_SECONDS := 0.2
const SLAM_SPEED := 24.0

var _motor: AnyUpMotor
var _seconds := 0.0

@onready var _walker: AnyUpWalker = get_parent()


func _physics_process(delta: float) -> void:
	if not _motor and not _walker.is_on_floor() and Input.is_action_just_pressed(&"attack"):
		_motor = _walker.begin_move()
		_seconds = 0.0
	if not _motor:
		return
	_seconds += delta
	var speed := SLAM_SPEED if _seconds > HANG_SECONDS else 0.0
	_motor.set_velocity(-_walker.get_up_direction() * speed)
	_motor.travel(0.0)
	if _walker.is_on_floor():
		_motor.end_move()
		_motor = null
