@tool
extends RefCounted
# Runs a program without blocking the editor. No shell sees the arguments.

signal printed(text: String)
signal complained(line: String)

const BLOCK_BYTES := 4096

var output := ""
var errors := ""

var _process_id := -1


# Returns the exit code, or -1 if the program could not start or was stopped.
func run(path: String, arguments: PackedStringArray) -> int:
	var process := OS.execute_with_pipe(path, arguments, false)
	if process.is_empty():
		return -1
	_process_id = process["pid"]
	var out_pipe: FileAccess = process["stdio"]
	var error_pipe: FileAccess = process["stderr"]
	var out_bytes := PackedByteArray()
	var error_bytes := PackedByteArray()
	var is_running := true
	while is_running:
		await (Engine.get_main_loop() as SceneTree).process_frame
		if _process_id < 0:
			return -1
		is_running = OS.is_process_running(_process_id)
		var text := _read_lines(out_pipe, out_bytes, not is_running)
		if text:
			output += text
			printed.emit(text)
		text = _read_lines(error_pipe, error_bytes, not is_running)
		errors += text
		for line in text.split("\n", false):
			complained.emit(line)
	var code := OS.get_process_exit_code(_process_id) if _process_id >= 0 else -1
	_process_id = -1
	return code


func stop() -> void:
	if _process_id >= 0 and OS.is_process_running(_process_id):
		OS.kill(_process_id)
	_process_id = -1


# Returns the whole lines that have come, and leaves the rest in `pending`. A read may end in the
# middle of a character.
static func _read_lines(pipe: FileAccess, pending: PackedByteArray, is_last: bool) -> String:
	var block := pipe.get_buffer(BLOCK_BYTES)
	while not block.is_empty():
		pending.append_array(block)
		block = pipe.get_buffer(BLOCK_BYTES)
	var end := pending.size() if is_last else pending.rfind(ord("\n")) + 1
	var text := pending.slice(0, end).get_string_from_utf8()
	var rest := pending.slice(end)
	pending.clear()
	pending.append_array(rest)
	return text.replace("\r", "")
