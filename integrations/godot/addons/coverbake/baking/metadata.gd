@tool
extends RefCounted
# Reads the keys of a rule from a node's metadata. The program judges their values.

const KEYS: PackedStringArray = [
	"surface", "health", "diggable", "door", "ignore", "blocks", "hides", "cover", "tags",
	"favour", "favor", "cost", "walkable", "body", "one_way",
]


# Returns the node's own keys, each as a text. Godot keeps those of an imported model in `extras`.
static func of(node: Node) -> Dictionary:
	var given := {}
	if node.has_meta(&"extras") and node.get_meta(&"extras") is Dictionary:
		var extras: Dictionary = node.get_meta(&"extras")
		given.merge(extras)
	for key in node.get_meta_list():
		given[key] = node.get_meta(key)
	var keys := {}
	for key: Variant in given:
		if str(key).to_lower() in KEYS:
			keys[str(key).to_lower()] = _as_text(given[key])
	return keys


static func says_yes(keys: Dictionary, key: String) -> bool:
	return str(keys.get(key)).to_lower() in ["true", "yes", "1", "1.0"]


static func says_no(keys: Dictionary, key: String) -> bool:
	return str(keys.get(key)).to_lower() in ["false", "no", "0", "0.0"]


static func _as_text(value: Variant) -> String:
	if value is Array or value is PackedStringArray:
		var words := PackedStringArray()
		for word: Variant in value:
			words.append(str(word))
		return ",".join(words)
	return str(value)
