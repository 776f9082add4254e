// The steps of `classify`, in the order in which it takes them.
#pragma once

#include "classify/classify.hpp"
#include "classify/guess.hpp"

namespace coverbake::inline classifier {

/// Judges one mesh by itself: by the facts in its file, its shape and its names.
Guess guessKind(const Mesh& mesh);

/// Infers nothing, and goes only by the role that the mesh was given.
Guess guessByRole(const Mesh& mesh);

inline void setGuess(Mesh& mesh, const Guess& guess) { mesh.guess = std::make_shared<const Guess>(guess); }

/// Makes each collider part of its owner, and judges it. Every other mesh must have its guess.
void classifyColliders(std::span<const ObjectFacts> objects, const Settings& settings);

/// Finds each sheet that lies just in front of a wall.
void findDecals(std::span<Mesh* const> meshes, const Settings& settings);

/// Finds the leaves of doors, with their handles and their colliders.
void findDoors(std::span<const ObjectFacts> objects, const Settings& settings);

}  // namespace coverbake::inline classifier
