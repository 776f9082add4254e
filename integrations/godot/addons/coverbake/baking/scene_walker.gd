@tool
extends RefCounted
# Walks a scene's tree, and hands over what is drawn and what collides. Godot's own glTF export
# misplaces cells and instances, and drops most of what is read here.

const Gltf := preload("gltf.gd")
const Level := preload("level.gd")
const Meshes := preload("meshes.gd")
const Metadata := preload("metadata.gd")
const Objects := preload("../objects.gd")
const Shapes := preload("shapes.gd")

# An endless plane is baked this far past everything else.
const METRES_ROUND_SCENE := 10.0
# Anything wider is a sky or a sea, and says nothing of where the level ends.
const MOST_METRES_OF_PROP := 1000.0
# A mesh that is hidden only this near the camera is kept out of its way. Any further, and it is a
# coarse stand-in for others.
const MOST_METRES_OF_FADE := 3.0
const FLOATS_IN_TRANSFORM := 12
const FLOATS_IN_COLOUR := 4

var gltf: Gltf
var zones: Array[CoverZone3D] = []
var seeds: Array[CoverSeed3D] = []
var links: Array[NavigationLink3D] = []
var warnings := PackedStringArray()

var _region: CoverRegion3D
var _level: Level
var _meshes: Meshes
var _shapes: Shapes
var _marker_name := RegEx.create_from_string(
	"(?i)^CB_(point|seed|link|zone|closed|forbid|tag|favou?r)(?![a-z])"
)

var _keys_of_bodies: Dictionary[Node, Dictionary] = {}  # By their objects.
var _terrains: Array[Node] = []  # The objects that have a height map.
var _doubted: Array[Material] = []  # Each gets one warning.
var _reach := AABB()
var _mesh_work: Array[Callable] = []  # A mesh takes the keys of a body that may come after it.
var _plane_work: Array[Callable] = []  # A plane needs the reach of all the rest.


func _init(region: CoverRegion3D) -> void:
	_region = region
	_level = Level.new(region.get_source(), region.get_cover_transform().inverse())
	gltf = _level.gltf
	_meshes = Meshes.new(gltf)
	_shapes = Shapes.new(gltf)


func walk() -> void:
	_visit(_region.get_source(), {}, true)
	for work in _mesh_work + _plane_work:
		work.call()
	_mesh_work.clear()
	_plane_work.clear()
	_level.finish()


func has_found_scenery() -> bool:
	return _level.has_meshes or _level.has_collision


# `is_scenery` is false under an area, whose meshes are pickups and effects.
func _visit(node: Node, inherited: Dictionary, is_scenery: bool) -> void:
	if node is Viewport and (node as Viewport).find_world_3d() != _region.get_world_3d():
		return
	var own := Metadata.of(node)
	var keys := inherited.merged(own, true) if own else inherited
	var is_kept := Metadata.says_no(keys, "ignore") or Metadata.says_yes(keys, "door")
	if node is Node3D and _marker_name.search(node.name):
		_add_marker(node as Node3D, keys)
		return
	if (node is SoftBody3D or (node is PhysicsBody3D and node is not StaticBody3D)) and not is_kept:
		return
	if node is Area3D or Objects.is_body(node):
		is_scenery = node is not Area3D

	if not Metadata.says_yes(keys, "ignore"):
		_note_marks(node)
		if is_scenery or is_kept:
			_add_scenery(node, keys, is_kept)
	for child in node.get_children(true):
		_visit(child, keys, is_scenery)


func _note_marks(node: Node) -> void:
	if node is CoverZone3D:
		zones.append(node)
	elif node is CoverSeed3D:
		seeds.append(node)
	elif node is NavigationLink3D and (node as NavigationLink3D).enabled:
		links.append(node)


func _add_scenery(node: Node, keys: Dictionary, is_kept: bool) -> void:
	if node is PhysicsBody3D:
		_keys_of_bodies[_level.objects.object_of(node)] = Metadata.of(node)
		if node is AnimatableBody3D and not is_kept:
			_level.mark_as_moving(_level.holder_of(node))
		_add_shapes(node as PhysicsBody3D, keys)
	elif node is MeshInstance3D:
		var instance := node as MeshInstance3D
		_mesh_work.append(_add_mesh.bind(instance, instance.mesh, keys))
	elif node is MultiMeshInstance3D:
		_add_multimesh(node as MultiMeshInstance3D, keys)
	elif node is GridMap:
		_add_grid_map(node as GridMap, keys)
	elif node is CSGShape3D:
		_add_csg(node as CSGShape3D, keys)


