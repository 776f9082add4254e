#include "vocabulary.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

namespace coverbake::inline classifier {
namespace {

struct WordList {
  Hint hint;
  std::string_view words;  ///< Spaces divide them. Each also matches with a plural's "s", and when written as two.
  std::string_view surface;
};

constexpr WordList kWordLists[] = {
    {Hint::substance, "concrete cement", "concrete"},
    {Hint::substance, "stone rock granite marble", "stone"},
    {Hint::substance, "brick", "brick"},
    {Hint::substance, "metal steel iron", "metal"},
    {Hint::substance, "sandbag", "sandbag"},
    {Hint::substance, "dirt earth soil", "earth"},
    {Hint::substance, "wood plank timber", "wood"},
    {Hint::substance, "hay haybale haystack straw", "hay"},
    {Hint::substance, "foliage leaf leaves bush bushes hedge shrub", "foliage"},
    {Hint::substance, "glass windowglass glasspane", "glass"},
    {Hint::plant, "grass grasses tuft weed reed fern flower vine ivy wheat clover"},
    {Hint::water, "water ocean sea lake river pond puddle"},
    {Hint::deadly, "lava magma acid slime nukage"},
    {Hint::door, "door gate portcullis"},
    {Hint::frame, "frame doorframe jamb"},
    {Hint::wire, "chainlink wiremesh wirefence chickenwire barbedwire razorwire grate grating netting"},
    {Hint::sky, "sky skies skybox skydome skysphere"},
    {Hint::trigger,
     "trigger killz killzone killvolume killbox killplane deathzone postprocess boundsvolume navmodifier audiovolume "
     "importancevolume reflectionprobe reflectioncapture lightprobe"},
    {Hint::clip, "playerclip playerblocker monsterclip botclip npcclip invisible blockingvolume"},
    {Hint::decal, "decal"},
    {Hint::effect, "fx vfx particle godray lightshaft lightbeam lightray sunbeam sunshaft lensflare"},
    {Hint::maybeEffect,
     "smoke fog mist haze steam dust cloud fire flame spark glow flare halo beam ray shaft hologram"},
    {Hint::maybeVolume, "volume zone area spawn checkpoint"},
    {Hint::structure,
     "wall floor ground terrain landscape roof ceiling bridge tower tank pipe barrel crate house deck road bed bank "
     "shore bottom sand mud tile platform"},
};

/// These also match inside a longer word. "Redbrick" is brick, but "environment" is not iron.
constexpr std::string_view kInCompounds[] = {"concrete", "stone", "brick", "metal",  "steel",
                                             "sandbag",  "wood",  "plank", "timber", "foliage"};

const Word* lookUp(std::string_view text) {
  static const auto kWords = [] {
    std::unordered_map<std::string_view, Word> words;
    for (const WordList& list : kWordLists)
      for (std::size_t at = 0; at < list.words.size();) {
        const std::string_view word = list.words.substr(at, list.words.find(' ', at) - at);
        words[word] = {word, list.hint, list.surface};
        at += word.size() + 1;
      }
    return words;
  }();
  auto found = kWords.find(text);
  if (found == kWords.end() && text.ends_with('s')) found = kWords.find(text.substr(0, text.size() - 1));
  return found == kWords.end() ? nullptr : &found->second;
}

const Word* lookUpCompound(std::string_view text) {
  const auto* part = std::ranges::find_if(
      kInCompounds, [&](std::string_view each) { return text.find(each) != std::string_view::npos; });
  return part == std::end(kInCompounds) ? nullptr : lookUp(*part);
}

/// "M_OldBrick02" gives m, old, brick.
std::vector<std::string> wordsOf(std::string_view name) {
  std::vector<std::string> words;
  char previous = 0;
  for (std::size_t i = 0; i < name.size(); previous = name[i++]) {
    const char c = name[i];
    if (!isUpper(c) && !isLower(c)) continue;
    const bool capitalised = isUpper(c) && (isLower(previous) || (i + 1 < name.size() && isLower(name[i + 1])));
    if (capitalised || !isLower(lowerLetter(previous))) words.emplace_back();
    words.back() += lowerLetter(c);
  }
  return words;
}

}  // namespace

NameWords::NameWords(std::string_view name) {
  const std::vector<std::string> words = wordsOf(name);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Word* word = i > 0 ? lookUp(words[i - 1] + words[i]) : nullptr;
    if (word == nullptr) word = lookUp(words[i]);
    if (word == nullptr) word = lookUpCompound(words[i]);
    endsInKnownWord_ = word != nullptr;
    if (word == nullptr) continue;
    subject_ = last_[static_cast<std::size_t>(word->hint)] = word;
    if (word->hint == Hint::substance && word->surface != "glass" && word->surface != "foliage") solidSubstance_ = word;
  }
}

}  // namespace coverbake::inline classifier
