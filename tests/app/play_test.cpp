// `query`, `path` and `simulate`, and the two sample scenarios.
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "app/sandbox.hpp"
#include "support/scene.hpp"
#include "support/source.hpp"

using namespace coverbake;
using namespace coverbake::test;
using Catch::Contains;
using nlohmann::json;

namespace {

const std::string kData = sourceFile("data/");

struct Yard : Sandbox {
  Yard() {
    writeObj("yard.obj", Scene().floor(30, 30).box("Barrier", {4, 1.1F, 0.5F}).box("Dirt", {1, 3, 30}, {10, 0, 0}));
    write("yard.json", R"({"rules": [{"object": "Barrier", "health": 100}, {"object": "Dirt", "diggable": true}]})");
    succeed({"bake", "yard.obj", "--config", "yard.json", "-o", "yard.cover"});
  }

  Ran query(Words more) const {
    more.insert(more.begin(), {"query", "yard.cover", "--from", "-3,0,4", "--threat", "0,1.6,-12", "--radius", "8"});
    return run(more);
  }

  Ran simulate(const std::string& events) const {
    write("events.json", events);
    return run(
        {"simulate", "yard.obj", "--config", "yard.json", "--events", "events.json", "-o", "end.json", "--json"});
  }
};

float flatGap(const json& place, float x, float z) {
  return std::hypot(place[0].get<float>() - x, place[2].get<float>() - z);
}

}  // namespace

TEST_CASE_METHOD(Yard, "query lists hidden points with their reasons, or says why there is none") {
  const json results = query({"--top", "2", "--level", "yard.obj", "--json"}).json()["results"];
  REQUIRE(results.size() == 2);
  CHECK(results[0]["point"]["position"][2] > 0);
  CHECK(results[0]["confirmed"] == true);
  CHECK(results[0]["path_length"] > 3);
  CHECK(results[0]["why"]["shot"] > 0);
  CHECK_THAT(query({}).out, Contains("behind Barrier") && Contains("travel -"));

  const Ran none = query({"--damage", "Barrier=100", "--json"});
  CHECK(none.exit == 1);
  CHECK(none.json()["results"].empty());
  CHECK_THAT(none.json()["reason"], Contains("destroyed"));
  CHECK_THAT(query({"--from", "0,9,0"}).out, Contains("off the navmesh"));
  CHECK(query({"--shot", "--box", "0,2,-5,12,4,1"}).exit == 1);
  for (const Words& wrong :
       {Words{"--body", "ogre"}, {"--tag", "nook"}, {"--damage", "Floor=1"}, {"--box", "1,2"}, {"--from", "nan,0,0"}})
    CHECK(query(wrong).exit == 2);
}

TEST_CASE("a query finds a surface in any letter case, and warns of one that no point has") {
  const Sandbox box;
  box.writeObj("a.obj", Scene().floor(30, 30).box("Barrier", {4, 1.1F, 0.5F}, {}, "Concrete"));
  box.succeed({"bake", "a.obj", "-o", "a.cover"});
  const auto query = [&](const char* surface) {
    return box.run({"query", "a.cover", "--from", "0,0,4", "--threat", "0,1.6,-12", "--surface", surface});
  };
  CHECK(query("Concrete").exit == 0);
  CHECK(query("concret").exit == 1);
  CHECK_THAT(query("concret").err, Contains("unknown-surface") && Contains("have concrete"));
}

TEST_CASE_METHOD(Yard, "a batch comes back as it went in, each with its point") {
  const std::string ask = R"({"from": [0, 0, 4], "threat": [0, 1.6, -12], "note": {"a": [1, "</x>"]}})";
  write("in.json", "[" + ask + "," + ask + R"(, {"from": [900, 0, 0], "threat": [[0, 1.6, -12]]}])");
  json answers = succeed({"query", "yard.cover", "--batch", "in.json"}).json();
  CHECK(answers[0]["point"]["object"] == "Barrier");
  CHECK(answers[0] == answers[1]);
  CHECK(answers[2].at("point").is_null());
  for (const char* key : {"point", "position", "facing", "muzzle"}) CHECK(answers[0].erase(key) == 1);
  CHECK(answers[0] == json::parse(ask));

  answers = succeed({"query", "yard.cover", "--batch", "in.json", "--squad"}).json();
  CHECK(answers[0]["point"].at("id") != answers[1]["point"].at("id"));
  write("in.json", "[\n{\"from\": [0, 0]}]");
  CHECK_THAT(run({"query", "yard.cover", "--batch", "in.json"}).err,
             Contains("in.json:2") && Contains("three numbers"));
}

TEST_CASE_METHOD(Yard, "path digs only when it may, and says what") {
  const Words words{"path", "yard.cover", "--from", "5,0,5", "--to", "13,0,5", "--json"};
  const Ran walked = run(words);
  CHECK(walked.exit == 1);
  CHECK(walked.json()["reached"] == false);
  Words digging = words;
  digging.emplace_back("--dig");
  const json dug = succeed(digging).json();
  CHECK(dug["length"].get<float>() == Approx(8).epsilon(0.02));
  CHECK(dug["dig"][0]["object"] == "Dirt");
  CHECK(flatGap(dug["dig"][0]["enter"], 9.2F, 5) < 0.3F);
}

