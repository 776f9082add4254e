@tool
@icon("icons/region.svg")
class_name CoverRegion3D
extends Node3D
## Bakes the cover of a scene, and keeps its claims, damage and doors in the game.
##
## Add one anywhere in a level, and press [b]Bake[/b]. Each [CoverAgent3D] then finds it by itself.
## The cover is kept in the region's own space, so it moves and turns with the level.
## [br][br]Collision stops bodies, and what is drawn stops sight. Characters, rigid bodies and areas
## are no scenery. An [AnimatableBody3D] counts if it is a door in a doorway, or a platform.
## [br][br]A node's metadata says more about it and its children. The keys are [code]health[/code],
## [code]door[/code], [code]surface[/code], [code]ignore[/code], [code]blocks[/code],
## [code]hides[/code], [code]cover[/code], [code]tags[/code], [code]favour[/code],
## [code]cost[/code], [code]walkable[/code] and [code]diggable[/code]. See also [CoverZone3D],
## [CoverSeed3D] and [CoverObstacle3D].

## Emitted when a bake ends, fails or is cancelled.
signal bake_finished(succeeded: bool)
## Emitted while a bake runs. [param share] goes from 0 to 1 in each stage.
signal bake_progressed(stage: String, share: float)
## Emitted when [method damage] takes the last of an object's health. The game should remove it.
signal object_destroyed(object: Node)

## What [method test_sight] finds.
enum Sight {
	CLEAR,  ## Nothing stops the line.
	BLOCKED,  ## Scenery, a shut door or a box is in the way.
	UNKNOWN,  ## The line leaves what was baked.
}

const _Baker := preload("baking/baker.gd")
const _Battle := preload("game/battle.gd")
const _Objects := preload("objects.gd")
const _GROUP := &"_cover_regions"
const _ALL_RENDER_LAYERS := (1 << 20) - 1
const _MOST_METRES_TO_GROUND := 5.0
const _MOST_METRES_BETWEEN_LINK_ENDS := 0.05

@warning_ignore("unused_private_class_variable")
@export_tool_button("Bake", "Bake") var _bake_button := bake
## The baked file. The first bake puts one beside the scene, and later bakes write it again.
@export var cover: CoverData:
	set(value):
		if cover != null:
			cover.changed.disconnect(_load_cover)
		cover = value
		if cover != null:
			cover.changed.connect(_load_cover)
		_load_cover()
## The kinds of character to bake for. With none, it bakes for a human.
@export var bodies: Array[CoverBody] = []
## The box to bake, in the region's space. If it has no volume, everything is baked.
@export var bounds := AABB():
	set(value):
		bounds = value.abs()
		update_gizmos()

@export_group("Geometry")
## The node whose subtree is baked. If this is unset, it is the root of the region's scene.
@export var source: Node
## The physics layers whose collision stops bodies.
@export_flags_3d_physics var collision_mask := 0xFFFFFFFF
## The render layers whose meshes stop sight.
@export_flags_3d_render var sight_mask := _ALL_RENDER_LAYERS

@export_group("Advanced")
## A config of coverbake's, for rules, surfaces and any other setting. [member bodies] overrule it.
@export_file("*.json") var config := ""
## The points that were removed, pinned or placed in the viewport. To take one back, delete its line.
@export_multiline var corrections := ""

## The runtime that holds this region's cover, for what the nodes do not offer.
var runtime: CoverRuntime:
	get:
		return _battle.runtime

var _battle := _Battle.new()
var _baker := _Baker.new(self)
var _placed := Transform3D.IDENTITY  # The global transform that `_upright` was worked out from.
var _upright := Transform3D.IDENTITY


func _init() -> void:
	_baker.progressed.connect(bake_progressed.emit)
	add_to_group(_GROUP)


func _enter_tree() -> void:
	# A bake with no window writes the file, but does not save the scene that would name it.
	if cover == null and FileAccess.file_exists(get_cover_path()):
		cover = load(get_cover_path())
	if Engine.is_editor_hint():
		load(_editor_folder().path_join("plugin.gd")).call(&"enable_once")


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _baker != null:
		_baker.cancel()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _baker.problems()
	if _battle.load_error:
		warnings.append("The cover cannot be loaded: %s. Bake it again." % _battle.load_error)
	elif not has_cover() and warnings.is_empty():
		warnings.append("There is no cover yet. Press Bake.")
	for other: CoverRegion3D in (Engine.get_main_loop() as SceneTree).get_nodes_in_group(_GROUP):
		if other != self and other.owner == owner and other.cover == cover and cover != null:
			warnings.append("'%s' bakes to the same file. Clear Cover in one of the two." % other.name)
	return warnings


