@tool
@icon("icons/agent.svg")
class_name CoverAgent3D
extends Node
## Finds cover for its parent, claims it, and leads the way there.
##
## Like a [NavigationAgent3D], it is the child of a character, and moves nothing itself. It needs a
## baked [CoverRegion3D] in the same world. This enemy takes cover from the player:
## [codeblock]
## extends CharacterBody3D
##
## @export var player: Node3D
## @onready var agent: CoverAgent3D = $CoverAgent3D
##
## func _ready() -> void:
##     agent.threats = [player]
##     agent.compromised.connect(agent.find_cover)
##
## func _physics_process(delta: float) -> void:
##     if (Engine.get_physics_frames() + get_index()) % 30 == 0:  # Each has its own frame.
##         agent.find_cover()
##     var fall := Vector3.UP * velocity.y + get_gravity() * delta
##     velocity = agent.get_desired_velocity(4.0) + fall
##     move_and_slide()
## [/codeblock]

## Emitted when the agent claims a place that it must walk to. [member stance] holds it.
signal cover_found
## Emitted when the parent arrives at its cover.
signal cover_reached
## Emitted when the parent arrives at the goal of [method move_to].
signal target_reached
## Emitted when the cover stops being of use: a threat sees into it, an obstacle or a danger is on
## it, or it is destroyed. In the last case [member stance] is null.
signal compromised
## Emitted at the start of a vault, a drop, a mantle or a [NavigationLink3D]. The game must bring
## the parent to the exit. [param details] has [code]link_entry_position[/code],
## [code]link_exit_position[/code] and [code]kind[/code], which is [code]"vault"[/code],
## [code]"drop"[/code], [code]"mantle"[/code], or the link's metadata [code]kind[/code].
signal link_reached(details: Dictionary)
## Emitted before a shut door on the path. Open it, and call [method CoverRegion3D.set_door_open].
signal door_reached(door: Node)

## What to look for.
enum Tactic {
	TAKE_COVER,  ## Cover that is near and sure, with a shot if there is one.
	DEFEND,  ## Strong cover near [member defended].
	ADVANCE,  ## Cover that is at least 2 m nearer to the threats.
	FLANK,  ## A shot from at least 30 degrees further round the first threat.
	RETREAT,  ## Cover that is at least 2 m further from the threats. Safety comes before a shot.
}

const _Route := preload("game/route.gd")
const _GodotNavigation := preload("game/godot_navigation.gd")
const _GROUP := &"_cover_agents"
# These are the postures of CoverRuntime.check_cover.
const _CROUCHED := 0
const _LYING := 2

## The region to ask. If this is unset, the agent asks the one whose ground is nearest.
@export var region: CoverRegion3D
## The name of one of the region's [CoverBody] resources. If this is empty, it is the first.
@export var body := ""
## How far the parent's origin is above its feet.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var origin_height := 0.0

@export_group("Threats")
## The nodes to hide from, with the main one first. Their metadata [code]threat_weight[/code] may
## say how much each matters, and [code]threat_doubt[/code] by how many metres its place may be off.
@export var threats: Array[Node3D] = []
## How far a threat's eye is above its origin. A [Camera3D] is its own eye.
@export_range(0, 3, 0.01, "or_greater", "suffix:m") var threat_eye_height := 1.6
## The time between checks of the cover and of the path. See [signal compromised].
@export_range(0, 2, 0.01, "or_greater", "suffix:s") var check_interval := 0.25

@export_group("Search")
## What [method find_cover] looks for by default.
@export var tactic := Tactic.TAKE_COVER
## The middle of the search for [constant DEFEND]. If this is unset, it is the parent.
@export var defended: Node3D
## How far to look, in a straight line.
@export_range(1, 50, 0.5, "or_greater", "suffix:m") var search_radius := 20.0
## The cover must have all of these tags, such as [code]"corner"[/code] or a [CoverZone3D]'s.
@export var tags := PackedStringArray()
## Any other needs and weights, such as [code]{"need_shot": true}[/code]. [CoverRuntime] lists them.
@export var wants: Dictionary[String, Variant] = {}

