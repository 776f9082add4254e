@tool
extends SceneTree
# Uses the real editor with the mouse, on the demo, and saves screenshots in the folder that is named.
#
#     xvfb-run godot --editor --script editor_test.gd -- FOLDER

const Errors := preload("errors.gd")

const DEMO := "res://addons/coverbake/demo/demo.tscn"
const PAGES := {
	"CoverAgent3D": "Gives up the cover",
	"CoverBody": "The highest step",
	"CoverData": "An export includes it",
	"CoverObstacle3D": "It needs no bake",
	"CoverRegion3D": "Bakes in the background",
	"CoverRuntime": "Chooses cover, and claims nothing",
	"CoverSeed3D": "where play starts",
	"CoverStance": "Where the feet go",
	"CoverZone3D": "stays upright",
}

var _errors := Errors.new()
var _region: CoverRegion3D
var _camera: Camera3D


func _initialize() -> void:
	await _wait(2)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _wait(0.5)
	OS.add_logger(_errors)
	EditorInterface.open_scene_from_path(DEMO)
	EditorInterface.set_main_screen_editor("3D")
	await _wait(1)
	_check(EditorInterface.is_plugin_enabled("coverbake"), "the first region turns the plug-in on")
	_region = EditorInterface.get_edited_scene_root().get_node("CoverRegion3D")
	EditorInterface.edit_node(_region)
	await _wait(0.5)
	_camera = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	_camera.look_at_from_position(Vector3(1, 9, 9), Vector3(0, 0, -1))

	await _test_baking()
	await _test_asking()
	await _test_correcting()
	await _test_resizing()
	await _test_cancelling_and_warnings()
	await _test_help()
	# Godot's own progress dialog logs this on a screen with no window manager.
	var errors := Array(_errors.take()).filter(func(error: String) -> bool: return "current_window" not in error)
	print("The editor passes" if errors.is_empty() else "The editor fails: %s" % errors)
	quit(0 if errors.is_empty() else 1)


func _test_baking() -> void:
	_region.cover = null
	_check("Press Bake" in "".join(_region._get_configuration_warnings()), "it asks for a bake")
	await _press("Bake")
	await _finish_task()
	_check(_region.has_cover() and _region._get_configuration_warnings().is_empty(), "the button bakes")
	_check(_region.get_gizmos().size() == 2, "the region has its gizmos")
	await _save_screenshot("baked")


func _test_asking() -> void:
	await _press("Ask Why")
	await _click_ground(Vector3(1, 0, 4))
	_check(_region._baker.summary.begins_with("There is no cover"), "open ground has none: " + _region._baker.summary)
	await _click_ground(_point_near(Vector3(1.6, 0, 1))["position"])
	_check("Crate1" in _region._baker.summary, "a point is explained: " + _region._baker.summary)
	await _save_screenshot("why")


func _test_correcting() -> void:
	var point := _point_near(Vector3(1.6, 0, 1))
	var id: int = point["id"]
	var scene := EditorInterface.get_edited_scene_root()
	var histories := EditorInterface.get_editor_undo_redo()
	var history := histories.get_history_undo_redo(histories.get_object_history_id(scene))
	await _press("Remove")
	await _click_ground(point["position"])
	_check(_region.runtime.find_point(id).is_empty(), "a click removes a point")
	history.undo()
	await _finish_task()
	_check(_region.runtime.find_point(id) and _region.corrections.is_empty(), "undo brings it back")
	history.redo()
	await _finish_task()
	_check(_region.runtime.find_point(id).is_empty(), "redo removes it again")

	await _press("Pin")
	await _click_ground(_point_near(Vector3(-2.2, 0, 0.3))["position"])
	_check(_point_near(Vector3(-2.2, 0, 0.3))["tags"] & _region.runtime.find_tag("pinned"), "a click pins a point")
	await _press("Place")
	await _click_ground(Vector3(4, 0, -3.1))
	_check(_point_near(Vector3(4, 0, -3.1))["tags"] & _region.runtime.find_tag("manual"), "a click places a point")
	await _save_screenshot("corrected")
	await _press("Place")
	EditorInterface.save_scene()
	var saved := FileAccess.get_file_as_string(DEMO)
	_check(String.num_uint64(id, 16) in saved and _region.cover.resource_path in saved, "the scene keeps all that")


