#include "bake/rules.hpp"

#include "support/hash.hpp"

namespace coverbake::baker {
namespace {

constexpr std::string_view kUnknownSurface = "solid";

const std::vector<Surface>& builtInSurfaces() {
  static const std::vector<Surface> surfaces{
      {"solid", true, 1, 0},        {"concrete", true, 1, 0.2F}, {"stone", true, 1, 0.2F},
      {"brick", true, 0.95F, 0.3F}, {"metal", true, 1, 0.02F},   {"sandbag", true, 0.95F, 0.4F},
      {"earth", true, 0.95F, 0.6F}, {"wood", true, 0.6F, 0.4F},  {"hay", true, 0.1F, 1},
      {"foliage", true, 0, 0},      {"glass", false, 0, 0}};
  return surfaces;
}

struct Word {
  std::string_view text, surface;
  bool inCompounds = false;  ///< "redbrick" is brick, but "environment" is not iron.
};

constexpr Word kWords[] = {{"concrete", "concrete", true},
                           {"cement", "concrete"},
                           {"stone", "stone", true},
                           {"rock", "stone"},
                           {"granite", "stone"},
                           {"marble", "stone"},
                           {"brick", "brick", true},
                           {"metal", "metal", true},
                           {"steel", "metal", true},
                           {"iron", "metal"},
                           {"sandbag", "sandbag", true},
                           {"dirt", "earth"},
                           {"earth", "earth"},
                           {"soil", "earth"},
                           {"wood", "wood", true},
                           {"plank", "wood", true},
                           {"timber", "wood", true},
                           {"hay", "hay"},
                           {"haybale", "hay"},
                           {"haystack", "hay"},
                           {"straw", "hay"},
                           {"foliage", "foliage", true},
                           {"leaf", "foliage"},
                           {"leaves", "foliage"},
                           {"bush", "foliage"},
                           {"bushes", "foliage"},
                           {"hedge", "foliage"},
                           {"shrub", "foliage"},
                           {"glass", "glass"},
                           {"windowglass", "glass"},
                           {"glasspane", "glass"}};

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool isLower(char c) { return c >= 'a' && c <= 'z'; }
char lowered(char c) { return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

/// "M_OldBrick02" gives m, old, brick.
std::vector<std::string> wordsOf(std::string_view name) {
  std::vector<std::string> words;
  char previous = 0;
  for (std::size_t i = 0; i < name.size(); previous = name[i++]) {
    const char c = name[i];
    if (!isUpper(c) && !isLower(c)) continue;
    const bool capitalised = isUpper(c) && (isLower(previous) || (i + 1 < name.size() && isLower(name[i + 1])));
    if (capitalised || !isLower(lowered(previous))) words.emplace_back();
    words.back() += lowered(c);
  }
  return words;
}

/// The last word that names a class decides, as "Glass_Frame_Metal" is metal.
std::optional<std::string_view> surfaceNamedIn(std::string_view name) {
  const std::vector<std::string> words = wordsOf(name);
  for (std::size_t i = words.size(); i-- > 0;) {
    const std::string& word = words[i];
    if (i > 0 && words[i - 1] == "sand" && word.starts_with("bag")) return "sandbag";
    for (const Word& known : kWords) {
      const bool plural = word.size() == known.text.size() + 1 && word.starts_with(known.text) && word.back() == 's';
      if (word == known.text || plural || (known.inCompounds && word.find(known.text) != std::string::npos))
        return known.surface;
    }
  }
  return std::nullopt;
}

}  // namespace

bool matchesGlob(std::string_view glob, std::string_view text) {
  constexpr std::size_t kNoStar = std::string_view::npos;
  const auto afterCharacter = [&](std::size_t at) {
    do ++at;
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U);
    return at;
  };
  std::size_t g = 0;
  std::size_t star = kNoStar;
  std::size_t starMatchedTo = 0;
  for (std::size_t t = 0; t < text.size();) {
    if (g < glob.size() && glob[g] == '*') {
      star = g++;
      starMatchedTo = t;
    } else if (g < glob.size() && (glob[g] == '?' || lowered(glob[g]) == lowered(text[t]))) {
      t = glob[g++] == '?' ? afterCharacter(t) : t + 1;
    } else if (star != kNoStar) {
      g = star + 1;
      t = starMatchedTo = afterCharacter(starMatchedTo);
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', g) == std::string_view::npos;
}

const Surface* findSurface(std::string_view name, const Settings& settings) {
  for (const auto* surfaces : {&settings.surfaces, &builtInSurfaces()})
    for (const Surface& surface : *surfaces)
      if (std::ranges::equal(surface.name, name, {}, lowered, lowered)) return &surface;
  return nullptr;
}

std::string surfaceNames(const Settings& settings) {
  std::string names;
  for (const auto* surfaces : {&settings.surfaces, &builtInSurfaces()})
    for (const Surface& surface : *surfaces)
      if (findSurface(surface.name, settings) == &surface) names += (names.empty() ? "" : ", ") + surface.name;
  return names;
}

float protectionOf(const Surface& surface, float thickness) {
  const bool thickEnough = thickness <= 0 || thickness >= surface.thickness;
  return surface.protection * (thickEnough ? 1 : thickness / surface.thickness);
}

bool appliesTo(const Rule& rule, const Mesh& mesh) {
  return matchesGlob(rule.object, mesh.object) && matchesGlob(rule.material, mesh.material);
}

Part classify(const Mesh& mesh, const Settings& settings) {
  Part part{nameId(mesh.object), nameId(mesh.material)};
  part.health = mesh.health.value_or(kInfinity);
  std::string_view surface = kUnknownSurface;
  if (settings.nameRules)
    surface = surfaceNamedIn(mesh.material).value_or(surfaceNamedIn(mesh.object).value_or(surface));

  for (const Rule& rule : settings.rules) {
    if (!appliesTo(rule, mesh)) continue;
    if (rule.surface) surface = *rule.surface;
    part.health = rule.health.value_or(part.health);
    part.diggable = rule.diggable.value_or(part.diggable);
    part.door = rule.door.value_or(part.door);
    part.ignored = rule.ignore.value_or(part.ignored);
  }
  part.ignored = part.ignored || part.health <= 0;
  part.diggable = part.diggable && !part.door;
  part.surface = *findSurface(surface, settings);
  part.surfaceName = nameId(part.surface.name);
  part.hides = part.surface.hides;
  part.hash = Hash(part.object, part.material, part.surfaceName, part.hides, part.surface.protection,
                   part.surface.thickness, part.health, part.diggable, part.door, part.blocks, part.givesCover)
                  .value();
  return part;
}

}  // namespace coverbake::baker
