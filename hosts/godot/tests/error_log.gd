extends Logger
## Keeps the errors that Godot prints.

var _messages := PackedStringArray()


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type != ERROR_TYPE_WARNING:
		_messages.append(code + rationale)


## Gives those since the last call.
func take() -> PackedStringArray:
	var messages := _messages
	_messages = PackedStringArray()
	return messages