func _is_seen(node: GeometryInstance3D, keys: Dictionary) -> bool:
	return (
		(node.is_visible_in_tree() or Metadata.says_no(keys, "ignore"))
		and node.layers & _region.sight_mask != 0
		and node.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		and node.visibility_range_begin <= MOST_METRES_OF_FADE
	)


func _add_mesh(node: GeometryInstance3D, mesh: Mesh, inherited: Dictionary) -> void:
	if mesh == null or not _is_seen(node, inherited):
		return
	var object := _level.objects.object_of(node)
	if object in _terrains and Meshes.materials_of(mesh, node).any(_meshes.materials.has_shader_heights):
		return  # The mesh is flat until its shader runs, and the height map stands for it.
	var of_body: Dictionary = _keys_of_bodies.get(object, {})
	var keys := inherited.merged(of_body, true).merged(Metadata.of(node), true)
	_warn_of_shaders(node, mesh, keys)
	_grow_reach(node.global_transform * mesh.get_aabb())
	# The program reads the words in this name. A part of a prop, such as its glass, has its own.
	var is_part := node != object and not Objects.is_nameless(node) and _level.objects.has_parts(object)
	var name := node.name if is_part else object.name
	_level.add_mesh(_level.holder_of(node), name, _meshes.index_of(mesh, node), node.global_transform, keys)


func _add_shapes(body: PhysicsBody3D, keys: Dictionary) -> void:
	if body.collision_layer & _region.collision_mask == 0:
		return
	for owner_id in body.get_shape_owners():
		var shape_node := body.shape_owner_get_owner(owner_id) as Node
		var own := Metadata.of(shape_node) if shape_node != null and shape_node != body else {}
		if body.is_shape_owner_disabled(owner_id) or Metadata.says_yes(own, "ignore"):
			continue
		var at := body.global_transform * body.shape_owner_get_transform(owner_id)
		_grow_reach(AABB(at.origin, Vector3.ZERO))
		for index in body.shape_owner_get_shape_count(owner_id):
			_add_shape(body, body.shape_owner_get_shape(owner_id, index), at, keys, own)


func _add_shape(body: Node, shape: Shape3D, at: Transform3D, keys: Dictionary, own: Dictionary) -> void:
	if shape is WorldBoundaryShape3D:
		var plane := at * (shape as WorldBoundaryShape3D).plane.normalized()
		_plane_work.append(_add_plane.bind(body, plane, keys, own))
		return
	if shape is HeightMapShape3D:
		# A terrain is mostly drawn by a shader or by a server, where no mesh has its heights.
		_terrains.append(_level.objects.object_of(body))
		if (body as Node3D).is_visible_in_tree() and not keys.has("hides"):
			own = own.merged({"hides": true})
	# A shape that is paired with a mesh takes that mesh's keys, and would lose its own.
	var holder := _level.new_holder(body) if own else _level.holder_of(body)
	if own and _level.holder_of(body).has("extensions"):
		_level.mark_as_moving(holder)
	_level.add_shape(holder, _shapes.index_of(shape, at.basis), at, keys.merged(own, true))


func _add_plane(body: Node, plane: Plane, keys: Dictionary, own: Dictionary) -> void:
	var sheet := Shapes.plane_under(plane, _reach.grow(METRES_ROUND_SCENE))
	_add_shape(body, sheet, Transform3D.IDENTITY, keys, own)


func _add_csg(csg: CSGShape3D, keys: Dictionary) -> void:
	if not csg.is_root_shape():
		if Metadata.of(csg):
			_warn(
				csg, "is merged into the CSG shape above it, so its metadata is not read", "move it out of that shape"
			)
		return
	var transform_and_mesh := csg.get_meshes()
	if transform_and_mesh.is_empty():
		return
	_mesh_work.append(_add_mesh.bind(csg, transform_and_mesh[1], keys))
	if csg.use_collision and csg.collision_layer & _region.collision_mask != 0:
		_add_shape(csg, csg.bake_collision_shape(), csg.global_transform, keys, {})


