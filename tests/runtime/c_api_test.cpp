// The C interface. examples/take_cover.c shows that it compiles as C.
#include <catch2/catch.hpp>
#include <cstring>

#include "coverbake/coverbake.h"
#include "runtime/support.hpp"

using namespace coverbake;
using namespace coverbake::test;

// Games that are already built depend on these sizes.
static_assert(sizeof(void*) != 8 || (sizeof(coverbake_choice) == 96 && sizeof(coverbake_path) == 48));

namespace {

/// The range, with a character who faces one threat.
struct Game {
  static const std::vector<std::byte>& bytes() {
    static const auto saved =
        baked(range(), {.rules = {{.object = "Near", .health = 100}}, .links = {{{-20, 0, 20}, {20, 0, 20}, 2, true}}})
            .save();
    return saved;
  }

  Game() {
    coverbake_default_situation(&situation, sizeof situation);
    situation.threats = &threat;
    situation.threat_count = 1;
    situation.npc = 1;
    situation.battle = battle;
    coverbake_default_wants(&wants, sizeof wants, COVERBAKE_TAKE_COVER);
  }
  ~Game() {
    coverbake_free_battle(battle);
    coverbake_free_workspace(workspace);
    coverbake_free_world(world);
  }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const coverbake_answer& ask() const { return *coverbake_choose_cover(world, &situation, &wants, workspace); }
  std::string best() const {
    const coverbake_answer& answer = ask();
    return answer.pick_count > 0 ? answer.picks[0]->choice.object : answer.status;
  }

  coverbake_world* world = coverbake_load_memory(bytes().data(), bytes().size(), nullptr, nullptr, 0);
  coverbake_workspace* workspace = coverbake_new_workspace();
  coverbake_battle* battle = coverbake_new_battle(world);
  coverbake_threat threat{{0, 1.6F, -15}, 1, 0};
  coverbake_situation situation{};
  coverbake_wants wants{};
};

void noteLoss(void* user, std::uint64_t npc) { *static_cast<std::uint64_t*>(user) = npc; }

}  // namespace

TEST_CASE_METHOD(Game, "a battle is fought through the C interface") {
  CHECK(coverbake_find_body(world, "human") == 0);
  CHECK(coverbake_find_body(world, "ogre") == -1);
  situation.npc = 7;
  CHECK(best() == "Near");
  const coverbake_choice chosen = ask().picks[0]->choice;
  CHECK(coverbake_claim(battle, 7, &chosen) == 1);
  CHECK(coverbake_claim(battle, 8, &chosen) == 0);

  const coverbake_box box{{0, 1, 4}, {2, 2, 2}};
  coverbake_situation walker = situation;
  walker.threat_count = 0;
  walker.obstacles = {&box, 1};
  const coverbake_route& route = *coverbake_find_route(world, &walker, {0, 0, 7}, workspace);
  CHECK(route.reached == 1);
  CHECK(route.path.corner_count > 2);
  CHECK(route.path.corners[route.path.corner_count - 1].z == Approx(7));

  std::vector<char> whole(coverbake_save_damage(battle, nullptr, 0));
  coverbake_save_damage(battle, whole.data(), whole.size());
  std::uint64_t lost = 0;
  CHECK(coverbake_damage(battle, "Near", 150, noteLoss, &lost) == 0);
  CHECK(lost == 7);
  CHECK(best() != "Near");
  CHECK(coverbake_load_damage(battle, whole.data(), whole.size()) == 1);
  CHECK(best() == "Near");
  situation.blocked = [](void* /*user*/, const coverbake_vec3* /*from*/, const coverbake_vec3* /*to*/) { return 0; };
  CHECK(best() == "none-suitable");
}

TEST_CASE_METHOD(Game, "a count without its array is invalid") {
  const char* noName = nullptr;
  SECTION("threats") { situation.threats = nullptr, situation.threat_count = 3; }
  SECTION("boxes") { situation.obstacles.box_count = 1; }
  SECTION("capsules") { situation.obstacles.capsule_count = 1; }
  SECTION("dangers") { situation.danger_count = 1; }
  SECTION("links") { situation.locked_link_count = 1; }
  SECTION("doors") { situation.locked_door_count = 1; }
  SECTION("a door's name") { situation.locked_doors = &noName, situation.locked_door_count = 1; }
  CHECK(best() == "invalid");
  CHECK(std::string(coverbake_find_route(world, &situation, {}, workspace)->path.status) == "invalid");
  CHECK(coverbake_test_sight(world, &situation, {}, {1, 1, 1}) == COVERBAKE_INVALID);
}

