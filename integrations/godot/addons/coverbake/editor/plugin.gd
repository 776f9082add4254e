@tool
extends EditorPlugin
# Adds the gizmos and the toolbar, and turns clicks in the viewport into questions and corrections.

const BoxGizmos := preload("box_gizmos.gd")
const CoverGizmos := preload("cover_gizmos.gd")
const Picking := preload("picking.gd")
const Toolbar := preload("toolbar.gd")

var _box_gizmos: BoxGizmos
var _cover_gizmos: CoverGizmos
var _toolbar: Toolbar
var _region: CoverRegion3D


# A project's first region turns the plug-in on. It stays off once someone has turned it off.
static func enable_once() -> void:
	var settings := EditorInterface.get_editor_settings()
	if settings.get_project_metadata("coverbake", "has_been_enabled", false):
		return
	if DisplayServer.get_name() == "headless":  # An import in CI must not change the project.
		return
	var script: Script = Toolbar
	var config := script.resource_path.get_base_dir().get_base_dir().path_join("plugin.cfg")
	await (Engine.get_main_loop() as SceneTree).process_frame
	if not EditorInterface.is_plugin_enabled(config):
		EditorInterface.set_plugin_enabled(config, true)


static func note_baked_file(region: CoverRegion3D, is_new_to_region: bool) -> void:
	EditorInterface.get_resource_filesystem().update_file(region.cover.resource_path)
	if is_new_to_region and region.is_part_of_edited_scene():
		EditorInterface.mark_scene_as_unsaved()


func _enter_tree() -> void:
	EditorInterface.get_editor_settings().set_project_metadata("coverbake", "has_been_enabled", true)
	_box_gizmos = BoxGizmos.new()
	_cover_gizmos = CoverGizmos.new()
	add_node_3d_gizmo_plugin(_box_gizmos)
	add_node_3d_gizmo_plugin(_cover_gizmos)
	_toolbar = Toolbar.new()
	_toolbar.body_chosen.connect(_show_body)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_BOTTOM, _toolbar.message)
	_edit(null)
	# A node that is already in the scene has asked for its gizmos, and does not ask again by itself.
	for node: Node3D in get_tree().root.find_children("*", "Node3D", true, false):
		if _box_gizmos._has_gizmo(node):
			node.clear_gizmos()
			node.update_gizmos()


func _exit_tree() -> void:
	remove_node_3d_gizmo_plugin(_box_gizmos)
	remove_node_3d_gizmo_plugin(_cover_gizmos)
	_toolbar.message.free()
	_toolbar.free()


func _handles(object: Object) -> bool:
	return object is CoverRegion3D


func _edit(object: Object) -> void:
	_region = object as CoverRegion3D
	_toolbar.show_region(_region)


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	var click := event as InputEventMouseButton
	if _region == null or _toolbar.click_tool == Toolbar.Tool.NONE:
		return AFTER_GUI_INPUT_PASS
	# With Alt, the left button turns the view.
	if click == null or click.button_index != MOUSE_BUTTON_LEFT or click.alt_pressed:
		return AFTER_GUI_INPUT_PASS
	if click.pressed:
		_use_tool(_region, camera, click.position)
	return AFTER_GUI_INPUT_STOP


func _use_tool(region: CoverRegion3D, camera: Camera3D, cursor: Vector2) -> void:
	var baker := region._baker
	var tool := _toolbar.click_tool
	if baker.is_busy():  # A new task would stop it, and with it the last click's correction.
		_toolbar.say("Wait for the bake, or cancel it.")
		return
	var point := Picking.point_under(region, _toolbar.body, camera, cursor)
	var place := Picking.place_under(region, camera, cursor)
	if tool == Toolbar.Tool.ASK_WHY and point:
		place = point["position"]
	if tool in [Toolbar.Tool.REMOVE, Toolbar.Tool.PIN] and point.is_empty():
		_toolbar.say("Click a point's arrow.")
		return
	if tool in [Toolbar.Tool.ASK_WHY, Toolbar.Tool.PLACE] and not place.is_finite():
		_toolbar.say("Click the ground.")
		return

	var id: int = point.get("id", 0)
	match tool:
		Toolbar.Tool.ASK_WHY:
			await baker.explain(place, _toolbar.body)
			_toolbar.say(baker.summary, baker.has_failed)
		Toolbar.Tool.REMOVE:
			_commit("Remove Cover Point", region, await baker.remove_point(id))
		Toolbar.Tool.PIN:
			_commit("Pin Cover Point", region, await baker.pin_point(id))
		Toolbar.Tool.PLACE:
			_commit("Place Cover Point", region, await baker.place_point(place, _toolbar.body))


func _commit(action: String, region: CoverRegion3D, corrections: String) -> void:
	var outcome := region._baker.summary
	if corrections == region.corrections:
		_toolbar.say(outcome, region._baker.has_failed)
		return
	var history := get_undo_redo()
	history.create_action(action, UndoRedo.MERGE_DISABLE, region)
	history.add_do_property(region, &"corrections", corrections)
	history.add_do_method(region, &"bake")
	history.add_undo_property(region, &"corrections", region.corrections)
	history.add_undo_method(region, &"bake")
	history.commit_action()
	if await region.bake_finished:
		_toolbar.say(outcome)


func _show_body(body: String) -> void:
	_cover_gizmos.body = body
	if _region != null:
		_region.update_gizmos()