@export_group("Path")
## Set this to keep Godot's own navigation. It then measures and finds every path.
@export var navigation_agent: NavigationAgent3D
## The metres of walking that a metre in a threat's sight adds. Above 0, paths keep out of sight
## where that pays, and take many times as long to find.
@export_range(0, 10, 0.1, "or_greater") var sight_cost := 0.0
## How near the parent must come to a corner of the path.
@export_range(0.01, 1, 0.01, "or_greater", "suffix:m") var path_desired_distance := 0.15
## How near it must come to the end. Cover hides a body only within a few centimetres of its stance.
@export_range(0.01, 1, 0.01, "or_greater", "suffix:m") var target_desired_distance := 0.05
## How far it may be pushed off the path before it gets a new one.
@export_range(0.1, 10, 0.1, "or_greater", "suffix:m") var path_max_distance := 1.0

## The cover that the agent has claimed, or null. Each check renews its facing and its shot.
var stance: CoverStance
## How the last search ended: [code]"found"[/code], or a cause such as [code]"none-suitable"[/code],
## [code]"none-in-radius"[/code], [code]"start-off-navmesh"[/code] or [code]"no-region"[/code].
var status := ""

var _parent: Node3D
var _region: CoverRegion3D  # The one that holds the claim and the path.
var _goal := Vector3.INF
var _has_arrived := false
var _route: _Route
var _announced_door := ""
var _is_compromised := false
var _seconds_to_check := 0.0
var _seconds_without_shot := 0.0
var _threat_indices := PackedInt32Array()  # Those in `threats` of the ones that were last passed on.


func _init() -> void:
	add_to_group(_GROUP)


func _enter_tree() -> void:
	_parent = get_parent() as Node3D


func _exit_tree() -> void:
	release_cover()


func _physics_process(delta: float) -> void:
	if _goal == Vector3.INF:
		return
	_seconds_without_shot += delta
	_seconds_to_check -= delta
	if _seconds_to_check <= 0:
		_seconds_to_check = check_interval
		_keep_path_open()
		check_cover()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is Node3D else ["A CoverAgent3D needs a Node3D for its parent."]


## Looks for cover from the [member threats], claims it, and sets off. An agent keeps the cover that
## it has unless some other is clearly better, so call this as often as twice a second. If it finds
## none, it returns false and changes nothing but [member status].
func find_cover(by_tactic: Tactic = tactic) -> bool:
	var asked := _find_region()
	if asked == null:
		return false
	var answer := asked.runtime.choose_cover(_situation(asked), _wants(asked, by_tactic))
	status = answer.get("status", "invalid")
	var picks: Array = answer.get("picks", [])
	if picks.is_empty():
		return false
	var best: Dictionary = picks[0]
	if best["id"] == 0:  # A firing position in the open has no point to claim.
		asked.runtime.release(get_instance_id())
	elif not asked.runtime.claim(get_instance_id(), best):
		return false
	_take(asked, best)
	return true


## Gives up the cover, so that another agent may take it, and stops.
func release_cover() -> void:
	if is_instance_valid(_region):
		_region.runtime.release(get_instance_id())
	stance = null
	_route = null
	_goal = Vector3.INF
	_has_arrived = false


## Judges the cover now, renews [member stance], and returns whether the cover is still of use. The
## agent does this by itself every [member check_interval]. Call it before firing.
func check_cover() -> bool:
	if stance == null or stance.point == 0:
		return false
	var pick := {}
	if _has_region() and _region.runtime.held(get_instance_id()) == stance.point:
		var posture := _LYING if stance.type == CoverStance.Type.PRONE else _CROUCHED
		var slides: bool = wants.get("slide", true)
		pick = _region.runtime.check_cover(_situation(_region), stance.point, posture, slides)
	if pick.is_empty():
		release_cover()
		compromised.emit()
		return false
	_set_stance(pick)
	var was_compromised := _is_compromised
	_is_compromised = pick["compromised"]
	if _is_compromised and not was_compromised:
		compromised.emit()
	return not pick["compromised"]


