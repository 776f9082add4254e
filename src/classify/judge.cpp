// Judges one mesh by itself. The facts in its file come first. Its shape then says which readings are possible, and a
// word may choose among those.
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
constexpr float kLowestClip = 1.8F;      // A player would jump over a lower one.
constexpr float kThickestPlatform = 0.6F;
constexpr float kWidestTuftCard = 2.5F;  // The panels of a fence join into longer runs than this.
constexpr float kLowestFence = 0.9F;     // A railing is no lower, and a bush that is lower hides nobody.
constexpr float kWidestBush = 6;
constexpr float kSmallestNamedSky = 50;
constexpr float kSmallestSky = 300;  // No building has a dome this wide.
constexpr float kSmallestOutwardSky = 2000;

constexpr float kLeastBushLayers = 2.5F;  // A tuft is up to four crossed cards, which make two layers.
constexpr float kNearlyAll = 0.95F;
constexpr float kMost = 0.5F;
constexpr float kFlattestSky = 0.15F;    // Its height over its width.
constexpr float kSkyLevelShare = 0.15F;  // A dome is level only at its top. A room is level over far more of its area.
constexpr float kSteepestFloor = 0.7F;   // The upward part of its mean normal.
constexpr float kCrossedAlignment = 0.9F;  // Two cards that cross at 50 degrees or more are no better aligned.
constexpr std::size_t kBoxTriangles = 12;

constexpr std::string_view kByWord = "its name has the word '{}'";

/// What a mesh's shape says to one reading of it.
enum class Fit {
  impossible,  ///< No word can make it that.
  possible,
  typical,
};

Fit typicalIf(bool holds, Fit otherwise = Fit::impossible) { return holds ? Fit::typical : otherwise; }

class MeshJudge {
 public:
  explicit MeshJudge(const Mesh& mesh) : mesh_(mesh), object_(mesh.object), material_(mesh.material) {}

  Judgement judge() {
    for (const auto question :
         {&MeshJudge::byFileRole, &MeshJudge::asToolBrush, &MeshJudge::asSky, &MeshJudge::asVolume, &MeshJudge::byRole,
          &MeshJudge::asDecal, &MeshJudge::asEffect, &MeshJudge::asWater, &MeshJudge::asDeadlyPool,
          &MeshJudge::byOpacity, &MeshJudge::asCards})
      if (Answer found = (this->*question)()) {
        const Doubt doubt = doubt_.outcome == Doubt::Outcome::believed ? doubt_ : Doubt{};
        if (found->surface.empty()) found->surface = asSolid().surface;
        return {*found, doubt};
      }
    const Guess guess = asSolid();
    return {guess, doubt_};
  }

 private:
  using Answer = std::optional<Guess>;

  static Guess because(MeshKind kind, std::string_view reason, const Word* word = nullptr,
                       std::string_view surface = {}) {
    return {kind, surface, reason, word != nullptr ? word->text : std::string_view()};
  }

  // What the file and the shape say.

  const MeshShape& shape() { return shape_ ? *shape_ : shape_.emplace(measureShape(mesh_)); }
  bool isSeeThrough() const { return mesh_.opacity.value_or(1) < kHidingOpacity; }
  bool isThickSolid() { return isMadeOfSolids(mesh_, kThinnestSolid); }
  bool isCards(float widest) { return shape().steepShare > kMost && isMadeOfCards(mesh_, widest); }
  bool isBox() const { return countTriangles(mesh_) <= kBoxTriangles; }

  bool hasRoomForBody() {
    const Vec3 size = shape().size();
    return isBox() && shape().thickness > kSmallestVolume / 3 && std::min({size.x, size.y, size.z}) >= kSmallestVolume;
  }

  /// Whether the mesh is upright cards that cross at its middle, as those of a tree do.
  bool isCrossedCards() {
    return shape().radialShare > kNearlyAll && shape().alignment < kCrossedAlignment &&
           shape().size().y > shape().width / 3 && !isThickSolid();
  }

  // What the names say.

  const Word* inEitherName(Hint hint) const {
    return material_.find(hint) != nullptr ? material_.find(hint) : object_.find(hint);
  }

  /// The name that is about `hint`: the material's, or the object's, or a group's such as "Gameplay_Triggers".
  std::optional<NameWords> nameAbout(Hint hint) const {
    for (const NameWords& name : {material_, object_})
      if (name.subject(hint) != nullptr) return name;
    if (hint == Hint::trigger || hint == Hint::decal || hint == Hint::effect)
      for (const std::string& group : mesh_.groups)
        if (const NameWords name(group); name.head(hint) != nullptr) return name;
    return std::nullopt;
  }

