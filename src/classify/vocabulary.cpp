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
  Usage usage = Usage::everyday;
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
    {Hint::substance, "asphalt tarmac pavement gravel plaster stucco drywall adobe ceramic carpet ice snow", "solid"},
    {Hint::structure,
     "wall floor ground terrain landscape roof ceiling bridge tower tank pipe barrel crate house deck road bed bank "
     "shore bottom sand mud tile platform"},
    {Hint::glass, "glass windowglass glasspane", "glass"},
    {Hint::foliage, "foliage leaf leaves bush bushes hedge shrub", "foliage"},
    {Hint::plant, "grass grasses", "earth"},
    {Hint::plant, "tuft weed reed fern flower vine ivy wheat clover"},
    {Hint::water, "water"},
    {Hint::water, "ocean sea lake river pond puddle", {}, Usage::ambiguous},
    {Hint::deadly, "lava magma acid slime sludge nukage"},
    {Hint::door, "door gate portcullis"},
    {Hint::frame, "frame doorframe jamb"},
    {Hint::wire, "chainlink wiremesh wirefence chickenwire barbedwire razorwire grate grating netting"},
    {Hint::sky, "sky"},
    {Hint::sky, "skies skybox skydome skysphere", {}, Usage::jargon},
    {Hint::trigger, "trigger"},
    {Hint::trigger,
     "killz killzone killvolume killbox killplane deathzone postprocess boundsvolume navmodifier audiovolume "
     "importancevolume reflectionprobe reflectioncapture lightprobe",
     {},
     Usage::jargon},
    {Hint::clip, "invisible"},
    {Hint::clip, "clip", {}, Usage::ambiguous},
    {Hint::clip,
     "playerclip playerblocker monsterclip botclip npcclip invisiblewall blockingvolume",
     {},
     Usage::jargon},
    {Hint::decal, "decal"},
    {Hint::effect, "fx vfx godray lightshaft lightbeam lightray sunbeam sunshaft lensflare"},
    {Hint::effect, "particle", {}, Usage::ambiguous},
    {Hint::maybeEffect,
     "smoke fog mist haze steam dust cloud fire flame spark glow flare halo beam ray shaft hologram"},
    {Hint::maybeVolume, "volume zone area spawn checkpoint"},
};

/// Editors add these to any name, and make their default names of them. Words of one or two letters count too.
constexpr std::string_view kFillers =
    "material mat mtl default none null inst instance lambert blinn phong standard surface initial shading group "
    "world grid lit debug editor placeholder prototype mesh geo shape brush box cube plane quad pool volume zone area "
    "lod copy";

/// A tool brush either stops bodies or does nothing. A face that has caulk or nodraw belongs to a solid brush.
constexpr std::string_view kBlockingTools =
    "clip weapclip weaponclip fullclip playerclip monsterclip botclip npcclip grenadeclip invisible blockbullets "
    "caulk nodraw";
constexpr std::string_view kEmptyTools =
    "skip hint hintskip trigger aaatrigger origin areaportal clusterportal antiportal donotenter nodrop lightgrid "
    "occluder blocklight blocklos nodrawnonsolid invisibleladder";

bool isListed(std::string_view list, std::string_view word) {
  for (std::size_t at = 0; !word.empty() && (at = list.find(word, at)) != std::string_view::npos; ++at)
    if (const std::size_t end = at + word.size();
        (at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
      return true;
  return false;
}

/// These also match inside a longer word. "Redbrick" is brick, but "environment" is not iron.
constexpr std::string_view kInCompounds[] = {"concrete", "stone", "brick", "metal",  "steel",
                                             "sandbag",  "wood",  "plank", "timber", "foliage"};

const Word* lookUp(std::string_view text) {
  static const auto kWords = [] {
    std::unordered_map<std::string_view, Word> words;
    for (const WordList& list : kWordLists)
      for (std::size_t at = 0; at < list.words.size();) {
        const std::string_view word = list.words.substr(at, list.words.find(' ', at) - at);
        words[word] = {word, list.hint, list.surface, list.usage};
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
    const bool isFiller = word == nullptr && (words[i].size() <= 2 || isListed(kFillers, words[i]));
    if (word == nullptr) word = lookUp(words[i]);
    if (word == nullptr) word = lookUpCompound(words[i]);
    const auto index = static_cast<int>(i);
    if (!isFiller || (word != nullptr && word->hint != Hint::maybeVolume)) headIndex_ = index;
    if (word == nullptr) continue;
    last_[static_cast<std::size_t>(word->hint)] = {word, index};
    // A substance that has no class of its own, such as plaster, leaves an earlier class standing.
    const bool namesClass = !word->surface.empty() && word->hint != Hint::plant;
    if (namesClass && (word->surface != "solid" || surfaceWord_ == nullptr)) surfaceWord_ = word;
  }
}

const Word* NameWords::subject(Hint hint) const {
  const auto [word, index] = placeOf(hint);
  if (word == nullptr || (word->usage == Usage::ambiguous && index != headIndex_)) return nullptr;
  // "Decal_Leaves" is still a decal, so only something built outweighs a word that says what a mesh is for.
  const auto outweighing = static_cast<std::ptrdiff_t>(hint < Hint::sky ? Hint::sky : Hint::glass);
  const bool isOutweighed = std::any_of(last_.begin(), last_.begin() + outweighing,
                                        [at = index](const Place& other) { return other.index > at; });
  return isOutweighed ? nullptr : word;
}

const Word* NameWords::head(Hint hint) const {
  const Word* word = subject(hint);
  return word != nullptr && (word->usage == Usage::jargon || placeOf(hint).index == headIndex_) ? word : nullptr;
}

std::optional<MeshKind> asToolTexture(std::string_view material) {
  // An export may keep the folder, flatten it into the name, or add an extension or a copy's number.
  std::string_view file = material.substr(material.find_last_of("/\\") + 1);
  file = file.substr(0, file.find('.'));
  std::string name;
  for (const std::string& word : wordsOf(file))
    if (!name.empty() || !isListed("materials textures common special tools", word)) name += word;
  constexpr std::string_view kSourcePrefix = "tools";
  if (name.starts_with(kSourcePrefix)) name.erase(0, kSourcePrefix.size());
  if (isListed(kBlockingTools, name)) return MeshKind::clip;
  return isListed(kEmptyTools, name) ? std::optional(MeshKind::trigger) : std::nullopt;
}

}  // namespace coverbake::inline classifier
