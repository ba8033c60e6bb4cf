extends Node
## Holds the jump button of its parent.


func _physics_process(_delta: float) -> void:
	(get_parent() as AnyUpWalker).input_jump = true
