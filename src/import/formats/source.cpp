#include "formats/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "geometry/polygon.hpp"
#include "text/file.hpp"
#include "text/read_log.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;

constexpr auto kPropertyNames = std::to_array<std::string_view>(
    {"blocks", "body", "collides", "cost", "cover", "diggable", "door", "favor", "favour", "health", "hides", "ignore",
     "known_as", "one_way", "surface", "tags", "walkable"});

fs::path statedPath(const fs::path& level, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return level.parent_path() / fromUtf8(name);
}

}  // namespace

void setProperty(Properties& properties, std::string_view name, std::string_view value) {
  std::string key = lowered(name);
  if (std::ranges::count(kPropertyNames, key) > 0) properties[std::move(key)] = validUtf8(trimmed(value));
}

void Source::AlphaMap::setTransformFromBottomLeft(const glm::mat3& transform) {
  const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
  uvTransform = flip * transform * flip;
}

void Source::Submesh::addPolygon(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                                 std::span<const glm::vec2> cornerUvs) {
  const std::size_t first = indices.size();
  triangulate(vertices, corners, indices);
  for (std::size_t i = first; !cornerUvs.empty() && i < indices.size(); ++i)
    uvs.push_back(cornerUvs[static_cast<std::size_t>(std::ranges::find(corners, indices[i]) - corners.begin())]);
}

void Source::warnOnce(std::string code, std::string_view what, std::string help) {
  if (std::ranges::count(warnings, code, &Diagnostic::code) == 0)
    warnings.push_back({std::move(code), fmt::format("{} {}", toUtf8(file), what), std::move(help)});
}

fs::path Source::findSideFile(std::string_view name) const {
  std::error_code error;
  fs::path stated = statedPath(file, std::string(name));
  if (fs::is_regular_file(stated, error)) return stated;
  const fs::path folder = file.parent_path();
  const std::string wanted = lowered(toUtf8(stated.filename()));
  for (fs::directory_iterator entry(folder / ".", error), end; entry != end; entry.increment(error))
    if (lowered(toUtf8(entry->path().filename())) == wanted && entry->is_regular_file(error))
      return folder / entry->path().filename();
  return {};
}

std::optional<std::string> Source::readSideFile(std::string_view name) {
  const fs::path side = findSideFile(name);
  if (side.empty()) {
    // A path on the artist's own drive will never exist here, but any side file may arrive beside the level.
    const fs::path stated = statedPath(file, std::string(name));
    std::set<fs::path> places{file.parent_path() / stated.filename()};
    if (name.find(':') == std::string_view::npos) places.insert(stated);
    for (const fs::path& place : places) ReadLog::note(missingFiles.emplace_back(place));
    return std::nullopt;
  }
  sideFiles.push_back(side);
  return readFile(side);
}

}  // namespace coverbake::importer
