@tool
@icon("icons/agent.svg")
class_name CoverBody
extends Resource
## The size and the abilities of one kind of character.
##
## Add it to [member CoverRegion3D.bodies]. Each body gets its own navmesh and its own cover. A
## measure of 0 is left to the region's config, or else is a human's, scaled to this body.

## The name that [member CoverAgent3D.body] uses.
@export var name := "human"
## A human's is 0.3 m.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var radius := 0.0
## How tall it stands. A human is 1.8 m tall.
@export_range(0, 5, 0.01, "or_greater", "suffix:m") var height := 0.0
## The top of the crouched body. A human's is 0.85 m.
@export_range(0, 3, 0.01, "or_greater", "suffix:m") var crouch := 0.0
## How far to the side its muzzle goes in a lean. A human's goes 0.6 m, or 0.8 m if it must.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var lean := 0.0
## The highest step. A human's is 0.5 m. A [CharacterBody3D] climbs no steps by itself, so give it
## what the game's own movement manages.
@export_range(0, 1, 0.01, "or_greater", "suffix:m") var climb := 0.0
## The steepest ground. A human's is 45 degrees.
@export_range(0, 85, 1, "degrees") var slope := 0.0

@export_group("Links")
## The highest ledge that paths step off. At 0 they step off none.
@export_range(0, 5, 0.1, "or_greater", "suffix:m") var drop := 0.0
## The highest ledge that paths climb. At 0 they climb none.
@export_range(0, 3, 0.1, "or_greater", "suffix:m") var mantle := 0.0
## Whether paths may cross low cover.
@export var vault := false