TEST_CASE("path loads more of the file when the way is longer than it seemed") {
  const Sandbox box;
  box.writeObj("hairpin.obj", Scene().floor(200, 4, {100, 0, -4}).floor(200, 4, {100, 0, 4}).floor(4, 12, {198, 0, 0}));
  box.succeed({"bake", "hairpin.obj", "-o", "hairpin.cover"});
  CHECK(box.succeed({"path", "hairpin.cover", "--from", "2,0,-4", "--to", "2,0,4", "--json"}).json()["length"] > 388);
}

TEST_CASE_METHOD(Yard, "simulate writes the state at the end") {
  const Ran ran = simulate(R"([{"add_box": {"name": "Car", "center": [-5, 0.6, 5], "size": [4, 1.2, 2], "yaw": 30}},
                               {"move": {"name": "Car", "by": [0, 0, 4]}}, {"damage": {"name": "Barrier", "amount": 60}}])");
  CHECK(ran.json()["events"].size() == 3);
  std::map<std::string, int> points;
  const json end = readJson("end.json");
  for (const json& point : end["points"]) {
    ++points[point["object"]];
    if (point["object"] == "Barrier") CHECK(point["health"] == 40);
    if (point["object"] == "Car") CHECK(flatGap(point["position"], -5, 9) < 3);
  }
  CHECK(points["Barrier"] > 0);
  CHECK(points["Car"] > 0);
}

TEST_CASE_METHOD(Yard, "a wrong event is named, and nothing is written") {
  const auto [events, message] = GENERATE(table<std::string, std::string>({
      {R"([{"remove": {"name": "Barier"}}])", "did you mean \"Barrier\""},
      {R"([{"damage": {"name": "Barrier", "amount": 100}}, {"move": {"name": "Barrier", "by": [1, 0, 0]}}])",
       "no object"},
      {R"([{"add_box": {"name": "Car", "center": [0, 0, 0], "size": [4, 0, 2]}}])", "no size"},
      {R"([{"explode": {}}])", "unknown key"},
      {R"([{"run": {"seconds": -1}}])", "\"seconds\" must be"},
  }));
  const Ran ran = simulate(events);
  CHECK(ran.exit == 2);
  CHECK_THAT(ran.err, Contains("events.json:1") && Contains(message));
  CHECK(!has("end.json"));
}

TEST_CASE("in the firefight, alpha loses its crate and moves behind the car") {
  const Sandbox box;
  const json played = box.succeed({"simulate", kData + "yard.obj", "--config", kData + "yard.json", "--events",
                                   kData + "firefight.events.json", "-o", "end.json", "-o", "end.html", "--json"})
                          .json();
  const json& alpha = played["npcs"][0];
  CHECK_THAT(alpha["log"][0]["did"], Contains("behind Crate_4"));
  std::map<std::string, std::string> objects;
  const json end = box.readJson("end.json");
  for (const json& point : end["points"]) {
    CHECK(point["object"] != "Crate_4");
    objects[point["id"]] = point["object"];
  }
  CHECK(objects[alpha["point"]] == "Car");
  CHECK(box.has("end.html"));
}

TEST_CASE("in the cave, the miner digs only what it must, and the guard follows it through") {
  const Sandbox box;
  const json npcs = box.succeed({"simulate", kData + "cave.obj", "--config", kData + "cave.json", "--events",
                                 kData + "miner.events.json", "--json"})
                        .json()["npcs"];
  CHECK(npcs[0]["dug"] == json{"Dirt_1", "Dirt_2", "Dirt_3"});
  CHECK(flatGap(npcs[0]["position"], 30, 0) < 0.1F);
  CHECK_THAT(npcs[1]["log"][0]["did"], Contains("cannot reach"));
  CHECK(npcs[1]["dug"].empty());
  CHECK(flatGap(npcs[1]["position"], 27, -3) < 0.1F);
}

TEST_CASE("on the wharf, a path leaves by the door, keeps out of the stream and climbs the dock") {
  const Sandbox box;
  box.succeed({"bake", kData + "wharf.obj", "--config", kData + "wharf.json", "-o", "wharf.cover"});
  const json path = box.succeed({"path", "wharf.cover", "--from", "-9,0,-9", "--to", "9,1.2,10", "--json"}).json();
  CHECK(path["doors"].at(0)["object"] == "Shed_Door");
  CHECK(path["links"].back()["kind"] == "mantle");
  for (const json& corner : path["corners"]) CHECK(corner[1] > -1.1);
}

TEST_CASE("an NPC opens the door that it walks through") {
  const Sandbox box;
  box.write("events.json",
            R"([{"npc": {"name": "clerk", "at": [-9.5, 0, -9], "goal": [-9.5, 0, -4]}}, {"run": {"seconds": 3}}])");
  CHECK_THAT(box.succeed({"simulate", kData + "wharf.obj", "--events", "events.json"}).out,
             Contains("clerk opens Shed_Door"));
}
