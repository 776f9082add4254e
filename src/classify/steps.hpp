// The steps of `classify`, in the order in which it takes them.
#pragma once

#include "classify/classify.hpp"
#include "classify/guess.hpp"

namespace coverbake::inline classifier {

/// How a word in a mesh's names fared against the other evidence.
struct Doubt {
  enum class Outcome {
    none,
    believed,   ///< The word alone made an opaque mesh hide nobody.
    overruled,  ///< The mesh stays solid in spite of the word.
  };

  Outcome outcome = Outcome::none;
  std::string_view word;
};

struct Judgement {
  Guess guess;
  Doubt doubt;
};

/// Judges one mesh by itself: by the facts in its file, its shape and its names.
Judgement judge(const Mesh& mesh);

/// Infers nothing, and goes only by the role that the mesh was given.
Guess guessByRole(const Mesh& mesh);

inline void setGuess(Mesh& mesh, const Guess& guess) { mesh.guess = std::make_shared<const Guess>(guess); }

/// Makes a solid again of each floor that a word took away, if things stand on it and nothing lies under it. There is a
/// doubt for each mesh. From here on, every mesh must have its guess.
void keepOnlyGround(std::span<Mesh* const> meshes, std::span<Doubt> doubts, const Settings& settings);

/// Makes each collider part of its owner, and judges it again.
void classifyColliders(std::span<const ObjectFacts> objects, const Settings& settings);

/// Finds each sheet that lies just in front of a wall.
void findDecals(std::span<Mesh* const> candidates, const Settings& settings);

/// Finds the leaves of doors, with their handles and their colliders.
void findDoors(std::span<const ObjectFacts> objects, const Settings& settings);

/// The warnings for the doubts that concern something large, and that no rule or property settles.
std::vector<Diagnostic> warnOfDoubts(std::span<Mesh* const> meshes, std::span<const Doubt> doubts,
                                     const Settings& settings);

/// Whether a rule, or one of the mesh's own properties, says what the mesh stops.
bool isSettledByRule(const Mesh& mesh, const Settings& settings);

}  // namespace coverbake::inline classifier
