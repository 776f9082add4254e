// What objects' names mean: the collision meshes of Unreal and Godot, and our own markers.
#pragma once

#include <span>

#include "scene/objects.hpp"

namespace coverbake::importer {

/// Where an object has collision meshes, they replace its own, and take its name, material and properties.
/// What an engine would not import, or not collide with, is removed.
void useCollisionMeshes(std::span<PlacedObject> objects, std::vector<std::string>& notes);

/// Turns marker objects into points and zones, and removes their meshes.
void readMarkers(std::span<PlacedObject> objects, ImportedLevel& imported);

/// Adds the note "<what>: A, B, C and 2 more", unless there are no names.
void note(std::vector<std::string>& notes, std::string_view what, std::vector<std::string> names);

}  // namespace coverbake::importer