## Gives up the cover, and sets off for a global position. If no path leads there, it returns false,
## and leads as near as it can.
func move_to(position: Vector3) -> bool:
	var asked := _find_region()
	if asked == null:
		return false
	var old_route := _route
	release_cover()
	_route = old_route  # The parent may be half way over a link.
	_region = asked
	_set_off(position)
	return _route == null or _route.reaches_goal


## Returns the global position that the parent's origin should head for. Call it in every physics
## frame, since it also moves on along the path and emits the signals. With nowhere to go, it is the
## parent's own position.
func get_next_path_position() -> Vector3:
	if _has_arrived and stance != null:
		return _goal + Vector3(0, origin_height, 0)
	if _goal != Vector3.INF:
		_follow_path()
	if _goal == Vector3.INF:
		return _parent.global_position
	if navigation_agent != null and not _has_arrived:
		return _GodotNavigation.next_position(navigation_agent)
	var lift := Vector3(0, origin_height, 0)
	if _route == null:
		return _goal + lift
	return _parent.global_position if _route.is_finished() else _route.corners[_route.next] + lift


## Calls [method get_next_path_position], and returns a level velocity toward that place. It is
## [param speed] unless that would overshoot within one physics frame.
func get_desired_velocity(speed: float) -> Vector3:
	var gap := get_next_path_position() - _parent.global_position
	gap.y = 0
	return (gap / get_physics_process_delta_time()).limit_length(speed)


## Returns the corners of the path, as global positions on the ground.
func get_current_navigation_path() -> PackedVector3Array:
	if navigation_agent != null:
		return navigation_agent.get_current_navigation_path()
	return _route.corners if _route != null else PackedVector3Array()


## Returns whether the parent has nowhere further to walk.
func is_navigation_finished() -> bool:
	return _goal == Vector3.INF or _has_arrived or (_route != null and _route.is_finished())


## Returns whether the parent has arrived at its [member stance].
func is_in_cover() -> bool:
	return stance != null and _has_arrived


func _feet() -> Vector3:
	return _parent.global_position - Vector3(0, origin_height, 0)


func _is_on_link() -> bool:
	return _route != null and _route.is_on_link()


func _has_region() -> bool:
	return is_instance_valid(_region) and _region.is_inside_tree() and _region.has_cover()


func _find_region() -> CoverRegion3D:
	var found: CoverRegion3D = null
	if _parent != null and is_inside_tree():
		found = region if is_instance_valid(region) else CoverRegion3D._nearest_to(_parent, _feet())
	if found != null and found.is_inside_tree() and found.has_cover():
		return found
	if status != "no-region":
		push_warning("%s needs a Node3D for its parent, and a baked CoverRegion3D." % self)
	status = "no-region"
	return null


func _situation(asked: CoverRegion3D) -> Dictionary:
	var to_region := asked.get_cover_transform().inverse()
	var eyes: Array[Dictionary] = []
	_threat_indices.clear()
	for index in threats.size():
		if is_instance_valid(threats[index]) and threats[index].is_inside_tree():
			eyes.append(_describe_threat(threats[index], to_region))
			_threat_indices.append(index)
	var situation := asked.get_situation(body)
	situation["npc"] = get_instance_id()
	situation["from"] = to_region * (_route.link_exit() if _is_on_link() else _feet())
	situation["threats"] = eyes
	situation["sight_cost"] = sight_cost
	return situation


func _describe_threat(threat: Node3D, to_region: Transform3D) -> Dictionary:
	var lift := Vector3(0, 0.0 if threat is Camera3D else threat_eye_height, 0)
	return {
		"eye": to_region * (threat.global_position + lift),
		"weight": threat.get_meta(&"threat_weight", 1.0),
		"doubt": threat.get_meta(&"threat_doubt", 0.0),
	}


