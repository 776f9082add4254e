// The words in a name that say what a thing is. docs/materials.md lists them.
#pragma once

#include <array>
#include <string_view>

namespace coverbake::inline classifier {

/// What a word suggests.
enum class Hint {
  substance,  ///< It names a class of surface, such as brick.
  plant,      ///< It is a tuft on cards, and ground on a lawn.
  water,      ///< It is water if it is a level sheet.
  deadly,     ///< It is lava or its kin if it is level.
  door,       ///< It is a door if it fills a doorway.
  frame,      ///< It is what a door hangs in.
  wire,       ///< It is a fence or a grating if it is a thin sheet.
  sky,        ///< It is the sky if it is large.
  trigger,
  clip,
  decal,
  effect,
  maybeEffect,  ///< It is an effect only if it is see-through, since a smoke stack is not one.
  maybeVolume,  ///< It is a trigger only if it is see-through, since a landing zone is not one.
  structure,    ///< It is something built, so "Water_Tower" is no water and "Sky_Bridge" no sky.
};

struct Word {
  std::string_view text;
  Hint hint = Hint::substance;
  std::string_view surface;  ///< The class that a substance names.
};

/// The known words in one name.
class NameWords {
 public:
  explicit NameWords(std::string_view name);

  /// The last word that gives this hint, or null. The last one decides, since "Glass_Frame_Metal" is metal.
  const Word* find(Hint hint) const { return last_[static_cast<std::size_t>(hint)]; }

  /// The last substance that is neither glass nor foliage, or null.
  const Word* solidSubstance() const { return solidSubstance_; }

  /// The last known word, if it gives this hint: "River_Water" is about water, and "River_Rock" is not.
  const Word* subject(Hint hint) const { return subject_ == find(hint) ? subject_ : nullptr; }

  /// The very last word, known or not, if it gives this hint.
  const Word* ending(Hint hint) const { return endsInKnownWord_ ? subject(hint) : nullptr; }

 private:
  std::array<const Word*, static_cast<std::size_t>(Hint::structure) + 1> last_{};
  const Word* solidSubstance_ = nullptr;
  const Word* subject_ = nullptr;
  bool endsInKnownWord_ = false;
};

inline bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool isLower(char c) { return c >= 'a' && c <= 'z'; }
inline char lowerLetter(char c) { return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace coverbake::inline classifier
