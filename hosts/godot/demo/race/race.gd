extends Node3D
## Shows the countdown and the player's standing, and starts again a while after the finish.

@onready var _hud: DemoHud = $Hud
@onready var _race: AnyUpRace = $Race
@onready var _player: AnyUpRacer = $Player


func _ready() -> void:
	_player.finished.connect(_on_finished)


func _process(_delta: float) -> void:
	var standing := _player.get_standing()
	var countdown := _race.get_countdown_left()
	if countdown > 0:
		_hud.show_status(str(ceili(countdown)))
	elif standing.finish_time != null:
		_hud.show_status("Place %d, in %.2f s" % [standing.rank, standing.finish_time])
	else:
		var figures := [standing.rank, standing.lap, _race.laps, _player.get_speed() * 3.6]
		_hud.show_status("Place %d     Lap %d / %d     %d km/h" % figures)


func _on_finished() -> void:
	_player.use_driver = true
	get_tree().create_timer(6).timeout.connect(_restart)


func _restart() -> void:
	_player.use_driver = false
	_race.restart()