func _add_grid_map(grid: GridMap, inherited: Dictionary) -> void:
	var library := grid.mesh_library
	if library == null:
		return
	var keys := inherited.merged({"door": false})  # The game could not open one cell.
	var items := library.get_item_list()
	var is_seen := grid.is_visible_in_tree() and _region.sight_mask & 1 != 0
	var cell_scale := Vector3.ONE * grid.cell_scale
	for cell in grid.get_used_cells():
		var item := grid.get_cell_item(cell)
		if item not in items:
			continue
		var turn := grid.get_cell_item_basis(cell).scaled(cell_scale)
		var at := grid.global_transform * Transform3D(turn, grid.map_to_local(cell))
		_grow_reach(AABB(at.origin, Vector3.ZERO))
		var holder := _level.new_holder(grid)
		var mesh := library.get_item_mesh(item)
		var shadows := library.get_item_mesh_cast_shadow(item)
		if is_seen and mesh != null and shadows != RenderingServer.SHADOW_CASTING_SETTING_SHADOWS_ONLY:
			_warn_of_shaders(grid, mesh, keys)
			var name := library.get_item_name(item) if library.get_item_name(item) else String(grid.name)
			var mesh_at := at * library.get_item_mesh_transform(item)
			_level.add_mesh(holder, name, _meshes.index_of(mesh, null), mesh_at, keys)
		if grid.collision_layer & _region.collision_mask != 0:
			var shapes_and_transforms := library.get_item_shapes(item)
			for first in range(0, shapes_and_transforms.size(), 2):
				var shape: Shape3D = shapes_and_transforms[first]
				var shape_at: Transform3D = at * shapes_and_transforms[first + 1]
				_level.add_shape(holder, _shapes.index_of(shape, shape_at.basis), shape_at, keys)


# A MultiMesh can have no collision, so games give it some by code, which no bake sees. Unless it is
# under a body, its instances stand for that. The program still lets bodies through grass.
func _add_multimesh(node: MultiMeshInstance3D, inherited: Dictionary) -> void:
	var multimesh := node.multimesh
	if multimesh == null or multimesh.mesh == null or not _is_seen(node, inherited):
		return
	if multimesh.transform_format != MultiMesh.TRANSFORM_3D:
		return
	# With no window, only the buffer holds the transforms.
	var floats := multimesh.buffer
	var stride := FLOATS_IN_TRANSFORM + FLOATS_IN_COLOUR * (int(multimesh.use_colors) + int(multimesh.use_custom_data))
	var count := multimesh.visible_instance_count
	if count < 0:
		count = multimesh.instance_count
	if floats.size() < count * stride:
		_warn(node, "holds no transforms, so it is left out", "save them with the scene, or set its buffer")
		return
	var keys := inherited.merged({"door": false, "collides": node.get_parent() is not PhysicsBody3D})
	_warn_of_shaders(node, multimesh.mesh, keys)
	var mesh := _meshes.index_of(multimesh.mesh, node)
	var holder := _level.new_holder(node)
	for first in range(0, count * stride, stride):
		var at := node.global_transform * _transform_in(floats, first)
		_grow_reach(AABB(at.origin, Vector3.ZERO))
		_level.add_mesh(holder, node.name, mesh, at, keys)


# The buffer holds three rows of four.
static func _transform_in(floats: PackedFloat32Array, first: int) -> Transform3D:
	var columns: Array[Vector3] = []
	for at in range(first, first + 4):
		columns.append(Vector3(floats[at], floats[at + 4], floats[at + 8]))
	return Transform3D(columns[0], columns[1], columns[2], columns[3])


# A marker's box is the first mesh or shape that it has.
func _add_marker(marker: Node3D, keys: Dictionary) -> void:
	var parts: Array[Node] = [marker]
	for part in parts + marker.find_children("*", "Node3D", true, false):
		var mesh: Mesh = null
		if part is MeshInstance3D:
			mesh = (part as MeshInstance3D).mesh
		elif part is CollisionShape3D and (part as CollisionShape3D).shape != null:
			mesh = (part as CollisionShape3D).shape.get_debug_mesh()
		if mesh != null:
			var box := BoxMesh.new()
			box.size = mesh.get_aabb().size
			var at := (part as Node3D).global_transform.translated_local(mesh.get_aabb().get_center())
			_level.add_marker(marker.name, _meshes.index_of(box, null), at, keys)
			return
	_level.add_marker(marker.name, Meshes.NONE, marker.global_transform, keys)


func _grow_reach(box: AABB) -> void:
	if box.get_longest_axis_size() < MOST_METRES_OF_PROP:
		_reach = _reach.merge(box) if _reach != AABB() else box


func _warn_of_shaders(node: Node, mesh: Mesh, keys: Dictionary) -> void:
	if keys.has("hides") or keys.has("surface"):
		return
	for material in Meshes.materials_of(mesh, node as GeometryInstance3D):
		if _meshes.materials.has_shader_alpha(material) and material not in _doubted:
			_doubted.append(material)
			_warn(
				node,
				"has a shader that may make holes, so it hides nobody",
				"give it the metadata hides, true or false",
			)


func _warn(node: Node, fault: String, help: String) -> void:
	warnings.append("'%s' %s. Help: %s." % [_region.get_source().get_path_to(node), fault, help])
