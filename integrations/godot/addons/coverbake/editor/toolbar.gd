@tool
extends HBoxContainer
# The 3D viewport's controls for the selected region.

signal body_chosen(body: String)

enum Tool { NONE, ASK_WHY, REMOVE, PIN, PLACE }

const PROGRESS_PIXELS := 100
const STAGES := {"scene": "Reading the scene", "cover": "Finding cover", "sight": "Packing sight"}

# The line under the viewport, which gives each task's outcome.
var message := Label.new()
var click_tool := Tool.NONE
var body := ""

var _region: CoverRegion3D
var _bake := _add_button("Bake", "Bake", "Bake what has changed since the last bake.")
var _progress := ProgressBar.new()
var _cancel := _add_button("Cancel", "Stop", "Stop, and keep the cover as it was.")
var _bodies := OptionButton.new()
var _tools := ButtonGroup.new()


func _init() -> void:
	_bake.pressed.connect(func() -> void: _region.bake())
	_cancel.pressed.connect(func() -> void: _region.cancel_bake())
	_progress.max_value = 1
	_progress.custom_minimum_size.x = PROGRESS_PIXELS * EditorInterface.get_editor_scale()
	_progress.size_flags_vertical = SIZE_SHRINK_CENTER
	_bake.add_sibling(_progress)

	_tools.allow_unpress = true
	_add_tool(Tool.ASK_WHY, "Ask Why", "Search", "Click a place to learn why it has cover, or none.")
	_add_tool(Tool.REMOVE, "Remove", "Remove", "Click a point to remove it from every later bake.")
	_add_tool(Tool.PIN, "Pin", "Pin", "Click a point to keep it, whatever later bakes find.")
	_add_tool(Tool.PLACE, "Place", "Add", "Click the ground by a wall to put a point there.")
	_bodies.tooltip_text = "The body whose cover is shown."
	_bodies.item_selected.connect(func(index: int) -> void: _choose_body(_bodies.get_item_text(index)))
	add_child(_bodies)
	message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART


func _process(_delta: float) -> void:
	var is_busy := is_instance_valid(_region) and _region.is_baking()
	_bake.visible = not is_busy
	_progress.visible = is_busy
	_cancel.visible = is_busy


# Null hides the toolbar.
func show_region(region: CoverRegion3D) -> void:
	if is_instance_valid(_region):
		_region.bake_progressed.disconnect(_show_progress)
		_region.bake_finished.disconnect(_show_outcome)
	_region = region
	visible = region != null
	set_process(visible)
	say("")
	if _tools.get_pressed_button() != null:
		_tools.get_pressed_button().button_pressed = false
	if region != null:
		region.bake_progressed.connect(_show_progress)
		region.bake_finished.connect(_show_outcome)
		_list_bodies()


func say(text: String, is_error := false) -> void:
	message.text = text
	message.visible = visible and not text.is_empty()
	var theme_name := &"error_color" if is_error else &"font_color"
	message.add_theme_color_override(&"font_color", EditorInterface.get_editor_theme().get_color(theme_name, &"Editor"))


func _show_progress(stage: String, share: float) -> void:
	_progress.value = share
	say("%s..." % STAGES.get(stage, stage))


func _show_outcome(_succeeded: bool) -> void:
	say(_region._baker.summary, _region._baker.has_failed)
	_list_bodies()


func _list_bodies() -> void:
	_bodies.clear()
	var chosen := ""
	for each in _region.bodies:
		if each != null and _region.has_cover() and _region.runtime.find_body(each.name) >= 0:
			_bodies.add_item(each.name)
			if chosen.is_empty() or each.name == body:
				chosen = each.name
				_bodies.select(_bodies.item_count - 1)
	_bodies.visible = _bodies.item_count > 1
	_choose_body(chosen)


func _choose_body(chosen: String) -> void:
	body = chosen
	body_chosen.emit(chosen)


func _add_tool(tool: Tool, text: String, icon: StringName, tooltip: String) -> void:
	var button := _add_button(text, icon, tooltip)
	button.toggle_mode = true
	button.button_group = _tools
	button.toggled.connect(_toggle_tool.bind(tool, tooltip))


func _toggle_tool(is_on: bool, tool: Tool, hint: String) -> void:
	if is_on or click_tool == tool:
		click_tool = tool if is_on else Tool.NONE
		say(hint if is_on else "")


func _add_button(text: String, icon: StringName, tooltip: String) -> Button:
	var button := Button.new()
	button.text = text
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.tooltip_text = tooltip
	button.theme_type_variation = &"FlatButton"
	add_child(button)
	return button
