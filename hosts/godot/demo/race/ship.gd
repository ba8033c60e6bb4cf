@tool
extends AnyUpRacer
## Paints a ship's hull.

@export var color := Color.WHITE


func _ready() -> void:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = color
	paint.roughness = 0.4
	for part: MeshInstance3D in $Hull.get_children():
		part.material_override = paint
