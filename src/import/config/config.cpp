// Reads a config by walking the table of settings beside its JSON.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "config/config_table.hpp"
#include "config/import_options.hpp"
#include "config/layers.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake {
namespace importer {
namespace {

using Kind = JsonTree::Kind;

/// One value of the config, and the way to it, such as "rules[2].health".
class Reader {
 public:
  Reader(std::span<const std::filesystem::path> files, const JsonTree& value, std::string path = {})
      : files_(files), value_(value), path_(std::move(path)) {}

  void read(bool& out) const { out = expect(Kind::boolean, "true or false").text == "true"; }
  void read(std::string& out) const { out = expect(Kind::string, "text in quotes").text; }

  void read(std::filesystem::path& out) const {
    out = besideConfig(files_[value_.file], expect(Kind::string, "a path in quotes").text);
  }

  static void read(Bases& /*taken out already*/) {}

  void read(float& out) const {
    if (std::abs(expect(Kind::number, "a number").number) > std::numeric_limits<float>::max())
      mismatch("a smaller number");
    out = static_cast<float>(value_.number);
  }

  void read(std::size_t& out) const {
    const double number = expect(Kind::number, "a whole number").number;
    if (number < 0 || number > std::numeric_limits<std::uint32_t>::max() || number != std::floor(number))
      mismatch("a whole number, 0 or more");
    out = static_cast<std::size_t>(number);
  }

  void read(Vec3& out) const {
    if (value_.kind != Kind::array || value_.items.size() != 3) mismatch("three numbers, as [x, y, z]");
    item(0).read(out.x);
    item(1).read(out.y);
    item(2).read(out.z);
  }

  void read(std::array<float, 2>& out) const {
    if (value_.kind != Kind::array || value_.items.size() != 2) mismatch("two numbers, as [least, most]");
    item(0).read(out[0]);
    item(1).read(out[1]);
  }

  void read(PointId& out) const {
    const std::optional<PointId> id = value_.kind == Kind::string ? parsePointId(value_.text) : std::nullopt;
    if (!id) mismatch("a point's id: sixteen hexadecimal digits in quotes");
    out = *id;
  }

  template <class T>
  void read(std::optional<T>& out) const {
    if (value_.kind != Kind::null) read(out.emplace());
  }

  template <class T>
  void read(std::vector<T>& out) const {
    out.clear();
    const std::vector<JsonTree>& items = expect(Kind::array, "a list, as [...]").items;
    for (std::size_t i = 0; i < items.size(); ++i)
      if (!kIsCorrection<T> || items[i].kind != Kind::null) item(i).read(out.emplace_back());
  }

  template <class T>
  void read(ByName<T>& out) const {
    for (const JsonTree& entry : expect(Kind::object, R"(an object, as {"name": {...}})").items)
      member(entry).read(out.items.emplace_back(T{entry.key}));
  }

  template <class T>
  void read(T& out) const {
    if constexpr (std::is_enum_v<T>) {
      constexpr auto kWords = wordsFor(T{});
      const auto word = std::ranges::find(kWords, lowered(value_.text));
      if (word == kWords.end()) mismatch(fmt::format("one of \"{}\"", fmt::join(kWords, "\", \"")));
      out = static_cast<T>(word - kWords.begin());
    } else {
      readObject(out);
      check(out);
    }
  }

 private:
  template <class T>
  void readObject(T& out) const {
    std::vector<std::string_view> keys;
    fields(out, [&](std::string_view key, const auto&... /*rest*/) { keys.push_back(key); });
    for (const JsonTree& entry : expect(Kind::object, "an object, as {...}").items)
      if (std::ranges::count(keys, entry.key) == 0)
        refuseAtLine("unknown-key", toUtf8(files_[entry.file]), entry.line,
                     fmt::format("unknown key {} in {}; the nearest known one is \"{}\"", excerpt(entry.key), subject(),
                                 nearestKey(entry.key, keys)),
                     fmt::format("the keys here are {}", fmt::join(keys, ", ")));

    fields(out, [&](std::string_view key, auto& field, std::string_view help, Need need = Need::optional) {
      if (const auto entry = std::ranges::find(value_.items, key, &JsonTree::key); entry != value_.items.end())
        member(*entry).read(field);
      else if (need == Need::required)
        refuse(fmt::format("needs \"{}\"", key), fmt::format("{}: {}", key, help));
    });
  }

  // These check what the table cannot say. The ranges of the bake's own settings are for `validate`.
  static void check(const auto& /*anything else*/) {}

  void check(const Override& change) const {
    if (change.id == PointId::none && !change.position) refuse(R"(needs "id", or "position")");
  }

  void check(const BudgetEntry& entry) const {
    if (entry.min.has_value() != entry.max.has_value() || (entry.min && entry.zone))
      refuse(R"(needs both "min" and "max", or "zone", or none of them)");
    if (entry.min && entry.max && Bounds{*entry.min, *entry.max}.empty()) refuse(R"(has a "min" above its "max")");
    if (!entry.budget.minPoints && !entry.budget.maxGap) refuse(R"(needs "min_points" or "max_gap")");
    if (entry.budget.maxGap && *entry.budget.maxGap <= 0) refuse(R"(needs a "max_gap" of more than 0)");
  }

