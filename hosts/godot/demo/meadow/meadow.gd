extends Node3D
## Swings the fox's blade, and counts the grass that falls.

const REACH := 2.2

var _blades := 0

@onready var _hud: DemoHud = $Hud
@onready var _fox: AnyUpWalker = $Fox
@onready var _swing: Node3D = $Fox/Swing


func _ready() -> void:
	_fox.harvested.connect(_on_harvested)
	_on_harvested(0, Vector3.ZERO)


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed(&"attack") and not _swing.visible:
		_fox.cut_grass(REACH, 360)
		_swing.show()
		var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(_swing, "rotation:y", TAU, 0.25).from(0.0)
		tween.tween_callback(_swing.hide)


func _on_harvested(blades: int, _center: Vector3) -> void:
	_blades += blades
	_hud.show_status("Blades cut  %d" % _blades)
