@tool
extends RefCounted
# Keeps a project's first `godot --headless --import` from crashing as it ends.
#
# When Godot 4.6 finds a new extension, it reads its help again on another thread. If it quits before
# that is done, it frees the help that the thread then uses. Opening any page waits for the thread.
# See https://github.com/godotengine/godot/issues/111048.


static func wait_for_help() -> void:
	var started := Time.get_unix_time_from_system() - Time.get_ticks_msec() / 1000.0
	var list := EditorInterface.get_editor_paths().get_project_settings_dir().path_join("../extension_list.cfg")
	var is_new := FileAccess.get_modified_time(list.simplify_path()) >= floori(started)
	if is_new and DisplayServer.get_name() == "headless":
		EditorInterface.get_script_editor().goto_help("class_name:CoverRuntime")
