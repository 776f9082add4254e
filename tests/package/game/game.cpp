// Succeeds if the baked file that it is given loads and holds cover.
#include <coverbake/world.hpp>

int main(int count, char** words) {
  if (count != 2) return 2;
  const auto world = coverbake::World::load(words[1]);
  return world && !world->points().empty() ? 0 : 1;
}
