// The cache's readers. The first byte chooses between an entry whose checksum is right, and a file taken as it is.
#include <cstdlib>
#include <fstream>
#include <random>

#include "bake/nav_shape.hpp"
#include "core/occluders.hpp"
#include "intake.hpp"
#include "merge/components.hpp"
#include "pipeline.hpp"
#include "rebake/entries.hpp"
#include "rebake/store.hpp"
#include "support/scene.hpp"
#include "tiles/tiled_level.hpp"

using namespace coverbake;
using namespace coverbake::baker;
namespace fs = std::filesystem;

namespace {

struct Folder {
  fs::path path = fs::temp_directory_path() / ("coverbake-fuzz-" + std::to_string(std::random_device()()));

  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }
};

/// A real entry, for the fuzzer to damage: it would take long to find its way into one from nothing.
std::vector<std::byte> realBuild() {
  const Settings settings;
  TiledLevel level(settings, kTileSize);
  for (Mesh& mesh : Level(test::Scene().floor(8, 8).box("Crate", {1, 1, 1}).moved({5, 0, 5})).meshes) {
    classifyNewMesh(mesh, settings);
    level.add(std::move(mesh));
  }
  return encode(buildTile({settings, 0, {}}, level.near({}), RayDevice(1)));
}

void readEntry(std::span<const std::byte> bytes) {
  if (const auto found = decodeTileBuild(bytes)) {
    const Components components(found->nav);
    stitch(components.portals[0], components.portals[2], 0.5F);
    PolygonFinder(found->nav).nearest({5, 0, 5}, kTileSize, kTileSize);
    if (!decodeTileBuild(encode(*found))) std::abort();
  }
  Occluders(Vector<std::byte>(bytes.begin(), bytes.end())).findBlocker({{1, 1, 1}, {9, 0, 9}}, {});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Folder folder;
  static Store store(folder.path);
  static const std::vector<std::byte> real = realBuild();
  if (size == 0) return 0;
  std::vector<std::byte> bytes(std::as_bytes(std::span(data, size)).begin() + 1,
                               std::as_bytes(std::span(data, size)).end());
  if ((data[0] & 2U) != 0) {
    // Triples of a position and the byte to put there.
    bytes = real;
    for (std::size_t i = 1; i + 2 < size; i += 3)
      bytes[(data[i] * 256U + data[i + 1]) % bytes.size()] = std::byte{data[i + 2]};
  }

  store.write(1, bytes);
  if ((data[0] & 1U) != 0)
    std::ofstream(fs::directory_iterator(folder.path)->path(), std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  if (const auto entry = store.read(1)) readEntry(*entry);
  return 0;
}
