// Tells the two forms of a baked file apart.
#include "files/baked_file.hpp"

#include <fmt/core.h>

#include <fstream>

#include "files/baked_json.hpp"
#include "runtime/load.hpp"
#include "support/options.hpp"
#include "support/text.hpp"
#include "text/file.hpp"

namespace coverbake::app::inline files {
namespace {

namespace fs = std::filesystem;

bool isJson(const fs::path& file) {
  if (isStream(file)) return true;  // Peeking would consume its bytes, and a .cover file must be seekable.
  std::ifstream stream(file, std::ios::binary);
  char first = 0;
  stream >> first;
  return first == '{' || first == '\xef';  // The second starts a byte order mark.
}

World orThrow(const Result<World>& world) {
  if (!world) throw Failure(Failure::Blame::input, world.error());
  return *world;
}

void refuseJson(const fs::path& file) {
  if (isStream(file) || !isJson(file)) return;
  throw Failure(
      Failure::Blame::input,
      {"needs-cover-file", fmt::format("{} is JSON, which holds no navmesh and nothing that stops sight", toText(file)),
       "bake with -o FILE.cover, and give that file"});
}

}  // namespace

std::string readInput(const fs::path& file) {
  std::string bytes = readFile(file);
  refuseLfsPointer("unreadable-file", file, bytes);
  return bytes;
}

World readCover(const fs::path& file, const std::optional<Bounds>& region) {
  refuseJson(file);
  return orThrow(World::load(file, region));
}

World readSight(const fs::path& file, const Bounds& region) {
  refuseJson(file);
  return orThrow(runtime::loadSight(file, region));
}

World readBaked(const fs::path& file) {
  return isJson(file) ? parseBakedJson(readInput(file), toText(file)) : orThrow(World::load(file));
}

World readBakedPoints(const fs::path& file) {
  return isJson(file) ? readBaked(file) : orThrow(runtime::loadWithoutSight(file));
}

void checkBakedName(const fs::path& file) {
  if (extensionOf(file) == ".cover" || extensionOf(file) == ".json" || isStream(file)) return;
  throw wrongOption(fmt::format("the output {} ends in neither .cover nor .json", toText(file)),
                    "`coverbake export` makes the other formats from a baked file");
}

bool addBaked(Outputs& outputs, const fs::path& file, const World& world) {
  return extensionOf(file) == ".json" ? outputs.add(file, bakedJson(world)) : outputs.add(file, world.save());
}

}  // namespace coverbake::app::inline files
