@tool
@icon("icons/region.svg")
class_name CoverData
extends Resource
## A baked [code].cover[/code] file.
##
## A [CoverRegion3D] writes one when it bakes, and loads it in the game. A file that the
## [code]coverbake[/code] program wrote works too. An export includes it as it does any resource.

## The file's contents. They are empty if the file does not exist yet.
@export_storage var bytes := PackedByteArray():
	set(value):
		bytes = value
		emit_changed()