  /// The one rule by which a word may make a mesh hide nobody. It gives the word if that is believed.
  ///
  /// The shape must allow the reading, and that is enough for a mesh that is see-through anyway. An opaque mesh of a
  /// real material is never taken away. Any other needs two of these: the shape is typical of the reading; the name
  /// ends in the word, and names nothing built; and the material has the word itself, or says nothing.
  template <class Shaped>
  const Word* believedWord(Hint hint, const Shaped& fitOfShape) {
    const std::optional<NameWords> name = nameAbout(hint);
    if (!name) return nullptr;
    const Word* word = name->subject(hint);
    const Fit fit = fitOfShape();
    if (fit != Fit::impossible && isSeeThrough()) return word;

    const bool isHead = name->head(hint) != nullptr;
    const bool materialAgrees =
        material_.subject(hint) != nullptr || material_.isPlaceholder() || word->usage == Usage::jargon;
    const int votes = int{fit == Fit::typical} + int{isHead && !name->isBuilt()} + int{materialAgrees};
    if (fit != Fit::impossible && !material_.isBuilt() && votes >= 2) {
      doubt_ = {Doubt::Outcome::believed, word->text};
      return word;
    }
    // Grass covers banks and ivy covers walls, and many things are named after water or the sky. So those words are no
    // surprise on a solid whose shape rules them out.
    const bool isSurprise =
        hint >= Hint::trigger || ((hint == Hint::water || hint == Hint::deadly) && fit != Fit::impossible);
    if (isSurprise && (isHead || (fit != Fit::impossible && !material_.isBuilt())))
      doubt_ = {Doubt::Outcome::overruled, word->text};
    return nullptr;
  }

  // The questions, in their order.

  Answer byFileRole() {
    if (mesh_.role == Role::moving) {
      const Vec3 size = shape().size();
      if (size.y <= kThickestPlatform && std::min(size.x, size.z) >= kSmallestVolume)
        return because(MeshKind::solid, "it moves, but it is a platform to stand on");
    }
    const bool mayBeScenery = mesh_.role == Role::collision || mesh_.role == Role::decal;
    return mayBeScenery ? std::nullopt : byRole();
  }

  Answer byRole() {
    if (mesh_.role == Role::object || mesh_.role == Role::visual) return std::nullopt;
    const Guess guess = guessByRole(mesh_);
    return because(guess.kind, guess.reason);
  }

  Answer asToolBrush() {
    const std::optional<MeshKind> kind = asToolTexture(mesh_.material);
    return kind ? Answer(because(*kind, "it has a tool texture, which is never drawn")) : std::nullopt;
  }

  Answer asSky() {
    const Bounds bounds = looseBounds(mesh_);
    const Vec3 size = bounds.max - bounds.min;
    const float width = std::max(size.x, size.z);
    if (width < kSmallestNamedSky) return std::nullopt;
    // Of a sky, only the bottom of its box faces up as ground does. A bridge of glass is no sky either.
    const auto fit = [&] {
      const bool isOverhead = shape().inwardShare >= kNearlyAll && shape().meanNormal.y <= 0;
      const bool isNamedSo = material_.head(Hint::sky) != nullptr || object_.head(Hint::sky) != nullptr;
      return typicalIf(isOverhead, isNamedSo ? Fit::possible : Fit::impossible);
    };
    if (const Word* word = believedWord(Hint::sky, fit))
      return because(MeshKind::sky, "it is large, and its name has the word '{}'", word);
    if (width < kSmallestSky || size.y < kFlattestSky * width) return std::nullopt;

    const bool isRound = shape().levelShare < kSkyLevelShare;
    const bool isAsTallAsWide = size.y > kNearlyAll * width;
    const bool facesIn = shape().inwardShare > kNearlyAll && (isRound || isAsTallAsWide);
    const bool isGlobe = shape().thickness > 0 && isRound && isAsTallAsWide && width > kSmallestOutwardSky;
    return facesIn || isGlobe ? Answer(because(MeshKind::sky, "it is a shell round the level")) : std::nullopt;
  }

  /// A trigger or a clip may have any shape, but editors draw them neither with holes nor as glass.
  Answer asVolume() {
    if (mesh_.transparency == Transparency::cutOut || (isSeeThrough() && isGlass())) return std::nullopt;
    if (const Word* word = believedWord(Hint::trigger, [&] { return typicalIf(hasRoomForBody(), Fit::possible); }))
      return because(MeshKind::trigger, kByWord, word);
    const auto fit = [&] { return typicalIf(isBox() && shape().size().y >= kLowestClip, Fit::possible); };
    const Word* word = believedWord(Hint::clip, fit);
    return word != nullptr ? Answer(because(MeshKind::clip, kByWord, word)) : std::nullopt;
  }

