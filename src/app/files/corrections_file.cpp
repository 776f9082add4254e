#include "files/corrections_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "files/baked_file.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline files {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

[[noreturn]] void refuse(const fs::path& file, std::string_view why) {
  throw Failure(Failure::Blame::settings,
                {"not-a-corrections-file", fmt::format("{} {}, so it is not rewritten", toText(file), why),
                 "give corrections a file of their own, and pass both files to --config"});
}

/// Writes what a point and an override have in common, and closes the entry.
std::string finishEntry(JsonWriter& json, const auto& correction) {
  json.field("position", correction.position).field("facing", correction.facing).field("body", correction.body);
  if (!correction.tags.empty()) json.field("tags", correction.tags);
  if (const std::optional<Anchor>& anchor = correction.anchor) {
    json.key("anchor").object().field("object", anchor->object).field("center", anchor->box.center);
    json.field("size", anchor->box.size).field("yaw", anchor->box.yaw).field("landmark", anchor->landmark).end();
  }
  return Json::parse(json.end().finish()).dump();
}

}  // namespace

CorrectionsFile::CorrectionsFile(const fs::path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || fs::is_empty(file, error)) return;
  const Json root = Json::parse(readInput(file), nullptr, false);
  if (!root.is_object()) refuse(file, "has comments, or is not a plain JSON object");
  const std::map<std::string, Entries*> lists{{"zones", &zones_}, {"points", &points_}, {"overrides", &overrides_}};
  for (const auto& [key, value] : root.items()) {
    if (key == "$schema") {
      schema_ = value.dump();
      continue;
    }
    if (!lists.contains(key) || !value.is_array()) refuse(file, fmt::format("holds \"{}\" besides corrections", key));
    for (const Json& entry : value) lists.at(key)->push_back(entry.dump());
  }
}

bool CorrectionsFile::holdsCorrections(const fs::path& file) try {
  const CorrectionsFile read(file);
  return !read.points_.empty() || !read.overrides_.empty();
} catch (const Failure&) {
  return false;
}

void CorrectionsFile::add(const ManualPoint& point) {
  if (findPin(point.id) != points_.end()) return;
  JsonWriter json;
  points_.push_back(finishEntry(json.object().field("id", toString(point.id)), point));
}

void CorrectionsFile::add(const Override& change) {
  JsonWriter json;
  json.object().field("id", toString(change.id));
  if (change.remove) json.field("remove", true);
  std::string entry;
  if (change.position)
    entry = finishEntry(json, change);
  else
    entry = Json::parse(json.field("tags", change.tags).end().finish()).dump();
  if (std::ranges::count(overrides_, entry) == 0) overrides_.push_back(std::move(entry));
}

CorrectionsFile::Entries::iterator CorrectionsFile::findPin(PointId id) {
  return std::ranges::find_if(points_, [&](const std::string& text) {
    const Json entry = Json::parse(text);
    return entry.contains("id") && entry["id"].is_string() && parsePointId(entry["id"].get<std::string>()) == id;
  });
}

bool CorrectionsFile::unpin(PointId id) {
  const auto pin = findPin(id);
  if (pin == points_.end()) return false;
  points_.erase(pin);
  return true;
}

bool CorrectionsFile::tagPinned(PointId id, const std::string& tag) {
  const auto pin = findPin(id);
  if (pin == points_.end()) return false;
  Json entry = Json::parse(*pin);
  Json& tags = entry["tags"];
  if (const Json word = validUtf8(tag); std::count(tags.begin(), tags.end(), word) == 0) tags.push_back(word);
  *pin = entry.dump();
  return true;
}

std::string CorrectionsFile::text() const {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines);
  if (!schema_.empty()) json.key("$schema").raw(schema_);
  for (const auto& [key, entries] : {std::pair{"zones", &zones_}, {"points", &points_}, {"overrides", &overrides_}}) {
    if (entries->empty()) continue;
    json.key(key).array(JsonWriter::Layout::lines);
    for (const std::string& entry : *entries) json.raw(entry);
    json.end();
  }
  return json.end().finish();
}

}  // namespace coverbake::app::inline files
