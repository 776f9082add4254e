// Knows a door by the evidence: a leaf that fills a doorway, and a name or a moving body that says it opens.
#include <algorithm>
#include <set>

#include "classify/rules.hpp"
#include "leaf.hpp"
#include "mesh/instance.hpp"
#include "steps.hpp"
#include "vocabulary.hpp"

namespace coverbake::inline classifier {
namespace {

/// An object that may be a door, with what is round it.
struct Suspect {
  Leaf leaf;
  std::vector<const ObjectFacts*> parts;  ///< The object itself, and its handles, panes and colliders.
  Doorway doorway;
  std::string_view word;  ///< It is empty if the object's body is what says that it opens.
};

bool isInPlay(const Mesh& mesh) { return mesh.role == Role::moving || mesh.guess->kind < MeshKind::decal; }

/// "Door_Frame" and "Wall_Door" are what a door hangs in.
const Word* doorWordIn(std::string_view name) {
  const NameWords words(name);
  const Word* structure = words.find(Hint::structure);
  const bool isSurround = words.find(Hint::frame) != nullptr || (structure != nullptr && structure->text == "wall");
  return isSurround ? nullptr : words.find(Hint::door);
}

/// A leaf is often a nameless mesh under the node that it swings on.
const Word* doorWordOf(const ObjectFacts& object) {
  const Mesh& first = object.meshes.front();
  const NameWords own(first.object);
  if (own.find(Hint::door) != nullptr || own.find(Hint::structure) != nullptr) return doorWordIn(first.object);
  const auto isOfDoor = [](const Mesh& mesh) { return doorWordIn(mesh.material) != nullptr; };
  if (std::ranges::all_of(object.meshes, isOfDoor)) return doorWordIn(first.material);
  return first.groups.empty() ? nullptr : doorWordIn(first.groups.front());
}

std::vector<Suspect> findSuspects(std::span<const ObjectFacts> objects) {
  std::vector<Suspect> suspects;
  for (const ObjectFacts& object : objects) {
    if (object.owner || std::ranges::none_of(object.meshes, isInPlay)) continue;
    const Word* word = doorWordOf(object);
    if (word == nullptr && object.meshes.front().role != Role::moving) continue;
    if (const std::optional<Leaf> leaf = Leaf::of(object.meshes))
      suspects.push_back({*leaf, {&object}, {}, word != nullptr ? word->text : std::string_view()});
  }
  return suspects;
}

/// Gives each suspect its parts, and the triangles near it that stop a body.
void surround(std::span<Suspect> suspects, std::span<const ObjectFacts> objects, const Settings& settings) {
  std::set<const ObjectFacts*> leaves;
  for (const Suspect& suspect : suspects) leaves.insert(suspect.parts.front());
  std::vector<Suspect*> near;
  for (const ObjectFacts& object : objects) {
    Bounds bounds;
    for (const Mesh& mesh : object.meshes) addBounds(bounds, looseBounds(mesh));
    const ObjectFacts* owner = object.owner ? &objects[*object.owner] : &object;
    near.clear();
    for (Suspect& suspect : suspects) {
      if (&object == suspect.parts.front() || !suspect.leaf.reach().overlaps(bounds)) continue;
      if (owner == suspect.parts.front() || (!leaves.contains(owner) && suspect.leaf.carries(object.meshes)))
        suspect.parts.push_back(&object);
      else
        near.push_back(&suspect);
    }
    const bool isLeaf = leaves.contains(owner);
    for (const Mesh& mesh : object.meshes) {
      if (near.empty() || !(isLeaf || classOf(mesh, settings).blocks)) continue;
      PlacedMesh(mesh).forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
        Bounds box;
        for (const Vec3 corner : {a, b, c}) box.add(corner);
        for (Suspect* suspect : near)
          if (suspect->leaf.reach().overlaps(box))
            (isLeaf ? suspect->doorway.otherLeaves : suspect->doorway.fixed).push_back({a, b, c});
      });
    }
  }
}

void makeDoor(const ObjectFacts& part, std::string_view word) {
  for (Mesh& mesh : part.meshes) {
    if (mesh.role == Role::moving) {
      mesh.role = part.owner ? Role::collision : Role::object;
      setGuess(mesh, judge(mesh).guess);
    }
    Guess guess = *mesh.guess;
    if (isAbsent(guess.kind)) continue;
    if (guess.surface == "foliage") guess.surface = "solid";  // The leaf of a door is none of a tree's.
    guess.door = true;
    guess.word = word;
    guess.reason = word.empty() ? "it fills a doorway, and its body can move"
                                : "it fills a doorway, and its name has the word '{}'";
    setGuess(mesh, guess);
  }
}

}  // namespace

void findDoors(std::span<const ObjectFacts> objects, const Settings& settings) {
  std::vector<Suspect> suspects = findSuspects(objects);
  if (suspects.empty()) return;
  surround(suspects, objects, settings);
  for (const Suspect& suspect : suspects)
    if (suspect.leaf.fills(suspect.doorway))
      for (const ObjectFacts* part : suspect.parts) makeDoor(*part, suspect.word);
}

}  // namespace coverbake::inline classifier
