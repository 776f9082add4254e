// `coverbake explain`, on one level that has an example of each answer.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "app/sandbox.hpp"
#include "support/scene.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;
using nlohmann::json;

struct Grounds : Sandbox {
  Grounds() {
    writeObj("level.obj", Scene()
                              .floor(40, 40)
                              .box("Barrier", {6, 1.1F, 0.5F})
                              .box("Kerb", {6, 0.62F, 0.2F}, {12, 0, 0})
                              .box("Step", {6, 0.3F, 0.5F}, {12, 0, -12})
                              .box("Wall", {10, 3, 0.4F}, {0, 0, -10})
                              .box("Shelf", {6, 0.2F, 6}, {-12, 1.2F, 12})
                              .quad("Slope", {10, 0, 14}, {16, 0, 14}, {16, 4, 12}, {10, 4, 12}));
  }

  Ran ask(const std::string& at, const std::string& config = "{}", const Words& more = {}) const {
    write("config.json", config);
    Words words{"explain", "level.obj", "--at", at, "--config", "config.json"};
    words.insert(words.end(), more.begin(), more.end());
    return run(words);
  }

  json why(const std::string& at, const std::string& config = "{}") const {
    const Ran ran = ask(at, config, {"--json"});
    INFO(ran.err);
    REQUIRE(ran.exit == 0);
    return ran.json();
  }
};

std::string textOf(const json& value) { return value.get<std::string>(); }

TEST_CASE_METHOD(Grounds, "explain says that a kerb is too low, even one that a body walks over") {
  const json answer = why(GENERATE("12,0,-11.3", "12,1.5,-12.9"));
  CHECK(answer["reason"] == "too_low");
  CHECK_THAT(textOf(answer["answer"]), Contains("'Step'") && Contains("0.30 m; limit: 0.85 m"));
  CHECK_THAT(textOf(why("12,0,-11.3", R"({"bodies": {"human": {"prone": 0.4}}})")["answer"]),
             Contains("limit: 0.40 m"));
  CHECK(why("12,0,-9")["reason"] == "open_ground");
}

TEST_CASE_METHOD(Grounds, "explain names the cover at a place, given at the feet or at the eye") {
  const json answer = why(GENERATE("0,0,0.65", "0,1.5,0.65"));
  CHECK(answer["cover"] == true);
  CHECK(answer["nearest"]["point"]["object"] == "Barrier");
  CHECK(answer["candidates"][0]["verdict"] == "accepted");
  for (const json& candidate : answer["candidates"]) CHECK(candidate["verdict"] != "duplicate");
}

TEST_CASE_METHOD(Grounds, "explain gives the object, the measure, the limit and the setting") {
  const json answer = why("12,0,0.5");
  CHECK(answer["reason"] == "too_low");
  const json& candidate = answer["candidates"][0];
  CHECK(candidate["object"] == "Kerb");
  CHECK(candidate["measured"].get<float>() == Approx(0.62).margin(0.11));
  CHECK(candidate["limit"] > candidate["measured"]);
  CHECK(candidate["steps"].front()["passed"] == true);
  CHECK(candidate["steps"].back()["passed"] == false);

  const std::string text = ask("12,0,0.5").out;
  CHECK_THAT(text, StartsWith("no cover at 12.00,0.00,0.50: "));
  CHECK_THAT(text.substr(0, text.find('\n')), Contains("'Kerb'") && Contains("limit: 0.85 m"));
  CHECK_THAT(text, Contains("bodies.human.crouch"));
}

TEST_CASE_METHOD(Grounds, "the setting that explain names changes the outcome") {
  const json answer = why("0,0,-9.4");
  CHECK(answer["reason"] == "no_way_to_fire");
  CHECK_THAT(textOf(answer["help"]), Contains(R"("hiding_places": true)"));
  CHECK(why("0,0,-9.4", R"({"hiding_places": true})")["cover"] == true);
}

TEST_CASE_METHOD(Grounds, "explain blames a correction, not the geometry") {
  const json zoned =
      why("0,0,0.65", R"({"zones": [{"name": "spawn", "min": [-5,-1,-2], "max": [5,2,2], "forbid": true}]})");
  CHECK(zoned["reason"] == "forbidden");
  CHECK_THAT(textOf(zoned["answer"]), Contains("'spawn'"));

  const json point = why("0,0,0.65")["nearest"]["point"];
  const std::string place = point["position"].dump();
  const json config{{"overrides", {{{"id", point["id"]}, {"remove", true}}}}};
  CHECK(why(place.substr(1, place.size() - 2), config.dump())["reason"] == "removed");
}

