#include "classify/guess.hpp"

#include "mesh/instance.hpp"
#include "mesh/shape.hpp"
#include "steps.hpp"
#include "vocabulary.hpp"

namespace coverbake::inline classifier {
namespace {

constexpr float kInvisibleOpacity = 0.02F;
constexpr float kTintOpacity = 0.35F;  // Editors draw their volumes no denser than this.

// These are all in metres.
constexpr float kThinnestSolid = 0.08F;  // Anything closed and thicker is no pane, leaf or wire.
constexpr float kSmallestVolume = 1.5F;  // A volume has room for a body along every axis.
constexpr float kWidestTuftCard = 2.5F;  // The panels of a fence join into longer runs than this.
constexpr float kLowestFence = 0.9F;     // A railing is no lower, and a bush that is lower hides nobody.
constexpr float kWidestBush = 6;
constexpr float kSmallestNamedSky = 50;
constexpr float kSmallestSky = 300;  // No building has a dome this wide.
constexpr float kSmallestOutwardSky = 2000;

constexpr float kLeastBushLayers = 2.5F;  // A tuft is up to four crossed cards, which make two layers.
constexpr float kNearlyAll = 0.95F;
constexpr float kFlattestSky = 0.15F;    // Its height over its width.
constexpr float kSkyLevelShare = 0.15F;  // A dome is level only at its top. A room is level over far more of its area.
constexpr float kSteepestFloor = 0.7F;   // The upward part of its mean normal.
constexpr float kLeastCardShare = 0.5F;
constexpr std::size_t kMostVolumeTriangles = 12;

class Guesser {
 public:
  explicit Guesser(const Mesh& mesh) : mesh_(mesh), object_(mesh.object), material_(mesh.material) {}

  Guess guess() {
    const Guess named = bySubstance();
    for (const auto question : {&Guesser::bySwitch, &Guesser::asSky, &Guesser::asHelper, &Guesser::asCollision,
                                &Guesser::asWater, &Guesser::asDeadlyPool, &Guesser::byOpacity, &Guesser::byWordsAlone})
      if (std::optional<Guess> found = (this->*question)()) {
        if (found->surface.empty()) found->surface = named.surface;
        return *found;
      }
    return named;
  }

 private:
  using Answer = std::optional<Guess>;

  static Guess because(MeshKind kind, std::string_view reason, const Word* word = nullptr,
                       std::string_view surface = {}) {
    return {kind, surface, reason, word != nullptr ? word->text : std::string_view()};
  }

  const MeshShape& shape() { return shape_ ? *shape_ : shape_.emplace(measureShape(mesh_)); }
  bool isSeeThrough() const { return mesh_.opacity.value_or(1) < kHidingOpacity; }
  bool isThickSolid() { return shape().thickness > kThinnestSolid; }
  bool isFloor() { return shape().meanNormal.y > kSteepestFloor; }
  bool isCards(float widest) { return shape().steepShare > kLeastCardShare && isMadeOfCards(mesh_, widest); }

  const Word* inEitherName(Hint hint) const {
    return material_.find(hint) != nullptr ? material_.find(hint) : object_.find(hint);
  }

  /// The material's name says what a mesh is made of. The object's name counts only where that names no substance.
  /// An opaque "Brick_Ivy" or "Floor_Water_Stains" is still a wall or a floor.
  const Word* madeOf(Hint hint) const {
    const bool inMaterial = material_.subject(hint) != nullptr || material_.find(Hint::substance) != nullptr;
    const NameWords& words = inMaterial ? material_ : object_;
    const bool isBuilt = words.solidSubstance() != nullptr || words.find(Hint::structure) != nullptr;
    return isBuilt && !isSeeThrough() ? nullptr : words.subject(hint);
  }

  /// A helper is known by its own name, its material's, or the end of a group's, such as "Gameplay_Triggers".
  const Word* helperWord(Hint hint) const {
    if (const Word* word = inEitherName(hint)) return word;
    for (const std::string& group : mesh_.groups)
      if (const Word* word = NameWords(group).ending(hint)) return word;
    return nullptr;
  }

  Guess bySubstance() {
    const bool inMaterial = material_.find(Hint::substance) != nullptr;
    const NameWords& words = inMaterial ? material_ : object_;
    const Word* word = words.find(Hint::substance);
    if (word == nullptr) {
      if (const Word* plant = material_.subject(Hint::plant); plant != nullptr && plant->text.starts_with("grass"))
        return because(MeshKind::solid, "its material's name has the word '{}', and it is shaped like ground", plant,
                       "earth");
      return because(MeshKind::solid, "nothing says what it is made of", nullptr, "solid");
    }
    if (const Word* solid = words.solidSubstance(); solid != nullptr && solid != word && isThickSolid())
      return because(MeshKind::solid, "of the classes in its name, '{}' suits a thick solid", solid, solid->surface);
    return because(MeshKind::solid,
                   inMaterial ? "its material's name has the word '{}'" : "its object's name has the word '{}'", word,
                   word->surface);
  }