## Bakes in the background, and returns whether that succeeded. It redoes only what has changed
## since the last bake. It needs the project's files, so it does not work in an exported game.
## [codeblock]
## if await region.bake():
##     print("Baked ", region.cover.resource_path)
## [/codeblock]
func bake() -> bool:
	var path := get_cover_path()
	var succeeded := await _baker.bake(path)
	if succeeded:
		_take_baked_file(path)
	update_configuration_warnings()
	bake_finished.emit(succeeded)
	return succeeded


## Stops the bake, and keeps the cover as it was.
func cancel_bake() -> void:
	_baker.cancel()


## Returns whether a bake is under way.
func is_baking() -> bool:
	return _baker.is_busy()


## Returns whether the region has loaded its [member cover].
func has_cover() -> bool:
	return _battle.is_loaded


## Returns the file that a bake writes. It is empty in a scene that has never been saved.
func get_cover_path() -> String:
	if cover != null and cover.resource_path.get_extension() == "cover":
		return cover.resource_path
	var scene := _scene_root()
	if scene.scene_file_path.is_empty():
		return ""
	var own_name := String(scene.get_path_to(self)).replace("/", ".") if scene != self else "region"
	return "%s.%s.cover" % [scene.scene_file_path.get_basename(), own_name.validate_filename()]


## Returns the transform from the cover's space to the global one. It is the region's own, without
## any tilt or scale.
func get_cover_transform() -> Transform3D:
	if _placed != global_transform:
		_placed = global_transform
		_upright = _Battle.upright(_placed)
	return _upright


## Returns the node whose subtree is baked. Objects are known by their paths from it.
func get_source() -> Node:
	return source if source != null else _scene_root()


## Returns the node that has this path in the baked file, as [member CoverStance.object] does.
func get_object(path: String) -> Node:
	return _Objects.new(get_source()).node_at(path)


## Returns a situation for [member runtime] that holds the doors, the obstacles and this body.
## Obstacles are where they were when this was first asked in the physics frame.
func get_situation(body := "") -> Dictionary:
	var situation := _battle.situation(self)
	if body:
		situation["body"] = runtime.find_body(body)
		if situation["body"] < 0:
			push_error('%s was baked for no body that is named "%s".' % [name, body])
	return situation


## Tests the line between two global positions against the baked scenery, the doors, the damage and
## the boxes. It casts no physics ray.
func test_sight(from: Vector3, to: Vector3) -> Sight:
	if not has_cover():
		return Sight.UNKNOWN
	var to_region := get_cover_transform().inverse()
	var found := runtime.test_sight(get_situation(), to_region * from, to_region * to)
	return mini(found, Sight.UNKNOWN) as Sight


## Finds cover for several agents at once, each by its own [member CoverAgent3D.tactic], so that as
## many as possible get some and keep out of each other's fire. Returns how many did.
func assign_squad(agents: Array[CoverAgent3D]) -> int:
	if not has_cover():
		return 0
	var situations := []
	var wants := []
	for agent in agents:
		situations.append(agent._situation(self))
		wants.append(agent._wants(self, agent.tactic))
	var picks: Array = runtime.assign_squad(situations, wants, 0).get("picks", [])
	var covered := 0
	for member in picks.size():
		var pick: Dictionary = picks[member]
		agents[member].status = "found" if pick else "none-suitable"
		if pick:
			agents[member]._take(self, pick)
			covered += 1
	return covered


## Returns where an enemy who was lost at [param last_seen] could be hiding from the
## [param watchers]' eyes, after walking at most [param metres]. The likeliest comes first.
func find_hiding_places(
	last_seen: Vector3, watchers: PackedVector3Array, metres: float, most := 5
) -> Array[CoverStance]:
	var stances: Array[CoverStance] = []
	if not has_cover():
		return stances
	var to_region := get_cover_transform().inverse()
	var situation := get_situation()
	situation["from"] = to_region * last_seen
	situation["threats"] = Array(to_region * watchers).map(
		func(eye: Vector3) -> Dictionary: return {"eye": eye}
	)
	var answer := runtime.choose_cover(situation, {"lost": metres, "count": most})
	for pick: Dictionary in answer.get("picks", []):
		stances.append(CoverStance.new(pick, get_cover_transform()))
	return stances


