// `diff`, `verify` and budgets: the ways in which CI fails a level.
#include "app/support.hpp"

namespace coverbake::test {
namespace {

/// Holds the two points of `kOddNames` against an edited copy.
struct DiffBox : Sandbox {
  Json edited = readJson(kOddNames);
  Json& points = edited["points"];

  Ran diff(const Words& options = {}) const {
    write("new.json", edited.dump());
    return run(Words{"diff", kOddNames, "new.json"} + options);
  }
};

std::string xpath(const Sandbox& box, const std::string& expression) {
  const Ran ran = box.execute({"xmllint", "--xpath", expression, "junit.xml"});
  CAPTURE(ran.err);
  REQUIRE(ran.exit == 0);
  return ran.out.substr(0, ran.out.find_last_not_of('\n') + 1);
}

Ran bakeWithBudget(const Sandbox& box, const std::string& budget, const std::string& more = {}) {
  box.write("config.json", R"({"budgets": [)" + budget + "]" + more + "}");
  return box.run({"bake", "yard.obj", "--config", "config.json", "-o", "a.cover"});
}

}  // namespace

TEST_CASE("diff sees no change in new ids, renumbered islands or another order") {
  DiffBox box;
  box.points[1]["id"] = box.points[0]["links"]["right"]["to"] = GENERATE("00000000000000c3", "by-script");
  std::swap(box.points[0]["island"], box.points[1]["island"]);
  std::swap(box.points[0], box.points[1]);
  const Ran ran = box.diff({"--json"});
  CHECK(ran.exit == 0);
  CHECK(ran.json() == Json::parse(R"({"added": [], "removed": [], "changed": []})"));
}

TEST_CASE("diff sees no change in a link that still names a point's old id") {
  DiffBox box;
  box.points[1]["id"] = "00000000000000c3";
  CHECK(box.diff().exit == 0);
}

TEST_CASE("diff names each field that changed") {
  const Json edits = Json::parse(R"({
    "position": [-4, 0.5, 1.7], "facing": [0.8, 0, -0.6], "type": "high", "height": 1.4, "material": "Tin",
    "surface": "metal", "object": "Shed", "health": 5, "thickness": 0.3, "protection": 0.5, "drop": 2, "favour": 1,
    "openness": {"left": 0.9, "right": 0.1, "standing": 0.8, "crouched": 0.5}, "fire": {"over": [-4, 2, 1.5]},
    "actions": ["pop_up"], "tags": ["corner", "other"], "shields": [], "links": {}})");
  for (const auto& [field, value] : edits.items()) {
    DiffBox box;
    box.points[0][field] = value;
    const Ran ran = box.diff({"--json"});
    CHECK(ran.exit == 1);
    CHECK(ran.json()["changed"][0]["fields"] == Json{field});
  }
  DiffBox joined;
  joined.points[1]["island"] = 1;
  CHECK(joined.diff({"--json"}).json()["changed"][0]["fields"] == Json{"island"});
}

TEST_CASE("diff matches by place, within tolerances") {
  DiffBox box;
  box.points[0]["id"] = "00000000000000c3";
  box.points[0]["position"][0] = -4.03;
  CHECK(box.diff().exit == 0);
  CHECK_THAT(box.diff({"--tolerance", "0.01"}).out, Contains("moved 0.03 m") && Contains("0 removed, 1 changed"));

  box.points[0]["position"][0] = -6;
  CHECK_THAT(box.diff().out, Contains("1 added, 1 removed, 0 changed") && Contains("at -6.00,0.50,1.50"));
  CHECK_THAT(box.diff({"--match", "3"}).out, Contains("0 added, 0 removed, 1 changed"));
  CHECK(box.diff({"--tolerance", "3"}).exit == 0);

  box.points[0]["facing"] = {-0.6, 0, 0.8};
  CHECK_THAT(box.diff({"--match", "3"}).out, Contains("1 added, 1 removed"));
}

TEST_CASE("diff passes within its thresholds, and JUnit agrees with the exit code") {
  DiffBox box;
  box.points.erase(0);
  CHECK(box.diff({"--max-added", "1", "--max-changed", "1"}).exit == 1);
  CHECK(box.diff({"--max-removed", "50%"}).exit == 0);

  const Ran failed = box.diff({"--max-removed", "49%", "--junit", "junit.xml"});
  CHECK(failed.exit == 1);
  CHECK_THAT(failed.out, !Contains("\x1b") && Contains("Wall \"A\""));
  CHECK(xpath(box, "concat(//testsuite/@tests, count(//testcase), //testsuite/@failures, count(//failure))") == "2211");
  CHECK_THAT(xpath(box, "string(//failure/../@name)"), Contains("[node name=\"x\"]</script>"));

  CHECK(box.diff({"--max-removed", "1", "--junit", "junit.xml"}).exit == 0);
  CHECK(xpath(box, "concat(count(//failure), count(//system-out))") == "01");
}

TEST_CASE("diff writes a page that holds the change, and the level") {
  DiffBox box;
  box.writeObj("yard.obj", yard());
  box.points.erase(0);
  box.points[0]["height"] = 3;
  CHECK(box.diff({"--view", "diff.html", "--level", "yard.obj"}).exit == 1);
  const std::string page = box.read("diff.html");
  for (const char* part : {R"("difference":{"removed":1,"added":[])", "height 2.00 -> 3.00", "Barrier"})
    CHECK(page.find(part) != std::string::npos);
  checkRefused(box.diff({"--view", "yard.mtl", "--level", "yard.obj"}), 2, "output-clash", "yard.mtl");
}

