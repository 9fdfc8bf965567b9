extends Logger
## Keeps every error and warning that the engine prints. Logger needs Godot 4.5.

var messages: Array[String] = []
var warnings: Array[String] = []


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
	if error_type == ERROR_TYPE_WARNING:
		warnings.append(code + rationale)
	else:
		messages.append(code + rationale)