## Damages the object that a node belongs to, such as the collider that a ray hit. Returns the
## health that is left, which is [constant @GDScript.INF] if it had no [code]health[/code] when it
## was baked. Once it is destroyed it stops no sight, and the agents behind it are compromised.
func damage(node: Node, amount: float) -> float:
	if not has_cover():
		return INF
	var path := _path_of(node)
	var was_whole: bool = runtime.damage(path, 0)["health"] > 0
	var health: float = runtime.damage(path, amount)["health"]
	if was_whole and health <= 0:
		object_destroyed.emit(get_object(path))
		_check_agents()
	return health


## Gives an object all of its health back.
func repair(node: Node) -> void:
	runtime.repair(_path_of(node))


## Returns all damage, for a saved game.
func save_damage() -> PackedByteArray:
	return runtime.save_damage()


## Restores what [method save_damage] gave. Returns false if the bytes are anything else.
func load_damage(bytes: PackedByteArray) -> bool:
	var is_loaded := runtime.load_damage(bytes)
	_check_agents()
	return is_loaded


## Says whether a door lets sight and fire through. Every door starts shut.
func set_door_open(door: Node, is_open: bool) -> void:
	_set_listed(_battle.open_doors, _path_of(door), is_open)


## Returns what [method set_door_open] last said of a door.
func is_door_open(door: Node) -> bool:
	return _path_of(door) in _battle.open_doors


## Says whether paths must keep out of a door.
func set_door_locked(door: Node, is_locked: bool) -> void:
	_set_listed(_battle.locked_doors, _path_of(door), is_locked)


## Says whether paths must keep off a link that was baked.
func set_link_locked(link: NavigationLink3D, is_locked: bool) -> void:
	var to_region := get_cover_transform().inverse()
	var start := to_region * link.get_global_start_position()
	var end := to_region * link.get_global_end_position()
	for baked: Dictionary in runtime.describe_links(0):
		var from: Vector3 = baked["from"]
		var to: Vector3 = baked["to"]
		if from.distance_to(start) + to.distance_to(end) < _MOST_METRES_BETWEEN_LINK_ENDS:
			_set_listed(_battle.locked_links, baked, is_locked)
			return
	push_error("%s was not there when %s was baked." % [link.name, name])


static func _nearest_to(character: Node3D, feet: Vector3) -> CoverRegion3D:
	var regions := character.get_tree().get_nodes_in_group(_GROUP)
	if regions.size() == 1:
		return regions[0] as CoverRegion3D
	var nearest: CoverRegion3D = null
	var least := INF
	for region: CoverRegion3D in regions:
		if region.has_cover() and region.get_world_3d() == character.get_world_3d():
			var local := region.get_cover_transform().inverse() * feet
			var metres := local.distance_to(region.runtime.nearest_ground(local, _MOST_METRES_TO_GROUND, 0))
			if nearest == null or metres < least:
				nearest = region
				least = metres
	return nearest


static func _set_listed(list: Array, item: Variant, is_listed: bool) -> void:
	list.erase(item)
	if is_listed:
		list.append(item)


# A region that is the root of a whole level bakes that level. One that was saved by itself, for
# its settings, bakes the scene that it is put in.
func _scene_root() -> Node:
	if get_parent() == null or (scene_file_path and (owner == null or get_child_count() > 0)):
		return self
	if owner != null:
		return owner
	return get_parent() if not Engine.is_editor_hint() else self


func _editor_folder() -> String:
	var script: Script = _Objects
	return script.resource_path.get_base_dir().path_join("editor")


func _path_of(node: Node) -> String:
	var is_baked := node == get_source() or get_source().is_ancestor_of(node)
	return _Objects.new(get_source()).path_of(node) if is_baked else ""


func _check_agents() -> void:
	for agent: CoverAgent3D in get_tree().get_nodes_in_group(CoverAgent3D._GROUP):
		if is_instance_valid(agent) and agent._region == self:
			agent.check_cover()


func _take_baked_file(path: String) -> void:
	var data: CoverData = load(path)
	data.bytes = FileAccess.get_file_as_bytes(path)
	var is_new := cover != data
	cover = data
	if Engine.is_editor_hint():
		load(_editor_folder().path_join("plugin.gd")).call(&"note_baked_file", self, is_new)


func _load_cover() -> void:
	_battle.load_bytes(cover.bytes if cover != null else PackedByteArray())
	if _battle.load_error and not Engine.is_editor_hint():
		push_error("%s cannot be loaded: %s." % [cover.resource_path, _battle.load_error])
	update_configuration_warnings()
	update_gizmos()
