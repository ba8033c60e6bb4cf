extends Node3D
## Turns its node. Ground that is turned like this carries its riders.

@export var degrees_per_second := 90.0


func _physics_process(delta: float) -> void:
	transform = transform.rotated_local(Vector3.UP, deg_to_rad(degrees_per_second) * delta)
	transform = transform.orthonormalized()
