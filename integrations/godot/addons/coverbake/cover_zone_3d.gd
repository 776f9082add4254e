@tool
@icon("icons/zone.svg")
class_name CoverZone3D
extends Node3D
## A box that forbids, tags or favours the cover inside it, or closes its ground.
##
## A [CoverRegion3D] reads it when it bakes. The box is centred on the node, and stays upright: only
## the node's turn about the vertical counts.

## The box's width, height and depth.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(4, 4, 4):
	set(value):
		size = value.abs()
		update_gizmos()
## Whether the bake puts no points here.
@export var forbid := false
## Words that each point here gets. See [member CoverAgent3D.tags].
@export var tags := PackedStringArray()
## What is added to the score of each point here.
@export_range(-2, 2, 0.05, "or_less", "or_greater") var favour := 0.0
## Whether paths may cross this ground. Closed ground has no cover either.
@export var walkable := true
## The metres of walking that one metre of this ground is worth.
@export_range(1, 100, 0.1) var cost := 1.0