func _wants(asked: CoverRegion3D, by_tactic: Tactic) -> Dictionary:
	var all := {"tactic": by_tactic, "radius": search_radius, "waited": _seconds_without_shot}
	if tags:
		all["tags"] = tags
	if by_tactic == Tactic.DEFEND and is_instance_valid(defended):
		all["center"] = asked.get_cover_transform().inverse() * defended.global_position
	if navigation_agent != null:
		var to_global := asked.get_cover_transform()
		all["path_length"] = _GodotNavigation.path_length.bind(navigation_agent, to_global)
	all.merge(wants, true)
	return all


# Takes a pick that has been claimed.
func _take(asked: CoverRegion3D, pick: Dictionary) -> void:
	if is_instance_valid(_region) and _region != asked:
		_region.runtime.release(get_instance_id())
	_region = asked
	var old := stance
	_set_stance(pick)
	_is_compromised = not stance.hidden
	_seconds_to_check = check_interval
	if old == null or old.point != stance.point:
		_seconds_without_shot = 0
	if old == null or old.position != stance.position:
		_set_off(stance.position)
		cover_found.emit()
	else:
		_keep_path_open()


func _set_stance(pick: Dictionary) -> void:
	stance = CoverStance.new(pick, _region.get_cover_transform())
	if stance.has_shot():
		stance.target = _threat_indices[stance.target]
		_seconds_without_shot = 0


func _set_off(goal: Vector3) -> void:
	_goal = goal
	_has_arrived = false
	_announced_door = ""
	if navigation_agent == null:
		_find_path()
		return
	_route = null
	navigation_agent.target_position = goal
	if not navigation_agent.link_reached.is_connected(_pass_on_link):
		navigation_agent.link_reached.connect(_pass_on_link)


func _find_path() -> void:
	var to_global := _region.get_cover_transform()
	var found := _region.runtime.find_route(_situation(_region), to_global.inverse() * _goal)
	if found.is_empty():  # The runtime has reported bad input.
		return
	var was_on_link := _is_on_link()
	_route = _Route.new(found, to_global)
	if was_on_link and not _route.is_finished():
		_route.start_on_link()
	# Cover can be nearer to its wall than the navmesh reaches.
	if _route.reaches_goal and stance != null:
		_route.corners.append(_goal)


# Finds a new path if the parent is off its own, or if anything may have closed or opened the way.
func _keep_path_open() -> void:
	if not _has_region() or navigation_agent != null or _is_on_link():
		return
	if _has_arrived:
		if stance != null and not _Route.is_near(_feet(), _goal, path_max_distance):
			_set_off(_goal)
	elif _route == null or not _route.reaches_goal or not _route.is_within(_feet(), path_max_distance):
		_find_path()
	elif _region._battle.may_close_paths(_region) and not (stance != null and _route.is_on_last_leg()):
		_find_path()


func _follow_path() -> void:
	var feet := _feet()
	if navigation_agent != null:
		if _Route.is_near(feet, _goal, target_desired_distance):
			_arrive()
		return
	# A signal's handler may ask for other cover, and so replace the route.
	var route := _route
	while route != null and route == _route and not route.is_finished():
		var reach := target_desired_distance if route.is_on_last_leg() else path_desired_distance
		if not _Route.is_near(feet, route.corners[route.next], reach):
			return
		for crossing: Dictionary in route.pass_corner():
			_announce(crossing)
		if route == _route and route.is_finished() and route.reaches_goal:
			_arrive()


func _arrive() -> void:
	_has_arrived = true
	_route = null
	if stance != null:
		cover_reached.emit()
	else:
		_goal = Vector3.INF
		target_reached.emit()


func _announce(crossing: Dictionary) -> void:
	var object: String = crossing["object"]
	if crossing["kind"] == "link":
		var ends := {"link_entry_position": crossing["enter"], "link_exit_position": crossing["exit"]}
		link_reached.emit(ends.merged({"kind": object}))
	elif crossing["kind"] == "door" and object != _announced_door and _has_region():
		_announced_door = object
		var door := _region.get_object(object)
		if door != null and not _region.is_door_open(door):
			door_reached.emit(door)


func _pass_on_link(details: Dictionary) -> void:
	var link: Object = details.get("owner")
	link_reached.emit(details.merged({"kind": link.get_meta(&"kind", "link") if link else "link"}))
