extends "case.gd"
## scripts/host copies the page from docs.


func test_each_sample_of_the_manual_compiles_and_a_walkers_runs() -> void:
	add_floor()
	var page := FileAccess.get_file_as_string("res://tests/godot.md")
	for sample: RegExMatch in RegEx.create_from_string("(?s)```gdscript\n(.*?)```").search_all(
		page
	):
		var code := sample.get_string(1)
		var script := GDScript.new()
		script.source_code = code if code.begins_with("extends") else "extends Node\n" + code
		check_equal(script.reload(), OK, code)
		if script.get_instance_base_type() == &"AnyUpWalker":
			var walker: AnyUpWalker = add(script.new())
			await ticks(10)
			check(walker.is_on_floor(), "it stands")
			walker.free()
