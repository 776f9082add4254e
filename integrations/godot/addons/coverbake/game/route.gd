extends RefCounted
# One path, and how far along it a character has come. Places are global.

# A character is at a corner only if its feet are this near in height, and so not a storey away. There
# is more room above, since the origin of many a character is at its middle.
const MOST_METRES_BELOW := 0.75
const MOST_METRES_ABOVE := 1.25

var corners := PackedVector3Array()
var reaches_goal: bool
# The index of the corner that the character is heading for.
var next := 0

var _crossings: Dictionary[int, Array] = {}  # By the index of the corner where they begin.
var _link_exit := -1


static func is_near(feet: Vector3, place: Vector3, metres: float) -> bool:
	var gap := place - feet
	return Vector2(gap.x, gap.z).length() <= metres and gap.y < MOST_METRES_BELOW and -gap.y < MOST_METRES_ABOVE


# `found` is what CoverRuntime.find_route gave.
func _init(found: Dictionary, to_global: Transform3D) -> void:
	var local_corners: PackedVector3Array = found["corners"]
	corners = to_global * local_corners
	reaches_goal = found["reached"]
	for crossing: Dictionary in found["crossings"]:
		crossing["enter"] = to_global * crossing["enter"]
		crossing["exit"] = to_global * crossing["exit"]
		var at_corner: Array = _crossings.get_or_add(crossing["corner"], [])
		at_corner.append(crossing)
	# The first corner is only the navmesh's nearest place to the character.
	if corners.size() > 1 and not _crossings.has(0):
		next = 1


func is_finished() -> bool:
	return next >= corners.size()


func is_on_last_leg() -> bool:
	return next >= corners.size() - 1


func is_on_link() -> bool:
	return next <= _link_exit


func link_exit() -> Vector3:
	return corners[_link_exit]


# Makes the character end the link that it is on before it takes this route, which starts there.
func start_on_link() -> void:
	next = 0
	_link_exit = 0


func is_within(feet: Vector3, metres: float) -> bool:
	var from := corners[maxi(next - 1, 0)]
	return is_near(feet, Geometry3D.get_closest_point_to_segment(feet, from, corners[next]), metres)


# Moves on to the following corner, and returns the doors and links that begin at this one.
func pass_corner() -> Array:
	var begun: Array = _crossings.get(next, [])
	next += 1
	for crossing: Dictionary in begun:
		if crossing["kind"] == "link":
			_link_exit = next
	return begun
