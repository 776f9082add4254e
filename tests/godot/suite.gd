extends SceneTree
# Runs each method of a script whose name starts with `test_`, in a scene of its own. A test fails
# if Godot logs an error that it did not expect. Any arguments name the tests to run.

const Errors := preload("errors.gd")

var scene: Node3D
var region: CoverRegion3D

var _errors := Errors.new()
var _checks := 0


func _initialize() -> void:
	OS.add_logger(_errors)
	await process_frame
	var failed := 0
	var named := OS.get_cmdline_user_args()
	for method in get_method_list():
		var test: String = method["name"]
		if not test.begins_with("test_") or (named and test not in named):
			continue
		_start_scene(test)
		var checks_before := _checks
		await call(test)
		scene.free()
		if _errors.take() or _checks == checks_before:
			failed += 1
			print("FAILED: ", test)
	print("%d checks, and %d tests failed" % [_checks, failed])
	quit(0 if failed == 0 and _checks > 0 else 1)


func check(holds: Variant, what: String) -> void:
	_checks += 1
	if not holds:
		push_error("it is not so that " + what)


func check_equal(found: Variant, wanted: Variant, what: String) -> void:
	check(typeof(found) == typeof(wanted) and found == wanted, "%s is %s; it is %s" % [what, wanted, found])


# Call this straight after what must fail.
func check_error(words: String) -> void:
	var logged := _errors.take()
	check(logged.size() == 1 and logged[0].contains(words), "one error says '%s'; they are %s" % [words, logged])


func bake() -> void:
	check(await region.bake(), "the scene bakes: " + region._baker.summary)


func add(node: Node, name: String, at := Vector3.ZERO, parent: Node = scene) -> Node:
	if name:
		node.name = name
	if node is Node3D:
		(node as Node3D).position = at
	parent.add_child(node, true)
	node.owner = scene
	return node


func add_mesh(name: String, size: Vector3, at := Vector3.ZERO, parent: Node = scene) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = box_mesh(size)
	return add(instance, name, at, parent)


func add_shape(shape: Shape3D, parent: Node, at := Vector3.ZERO) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	node.shape = shape
	return add(node, "", at, parent)


# Adds a body with a mesh and a shape. `foot` is the middle of its underside.
func add_box(
	name: String, size: Vector3, foot := Vector3.ZERO, parent: Node = scene, body: CollisionObject3D = null
) -> CollisionObject3D:
	body = add(body if body != null else StaticBody3D.new(), name, foot + Vector3.UP * size.y / 2, parent)
	add_mesh("", size, Vector3.ZERO, body)
	add_shape(box_shape(size), body)
	return body


func add_floor() -> void:
	add_box("Floor", Vector3(36, 1, 36), Vector3.DOWN)


static func box_mesh(size: Vector3) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	return mesh


static func box_shape(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func points() -> Array:
	return region.runtime.points_within(Vector3.ZERO, 1000, 0)


func points_behind(object: String) -> Array:
	return points().filter(func(point: Dictionary) -> bool: return point["object"] == object)


func _start_scene(test: String) -> void:
	scene = Node3D.new()
	scene.name = "Level"
	scene.scene_file_path = "res://baked/%s.tscn" % test
	DirAccess.make_dir_absolute("res://baked")
	DirAccess.remove_absolute("res://baked/%s.Region.cover" % test)
	root.add_child(scene)
	region = add(CoverRegion3D.new(), "Region")