  Answer bySwitch() {
    return mesh_.role == Role::hidden || mesh_.role == Role::coarseLod ? Answer(byRole()) : std::nullopt;
  }

  Guess byRole() const {
    const Guess guess = guessByRole(mesh_);
    return because(guess.kind, guess.reason);
  }

  Answer asSky() {
    const Bounds bounds = looseBounds(mesh_);
    const Vec3 size = bounds.max - bounds.min;
    const float width = std::max(size.x, size.z);
    if (width < kSmallestNamedSky) return std::nullopt;
    for (const NameWords* words : {&material_, &object_})
      if (const Word* word = words->subject(Hint::sky); word != nullptr && !standsLikeGround(*words))
        return because(MeshKind::sky, "it is large, and its name has the word '{}'", word);
    if (width < kSmallestSky || size.y < kFlattestSky * width) return std::nullopt;

    const bool isRound = shape().levelShare < kSkyLevelShare;
    const bool isAsTallAsWide = size.y > kNearlyAll * width;
    const bool facesIn = shape().inwardShare > kNearlyAll && (isRound || isAsTallAsWide);
    const bool isGlobe = shape().thickness > 0 && isRound && isAsTallAsWide && width > kSmallestOutwardSky;
    return facesIn || isGlobe ? Answer(because(MeshKind::sky, "it is a shell round the level")) : std::nullopt;
  }

  /// "Sky_Island" and the material "Sky_Blue" can be ground. Only the bottom of a sky box faces up as they do.
  bool standsLikeGround(const NameWords& words) {
    if (words.ending(Hint::sky) != nullptr || !words.find(Hint::sky)->text.ends_with("sky")) return false;
    return shape().inwardShare < kNearlyAll || shape().meanNormal.y > 0;
  }

  Answer asHelper() {
    if (const Word* word = helperWord(Hint::trigger))
      return because(MeshKind::trigger, "its name has the word '{}'", word);
    if (const Word* word = inEitherName(Hint::clip)) return because(MeshKind::clip, "its name has the word '{}'", word);
    if (mesh_.role == Role::decal) return byRole();
    if (const Word* word = helperWord(Hint::decal);
        word != nullptr && shape().thickness <= kThinnestSolid && (mesh_.opacity || shape().alignment > kNearlyAll))
      return because(MeshKind::decal, "it is a sheet, and its name has the word '{}'", word);
    if (const Word* word = helperWord(Hint::effect);
        word != nullptr && (isSeeThrough() || !(isThickSolid() || isFloor())))
      return because(MeshKind::effect, "its name has the word '{}'", word);
    return std::nullopt;
  }

  Answer asCollision() { return mesh_.role == Role::collision ? Answer(byRole()) : std::nullopt; }

  Answer asWater() {
    const Word* word = madeOf(Hint::water);
    if (word == nullptr) return std::nullopt;
    // "Lake_Arena" may be a floor, and "Water_Cooler" is a solid. A body of water is a box only if light enters it.
    const bool isPlain = word->text == "water" || isSeeThrough() || material_.ending(Hint::water) != nullptr ||
                         (object_.ending(Hint::water) != nullptr && material_.find(Hint::structure) == nullptr);
    const bool isSheet = shape().levelShare > kNearlyAll && !isThickSolid();
    const bool isBody =
        shape().levelShare > kLeastCardShare && (isSeeThrough() || material_.ending(Hint::water) != nullptr);
    if (!isPlain || !(isSheet || isBody)) return std::nullopt;
    return because(MeshKind::water, "it is level, and its name has the word '{}'", word);
  }

  /// Lava hides what is in it, so it stays solid.
  Answer asDeadlyPool() {
    const Word* word = madeOf(Hint::deadly);
    if (word == nullptr || shape().levelShare <= kLeastCardShare) return std::nullopt;
    Guess guess = because(isSeeThrough() ? MeshKind::water : MeshKind::solid,
                          "it is level, and its name has the word '{}', so nobody walks on it", word);
    guess.deadly = true;
    return guess;
  }