  Answer asDecal() {
    const auto fit = [&] { return typicalIf((mesh_.opacity || shape().alignment > kNearlyAll) && !isThickSolid()); };
    const Word* word = believedWord(Hint::decal, fit);
    return word != nullptr ? Answer(because(MeshKind::decal, "it is a sheet, and its name has the word '{}'", word))
                           : std::nullopt;
  }

  Answer asEffect() {
    const auto fit = [&] {
      return typicalIf(isSeeThrough() || (shape().meanNormal.y <= kSteepestFloor && !isThickSolid()));
    };
    const Word* word = believedWord(Hint::effect, fit);
    return word != nullptr ? Answer(because(MeshKind::effect, kByWord, word)) : std::nullopt;
  }

  /// Water is a level sheet, or a body that is mostly level if light enters it or its material is water.
  Answer asWater() {
    if (material_.surfaceWord() != nullptr && material_.subject(Hint::water) == nullptr) return std::nullopt;
    const auto fit = [&] {
      const bool mayBeBody = shape().levelShare > kMost && (isSeeThrough() || material_.head(Hint::water) != nullptr);
      return typicalIf(shape().levelShare > kNearlyAll && !isThickSolid(), mayBeBody ? Fit::possible : Fit::impossible);
    };
    const Word* word = believedWord(Hint::water, fit);
    return word != nullptr ? Answer(because(MeshKind::water, "it is level, and its name has the word '{}'", word))
                           : std::nullopt;
  }

  /// Lava hides what is in it, so it stays solid.
  Answer asDeadlyPool() {
    if (material_.surfaceWord() != nullptr && material_.subject(Hint::deadly) == nullptr) return std::nullopt;
    const Word* word = believedWord(Hint::deadly, [&] { return typicalIf(shape().levelShare > kMost); });
    if (word == nullptr) return std::nullopt;
    // Walking on lava is the worse mistake, so only a word that stands in passing leaves any doubt.
    if (material_.subject(Hint::deadly) != nullptr || object_.head(Hint::deadly) != nullptr) doubt_ = {};
    Guess guess = because(isSeeThrough() ? MeshKind::water : MeshKind::solid,
                          "it is level, and its name has the word '{}', so nobody walks on it", word);
    guess.deadly = true;
    return guess;
  }

  const Word* surfaceWord() const {
    return material_.surfaceWord() != nullptr ? material_.surfaceWord() : object_.surfaceWord();
  }

  bool isGlass() const {
    return mesh_.transparency == Transparency::refracting ||
           (surfaceWord() != nullptr && surfaceWord()->hint == Hint::glass);
  }

  Answer byOpacity() {
    if (mesh_.transparency == Transparency::unread)
      return asCutOut("its texture could not be read, so it may have holes");
    if (!isSeeThrough()) return std::nullopt;
    const Guess glass = because(MeshKind::seeThrough, "light passes through it", nullptr, "glass");
    if (isGlass()) return glass;
    if (mesh_.transparency == Transparency::glowing)
      return because(MeshKind::effect, "it is see-through, and it glows");
    if (const Word* word = inEitherName(Hint::maybeEffect); word != nullptr && inEitherName(Hint::wire) == nullptr)
      if (material_.subject(Hint::maybeEffect) != nullptr || surfaceWord() == nullptr)
        return because(MeshKind::effect, "it is see-through, and its name has the word '{}'", word);
    if (mesh_.transparency == Transparency::cutOut) return asCutOut("its texture is mostly holes");
    if (const Word* word = inEitherName(Hint::maybeVolume))
      return because(MeshKind::trigger, "it is see-through, and its name has the word '{}'", word);

    const float opacity = mesh_.opacity.value_or(1);
    if (opacity <= kInvisibleOpacity) return because(MeshKind::clip, "it cannot be seen");
    if (opacity <= kTintOpacity && hasRoomForBody())
      return because(MeshKind::trigger, "it is a faintly tinted box with room for a body");
    if (const Word* word = plantWord()) return because(MeshKind::plant, kByWord, word);
    return glass;
  }

  /// A material that names a class outweighs a plant in the object's name.
  const Word* plantWord() const {
    if (const Word* word = material_.subject(Hint::plant)) return word;
    return material_.surfaceWord() == nullptr ? object_.subject(Hint::plant) : nullptr;
  }

