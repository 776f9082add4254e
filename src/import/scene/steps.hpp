// The steps that say what each placed object is, in the order in which the import takes them.
#pragma once

#include "scene/scene.hpp"

namespace coverbake::importer {

/// Removes what Godot would not import, and the wedges of our own glTF export if they come back in a level.
void removeUnimported(Scene& scene, std::vector<std::string>& notes);

/// Turns marker objects into points and zones, and removes their meshes.
void readMarkers(Scene& scene, ImportedLevel& imported);

/// Gives each mesh its groups and its object's properties. Of those, only `health` is read unless `all` is set.
/// A surface that a property names must be known to `settings`, if there are any.
void applyProperties(Scene& scene, bool all, const Settings* settings);

/// Sets the roles of hidden objects, and of all but the finest level of detail.
void markUnseen(Scene& scene);

/// Sets the roles of collision meshes and of the visible meshes that they stand for. A collision mesh takes its owner's
/// name, material and properties, and becomes a convex hull where its engine would make one.
void pairColliders(Scene& scene, const Settings& settings, std::vector<std::string>& notes);

/// Sets the role of each sheet that lies just in front of a wall.
void markDecals(Scene& scene, const Settings& settings);

/// The words of the property `tags`, which may be text such as "sniper, roof" or a list.
std::vector<std::string> tagsOf(const PlacedObject& object);

/// The property `favour`. One that is no number adds to `warnings`.
std::optional<float> favourOf(const PlacedObject& object, std::vector<Diagnostic>& warnings);

}  // namespace coverbake::importer
