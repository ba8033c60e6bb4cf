extends SceneTree
## Prints the hash of the scene file that is given after "--", as `anyup sim` does.


func _initialize() -> void:
	var digits := AnyUpSimulation.hash_of(OS.get_cmdline_user_args()[0])
	if digits:
		print("state hash: ", digits)
	quit(0 if digits else 2)
