extends RefCounted
# Bakes a saved scene outside the editor, and gives the same cover as the editor would.


# Returns whether every region baked. With `is_strict`, a warning counts as a failure.
static func bake(path: String, is_strict: bool) -> bool:
	var packed := load(path) as PackedScene
	var scene := packed.instantiate() if packed != null else null
	if scene == null:
		printerr("error: %s cannot be loaded as a scene" % path)
		return false
	var regions: Array[CoverRegion3D] = []
	_stop_game_scripts(scene, regions)
	if regions.is_empty():
		regions.append(_add_whole_region(scene, path))

	var tree := Engine.get_main_loop() as SceneTree
	await tree.process_frame
	tree.paused = true
	tree.root.add_child(scene)
	var are_all_baked := true
	for region in regions:
		var is_baked := await region.bake()
		var warnings := region._baker.problems()
		for problem in warnings:
			var is_error := not is_baked and problem == region._baker.summary
			printerr("%s: %s: %s" % ["error" if is_error else "warning", path, problem])
		if is_baked:
			print("%s: %s" % [region.get_cover_path(), region._baker.summary])
		are_all_baked = are_all_baked and is_baked and not (is_strict and warnings)
	scene.free()
	return are_all_baked


# The editor runs only tool scripts. Any other might move the level, start the game or quit.
static func _stop_game_scripts(node: Node, regions: Array[CoverRegion3D]) -> void:
	var script: Script = node.get_script()
	var is_ours := node is CoverRegion3D or node is CoverZone3D or node is CoverSeed3D
	if script != null and not script.is_tool() and not is_ours:
		node.set_script(null)
	if node is AnimationPlayer:
		(node as AnimationPlayer).autoplay = ""
	if node is CoverRegion3D:
		regions.append(node)
	for child in node.get_children():
		_stop_game_scripts(child, regions)


static func _add_whole_region(scene: Node, path: String) -> CoverRegion3D:
	var region := CoverRegion3D.new()
	region.top_level = true
	region.source = scene
	region.cover = load(path.get_basename() + ".cover")
	scene.add_child(region)
	return region