  Answer byOpacity() {
    if (!isSeeThrough()) return std::nullopt;
    const Word* substance = inEitherName(Hint::substance);
    if (mesh_.transparency == Transparency::refracting || (substance != nullptr && substance->surface == "glass"))
      return because(MeshKind::seeThrough, "light passes through it", nullptr, "glass");
    if (mesh_.transparency == Transparency::glowing)
      return because(MeshKind::effect, "it is see-through, and it glows");
    if (const Word* word = inEitherName(Hint::maybeEffect); word != nullptr && inEitherName(Hint::wire) == nullptr)
      if (material_.subject(Hint::maybeEffect) != nullptr || substance == nullptr)
        return because(MeshKind::effect, "it is see-through, and its name has the word '{}'", word);
    if (mesh_.transparency == Transparency::cutOut) return asCutOut();
    if (const Word* word = inEitherName(Hint::maybeVolume))
      return because(MeshKind::trigger, "it is see-through, and its name has the word '{}'", word);
    if (*mesh_.opacity <= kInvisibleOpacity) return because(MeshKind::clip, "it cannot be seen");

    const Vec3 size = shape().size();
    if (*mesh_.opacity <= kTintOpacity && countTriangles(mesh_) <= kMostVolumeTriangles &&
        shape().thickness > kSmallestVolume / 3 && std::min({size.x, size.y, size.z}) >= kSmallestVolume)
      return because(MeshKind::trigger, "it is a faintly tinted box with room for a body");
    if (const Word* word = madeOf(Hint::plant)) return because(MeshKind::plant, "its name has the word '{}'", word);
    return because(MeshKind::seeThrough, "light passes through it", nullptr, "glass");
  }

  /// Cards that are low, or that cross each other, are a plant. Any other sheet with holes is a fence.
  Answer asCutOut() {
    const Word* plant = madeOf(Hint::plant);
    if (plant != nullptr && shape().meanNormal.y < kNearlyAll)
      return because(MeshKind::plant, "its texture is mostly holes, and its name has the word '{}'", plant);
    const Word* substance = madeOf(Hint::substance);
    const bool isFoliage = substance != nullptr && substance->surface == "foliage";
    const bool isLow = shape().size().y < kLowestFence;
    const bool isClump = (shape().alignment < kNearlyAll || isLow) && inEitherName(Hint::wire) == nullptr &&
                         (isFoliage || (substance == nullptr && isCards(kWidestTuftCard)));
    if (!isClump) return because(MeshKind::seeThrough, "its texture is mostly holes");

    // A line of sight crosses half of the area on average, so this many cards lie behind each other.
    const float layers = shape().area / 2 / (shape().width * shape().size().y);
    const bool isDense = !isLow && 1 - std::pow(1 - mesh_.opacity.value_or(1), layers) >= kHidingOpacity;
    if (isDense && (isFoliage || (layers >= kLeastBushLayers && shape().width <= kWidestBush)))
      return because(MeshKind::solid, "its cut-out cards are dense enough to hide a body", nullptr, "foliage");
    return because(MeshKind::plant, "it is low or sparse cut-out cards");
  }

  /// OBJ and FBX often say nothing of alpha, so there a word and the shape must do.
  Answer byWordsAlone() {
    if (const Word* word = madeOf(Hint::plant); word != nullptr && isCards(kInfinity))
      return because(MeshKind::plant, "it is thin cards, and its name has the word '{}'", word);
    // Cards that are taller than any tuft make a thicket. Grass is left out, as it also covers cliffs.
    if (const Word* word = madeOf(Hint::plant); word != nullptr && !word->text.starts_with("grass") &&
                                                shape().steepShare > kLeastCardShare && shape().thickness == 0)
      return because(MeshKind::solid, "it is tall sheets, and its name has the word '{}'", word, "foliage");
    const Word* word = material_.find(Hint::wire);
    if (word == nullptr && material_.find(Hint::substance) == nullptr) word = object_.find(Hint::wire);
    if (word != nullptr && !mesh_.opacity && isCards(kInfinity))
      return because(MeshKind::seeThrough, "it is a thin sheet, and its name has the word '{}'", word);
    return std::nullopt;
  }

  const Mesh& mesh_;
  NameWords object_, material_;
  std::optional<MeshShape> shape_;
};

}  // namespace

std::string_view toString(MeshKind kind) {
  constexpr std::string_view kWords[] = {"solid", "collision", "clip", "see_through", "plant",      "water", "effect",
                                         "decal", "trigger",   "sky",  "hidden",      "coarse_lod", "moving"};
  return kWords[static_cast<std::size_t>(kind)];
}

Guess guessByRole(const Mesh& mesh) {
  if (mesh.role == Role::collision) return {.kind = MeshKind::collision, .reason = "it is a collision mesh"};
  if (mesh.role == Role::hidden) return {.kind = MeshKind::hidden, .reason = "the file hides it"};
  if (mesh.role == Role::coarseLod)
    return {.kind = MeshKind::coarseLod, .reason = "a finer level of detail stands for it"};
  if (mesh.role == Role::decal)
    return {.kind = MeshKind::decal, .reason = "it is a sheet that lies on another surface"};
  return {.reason = "name rules are off, so every triangle is solid"};
}

Guess guessKind(const Mesh& mesh) { return Guesser(mesh).guess(); }

}  // namespace coverbake::inline classifier
