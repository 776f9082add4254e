extends SceneTree
# Bakes scenes with no window, as CI does:
#
#     godot --headless --script addons/coverbake/bake.gd -- res://level.tscn [OPTION...]
#
# It bakes each CoverRegion3D of each scene. A scene that has none is baked whole, to level.cover.
#
#     --warnings-as-errors   Any warning fails the run.
#     --no-import            The project's files are imported already, which saves a few seconds.
#
# Godot knows no class of an add-on until it has imported the project, so this file names none.

const Program := preload("baking/program.gd")

const USAGE := (
	"usage: godot --headless --script addons/coverbake/bake.gd -- "
	+ "res://level.tscn... [--warnings-as-errors] [--no-import]"
)
const OPTIONS: PackedStringArray = ["--warnings-as-errors", "--no-import"]

enum Exit { DONE, FAILED, WRONG_ARGUMENTS }


func _initialize() -> void:
	quit(await _run(OS.get_cmdline_user_args()))


func _run(arguments: PackedStringArray) -> int:
	var scenes := PackedStringArray()
	for argument in arguments:
		if argument not in OPTIONS:
			scenes.append(ProjectSettings.localize_path(ResourceUID.ensure_path(argument)))
			if not FileAccess.file_exists(scenes[-1]):
				printerr("error: %s is no scene of this project, and no option\n%s" % [argument, USAGE])
				return Exit.WRONG_ARGUMENTS
	if scenes.is_empty():
		printerr(USAGE)
		return Exit.WRONG_ARGUMENTS
	if "--no-import" not in arguments:
		return await _import_and_start_again(arguments)

	if not ClassDB.class_exists(&"CoverRuntime"):
		printerr("error: Godot has not loaded coverbake's extension; run without --no-import")
		return Exit.FAILED
	var scene_baker: GDScript = load(_own_path().get_base_dir().path_join("baking/scene_baker.gd"))
	var exit := Exit.DONE
	for scene in scenes:
		var is_strict := "--warnings-as-errors" in arguments
		if not scene_baker.can_instantiate() or not await scene_baker.call(&"bake", scene, is_strict):
			exit = Exit.FAILED
	return exit


func _import_and_start_again(arguments: PackedStringArray) -> int:
	var godot := OS.get_executable_path()
	var project: PackedStringArray = ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	# What cannot be imported may be no part of these scenes, so only loading them decides.
	await Program.new().run(godot, project + PackedStringArray(["--import"]))

	var again := Program.new()
	again.printed.connect(func(text: String) -> void: print(text.trim_suffix("\n")))
	again.complained.connect(func(line: String) -> void: printerr(line))
	var script: PackedStringArray = ["--no-header", "--script", _own_path(), "--", "--no-import"]
	return Exit.DONE if await again.run(godot, project + script + arguments) == 0 else Exit.FAILED


func _own_path() -> String:
	var script: Script = get_script()
	return script.resource_path
