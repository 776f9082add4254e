@tool
class_name CoverDataLoader
extends ResourceFormatLoader
## Loads [code].cover[/code] files as [CoverData].
##
## Godot finds this class by itself. A file that is missing loads as empty, so that a project which
## keeps baked files out of version control can still open its scenes and bake them.


# This is the add-on's only script that an import runs.
func _init() -> void:
	if Engine.is_editor_hint():
		var own: Script = get_script()
		load(own.resource_path.get_base_dir().path_join("editor/first_import.gd")).call(&"wait_for_help")


func _get_recognized_extensions() -> PackedStringArray:
	return ["cover"]


func _handles_type(type: StringName) -> bool:
	return type in [&"Resource", &"CoverData"]


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() == "cover" else ""


func _get_resource_script_class(path: String) -> String:
	return "CoverData" if _get_resource_type(path) else ""


func _load(path: String, _original_path: String, _use_threads: bool, _cache_mode: int) -> Variant:
	var data := CoverData.new()
	if FileAccess.file_exists(path):
		data.bytes = FileAccess.get_file_as_bytes(path)
	return data
