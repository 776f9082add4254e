class_name CoverStance
extends RefCounted
## Where to stand, which way to face and where to fire from, against the threats of the moment.
##
## A [CoverAgent3D] keeps its own in [member CoverAgent3D.stance]. Places are global.

## What the cover is tall enough for.
enum Type {
	LOW,  ## It hides a crouched body.
	HIGH,  ## It hides a standing body.
	PRONE,  ## It hides a body that lies down.
}

## The ways to fire past cover. Left and right are the character's own.
enum Shot {
	LEAN_LEFT,  ## It leans out to its left.
	LEAN_RIGHT,  ## It leans out to its right.
	POP_UP,  ## It rises, and fires over the top.
	NONE,  ## It has no shot from here.
}

const _LIKELY := 0.5

## Where the feet go.
var position: Vector3
## The level direction to face.
var facing: Vector3
## How to fire.
var shot: Shot
## Where the gun must be for that shot.
var muzzle: Vector3
## The index, in [member CoverAgent3D.threats], of the threat that the shot is at.
var target: int
## Whether the crouched body is hidden from every threat. At prone cover, the body lies down.
var hidden: bool
## What the cover is tall enough for.
var type: Type
## The path of the node that gives the cover, from [method CoverRegion3D.get_source].
var object: String
## The id of the baked point that the stance belongs to. [method CoverRuntime.find_point] takes it.
var point: int
## The runtime's whole answer, in the region's space. It also has the [code]protection[/code], the
## [code]health[/code], the [code]score[/code] and the [code]terms[/code] that make up that score.
var details: Dictionary


func _init(pick: Dictionary, to_global: Transform3D) -> void:
	details = pick
	position = to_global * pick["position"]
	facing = to_global.basis * pick["facing"]
	shot = pick["side"]
	muzzle = to_global * pick["muzzle"]
	target = pick["target"]
	hidden = pick["hidden"] >= _LIKELY
	type = pick["type"]
	object = pick["object"]
	point = pick["id"]


## Returns whether [member muzzle] has a clear line to a threat.
func has_shot() -> bool:
	return shot != Shot.NONE
