#include "files/corrections_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "files/baked_file.hpp"
#include "files/output.hpp"
#include "support/json.hpp"
#include "support/options.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"
#include "text/json_tree.hpp"

namespace coverbake::app::inline files {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr std::array kLists{"rules", "zones", "points", "overrides"};

[[noreturn]] void refuse(const fs::path& file, std::string_view why) {
  throw Failure(Failure::Blame::settings,
                {"not-a-corrections-file", fmt::format("{} {}, so it is not rewritten", toText(file), why),
                 "give corrections a file of their own, and pass both files to --config"});
}

/// Every link to one file has the same lock.
fs::path lockFileOf(const fs::path& file) {
  const fs::path target = resolvedPath(file);
  return (target.parent_path() / ".").concat(target.filename().native()).concat(".lock");
}

std::string entryOf(JsonWriter& json) { return Json::parse(json.end().finish()).dump(); }

/// Writes what a point and an override have in common, and closes the entry.
std::string finishEntry(JsonWriter& json, const auto& correction) {
  json.field("position", correction.position).field("facing", correction.facing).field("body", correction.body);
  if (!correction.tags.empty()) json.field("tags", correction.tags);
  if (const std::optional<Anchor>& anchor = correction.anchor) {
    json.key("anchor").object().field("object", anchor->object).field("center", anchor->box.center);
    json.field("size", anchor->box.size).field("yaw", anchor->box.yaw).field("landmark", anchor->landmark).end();
  }
  return entryOf(json);
}

std::string textAt(const std::string& entry, const char* key, std::string otherwise = {}) {
  const Json read = Json::parse(entry);
  return read.contains(key) && read[key].is_string() ? read[key].get<std::string>() : std::move(otherwise);
}

auto pins(PointId id) {
  return [id](const std::string& entry) { return parsePointId(textAt(entry, "id")) == id; };
}

/// The entries of `all` that `others` lacks.
Json without(const std::vector<std::string>& all, const std::vector<std::string>& others) {
  std::multiset<std::string_view> unmatched(others.begin(), others.end());
  Json rest = Json::array();
  for (const std::string& entry : all)
    if (!unmatched.extract(entry)) rest.push_back(entry);
  return rest;
}

}  // namespace

CorrectionsFile::CorrectionsFile(const fs::path& file) {
  for (const char* list : kLists) lists_[list];
  std::error_code error;
  if (!fs::is_regular_file(file, error) || fs::is_empty(file, error)) return;
  const std::string bytes = readInput(file);
  parseJsonTree(toText(file), bytes);  // This refuses a repeated key, whose first list the next line would drop.
  const Json root = Json::parse(bytes, nullptr, false);
  if (!root.is_object()) refuse(file, "has comments, or is not a plain JSON object");
  // Rules alone do not make a corrections file, since most projects' own configs hold them.
  isOurs_ =
      root.contains("rules") && root["rules"].is_array() && !root["rules"].empty() && root["rules"].back().is_null();
  for (const auto& [key, value] : root.items()) {
    if (key == "$schema") {
      schema_ = value.dump();
      continue;
    }
    if (!lists_.contains(key) || !value.is_array() || (key == "rules" && !isOurs_))
      refuse(file, fmt::format("holds \"{}\" besides corrections", key));
    for (const Json& entry : value)
      if (!entry.is_null()) lists_[key].push_back(entry.dump());
  }
}

std::optional<std::string> CorrectionsFile::edit(const fs::path& file,
                                                 const std::function<void(CorrectionsFile&)>& change) {
  checkWritable(file);
  const FileLock lock(lockFileOf(file));
  if (lock.error())
    throw Failure(Failure::Blame::output,
                  {"cannot-write", fmt::format("cannot lock {}: {}", toText(file), lock.error().message())});
  const CorrectionsFile before(file);
  CorrectionsFile after = before;
  change(after);
  Json record;
  for (const auto& [list, entries] : after.lists_)
    if (const Entries& old = before.lists_.at(list); entries != old)
      record[list] = {{"added", without(entries, old)}, {"removed", without(old, entries)}};
  writeOutput(file, after.text());
  return record.is_null() ? std::nullopt : std::optional(record.dump(-1, ' ', true));
}

