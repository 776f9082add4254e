// Succeeds if the level that it is given has cover.
#include <coverbake/bake.hpp>
#include <coverbake/import.hpp>

int main(int count, char** words) try {
  const std::vector<std::filesystem::path> files(words + 1, words + count);
  return coverbake::bake(coverbake::importLevel(files).level, {}).world.points().empty() ? 1 : 0;
} catch (const std::exception&) {
  return 2;
}
