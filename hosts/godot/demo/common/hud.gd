class_name DemoHud
extends CanvasLayer
## Shows a demo's keys and its score, changes between the demos, and captures the mouse.

const DEMOS: Dictionary[Key, String] = {
	KEY_1: "res://demo/planet_hop/planet_hop.tscn",
	KEY_2: "res://demo/race/race.tscn",
	KEY_3: "res://demo/meadow/meadow.tscn",
}

@export var keys := ""

@onready var _status: Label = $Status


func _ready() -> void:
	($Keys as Label).text = keys + "\n1  planet hop     2  race     3  meadow"
	# Some versions of Mesa's software Vulkan crash on multisampling.
	if RenderingServer.get_video_adapter_type() != RenderingDevice.DEVICE_TYPE_CPU:
		get_viewport().msaa_3d = Viewport.MSAA_4X


func _unhandled_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif key and key.pressed and key.physical_keycode in DEMOS:
		get_tree().change_scene_to_file(DEMOS[key.physical_keycode])


func show_status(text: String) -> void:
	_status.text = text