TEST_CASE("the C interface refuses what is missing") {
  std::array<char, 12> error{};
  CHECK(coverbake_load_file("no/such.cover", nullptr, error.data(), error.size()) == nullptr);
  CHECK(std::string(error.data()) == "cannot read");
  CHECK(coverbake_load_memory(nullptr, 9, nullptr, nullptr, 0) == nullptr);
  CHECK(std::string(coverbake_choose_cover(nullptr, nullptr, nullptr, nullptr)->status) == "invalid");
  CHECK(std::string(coverbake_assign_squad(nullptr, nullptr, nullptr, 3, nullptr, 0, nullptr)->status) == "invalid");
  CHECK(std::string(coverbake_resume_route(nullptr, 0)->path.status) == "invalid");
  CHECK(coverbake_check_cover(nullptr, nullptr, 1, 0, 0, nullptr) == nullptr);
  CHECK(coverbake_test_sight(nullptr, nullptr, {}, {}) == COVERBAKE_INVALID);
  CHECK(coverbake_stream_update(nullptr, nullptr, 1, 0, nullptr, 0) == -1);
  CHECK(coverbake_new_dig_loop(nullptr, nullptr) == nullptr);
}

TEST_CASE_METHOD(Game, "the C interface's defaults give what those of C++ do, for every tactic") {
  const World same = *World::load(bytes());
  Workspace other;
  const auto tactic = GENERATE(0U, 1U, 2U, 3U, 4U, 5U);
  CoverQuery query = tactic < 5 ? makeQuery(static_cast<Tactic>(tactic), {-10, 0, -4}, kNorth)
                                : makeSearchQuery({-10, 0, -4}, kNorth, 18);
  if (tactic < 5)
    coverbake_default_wants(&wants, sizeof wants, tactic);
  else
    coverbake_default_search(&wants, sizeof wants, 18);
  situation.from = {-10, 0, -4};
  query.count = wants.count = 4;
  const Answer expected = findCover(same, query, other);
  const coverbake_answer& answer = ask();
  REQUIRE(answer.pick_count > 0);
  REQUIRE(answer.pick_count == expected.choices.size());
  CHECK(answer.steps == expected.steps);
  for (std::size_t i = 0; i < answer.pick_count; ++i) {
    const coverbake_pick& pick = *answer.picks[i];
    CHECK(PointId{pick.point->id} == expected.choices[i].point->id);
    CHECK(pick.choice.score == expected.choices[i].score);
    REQUIRE(pick.term_count == expected.choices[i].terms.size());
    CHECK(pick.terms[pick.term_count - 1].name == expected.choices[i].terms.back().name);
  }
}

TEST_CASE_METHOD(Game, "what a C game wants, and what is round it, reach the query") {
  CHECK(best() == "Near");
  const coverbake_danger grenade{{3, 0, -1}, 2.9F};
  std::string expected = "Behind";
  SECTION("surface") { wants.surface = "hay"; }
  SECTION("range") { wants.min_range = 20; }
  SECTION("rate") {
    wants.rate = [](void* /*user*/, const coverbake_pick* pick) { return pick->point->position.z; };
  }
  SECTION("path length") {
    wants.path_length = [](void* /*user*/, const coverbake_vec3* /*from*/, const coverbake_vec3* to) { return to->z; };
  }
  SECTION("danger") { situation.dangers = &grenade, situation.danger_count = 1, expected = "Far"; }
  SECTION("type") { wants.type = COVERBAKE_HIGH, expected = "none-suitable"; }
  SECTION("limit") { situation.max_steps = 1, expected = "search-limit"; }
  SECTION("cancelled") { coverbake_set_cancelled(workspace, 1), expected = "search-limit"; }
  SECTION("no such tactic") { coverbake_default_wants(&wants, sizeof wants, 99), expected = "invalid"; }
  SECTION("lines of fire without their array") { wants.line_of_fire_count = 1, expected = "invalid"; }
  SECTION("not from the defaults") { situation.size = 0, expected = "invalid"; }
  CHECK(best() == expected);
}

