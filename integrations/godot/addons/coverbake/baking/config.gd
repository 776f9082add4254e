@tool
extends RefCounted
# Spells a region's bodies, and its scene's zones, seeds and links, as a config of coverbake's.

const Battle := preload("../game/battle.gd")
const SceneWalker := preload("scene_walker.gd")

const MEASURES: PackedStringArray = [
	"radius", "height", "crouch", "lean", "climb", "slope", "drop", "mantle", "vault"
]
# A zone reaches this far below its box, so that one which rests on the floor holds the feet.
const METRES_BELOW_ZONE := 0.1

var text := ""
var error := ""

var _to_region: Transform3D


func _init(region: CoverRegion3D, scene: SceneWalker) -> void:
	_to_region = region.get_cover_transform().inverse()
	var config := {
		"zones": scene.zones.map(_zone.bind(region.get_source())),
		"seeds": scene.seeds.map(func(node: Node3D) -> Array: return _place(node.global_position)),
		"links": scene.links.map(_link),
	}
	var bodies := {}
	for body in region.bodies:
		if body == null:  # The inspector adds an empty slot first.
			continue
		if bodies.has(body.name):
			error = 'Two bodies are named "%s". Give each a name of its own.' % body.name
		bodies[body.name] = _measures(body)
	if bodies:
		config["bodies"] = bodies
	text = JSON.stringify(config, "  ", false)


static func _measures(body: CoverBody) -> Dictionary:
	var given := {}
	for key in MEASURES:
		if body.get(key):
			given[key] = body.get(key)
	return given


func _zone(zone: CoverZone3D, source: Node) -> Dictionary:
	var box := Battle.upright_box(_to_region * zone.global_transform, zone.size)
	var center: Vector3 = box["center"]
	var size: Vector3 = box["size"]
	return {
		"name": String(source.get_path_to(zone)),
		"min": _numbers(center - size / 2 + Vector3.DOWN * METRES_BELOW_ZONE),
		"max": _numbers(center + size / 2),
		"yaw": box["yaw"],
		"forbid": zone.forbid,
		"tags": zone.tags,
		"favour": zone.favour,
		"walkable": zone.walkable,
		"cost": zone.cost,
	}


func _link(link: NavigationLink3D) -> Dictionary:
	var start := link.get_global_start_position()
	var end := link.get_global_end_position()
	return {
		"from": _place(start),
		"to": _place(end),
		"one_way": not link.bidirectional,
		"cost": maxf(link.enter_cost + (link.travel_cost - 1) * start.distance_to(end), 0),
		"kind": str(link.get_meta(&"kind", "link")),
	}


func _place(global: Vector3) -> Array:
	return _numbers(_to_region * global)


static func _numbers(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]