func _test_resizing() -> void:
	var zone: CoverZone3D = _region.get_node("Doorway")
	EditorInterface.edit_node(zone)
	await _wait(0.5)
	var face := zone.global_position + Vector3.LEFT * zone.size.x / 2
	var width := zone.size.x
	await _drag(_on_screen(face), _on_screen(face + Vector3.LEFT))
	_check(absf(zone.size.x - width - 2) < 0.2, "a handle widens a zone by 2 m, and not to %s" % zone.size)
	EditorInterface.edit_node(_region)


func _test_cancelling_and_warnings() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	var ground: CSGBox3D = scene.get_node("Ground")
	var size := ground.size
	var before := _region.cover.bytes
	ground.size = Vector3(9000, size.y, 9000)
	await _press("Bake")
	var share := 0.0
	while share < 0.05:
		share = (await _region.bake_progressed)[1]
	await _save_screenshot("progress")
	await _press("Cancel")
	_check(not _region.is_baking() and _region.cover.bytes == before, "Cancel stops the bake")
	ground.size = size
	scene.get_node("Crates/Crate2").set_meta(&"health", "lots")
	await _press("Bake")
	await _finish_task()
	_check("lots" in "".join(_region._get_configuration_warnings()), "a bake's warning is the node's")
	await _save_screenshot("warning")


func _test_help() -> void:
	EditorInterface.set_main_screen_editor("Script")
	for page: String in PAGES:
		EditorInterface.get_script_editor().goto_help("class_name:" + page)
		await _wait(0.3)
		var words: String = PAGES[page]
		var is_there := func(label: RichTextLabel) -> bool:
			return label.is_visible_in_tree() and words in label.get_parsed_text()
		_check(root.find_children("*", "RichTextLabel", true, false).any(is_there), page + " has its page")
		if page in ["CoverAgent3D", "CoverRuntime"]:
			await _save_screenshot(page)


func _check(holds: Variant, what: String) -> void:
	if not holds:
		push_error("it is not so that " + what)


func _wait(seconds: float) -> void:
	await create_timer(seconds).timeout
	await process_frame


func _finish_task() -> void:
	await _wait(0.1)
	while _region.is_baking():
		await _wait(0.1)


func _point_near(place: Vector3) -> Dictionary:
	return _region.runtime.points_within(place, 2, 0)[0]


func _press(text: String) -> void:
	await _wait(0.1)
	for button: Button in root.find_children("*", "Button", true, false):
		if button.text == text and button.is_visible_in_tree() and button.get_parent().has_signal(&"body_chosen"):
			await _drag(button.get_global_rect().get_center(), button.get_global_rect().get_center())
			return
	_check(false, "the toolbar has the button " + text)


func _click_ground(place: Variant) -> void:
	var ground: Vector3 = place
	await _drag(_on_screen(ground), _on_screen(ground))
	await _finish_task()


func _on_screen(place: Vector3) -> Vector2:
	var container: Control = _camera.get_viewport().get_parent()
	return container.global_position + _camera.unproject_position(place)


func _drag(from: Vector2, to: Vector2) -> void:
	for is_pressed: bool in [true, false]:
		var motion := InputEventMouseMotion.new()
		motion.position = from if is_pressed else to
		motion.relative = motion.position - from
		motion.button_mask = int(not is_pressed) * MOUSE_BUTTON_MASK_LEFT as MouseButtonMask
		root.push_input(motion)
		var click := InputEventMouseButton.new()
		click.position = motion.position
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = is_pressed
		root.push_input(click)
	await _wait(0.1)


func _save_screenshot(name: String) -> void:
	await process_frame
	RenderingServer.force_draw()
	root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0].path_join("godot-%s.png" % name))