TEST_CASE_METHOD(Game, "a game that was built with shorter structs gets the defaults for the rest") {
  CHECK(coverbake_version() == COVERBAKE_VERSION);
  constexpr std::size_t kShorter = offsetof(coverbake_wants, need_hidden);
  std::memset(&wants, 0xff, sizeof wants);
  coverbake_default_wants(&wants, kShorter, COVERBAKE_TAKE_COVER);
  CHECK(wants.need_hidden == 0xffff'ffff);
  CHECK(best() == "Near");
}

TEST_CASE_METHOD(Game, "a C squad claims, checks and loses its cover") {
  coverbake_situation second = situation;
  second.npc = 2;
  second.from.y = 50;
  const std::array situations{&situation, &second};
  const std::array wanted{&wants, &wants};
  const coverbake_answer* squad =
      coverbake_assign_squad(world, situations.data(), wanted.data(), 2, battle, 0, workspace);
  REQUIRE(squad->pick_count == 2);
  CHECK(squad->picks[1]->refuge == COVERBAKE_REFUGE_NONE);
  const coverbake_choice held = squad->picks[0]->choice;
  CHECK(coverbake_held(battle, 1) == held.id);
  CHECK(std::string(coverbake_find_point(world, held.id, workspace)->surface) == "concrete");
  std::size_t count = 0;
  CHECK(coverbake_points_within(world, held.position, 3, 0, workspace, &count)[0]->id == held.id);
  CHECK(count > 3);

  const auto compromised = [&](std::uint32_t stance) {
    return coverbake_check_cover(world, &situation, held.id, stance, 0, workspace)->compromised != 0;
  };
  CHECK(!compromised(COVERBAKE_CROUCHED));
  CHECK(compromised(COVERBAKE_STANDING));
  const coverbake_box car{held.position, {2, 3, 2}};
  std::uint64_t lost = 0;
  coverbake_release_void(battle, &car, 1, noteLoss, &lost);
  CHECK(lost == 1);

  const auto sight = [&] { return coverbake_test_sight(world, &situation, {3, 0.5F, 0}, {3, 0.5F, -4}); };
  coverbake_damage(battle, "Near", 100, nullptr, nullptr);
  CHECK(sight() == COVERBAKE_CLEAR);
  CHECK(compromised(COVERBAKE_CROUCHED));
  coverbake_repair(battle, "Near");
  CHECK(sight() == COVERBAKE_BLOCKED);
}

TEST_CASE_METHOD(Game, "a C game walks, resumes a route, slides and draws") {
  situation.from = {3, 0, 0};
  situation.max_steps = 1;
  const coverbake_route* route = coverbake_find_route(world, &situation, {3, 0, -4}, workspace);
  CHECK(std::string(route->path.status) == "search-limit");
  while (route->limited != 0) route = coverbake_resume_route(workspace, 500);
  CHECK(route->reached == 1);
  CHECK(route->exposed > 2);

  situation.max_steps = 0;
  coverbake_vec3 end{};
  CHECK(std::string(coverbake_walk_straight(world, &situation, {3, 0, -4}, workspace, &end)) == "blocked");
  CHECK(end.z == Approx(-1.45).margin(0.2));
  CHECK(std::string(coverbake_random_reachable(world, &situation, 1, 5, workspace, &end)) == "reached");
  CHECK(end.x == Approx(3).margin(1));
  CHECK(coverbake_nearest_ground(world, {9, 4, 9}, 5, 0, workspace, &end) == 1);
  CHECK(end.y == Approx(0).margin(0.15));

  const coverbake_line_place near = *coverbake_slide(world, {3, 0, -1}, 1, 0, 0, 0, workspace);
  CHECK(near.end == COVERBAKE_NO_SIDE);
  CHECK(coverbake_slide(world, near.position, 1, 0, near.line, 1, workspace)->position.x == Approx(2));
  CHECK(coverbake_slide(world, near.position, 1, 0, near.line, -9, workspace)->end == COVERBAKE_RIGHT);
  CHECK(coverbake_slide(world, {0, 0, -8.5F}, 1, 0, near.line, 0, workspace) == nullptr);

  coverbake_link link{};
  CHECK(coverbake_get_links(world, &link, 1) == 1);
  CHECK(link.one_way == 1);
  int lines = 0;
  coverbake_draw(
      world, link.from, 5, 0, 1U << 2U,
      [](void* user, const coverbake_vec3* /*from*/, const coverbake_vec3* /*to*/, std::uint32_t /*layer*/,
         std::uint32_t /*color*/) { ++*static_cast<int*>(user); },
      &lines);
  CHECK(lines == 1);
}

TEST_CASE_METHOD(Game, "a C battle follows a stream's worlds") {
  coverbake_stream* stream = coverbake_new_stream();
  const auto read = [](void* /*user*/, std::uint64_t offset, void* into, std::size_t count) {
    std::memcpy(into, bytes().data() + offset, count);
    return 1;
  };
  coverbake_world* empty = coverbake_stream_world(stream);
  coverbake_battle* streamed = coverbake_new_battle(empty);
  CHECK(coverbake_stream_open(stream, 99, read, nullptr, nullptr, 0) == -1);
  CHECK(coverbake_stream_open(stream, bytes().size(), read, nullptr, nullptr, 0) == 0);
  const coverbake_bounds all{{-50, 0, -50}, {50, 0, 50}};
  CHECK(coverbake_stream_update(stream, &all, 1, 1, nullptr, 0) > 0);
  CHECK(coverbake_stream_update(stream, &all, 1, 0, nullptr, 0) == 0);
  CHECK(coverbake_stream_update(stream, nullptr, 1, 0, nullptr, 0) == -1);  // It must not drop every tile.
  coverbake_world* loaded = coverbake_stream_world(stream);
  CHECK(coverbake_is_whole(loaded) == 1);
  CHECK(coverbake_save_world(loaded, nullptr, 0) == bytes().size());

  CHECK(coverbake_damage(streamed, "Near", 30, nullptr, nullptr) == kInfinity);
  coverbake_set_battle_world(streamed, loaded);
  CHECK(coverbake_damage(streamed, "Near", 30, nullptr, nullptr) == 70);
  coverbake_free_battle(streamed);
  coverbake_free_world(loaded);
  coverbake_free_world(empty);
  coverbake_free_stream(stream);
}

TEST_CASE_METHOD(Game, "a C game digs when it is stuck") {
  std::string dug;
  coverbake_dig_settings settings;
  coverbake_default_dig_settings(&settings, sizeof settings);
  settings.trace = [](void* /*user*/, const coverbake_vec3* /*from*/, const coverbake_vec3* /*to*/) { return "Dirt"; };
  settings.dig = [](void* user, const char* object) { *static_cast<std::string*>(user) = object; };
  settings.user = &dug;
  coverbake_dig_loop* loop = coverbake_new_dig_loop(world, &settings);
  std::vector<std::uint32_t> states;
  while (dug.empty() && states.size() < 9)
    states.push_back(coverbake_update_dig_loop(loop, 0.5F, {}, {9, 0, 0}, nullptr));
  CHECK(states.front() == COVERBAKE_MOVING);
  CHECK(states.back() == COVERBAKE_DUG);
  CHECK(dug == "Dirt");
  coverbake_free_dig_loop(loop);
}

TEST_CASE("a C game learns of each link, and of the kind of those on its way") {
  const auto bytes = baked(Scene().floor(30, 30).box("Dock", {8, 1.8F, 8}), {.bodies = {{.drop = 2.0F}}}).save();
  coverbake_world* world = coverbake_load_memory(bytes.data(), bytes.size(), nullptr, nullptr, 0);
  std::vector<coverbake_link_detail> details(coverbake_describe_links(world, 0, nullptr, 0));
  REQUIRE(details.size() >= 4);
  coverbake_describe_links(world, 0, details.data(), details.size());
  std::vector<coverbake_link> all;
  for (const coverbake_link_detail& detail : details) {
    CHECK(detail.kind == std::string("drop"));
    CHECK(detail.link.from.y > detail.link.to.y);
    all.push_back(detail.link);
  }

  coverbake_workspace* workspace = coverbake_new_workspace();
  coverbake_situation situation;
  coverbake_default_situation(&situation, sizeof situation);
  situation.from = {0, 1.8F, 0};
  const coverbake_route* route = coverbake_find_route(world, &situation, {0, 0, 9}, workspace);
  REQUIRE(route->path.crossing_count == 1);
  CHECK(route->path.crossings[0].object == std::string("drop"));
  CHECK(route->links[0].one_way == 1);

  situation.locked_links = all.data();
  situation.locked_link_count = all.size();
  CHECK(coverbake_find_route(world, &situation, {0, 0, 9}, workspace)->path.status == std::string("blocked"));
  coverbake_free_workspace(workspace);
  coverbake_free_world(world);
}