  /// Cards that are low, or that cross each other, are a plant. Any other sheet with holes is a fence.
  Guess asCutOut(std::string_view whyFence) {
    // An unread texture is no proof of holes, so it cannot make a plant of a solid.
    if (!isSeeThrough() && isThickSolid()) return because(MeshKind::seeThrough, whyFence);
    if (const Word* plant = plantWord(); plant != nullptr && shape().meanNormal.y < kNearlyAll)
      return because(MeshKind::plant, "it has holes, and its name has the word '{}'", plant);
    const bool isFoliage = surfaceWord() != nullptr && surfaceWord()->hint == Hint::foliage;
    const bool isLow = shape().size().y < kLowestFence;
    const bool isClump = (shape().alignment < kNearlyAll || isLow) && inEitherName(Hint::wire) == nullptr &&
                         (isFoliage || (surfaceWord() == nullptr && (isCards(kWidestTuftCard) || isCrossedCards())));
    if (!isClump) return because(MeshKind::seeThrough, whyFence);

    // A line of sight crosses half of the area on average, so this many cards lie behind each other.
    const float layers = shape().area / 2 / (shape().width * shape().size().y);
    const bool isDense =
        !isLow && isSeeThrough() && 1 - std::pow(1 - mesh_.opacity.value_or(0), layers) >= kHidingOpacity;
    if (isDense && (isFoliage || (layers >= kLeastBushLayers && shape().width <= kWidestBush)))
      return because(MeshKind::solid, "its cut-out cards are dense enough to hide a body", nullptr, "foliage");
    return because(MeshKind::plant, "it is low or sparse cut-out cards");
  }

  /// OBJ and FBX often say nothing of alpha, so there a word and the shape must do.
  Answer asCards() {
    const Word* plant = plantWord();
    if (plant != nullptr && believedWord(Hint::plant, [&] { return typicalIf(isCards(kInfinity)); }) != nullptr) {
      doubt_ = {};  // A meadow may be one large mesh, and nobody misses it.
      return because(MeshKind::plant, "it is thin cards, and its name has the word '{}'", plant);
    }
    // Cards that are taller than any tuft make a thicket, unless the plant is one that covers the ground.
    if (plant != nullptr && plant->surface.empty() && !material_.isBuilt() && shape().steepShare > kMost &&
        shape().thickness == 0)
      return because(MeshKind::solid, "it is tall sheets, and its name has the word '{}'", plant, "foliage");
    if (mesh_.transparency == Transparency::cutOut && surfaceWord() == nullptr && isCrossedCards())
      return because(MeshKind::solid, "it is the opaque part of cut-out cards that cross", nullptr, "foliage");

    const Word* wire = material_.find(Hint::wire);
    const bool mayBeWire = material_.surfaceWord() == nullptr || material_.surfaceWord()->surface == "metal";
    if (wire == nullptr && mayBeWire) wire = object_.find(Hint::wire);
    if (wire != nullptr && !mesh_.opacity && isCards(kInfinity))
      return because(MeshKind::seeThrough, "it is a thin sheet, and its name has the word '{}'", wire);
    return std::nullopt;
  }

  /// The class of a solid. A thin one is what its name says, and a thick one is glass only by the rule for words.
  Guess asSolid() {
    const bool inMaterial = material_.surfaceWord() != nullptr;
    const NameWords& name = inMaterial ? material_ : object_;
    const Word* word = name.surfaceWord();
    const Word* solid = name.find(Hint::substance);
    const bool isContested =
        word != nullptr && word->hint != Hint::substance && (solid != nullptr || word->hint == Hint::glass);
    if (isContested && isThickSolid()) {
      if (solid != nullptr)
        return because(MeshKind::solid, "of the classes in its name, '{}' suits a thick solid", solid, solid->surface);
      if (material_.subject(Hint::glass) == nullptr &&
          believedWord(Hint::glass, [] { return Fit::possible; }) == nullptr) {
        doubt_ = {Doubt::Outcome::overruled, word->text};
        return because(MeshKind::solid, "it is too thick for the word '{}' to make it a pane", word, "solid");
      }
    }
    if (word != nullptr)
      return because(MeshKind::solid,
                     inMaterial ? "its material's name has the word '{}'" : "its object's name has the word '{}'", word,
                     word->surface);
    if (const Word* plant = material_.subject(Hint::plant); plant != nullptr && !plant->surface.empty())
      return because(MeshKind::solid, "its material's name has the word '{}', and it is shaped like ground", plant,
                     plant->surface);
    return because(MeshKind::solid, "nothing says what it is made of", nullptr, "solid");
  }

  const Mesh& mesh_;
  NameWords object_, material_;
  std::optional<MeshShape> shape_;
  Doubt doubt_;
};

}  // namespace

Judgement judge(const Mesh& mesh) { return MeshJudge(mesh).judge(); }

}  // namespace coverbake::inline classifier
