extends Node3D
## Counts the stars that the fox has taken.

var _taken := 0

@onready var _hud: DemoHud = $Hud
@onready var _stars := get_tree().get_nodes_in_group(&"stars")


func _ready() -> void:
	for star: AnyUpTrigger in _stars:
		star.reached.connect(_on_star_reached.bind(star))
	_show_score()


func _on_star_reached(_mover: Node3D, star: AnyUpTrigger) -> void:
	star.queue_free()
	_taken += 1
	_show_score()


func _show_score() -> void:
	var is_done := _taken == _stars.size()
	_hud.show_status("All the stars!" if is_done else "Stars  %d / %d" % [_taken, _stars.size()])
