@tool
extends RefCounted
# Writes each material once, with its name and with what decides how much light it stops.

const Gltf := preload("gltf.gd")

# A texture's holes are judged over a torso's width, so a larger image adds only time.
const MOST_TEXELS_ACROSS := 1024
# The alpha of a material that is known to be see-through, but not by how much.
const UNKNOWN_ALPHA := 0.5
const CLAMP_TO_EDGE := 33071

var _gltf: Gltf
var _written: Dictionary[Array, int] = {}
var _images: Dictionary[Texture2D, int] = {}
var _codes: Dictionary[Shader, String] = {}


func _init(gltf: Gltf) -> void:
	_gltf = gltf


static func has_alpha_texture(material: Material) -> bool:
	var base := material as BaseMaterial3D
	return _is_transparent(base) and base.albedo_texture != null and not base.uv1_triplanar


static func has_vertex_alpha(material: Material) -> bool:
	var base := material as BaseMaterial3D
	return _is_transparent(base) and base.vertex_color_use_as_albedo


# A billboard turns to each viewer, so it has no one shape.
static func is_billboard(material: Material) -> bool:
	var base := material as BaseMaterial3D
	return base != null and base.billboard_mode != BaseMaterial3D.BILLBOARD_DISABLED


static func _is_transparent(base: BaseMaterial3D) -> bool:
	return base != null and base.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED


# Whether a shader decides where the surface can be seen through. No bake can run one.
func has_shader_alpha(material: Material) -> bool:
	return _shader_has(material, r"\bALPHA\s*[-+*/]?=(?!=|\s*1(\.0*)?\s*;)|\bdiscard\b")


func has_shader_heights(material: Material) -> bool:
	return _shader_has(material, r"\bVERTEX(\.\w+)?\s*[-+*/]?=(?!=)")


# `fade` is the instance's own transparency.
func index_of(material: Material, fade: float) -> int:
	var key := [material, fade]
	if not _written.has(key):
		_written[key] = _gltf.add("materials", _describe(material, fade))
	return _written[key]


func _describe(material: Material, fade: float) -> Dictionary:
	var colour := {}
	var entry := {"name": _name_of(material), "pbrMetallicRoughness": colour}
	var alpha := 1 - fade
	var glows := _shader_has(material, r"\bblend_add\b")
	var base := material as BaseMaterial3D
	if has_shader_alpha(material):
		alpha *= UNKNOWN_ALPHA
	if base != null:
		entry["doubleSided"] = base.cull_mode == BaseMaterial3D.CULL_DISABLED
		glows = base.blend_mode == BaseMaterial3D.BLEND_MODE_ADD
		if _is_transparent(base) or base.refraction_enabled:
			alpha *= base.albedo_color.a
		if base.uv1_triplanar and _is_transparent(base) and base.albedo_texture != null:
			alpha *= UNKNOWN_ALPHA if base.albedo_texture.has_alpha() else 1.0
	if glows:
		alpha = minf(alpha, UNKNOWN_ALPHA)
		entry["emissiveFactor"] = [1, 1, 1]
	colour["baseColorFactor"] = [1, 1, 1, clampf(alpha, 0, 1)]

	if has_alpha_texture(material):
		colour["baseColorTexture"] = _texture_of(base)
	if base != null and base.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		entry.merge({"alphaMode": "MASK", "alphaCutoff": base.alpha_scissor_threshold})
	elif alpha < 1 or _is_transparent(base):
		entry["alphaMode"] = "BLEND"
	return entry


static func _name_of(material: Material) -> String:
	if material == null:
		return ""
	if material.resource_name or material.is_built_in():
		return material.resource_name
	return material.resource_path.get_file().get_basename()


func _texture_of(base: BaseMaterial3D) -> Dictionary:
	var texture := {"source": _image_of(base.albedo_texture)}
	if not base.texture_repeat:
		texture["sampler"] = _gltf.add("samplers", {"wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE})
	var placing := {
		"scale": [base.uv1_scale.x, base.uv1_scale.y],
		"offset": [base.uv1_offset.x, base.uv1_offset.y],
	}
	return {"index": _gltf.add("textures", texture), "extensions": {"KHR_texture_transform": placing}}


func _image_of(texture: Texture2D) -> int:
	if not _images.has(texture):
		var entry := {"name": texture.resource_path, "mimeType": "image/png"}
		_images[texture] = _gltf.add("images", entry)
		var image := texture.get_image()
		_gltf.do_later(_encode.bind(image.duplicate() if image != null else Image.new(), entry))
	return _images[texture]


# An image that cannot be read becomes one that the program cannot decode, and so warns of.
func _encode(image: Image, entry: Dictionary) -> void:
	var png: PackedByteArray = [0]
	if not image.is_empty() and (not image.is_compressed() or image.decompress() == OK):
		image.clear_mipmaps()
		image.convert(Image.FORMAT_RGBA8)
		var size := image.get_size().mini(MOST_TEXELS_ACROSS)
		image.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
		png = image.save_png_to_buffer()
	entry["bufferView"] = _gltf.add_view(png)


func _shader_has(material: Material, pattern: String) -> bool:
	var shader := (material as ShaderMaterial).shader if material is ShaderMaterial else null
	if shader == null:
		return false
	if not _codes.has(shader):
		_codes[shader] = _whole_code(shader.code, shader.resource_path.get_base_dir(), [])
	return RegEx.create_from_string(pattern).search(_codes[shader]) != null


# Returns the code without its comments, and with the files that it includes.
static func _whole_code(code: String, folder: String, seen: Array[String]) -> String:
	var whole := RegEx.create_from_string(r"(?s)/\*.*?\*/|(?<!:)//[^\n]*").sub(code, "", true)
	for found in RegEx.create_from_string(r'#include\s+"(.*)"').search_all(whole):
		var named := found.get_string(1)
		var path := named if named.is_absolute_path() else folder.path_join(named).simplify_path()
		if path not in seen and FileAccess.file_exists(path):
			seen.append(path)
			whole += _whole_code(FileAccess.get_file_as_string(path), path.get_base_dir(), seen)
	return whole