TEST_CASE("a JSON file that is not a bake is refused, naming the fault") {
  DiffBox box;
  box.points[1]["position"] = {1, 2};
  checkRefused(box.diff(), 3, "bad-baked-json", "points[1], \"position\"");
  box.points[0]["facing"] = {0, 0, 0};
  checkRefused(box.diff(), 3, "bad-baked-json", "points[0], \"facing\"");
  box.edited["bodies"][0]["radius"] = -1;
  checkRefused(box.diff(), 3, "bad-baked-json", "radius");
  box.edited["version"] = 2;
  checkRefused(box.diff(), 3, "bad-baked-json", "\"version\"");
  box.edited = Json::object();
  checkRefused(box.diff(), 3, "bad-baked-json", "\"format\"");
}

TEST_CASE("verify does not promise that a bake mends a point placed in the open") {
  const Sandbox box;
  box.writeObj("field.obj", Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F}));
  box.write("c.json", R"({"points": [{"position": [0, 0, 7]}]})");
  box.succeed({"bake", "field.obj", "--config", "c.json", "-o", "a.cover"});
  const Ran ran = box.run({"verify", "a.cover", "--level", "field.obj", "--config", "c.json"});
  CHECK(ran.exit == 1);
  CHECK_THAT(ran.out, Contains("1 is false. Move or delete what was placed by hand"));
}

TEST_CASE("verify passes a fresh bake, and names the points that an edit made false") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "a.cover", "-o", "a.json"});
  const Words verify{"verify", GENERATE("a.cover", "a.json"), "--level", "yard.obj", "--junit", "junit.xml"};
  CHECK_THAT(box.succeed(verify).out, Contains("none is false"));
  CHECK(xpath(box, "concat(count(//testcase), count(//failure))") == "20");

  box.writeObj("yard.obj", yard({10, 0, 8}));
  const Ran ran = box.run(verify + Words{"--json"});
  CHECK(ran.exit == 1);
  const Json faults = ran.json()["false"];
  CHECK(faults.size() == pointsOf(box.readJson("a.json")["points"], "Crate"));
  for (const Json& fault : faults) CHECK(fault["point"]["object"] == "Crate");
  CHECK(xpath(box, "string(//failure/../@name)") == "Crate");
}

TEST_CASE("a budget counts the points in its zone") {
  const YardBox box;
  const std::string west = R"({"name": "west", "min": [-40, 0, -20], "max": [0, 3, 20], "min_points": )";
  checkRefused(bakeWithBudget(box, west + "15}"), 1, "budget-points", "\"west\" needs 15 points");
  CHECK_FALSE(box.has("a.cover"));
  CHECK(bakeWithBudget(box, west + "8}").exit == 0);
  CHECK(bakeWithBudget(box, R"({"min_points": 15})").exit == 0);
}

TEST_CASE("a budget measures a stretch without cover on foot") {
  // A corridor with cover at its ends, 60 m apart across three tile borders, and a roof that no one can reach.
  Scene corridor;
  corridor.floor(66, 6).box("West", {0.5F, 1.1F, 2}, {-30, 0, 0}).box("East", {0.5F, 1.1F, 2}, {30, 0, 0});
  corridor.floor(20, 20, {0, 10, 20});
  const Sandbox box;
  box.writeObj("yard.obj", corridor);
  CHECK(bakeWithBudget(box, R"({"max_gap": 61})").exit == 0);
  checkRefused(bakeWithBudget(box, R"({"max_gap": 56})"), 1, "budget-gap", "allows 56 m without cover");
  CHECK(bakeWithBudget(box, R"({"max_gap": 25, "min": [20, -1, -5], "max": [35, 0, 5]})").exit == 0);

  // Budgets share one walk of the level, and each is still judged on its own ground.
  const std::string nearEast = R"({"max_gap": 25, "min": [20, -1, -5], "max": [35, 0, 5]})";
  checkRefused(bakeWithBudget(box, nearEast + R"(, {"max_gap": 56})"), 1, "budget-gap", "budgets[1] allows 56 m");
  CHECK(bakeWithBudget(box, R"({"max_gap": 61}, )" + nearEast).exit == 0);

  const std::string roof = R"({"max_gap": 500, "min": [-10, 9, 10], "max": [10, 12, 30]})";
  checkRefused(bakeWithBudget(box, roof), 1, "budget-gap", "no cover can be reached");
  CHECK(bakeWithBudget(box, roof, R"(, "links": [{"from": [0, 10, 12], "to": [0, 0, 0], "one_way": true}])").exit == 0);
  CHECK(bakeWithBudget(box, roof, R"(, "links": [{"to": [0, 10, 12], "from": [0, 0, 0], "one_way": true}])").exit == 1);
}

TEST_CASE("cover across a chasm does not shorten a stretch") {
  // Two lanes 4 m apart, which meet only at their east ends. The cover is at the west end of one.
  Scene lanes;
  lanes.floor(40, 6, {0, 0, -5}).floor(40, 6, {0, 0, 5}).floor(4, 4, {18, 0, 0});
  const Sandbox box;
  box.writeObj("yard.obj", lanes.box("Barrier", {0.5F, 1.1F, 2}, {-17, 0, -5}));
  checkRefused(bakeWithBudget(box, R"({"max_gap": 140})"), 1, "budget-gap", "through -19.");
  CHECK(bakeWithBudget(box, R"({"max_gap": 155})").exit == 0);
}

}  // namespace coverbake::test
