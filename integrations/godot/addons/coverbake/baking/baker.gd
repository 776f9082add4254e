@tool
extends RefCounted
# Does one region's tasks, one at a time. Each writes the scene out as it is now, and runs a command
# of the coverbake program on it.

signal progressed(stage: String, share: float)

const Program := preload("program.gd")
const SceneWalker := preload("scene_walker.gd")
const Config := preload("config.gd")

# CSG gets its mesh in a deferred call, and a tool script may build its nodes in one.
const FRAMES_TO_SETTLE := 2
const DIAGNOSTIC := r"(?m)^(?<kind>\w+)\[(?<code>[\w-]+)\]: (?<message>.*)(\n  help: (?<help>.*))?"
# These warnings guess that a file's unit, axes or winding were misread. Godot's are known.
const SIGNS_OF_MISREADING: PackedStringArray = [
	"level-too-large", "level-too-small", "level-on-its-side", "level-inside-out"
]

# What the last task did, or its answer, as one sentence.
var summary := ""
var has_failed := false

var _region: CoverRegion3D
var _program: Program
var _is_busy := false
var _is_cancelled := false
var _problems := PackedStringArray()  # Of the task that is under way, or else of the last.
var _unsaved_problems := PackedStringArray()


func _init(region: CoverRegion3D) -> void:
	_region = region


func is_busy() -> bool:
	return _is_busy


func cancel() -> void:
	_is_cancelled = true
	if _program != null:
		_program.stop()


# The errors and warnings of the last bake. They are kept with the cache, so they outlast the editor.
func problems() -> PackedStringArray:
	if _region.get_cover_path().is_empty():
		return _unsaved_problems.duplicate()
	var file := _work_file("problems.txt")
	return (FileAccess.get_file_as_string(file) if FileAccess.file_exists(file) else "").split("\n", false)


func bake(path: String) -> bool:
	if path.is_empty():
		_fail("Save the scene first, since the cover is kept in a file beside it.")
		_unsaved_problems = [summary]
		return false
	var options: PackedStringArray = ["--progress", "--output=" + ProjectSettings.globalize_path(path)]
	if _region.bounds.has_volume():
		options.append("--bounds=%s,%s" % [_spell(_region.bounds.position), _spell(_region.bounds.end)])
	options.append("--cache=" + _work_file("cache"))
	var problems_file := _work_file("problems.txt")
	var report := await _run("bake", options)
	if _is_cancelled:
		return false
	_write(problems_file, "\n".join(_problems))
	if report.is_empty():
		return false
	var counts: Array = [report["points"], report["lines"], report["tiles_rebuilt"], report["tiles"]]
	summary = "Baked %d points and %d lines. %d of %d tiles were rebuilt." % counts
	return true


# Puts in `summary` why there is, or is no, cover at a place in the region's space.
func explain(place: Vector3, body: String) -> void:
	if _region.bounds.has_volume() and not _region.bounds.has_point(place):
		has_failed = false
		summary = "There is no cover: the place is outside the region's bounds."
		return
	var why := await _run("explain", _with_body(["--at=" + _spell(place)], body))
	if why:
		summary = "%s %s." % ["There is" if why["cover"] else "There is no cover:", why["answer"]]
		if why["help"]:
			summary += " Help: %s." % why["help"]


func remove_point(id: int) -> String:
	return await _correct(["--remove=" + _spell_id(id)])


func pin_point(id: int) -> String:
	return await _correct(["--pin=" + _spell_id(id)])


func place_point(place: Vector3, body: String) -> String:
	return await _correct(_with_body(["--place=" + _spell(place)], body))


# Returns the region's corrections with one more, or as they were if that cannot be made.
func _correct(options: PackedStringArray) -> String:
	var file := _work_file("corrections.json")
	var before := _region.corrections
	options.append_array(["--output=" + file, "--cache=" + _work_file("cache")])
	var answer := await _run("correct", options)
	if answer.is_empty():
		return before
	var done: PackedStringArray = answer["done"]
	summary = _as_sentence("; ".join(done))
	return FileAccess.get_file_as_string(file) if answer["undo"] else before


# Returns what the command printed, or nothing if it failed or was cancelled. It takes the place of
# a task that is under way.
func _run(command: String, options: PackedStringArray) -> Dictionary:
	var tree := Engine.get_main_loop() as SceneTree
	while _is_busy:
		cancel()
		await tree.process_frame
	_is_busy = true
	_is_cancelled = false
	has_failed = false
	_problems = []
	var answer := {}
	var program := _find_program()
	var inputs: PackedStringArray = await _write_inputs() if program else PackedStringArray()
	if inputs and not _is_cancelled:
		answer = await _call(program, PackedStringArray([command, "--json"]) + inputs + options)
	if _is_cancelled:
		summary = "Cancelled."
	_is_busy = false
	return answer