bool CorrectionsFile::hasCorrections() const {
  return !lists_.at("rules").empty() || !lists_.at("points").empty() || !lists_.at("overrides").empty();
}

bool CorrectionsFile::isForCorrections(const fs::path& file) try {
  const CorrectionsFile read(file);
  return read.isOurs_ || read.hasCorrections();
} catch (const Failure&) {
  return false;
}

bool CorrectionsFile::holdsCorrections(const fs::path& file) {
  return isForCorrections(file) && CorrectionsFile(file).hasCorrections();
}

// Two designers who both added at the end would always conflict, so a new line goes where its hash says. A rule goes
// last all the same, since a later one wins.
void CorrectionsFile::insert(const std::string& list, std::string entry) {
  Entries& entries = lists_.at(list);
  if (std::ranges::count(entries, entry) != 0) return;
  const std::size_t place =
      list == "rules" ? entries.size() : static_cast<std::size_t>(nameId(entry)) % (entries.size() + 1);
  entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(place), std::move(entry));
}

void CorrectionsFile::add(const ManualPoint& point) {
  if (std::ranges::any_of(lists_["points"], pins(point.id))) return;
  JsonWriter json;
  insert("points", finishEntry(json.object().field("id", toString(point.id)), point));
}

void CorrectionsFile::add(const Override& change) {
  JsonWriter json;
  json.object().field("id", toString(change.id));
  if (change.remove) json.field("remove", true);
  insert("overrides", change.position ? finishEntry(json, change) : entryOf(json));
}

std::size_t CorrectionsFile::unpin(PointId id) { return std::erase_if(lists_["points"], pins(id)); }

bool CorrectionsFile::tagPinned(PointId id, const std::string& tag) {
  const auto pin = std::ranges::find_if(lists_["points"], pins(id));
  if (pin == lists_["points"].end()) return false;
  Json entry = Json::parse(*pin);
  Json& tags = entry["tags"];
  if (const Json word = validUtf8(tag); std::count(tags.begin(), tags.end(), word) == 0) tags.push_back(word);
  *pin = entry.dump();
  return true;
}

bool CorrectionsFile::dropRule(const Rule& rule) {
  return 0 != std::erase_if(lists_["rules"], [&](const std::string& entry) {
           return textAt(entry, "object", "*") == rule.object && textAt(entry, "material", "*") == rule.material;
         });
}

void CorrectionsFile::setRule(const Rule& rule) {
  dropRule(rule);
  JsonWriter json;
  json.object().field("object", rule.object).field("material", rule.material);
  if (rule.surface) json.field("surface", rule.surface);
  if (rule.ignore) json.field("ignore", rule.ignore);
  if (rule.hides) json.field("hides", rule.hides);
  insert("rules", entryOf(json));
}

void CorrectionsFile::undo(std::string_view record) try {
  parseJsonTree("the text to undo", std::string(record));  // This limits the nesting, as it does below.
  const Json changes = Json::parse(record);
  for (const auto& [list, change] : changes.get<std::map<std::string, Json>>()) {
    if (!lists_.contains(list)) throw wrongOption(fmt::format("a corrections file has no `{}` to undo", list));
    for (const std::string& entry : change.at("added").get<Entries>())
      if (std::erase(lists_[list], entry) == 0)
        throw wrongOption("that correction was changed by something else, which an undo would lose");
    for (const std::string& entry : change.at("removed").get<Entries>()) {
      parseJsonTree("the text to undo", entry);
      insert(list, Json::parse(entry).dump());
    }
  }
} catch (const Json::exception&) {
  throw wrongOption("the text to undo is damaged", "pass the `undo` that --json printed, unchanged");
}

// Git can then keep both sides of any conflict: every entry's line ends with a comma, and every list is there even if
// it is empty. Git joins conflicts that are up to three lines apart, so four lines part the lists.
std::string CorrectionsFile::text() const {
  std::string text = schema_.empty() ? "{" : fmt::format("{{\n  \"$schema\": {},", schema_);
  for (const char* list : kLists) {
    text += fmt::format("{}\n  \"{}\": [\n", list == kLists.front() ? "" : ",\n", list);
    for (const std::string& entry : lists_.at(list)) text += fmt::format("    {},\n", entry);
    text += "    null\n  ]";
  }
  return text + "\n}\n";
}

}  // namespace coverbake::app::inline files