TEST_CASE_METHOD(Grounds, "explain tells a gap between points from open ground") {
  const json open = why("0,0,6");
  CHECK(open["reason"] == "open_ground");
  CHECK(open["on_navmesh"] == true);
  CHECK(open["nearest"]["distance"].get<float>() == Approx(5.35).margin(0.1));

  // With points 3 m apart, some place along the barrier is more than a step from each.
  std::set<std::string> reasons;
  for (const std::string x : {"-1.5", "-0.75", "0", "0.75", "1.5"})
    reasons.insert(textOf(why(x + ",0,0.65", R"({"spacing": 3})")["reason"]));
  CHECK(reasons == std::set<std::string>{"between_points", "cover"});
}

TEST_CASE_METHOD(Grounds, "explain says why a place has no navmesh") {
  const auto [at, reason, words] = GENERATE(table<std::string, std::string, std::string>({
      {"-12,0,12", "low_ceiling", "'Shelf' is 1.20 m above"},
      {"13,2,13", "too_steep", "63 degrees"},
      {"60,0,0", "no_ground", "no surface"},
  }));
  const json answer = why(at);
  CHECK(answer["reason"] == reason);
  CHECK(answer["on_navmesh"] == false);
  CHECK_THAT(textOf(answer["answer"]), Contains("no navmesh") && Contains(words));
}

TEST_CASE_METHOD(Grounds, "explain blames neither the body nor the spacing for a place in or on a barrier") {
  writeObj("level.obj", Scene().floor(20, 20).box("Barrier", {6, 1.1F, 0.8F}));
  const json inside = why("0,0,0");
  CHECK(inside["reason"] == "inside");
  CHECK_THAT(textOf(inside["answer"]), Contains("inside 'Barrier'"));
  CHECK(why("0,1.1,0.02")["reason"] == "near_drop");
}

TEST_CASE_METHOD(Grounds, "explain names what stops a body without hiding it") {
  writeObj("level.obj",
           Scene().floor(30, 30).box("Pane", {6, 3, 0.1F}).box("Handrail", {6, 0.1F, 0.1F}, {0, 0.95F, 8}));
  const json glass = why("0,0,0.5", R"({"rules": [{"object": "Pane", "surface": "glass"}]})");
  CHECK_THAT(textOf(glass["answer"]), Contains("'Pane'") && Contains("see-through"));
  CHECK_THAT(textOf(glass["help"]), Contains(R"("surface")"));
  CHECK_THAT(textOf(why("0,0,8.5")["answer"]), Contains("'Handrail'") && Contains("0.70 m"));
  CHECK_THAT(textOf(why("0,0,14.6")["answer"]), Contains("only open space"));
}

TEST_CASE_METHOD(Grounds, "explain calls a pole narrow, not low") {
  writeObj("level.obj", Scene().floor(30, 30).box("Pole", {0.1F, 3, 0.1F}, {-6, 0, 0}));
  const json answer = why("-6,0,0.5");
  CHECK_THAT(textOf(answer["answer"]), Contains("'Pole'") && Contains("too narrow"));
  CHECK_THAT(textOf(answer["help"]), Contains("bodies.human.radius"));
}

TEST_CASE_METHOD(Grounds, "explain answers for a level that has no walkable ground at all") {
  writeObj("level.obj", Scene().quad("Floor", {-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}));
  const json answer = why("1,0,2");
  CHECK(answer["reason"] == "faces_down");
  CHECK(answer["nearest"].is_null());
}

TEST_CASE_METHOD(Grounds, "explain answers for the body that is asked about") {
  const std::string config = R"({"bodies": {"human": {}, "ogre": {"height": 3.6}}})";
  CHECK_THAT(ask("0,0,0.8", config).out, StartsWith("cover at"));
  CHECK_THAT(ask("0,0,1", config, {"--body", "ogre"}).out, StartsWith("no cover") && Contains("bodies.ogre.crouch"));
  const Ran unknown = ask("0,0,1", config, {"--body", "troll"});
  CHECK(unknown.exit == 2);
  CHECK_THAT(unknown.err, Contains("human, ogre"));
}

TEST_CASE_METHOD(Grounds, "explain refuses a place that is not one") {
  CHECK(ask(GENERATE("1,2", "nan,0,0", "1e30,0,0")).exit == 2);
}

TEST_CASE_METHOD(Grounds, "explain prints a name's control characters as text") {
  writeObj("level.obj", Scene().floor(20, 20).box("Bar\x1b[2Jrier", {6, 1.1F, 0.5F}));
  CHECK_THAT(ask("0,0,0.65").out, Contains("Bar\\x1b[2Jrier") && !Contains("\x1b"));
}

}  // namespace
}  // namespace coverbake::test
