// Tells the two forms of a baked file apart.
#include "cli/common/baked_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

#include "cli/common/baked_json.hpp"
#include "cli/common/options.hpp"
#include "cli/common/text.hpp"

namespace coverbake::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBlockBytes = 1 << 16;
constexpr std::size_t kMostInputBytes = std::size_t{1} << 30U;

Failure cannotRead(const fs::path& file, std::string_view why) {
  return {Failure::Blame::input, {"cannot-read", fmt::format("cannot read {}: {}", toText(file), why)}};
}

bool isJson(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  char first = 0;
  stream >> first;
  return first == '{' || first == '\xef';  // The second starts a byte order mark.
}

World loadCover(const fs::path& file, const std::optional<Bounds>& region) {
  Result<World> world = World::load(file, region);
  if (!world) throw Failure(Failure::Blame::input, world.error());
  return *world;
}

}  // namespace

std::string readInput(const fs::path& file) {
  std::error_code error;
  if (fs::is_directory(file, error)) throw cannotRead(file, "it is a folder");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw cannotRead(file, std::generic_category().message(errno));
  std::string content;
  if (const std::uintmax_t size = fs::file_size(file, error); !error && size > kMostInputBytes)
    throw cannotRead(file, "it is larger than the limit of 1 GiB");
  for (std::string block(kBlockBytes, '\0'); stream;) {
    stream.read(block.data(), kBlockBytes);
    content.append(block, 0, static_cast<std::size_t>(stream.gcount()));
    if (content.size() > kMostInputBytes) throw cannotRead(file, "it goes on past the limit of 1 GiB");
  }
  if (stream.bad()) throw cannotRead(file, std::generic_category().message(errno));
  return content;
}

World readCover(const fs::path& file, const std::optional<Bounds>& region) {
  if (!isJson(file)) return loadCover(file, region);
  throw Failure(Failure::Blame::input,
                {"needs-cover-file", fmt::format("{} is JSON, which holds no navmesh or sight tables", toText(file)),
                 "bake with -o FILE.cover, and give that file"});
}

World readBaked(const fs::path& file) {
  return isJson(file) ? parseBakedJson(readInput(file), toText(file)) : loadCover(file, {});
}

void checkBakedName(const fs::path& file) {
  if (extensionOf(file) == ".cover" || extensionOf(file) == ".json") return;
  throw wrongOption(fmt::format("the output {} ends in neither .cover nor .json", toText(file)),
                    "`coverbake export` makes the other formats from a baked file");
}

bool addBaked(Outputs& outputs, const fs::path& file, const World& world) {
  return extensionOf(file) == ".json" ? outputs.add(file, bakedJson(world)) : outputs.add(file, world.save());
}

}  // namespace coverbake::cli
