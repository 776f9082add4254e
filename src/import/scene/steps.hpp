// The steps that collect what the files state of each object, in the order in which the import takes them.
#pragma once

#include "classify/classify.hpp"
#include "scene/scene.hpp"

namespace coverbake::importer {

/// Removes what Godot would not import, and the wedges of our own glTF export if they come back in a level.
void removeUnimported(Scene& scene, std::vector<std::string>& notes);

/// Warns of each static body or collider whose shape the export dropped.
void warnOfLostShapes(const Scene& scene, std::vector<Diagnostic>& warnings);

/// Turns marker objects into points, zones, seeds and links, and removes their meshes.
void readMarkers(Scene& scene, ImportedLevel& imported);

/// Gives each mesh its groups and its object's properties. Without name rules, only `health` and `known_as` are
/// read. A surface that `settings` do not define gets a warning.
void applyProperties(Scene& scene, const Settings& settings);

/// Sets the roles of hidden objects, and of all but the finest level of detail.
void markUnseen(Scene& scene);

/// Sets the roles of the meshes under moving bodies and triggers, and removes the shapes of those.
void markBodies(Scene& scene);

/// Finds the collision meshes, and the visible meshes that they stand for. A collision mesh becomes a convex hull where
/// its engine would make one.
void pairColliders(Scene& scene);

/// Gives a mesh that is called "MeshInstance3D17" the name of its body, or of its scene. Rules still match the old
/// name.
void nameAfterBodies(Scene& scene);

/// The object's property `known_as`, or null.
const std::string* knownName(const PlacedObject& object);

/// Gives each mesh its object's `known_as` for a name. This follows every guess, since the words of a path such as
/// "Walls/Door" are not all about the object. Rules still match the old name.
void takeKnownNames(Scene& scene);

/// Takes the steps above, or without `Settings::nameRules` only reads `health` and `known_as`. It also classifies the
/// meshes.
void interpret(Scene& scene, const Settings& settings, const ForEach& forEach, ImportedLevel& imported);

/// Says how the collision meshes were read, once they are classified.
void noteColliders(const Scene& scene, std::vector<std::string>& notes);

}  // namespace coverbake::importer
