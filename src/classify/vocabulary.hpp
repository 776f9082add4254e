// The words in a name that say what a thing is. docs/materials.md lists them.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "classify/guess.hpp"

namespace coverbake::inline classifier {

/// What a word suggests.
enum class Hint {
  substance,  ///< It names something solid to build with, such as brick.
  structure,  ///< It names something built, so "Water_Tower" is no water and "Trigger_Room_Wall" no trigger.
  glass,
  foliage,
  plant,
  water,
  deadly,  ///< It is lava or its kin if it is level.
  wire,
  sky,    ///< This hint and those after it say what a mesh is for, and not what it is made of.
  door,   ///< It is a door if it fills a doorway.
  frame,  ///< It is what a door hangs in.
  trigger,
  clip,
  decal,
  effect,
  maybeEffect,  ///< It is an effect only if it is see-through, since a smoke stack is not one.
  maybeVolume,  ///< It is a trigger only if it is see-through, since a landing zone is not one.
};

/// How much a word says by itself.
enum class Usage {
  everyday,
  ambiguous,  ///< It often only describes the next word, as in "Lake_House". So it says nothing unless it is the head.
  jargon,     ///< Only editors use it, so it is as good as the head wherever it stands.
};

struct Word {
  std::string_view text;
  Hint hint = Hint::substance;
  std::string_view surface;  ///< The class of a solid that is made of this, or empty.
  Usage usage = Usage::everyday;
};

/// The known words in one name.
class NameWords {
 public:
  explicit NameWords(std::string_view name);

  /// The last word that gives this hint, or null.
  const Word* find(Hint hint) const { return placeOf(hint).word; }

  /// That word, unless it only describes a later one. "River_Water" is about water, and "River_Rock" is not.
  const Word* subject(Hint hint) const;

  /// That word, if the name ends in it. Numbers and words such as "box" and "mesh" do not count as the end.
  const Word* head(Hint hint) const;

  /// The last word that names a class of surface, or null. The last one decides, since "Glass_Frame_Metal" is metal.
  const Word* surfaceWord() const { return surfaceWord_; }

  /// Whether the name holds something solid or built, as "M_Brick_Decal" does.
  bool isBuilt() const { return find(Hint::substance) != nullptr || find(Hint::structure) != nullptr; }

  /// Whether the name says nothing at all, as "Material.003" and "lambert1" do.
  bool isPlaceholder() const { return headIndex_ < 0; }

 private:
  struct Place {
    const Word* word = nullptr;
    int index = -1;
  };

  const Place& placeOf(Hint hint) const { return last_[static_cast<std::size_t>(hint)]; }

  std::array<Place, static_cast<std::size_t>(Hint::maybeVolume) + 1> last_{};
  const Word* surfaceWord_ = nullptr;
  int headIndex_ = -1;
};

/// What a brush with this material is, if that is one of the Quake and Source editors' tool textures. No game draws
/// those.
std::optional<MeshKind> asToolTexture(std::string_view material);

inline bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool isLower(char c) { return c >= 'a' && c <= 'z'; }
inline char lowerLetter(char c) { return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace coverbake::inline classifier
