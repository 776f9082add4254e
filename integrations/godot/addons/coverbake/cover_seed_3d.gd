@tool
@icon("icons/seed.svg")
class_name CoverSeed3D
extends Marker3D
## A place on the ground where play starts.
##
## If a scene has seeds, its [CoverRegion3D] keeps only the cover that can be reached from one of
## them. That leaves out roofs and the ground behind the level's walls.
