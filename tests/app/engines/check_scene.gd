# Runs in Godot 3: loads the exported scene that $COVER names, and compares each marker with the baked JSON.
extends SceneTree

const TOLERANCE_METRES = 0.001


func vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


# The name of the first thing that is wrong, or an empty string.
func fault(marker, point):
	if not (marker is Position3D and marker.is_in_group("cover_points")):
		return "node"
	for key in ["id", "type", "object", "material", "surface"]:
		if marker.get_meta(key) != point[key]:
			return key
	for key in ["actions", "tags"]:
		if Array(marker.get_meta(key)) != point[key]:
			return key
	if typeof(marker.get_meta("protection")) != TYPE_REAL or marker.has_meta("health") != (point.health != null):
		return "numbers"
	if marker.translation.distance_to(vector(point.position)) > TOLERANCE_METRES:
		return "position"
	var basis = marker.transform.basis
	if basis.xform(Vector3.FORWARD).distance_to(vector(point.facing)) > TOLERANCE_METRES or basis.determinant() < 0:
		return "facing"
	for side in [["left", Vector3.LEFT], ["right", Vector3.RIGHT]]:
		if point.fire.has(side[0]) and marker.transform.xform_inv(marker.get_meta("fire_" + side[0])).dot(side[1]) <= 0:
			return side[0]
	return ""


func _init():
	var name = OS.get_environment("COVER")
	var file = File.new()
	file.open("res://%s.json" % name, File.READ)
	var world = parse_json(file.get_as_text())
	var points = world.points
	var scene = load("res://%s.tscn" % name).instance()
	var faults = []
	for point in points:
		var wrong = fault(scene.get_node("cover_" + point.id), point)
		if wrong != "":
			faults.append([point.id, wrong])
	for line in world.lines:
		var path = scene.get_node("line_" + line.id)
		var count = line.vertices.size() + int(line.closed)
		if path.curve.get_point_count() != count or path.get_meta("closed") != line.closed:
			faults.append([line.id, "curve"])
		elif path.curve.get_point_position(1).distance_to(vector(line.vertices[1])) > TOLERANCE_METRES:
			faults.append([line.id, "vertices"])
	if faults.empty() and scene.get_child_count() == points.size() + world.lines.size():
		print("Godot agrees on %d points of %s.tscn" % [points.size(), name])
	else:
		printerr(faults)
	scene.free()
	quit()
