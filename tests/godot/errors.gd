extends Logger
# Keeps the errors that Godot logs.

var _messages := PackedStringArray()


func _log_error(
	_function: String, _file: String, _line: int, code: String, rationale: String,
	_notifies_editor: bool, type: int, _backtraces: Array[ScriptBacktrace]
) -> void:
	if type != ERROR_TYPE_WARNING:
		_messages.append(code + rationale)


# Returns those since the last call.
func take() -> PackedStringArray:
	var taken := _messages
	_messages = []
	return taken
