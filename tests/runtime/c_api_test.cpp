// The C interface. examples/take_cover.c shows that it compiles as C.
#include <catch2/catch.hpp>

#include "coverbake/coverbake.h"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

TEST_CASE("a battle is fought through the C interface") {
  const std::vector<std::byte> bytes = baked(range(), {.rules = {{.object = "Near", .health = 100}}}).save();
  coverbake_world* world = coverbake_load_memory(bytes.data(), bytes.size(), nullptr, nullptr, 0);
  REQUIRE(world != nullptr);
  CHECK(coverbake_find_body(world, "human") == 0);
  CHECK(coverbake_find_body(world, "ogre") == -1);
  coverbake_workspace* workspace = coverbake_new_workspace();
  coverbake_battle* battle = coverbake_new_battle(world);

  const coverbake_vec3 eye{0, 1.6F, -15};
  coverbake_cover_query query{.threats = &eye, .threat_count = 1, .npc = 7, .battle = battle};
  coverbake_choice best{};
  const auto ask = [&] {
    return coverbake_find_cover(world, &query, workspace, &best, 1, nullptr) == 1 ? std::string(best.object) : "";
  };
  CHECK(ask() == "Near");
  CHECK(coverbake_claim(battle, 7, &best) == 1);
  CHECK(coverbake_claim(battle, 8, &best) == 0);

  const coverbake_box box{{0, 1, 4}, {2, 2, 2}};
  const coverbake_path_query way{.to = {0, 0, 7}, .obstacles = {&box, 1}};
  coverbake_path path{};
  CHECK(coverbake_find_path(world, &way, workspace, &path) == 1);
  CHECK(path.corner_count > 2);
  CHECK(path.corners[path.corner_count - 1].z == Approx(7));

  std::vector<char> whole(coverbake_save_damage(battle, nullptr, 0));
  coverbake_save_damage(battle, whole.data(), whole.size());
  std::uint64_t lost = 0;
  const auto note = [](void* user, std::uint64_t npc) { *static_cast<std::uint64_t*>(user) = npc; };
  CHECK(coverbake_damage(battle, "Near", 150, note, &lost) == 0);
  CHECK(lost == 7);
  CHECK(ask() != "Near");
  CHECK(coverbake_load_damage(battle, whole.data(), whole.size()) == 1);
  CHECK(ask() == "Near");
  query.blocked = [](void* /*user*/, const coverbake_vec3* /*from*/, const coverbake_vec3* /*to*/) { return 0; };
  CHECK(ask().empty());

  coverbake_free_battle(battle);
  coverbake_free_workspace(workspace);
  coverbake_free_world(world);
}

TEST_CASE("the C interface refuses what is missing") {
  std::array<char, 12> error{};
  CHECK(coverbake_load_file("no/such.cover", nullptr, error.data(), error.size()) == nullptr);
  CHECK(std::string(error.data()) == "cannot read");
  CHECK(coverbake_load_memory(nullptr, 9, nullptr, nullptr, 0) == nullptr);
  const char* status = nullptr;
  CHECK(coverbake_find_cover(nullptr, nullptr, nullptr, nullptr, 1, &status) == 0);
  CHECK(std::string(status) == "invalid");
  CHECK(coverbake_find_path(nullptr, nullptr, nullptr, nullptr) == 0);
}