# Writes the level and its configs, and returns the arguments that name them.
func _write_inputs() -> PackedStringArray:
	var tree := Engine.get_main_loop() as SceneTree
	progressed.emit("scene", 0.0)
	for frame in FRAMES_TO_SETTLE:
		await tree.process_frame
	if _is_cancelled or not _region.is_inside_tree():
		_is_cancelled = true
		return []

	var walker := SceneWalker.new(_region)
	walker.walk()
	_problems.append_array(walker.warnings)
	if not walker.has_found_scenery():
		_fail("'%s' has no scenery. Check the region's source and masks." % _region.get_source().name)
		return []
	var config := Config.new(_region, walker)
	if config.error:
		_fail(config.error)
		return []
	var level := _work_file("scene.glb")
	var arguments: PackedStringArray = [level]
	if _region.config:
		arguments.append("--config=" + ProjectSettings.globalize_path(ResourceUID.ensure_path(_region.config)))
	var texts := {"region.json": config.text, "corrections.json": _region.corrections}
	for name: String in texts:
		var text: String = texts[name]
		if not _write(_work_file(name), text if text.strip_edges() else "{}"):
			return []
		arguments.append("--config=" + _work_file(name))

	# The lambda keeps the walker alive, though the region may be freed meanwhile.
	var task := WorkerThreadPool.add_task(func() -> void: walker.gltf.save(level))
	while not WorkerThreadPool.is_task_completed(task):
		await tree.process_frame
	WorkerThreadPool.wait_for_task_completion(task)
	if walker.gltf.save_error != OK:
		_fail("%s cannot be written: %s." % [level, error_string(walker.gltf.save_error)])
		return []
	return arguments


func _call(program: String, arguments: PackedStringArray) -> Dictionary:
	_program = Program.new()
	_program.complained.connect(_show_progress)
	var code := await _program.run(program, arguments)
	if _is_cancelled:
		return {}
	var diagnostic := RegEx.create_from_string(DIAGNOSTIC)
	for found in diagnostic.search_all(_program.errors):
		var problem := _as_sentence(found.get_string("message").replace(arguments[2], "the scene"))
		if found.get_string("help"):
			problem += " Help: %s." % found.get_string("help")
		if found.get_string("code") in ["no-cover", "no-walkable-ground"]:
			problem += " A mesh stops bodies only if it has collision, or the metadata blocks."
		if found.get_string("kind") == "error":
			_fail(problem)
		elif found.get_string("code") not in SIGNS_OF_MISREADING:
			_problems.append(problem)
	if code != 0 and not has_failed:
		var last_line := _program.errors.strip_edges().rsplit("\n", true, 1)[-1]
		_fail("%s ended with the code %d. %s" % [program, code, last_line])
	return {} if has_failed else JSON.parse_string(_program.output)


func _show_progress(line: String) -> void:
	var found := RegEx.create_from_string(r"^(\w+): (\d+)% ").search(line)
	if found and not _is_cancelled:
		progressed.emit(found.get_string(1), found.get_string(2).to_float() / 100)


# Returns the program's path, or nothing if it cannot be run.
func _find_program() -> String:
	var script: Script = Program
	var name := "coverbake.exe" if OS.get_name() == "Windows" else "coverbake"
	var local := script.resource_path.get_base_dir().path_join("../bin/%s/%s" % [OS.get_name().to_lower(), name])
	var path := ProjectSettings.globalize_path(local.simplify_path())
	if not FileAccess.file_exists(path) or OS.has_feature("template"):
		_fail("There is no baker at %s. It comes with the add-on, and no export holds it." % path)
		return ""
	# Godot's asset installer and many unzippers drop the right to execute a file.
	if OS.get_name() != "Windows":
		var rights := FileAccess.get_unix_permissions(path)
		if rights & FileAccess.UNIX_EXECUTE_OWNER == 0:
			FileAccess.set_unix_permissions(path, rights | FileAccess.UNIX_EXECUTE_OWNER)
	return path


# Each baked file has a folder of its own among Godot's caches.
func _work_file(name: String) -> String:
	var is_hidden: bool = ProjectSettings.get_setting("application/config/use_hidden_project_data_directory")
	var folder := "res://%s/coverbake/%s" % [".godot" if is_hidden else "godot", _region.get_cover_path().md5_text()]
	return ProjectSettings.globalize_path(folder.path_join(name))


func _write(path: String, text: String) -> bool:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_string(text):
		_fail("%s cannot be written." % path)
		return false
	return true


func _fail(problem: String) -> void:
	has_failed = true
	summary = problem
	_problems.append(problem)


static func _with_body(options: PackedStringArray, body: String) -> PackedStringArray:
	if body:
		options.append("--body=" + body)
	return options


# A sentence may start with a node's name, whose letters must stay as they are.
static func _as_sentence(text: String) -> String:
	var first_word := text.get_slice(" ", 0)
	var is_plain := first_word.is_valid_ascii_identifier() and first_word == first_word.to_lower()
	return (text.left(1).to_upper() + text.substr(1) if is_plain else text) + "."


static func _spell(place: Vector3) -> String:
	return "%.3f,%.3f,%.3f" % [place.x, place.y, place.z]


static func _spell_id(id: int) -> String:
	return String.num_uint64(id, 16).lpad(16, "0")
