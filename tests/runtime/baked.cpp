// Gives the tests their worlds. A build for another system has no baker, so it loads those that a native run recorded.
// Both runs must have the same tests in the same order, and COVERBAKE_TEST_WORLDS must name a folder in both.
#include <catch2/catch.hpp>
#include <cstdlib>
#include <fstream>

#include "runtime/support.hpp"

namespace coverbake::test {

std::vector<std::byte> recorded(std::vector<std::byte> bytes) {
  static int count = 0;
  const char* folder = std::getenv("COVERBAKE_TEST_WORLDS");
  const auto file = std::filesystem::path(folder != nullptr ? folder : "") / std::to_string(++count);
#ifdef COVERBAKE_TEST_RECORDED
  bytes.resize(std::filesystem::file_size(file));
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
#else
  if (folder != nullptr)
    std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
#endif
  return bytes;
}

World baked([[maybe_unused]] const Level& level, [[maybe_unused]] const Settings& settings) {
#ifdef COVERBAKE_TEST_RECORDED
  const Result<World> world = World::load(recorded({}));
  if (!world) FAIL(world.error().message);
  return *world;
#else
  World world = bake(level, settings).world;
  recorded(world.save());
  return world;
#endif
}

}  // namespace coverbake::test
