extends SceneTree
# Compiles every script of the project, whose settings make errors of Godot's warnings.


func _initialize() -> void:
	var scripts := _scripts_in("res://")
	var broken := scripts.filter(func(path: String) -> bool: return not _compiles(path))
	print("%d of %d scripts compile with no warning" % [scripts.size() - broken.size(), scripts.size()])
	quit(0 if broken.is_empty() else 1)


static func _compiles(path: String) -> bool:
	var script: GDScript = load(path)
	return script != null and script.can_instantiate()


static func _scripts_in(folder: String) -> Array[String]:
	var found: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found += _scripts_in(folder.path_join(inner))
	return found
