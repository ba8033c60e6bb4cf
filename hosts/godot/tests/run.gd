extends SceneTree
## Runs every test_*.gd in this folder. Arguments after "--" pick tests by a part of their names.
##
## godot --headless --fixed-fps 60 --script res://tests/run.gd

const Case := preload("case.gd")
const ErrorLog := preload("error_log.gd")
const FOLDER := "res://tests"

var _errors := ErrorLog.new()


func _initialize() -> void:
	OS.add_logger(_errors)
	_run_all()


func _run_all() -> void:
	var passed := 0
	var failed := 0
	for file: String in ResourceLoader.list_directory(FOLDER):
		if not (file.begins_with("test_") and file.ends_with(".gd")):
			continue
		var script: GDScript = load(FOLDER.path_join(file))
		if not script or not script.can_instantiate():
			failed += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_") or not _is_wanted(file + test):
				continue
			var failures := await _run(script, test)
			passed += int(failures.is_empty())
			failed += int(not failures.is_empty())
			for failure: String in failures:
				print("FAILED %s %s: %s" % [file, test, failure])
	print("godot: %d passed, %d failed" % [passed, failed])
	OS.remove_logger(_errors)
	quit(int(failed > 0 or passed == 0))


func _is_wanted(name: String) -> bool:
	var words := Array(OS.get_cmdline_user_args())
	return words.is_empty() or words.any(name.contains)


## Gives what went wrong. An error that the test did not ask for counts.
func _run(script: GDScript, test: String) -> PackedStringArray:
	await physics_frame
	var case: Case = script.new()
	case.name = "Case"
	case.errors = _errors
	root.add_child(case)
	await case.call(test)
	var failures := case.failures
	if case.checks == 0:
		failures.append("it checked nothing")
	case.free()
	paused = false
	Engine.time_scale = 1.0
	for action: StringName in InputMap.get_actions():
		Input.action_release(action)
	await physics_frame
	await physics_frame
	return failures + _errors.take()