  Reader item(std::size_t index) const { return {files_, value_.items[index], fmt::format("{}[{}]", path_, index)}; }
  Reader member(const JsonTree& entry) const {
    return {files_, entry, path_.empty() ? entry.key : path_ + "." + entry.key};
  }
  std::string_view subject() const { return path_.empty() ? std::string_view("the config") : path_; }

  const JsonTree& expect(Kind kind, std::string_view wanted) const {
    if (value_.kind != kind) mismatch(wanted);
    return value_;
  }

  [[noreturn]] void mismatch(std::string_view wanted) const {
    std::string found = value_.text;
    if (value_.kind == Kind::string) found = "the text " + excerpt(value_.text);
    if (value_.kind == Kind::array) found = fmt::format("a list of {}", value_.items.size());
    if (value_.kind == Kind::object) found = "an object";
    refuse(fmt::format("must be {}, not {}", wanted, found));
  }

  [[noreturn]] void refuse(std::string_view what, std::string help = "docs/config.md describes every key") const {
    refuseAtLine("bad-setting", toUtf8(files_[value_.file]), value_.line, fmt::format("{} {}", subject(), what),
                 std::move(help));
  }

  std::span<const std::filesystem::path> files_;
  const JsonTree& value_;
  std::string path_;
};

Body toBody(const BodyEntry& entry) {
  const Body human;
  const float size = entry.height ? *entry.height / human.height : entry.radius.value_or(human.radius) / human.radius;
  // A wrong measure must get the blame, and not one that was scaled from it.
  const float scale = size > 0 ? size : 1;
  Body body = entry.rest;
  body.name = entry.name;
  body.radius = entry.radius.value_or(human.radius * scale);
  body.height = entry.height.value_or(human.height * scale);
  body.climb = entry.climb.value_or(human.climb * scale);
  return body;
}

[[noreturn]] void refuseSetting(std::string message, std::string help) {
  throw Failure(Failure::Blame::settings, {"bad-setting", std::move(message), std::move(help)});
}

Budget toBudget(const BudgetEntry& entry, const Settings& settings) {
  Budget budget = entry.budget;
  if (entry.min && entry.max) budget.bounds = {*entry.min, *entry.max};
  if (entry.zone) {
    const auto zone = std::ranges::find(settings.zones, *entry.zone, &Zone::name);
    if (zone == settings.zones.end())
      refuseSetting(fmt::format("a budget names the zone {}, which is not in \"zones\"", excerpt(*entry.zone)),
                    "add it there");
    budget.bounds = zone->bounds;
    budget.yaw = zone->yaw;
    if (budget.name.empty()) budget.name = zone->name;
  }
  if (!budget.body.empty() && std::ranges::count(settings.bodies, budget.body, &Body::name) == 0)
    refuseSetting(fmt::format("a budget names the body {}, which is not in \"bodies\"", excerpt(budget.body)),
                  "add it there");
  return budget;
}

Config toConfig(ConfigFile file) {
  Config config = std::move(file.config);
  Settings& settings = config.settings;
  settings.nameRules = config.import.nameRules;
  settings.surfaces = std::move(file.surfaces.items);
  if (file.bodies) {
    settings.bodies.clear();
    for (const BodyEntry& entry : file.bodies->items) settings.bodies.push_back(toBody(entry));
    // Many JSON writers sort keys, which must not change the default body.
    std::stable_partition(settings.bodies.begin(), settings.bodies.end(),
                          [](const Body& body) { return body.name == Body{}.name; });
  }
  for (const BudgetEntry& entry : file.budgets) config.budgets.push_back(toBudget(entry, settings));
  validateOptions(config.import);
  validate(settings);
  return config;
}

Config readLayers(const ConfigLayers& layers) {
  ConfigFile file;
  file.config.files = layers.files();
  Reader(layers.files(), layers.merged()).read(file);
  try {
    return toConfig(std::move(file));
  } catch (const Failure& failure) {
    // These faults are found after the layers are merged, so any of the files may hold the cause.
    std::vector<std::string> names;
    for (const std::filesystem::path& layer : layers.files()) names.push_back(toUtf8(layer));
    const Diagnostic& cause = failure.diagnostic();
    throw Failure(failure.blame(),
                  {cause.code, fmt::format("{}: {}", fmt::join(names, " + "), cause.message), cause.help});
  }
}

}  // namespace

Config parseConfig(std::string_view name, std::string bytes) {
  ConfigLayers layers;
  layers.addText(fromUtf8(name), std::move(bytes));
  return readLayers(layers);
}

}  // namespace importer

Config loadConfigs(std::span<const std::filesystem::path> files) {
  importer::ConfigLayers layers;
  for (const std::filesystem::path& file : files) layers.addFile(file);
  return importer::readLayers(layers);
}

}  // namespace coverbake
