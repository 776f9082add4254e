@tool
extends EditorNode3DGizmoPlugin
# Draws a region's points as arrows toward their cover, its lines as ribbons, and its links as arcs.
# The bar across an arc shows how wide its link is.

# These are in the order of CoverStance.Type. They stay apart for the colour-blind too.
const TYPE_COLOURS: PackedColorArray = [Color("ff9f1c"), Color("2ec4f5"), Color("b388ff")]
const BY_HAND_COLOUR := Color("3ddc84")
const LINK_COLOUR := Color("ff5fc8")

const EVERYWHERE := 200_000.0
const LINES_LAYER := 32  # Of CoverRuntime.draw.
const ARC_SEGMENTS := 6

# These are in metres.
const LIFT := 0.03
const LINE_WIDTH := 0.06
const LINK_WIDTH := 0.02
const ARROW_LENGTH := 0.45
const ARROW_WIDTH := 0.36
const ARROW_HEIGHT := 0.2
const ARC_HEIGHT := 0.5
const VAULT_HEIGHT := 1.4

var body := ""

var _material := StandardMaterial3D.new()


func _init() -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material.disable_fog = true


func _get_gizmo_name() -> String:
	return "Cover"


func _has_gizmo(node: Node3D) -> bool:
	return node is CoverRegion3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var region := gizmo.get_node_3d() as CoverRegion3D
	if not region.has_cover():
		return
	# The editor redraws on every change of selection, and a large level has many points.
	var key := hash([region.cover.bytes, body])
	if gizmo.get_meta(&"key", 0) != key:
		gizmo.set_meta(&"key", key)
		gizmo.set_meta(&"mesh", _mesh_of(region.runtime, maxi(region.runtime.find_body(body), 0)))
	var mesh: ArrayMesh = gizmo.get_meta(&"mesh")
	gizmo.add_mesh(mesh, _material, region.global_transform.affine_inverse() * region.get_cover_transform())


static func _mesh_of(runtime: CoverRuntime, body_index: int) -> ArrayMesh:
	var faces := SurfaceTool.new()
	faces.begin(Mesh.PRIMITIVE_TRIANGLES)
	var by_hand := runtime.find_tag("manual") | runtime.find_tag("pinned")
	for point: Dictionary in runtime.points_within(Vector3.ZERO, EVERYWHERE, body_index):
		var feet: Vector3 = point["position"]
		var facing: Vector3 = point["facing"]
		_add_arrow(faces, feet, facing, BY_HAND_COLOUR if point["tags"] & by_hand else TYPE_COLOURS[point["type"]])

	var ends := runtime.draw(Vector3.ZERO, EVERYWHERE, body_index, LINES_LAYER)
	for first in range(0, ends.size(), 2):
		var line := runtime.slide((ends[first] + ends[first + 1]) / 2, LINE_WIDTH, body_index, 0, 0)
		faces.set_color(TYPE_COLOURS[line.get("type", 0)])
		_add_ribbon(faces, ends[first], ends[first + 1], LINE_WIDTH)

	faces.set_color(LINK_COLOUR)
	for link: Dictionary in runtime.describe_links(body_index):
		var from: Vector3 = link["from"]
		var to: Vector3 = link["to"]
		var half_width: Vector3 = link["half_width"]
		var height := VAULT_HEIGHT if link["kind"] == "vault" else ARC_HEIGHT
		var top := (from + to) / 2 + Vector3.UP * height
		_add_arc(faces, from, to, height)
		_add_ribbon(faces, top - half_width, top + half_width, LINK_WIDTH)
	return faces.commit()


# The arrow's sides are darker than its back, which shows its shape without any light.
static func _add_arrow(faces: SurfaceTool, feet: Vector3, facing: Vector3, colour: Color) -> void:
	var tip := feet + Vector3.UP * LIFT + facing * ARROW_LENGTH / 2
	var back := tip - facing * ARROW_LENGTH
	var aside := Vector3.UP.cross(facing) * ARROW_WIDTH / 2
	var top := back + Vector3.UP * ARROW_HEIGHT
	_add_triangle(faces, [back - aside, back + aside, top], colour.darkened(0.35))
	_add_triangle(faces, [back + aside, tip, top], colour)
	_add_triangle(faces, [back - aside, tip, top], colour.darkened(0.15))


static func _add_triangle(faces: SurfaceTool, corners: PackedVector3Array, colour: Color) -> void:
	faces.set_color(colour)
	for corner in corners:
		faces.add_vertex(corner)


static func _add_ribbon(faces: SurfaceTool, from: Vector3, to: Vector3, width: float) -> void:
	var across := Vector3.UP.cross(to - from)
	var aside := (across.normalized() if not across.is_zero_approx() else Vector3.RIGHT) * width / 2
	for corner: Vector3 in [from - aside, from + aside, to + aside, from - aside, to + aside, to - aside]:
		faces.add_vertex(corner + Vector3.UP * LIFT)


static func _add_arc(faces: SurfaceTool, from: Vector3, to: Vector3, height: float) -> void:
	var last := from
	for step in range(1, ARC_SEGMENTS + 1):
		var share := float(step) / ARC_SEGMENTS
		var next := from.lerp(to, share) + Vector3.UP * height * sin(PI * share)
		_add_ribbon(faces, last, next, LINK_WIDTH)
		last = next
