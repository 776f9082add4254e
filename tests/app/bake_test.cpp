// `bake` and `info`, from a level file to a baked one.
#include "app/support.hpp"

namespace coverbake::test {

TEST_CASE("one bake gives both forms, and they hold the same points") {
  const YardBox box;
  const Ran ran = box.succeed({"bake", "-o", "a.cover", "yard.obj", "-o", "a.JSON"});
  const Json points = box.readJson("a.JSON")["points"];
  CHECK(pointsOf(points, "Barrier") >= 8);
  CHECK(pointsOf(points, "Crate") >= 4);
  CHECK_THAT(ran.out, Contains("baked " + std::to_string(points.size()) + " points") && Contains("% culled") &&
                          Contains("wrote a.cover"));

  box.succeed({"export", "a.cover", "--format", "json", "-o", "b.json"});
  CHECK(box.read("b.json") == box.read("a.JSON"));
  for (const std::string file : {"a.cover", "a.JSON"}) {
    const Json info = box.succeed({"info", file, "--json"}).json();
    CHECK(info["points"] == points.size());
    CHECK(info["tiles"] >= 2);
    CHECK(info["types"]["low"] == pointsOf(points, "Barrier"));
    CHECK(info["surfaces"]["wood"] == pointsOf(points, "Crate"));
  }
}

TEST_CASE("the bytes depend on neither the threads nor where the level lies") {
  const YardBox box;
  box.writeObj("elsewhere/\u00e4.obj", yard());
  box.succeed({"bake", "yard.obj", "--threads", "1", "-o", "a.cover", "-o", "a.json"});
  box.succeed({"bake", box.path("elsewhere/\u00e4.obj"), "--threads", "4", "-o", "b.cover", "-o", "b.json"});
  CHECK((box.read("a.cover") == box.read("b.cover")));
  CHECK(box.read("a.json") == box.read("b.json"));
}

TEST_CASE("several levels are one world") {
  const Sandbox box;
  box.writeObj("floor.obj", Scene().floor(20, 20));
  box.writeObj("props.obj", Scene().box("Barrier", {4, 1.1F, 0.5F}));
  box.succeed({"bake", "floor.obj", "props.obj", "-o", "a.json"});
  CHECK(pointsOf(box.readJson("a.json")["points"], "Barrier") >= 8);
}

TEST_CASE("the report accounts for the candidates and the time") {
  const YardBox box;
  const Ran ran = box.succeed({"bake", "yard.obj", "-o", "a.cover", "--report", "report.json", "--json"});
  const Json report = box.readJson("report.json");
  CHECK(ran.json() == report);
  CHECK(report.at("tiles_rebuilt") == report.at("tiles"));
  CHECK(report.at("candidates") > report.at("scanned"));
  CHECK(report.at("scanned") >= report.at("points"));
  CHECK(report.at("rays") > report.at("scanned"));
  CHECK(report.at("warnings") == Json::array());
  std::size_t rejected = 0;
  for (const Json& count : report.at("rejected")) rejected += count.get<std::size_t>();
  CHECK(report["candidates"] == rejected + report["points"].get<std::size_t>());
  for (const Json& seconds : report.at("seconds")) CHECK(seconds <= report["seconds"].at("total"));
}

TEST_CASE("options override the config") {
  const YardBox box;
  box.write("wrong.json", R"({"scale": 0.001, "up": "z", "method": "fast"})");
  box.succeed({"bake", "yard.obj", "-o", "a.json"});
  box.succeed({"bake", "yard.obj", "-o", "b.json", "--config", "wrong.json", "--scale=1", "--up=Y", "--method=edges"});
  CHECK(box.read("a.json") == box.read("b.json"));
}

TEST_CASE("the summary names a rule that matches nothing, and the bake still passes") {
  const YardBox box;
  box.write("c.json", R"({"rules": [{"object": "crate", "health": 5}, {"object": "Gate*", "door": true}]})");
  const Ran ran = box.succeed({"bake", "yard.obj", "--config", "c.json", "-o", "a.cover", "--warnings-as-errors"});
  CHECK_THAT(ran.out, Contains("the rule for the object 'Gate*' matches nothing") && !Contains("'crate' matches"));
}

TEST_CASE("without name rules, glass is solid") {
  const Sandbox box;
  box.writeObj("shop.obj", Scene().floor(20, 20).box("Pane", {4, 1.1F, 0.1F}, {}, "Glass"));
  CHECK(box.succeed({"bake", "shop.obj", "-o", "a.cover", "--json"}).json()["points"] == 0);
  CHECK(box.succeed({"bake", "shop.obj", "-o", "a.cover", "--json", "--no-name-rules"}).json()["points"] >= 8);
}

TEST_CASE("bounds bake one region, and may be negative in either spelling") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "a.json", "--bounds", "-40,-1,-20,-.5,5,0"});
  box.succeed({"bake", "yard.obj", "-o", "b.json", "--bounds=-40,-1,-20,-.5,5,0"});
  CHECK(box.read("a.json") == box.read("b.json"));
  CHECK(pointsOf(box.readJson("a.json")["points"], "Barrier") >= 8);
  CHECK(pointsOf(box.readJson("a.json")["points"], "Crate") == 0);
}

TEST_CASE("a level that cannot be baked says why, and leaves the old output") {
  const Sandbox box;
  box.write("a.cover", "old");
  box.write("empty.obj", "");
  box.write("cut.glb", "glTF");
  box.writeObj("tiny.obj", Scene().floor(0.3F, 0.3F));
  for (const std::string level : {"missing.obj", "empty.obj", "cut.glb", "tiny.obj"}) {
    const Ran ran = box.run({"bake", level, "-o", "a.cover"});
    CHECK(ran.exit == 3);
    CHECK_THAT(ran.err, Contains("error[") && Contains(level) && Contains("\n  help: "));
    CHECK(ran.out.empty());
  }
  CHECK(box.read("a.cover") == "old");
}

TEST_CASE("no cover is a warning, unless warnings are errors") {
  const Sandbox box;
  box.writeObj("field.obj", Scene().floor(20, 20));
  CHECK_THAT(box.succeed({"bake", "field.obj", "-o", "a.json"}).err, Contains("warning["));
  CHECK(box.readJson("a.json")["points"] == Json::array());

  const Ran strict = box.run({"bake", "field.obj", "-o", "b.json", "--report", "r.json", "--warnings-as-errors"});
  checkRefused(strict, 1, "warnings-as-errors", "1 warning");
  CHECK_FALSE(box.has("b.json"));
  CHECK(box.readJson("r.json")["warnings"].size() == 1);

  std::filesystem::remove(box.path("field.mtl"));
  const Words verify{"verify", "a.json", "--level", "field.obj"};
  CHECK_THAT(box.succeed(verify).err, Contains("warning[missing-mtl]"));
  checkRefused(box.run(verify + Words{"--warnings-as-errors"}), 1, "warnings-as-errors", "1 warning");
}

TEST_CASE("a rebake says what was added, removed and moved") {
  const YardBox box;
  const Words bake{"bake", "yard.obj", "-o", GENERATE("a.cover", "a.json"), "--cache", "cache", "--json"};
  const Json first = box.succeed(bake).json();
  CHECK(first["changes"].is_null());
  const Json crate = box.succeed({"info", bake[3], "--json"}).json()["surfaces"]["wood"];

  box.writeObj("yard.obj", yard({25.25F, 0, 8}));
  const Json nudged = box.succeed(bake).json();
  CHECK(nudged["changes"] == Json{{"added", 0}, {"removed", 0}, {"moved", crate}, {"altered", 0}});
  CHECK(nudged["tiles_rebuilt"] > 0);
  CHECK(nudged["tiles_rebuilt"] < first["tiles"]);

  box.writeObj("yard.obj", yard({10, 0, 8}));
  const Ran carried = box.succeed({bake.begin(), bake.end() - 1});
  CHECK_THAT(carried.out, Contains(crate.dump() + " added, " + crate.dump() + " removed, 0 moved"));
}

TEST_CASE("the baked JSON follows its schema") {
  const Sandbox box;
  box.succeed({"bake", sourceFile("data/yard.obj"), "--config", sourceFile("data/yard.json"), "-o", "a.json"});
  const auto validate = [&](const std::string& file) {
    return box.execute({COVERBAKE_JSONSCHEMA, "--instance", file, sourceFile("schemas/baked.schema.json")});
  };
  const Ran whole = validate("a.json");
  CAPTURE(whole.err);
  CHECK(whole.exit == 0);

  Json wrong = box.readJson("a.json");
  wrong["points"][0]["type"] = "medium";
  box.write("b.json", wrong.dump());
  CHECK_THAT(validate("b.json").err, Contains("medium"));
}

TEST_CASE("a damaged baked file is refused by every command") {
  const YardBox box;
  const std::string file = GENERATE("a.cover", "a.json");
  box.succeed({"bake", "yard.obj", "-o", file});
  box.write(file, box.read(file).substr(0, box.read(file).size() / 2));
  for (const Words& words : {Words{"info", file}, Words{"export", file, "--format", "csv", "-o", "a.csv"},
                             Words{"diff", kOddNames, file}, Words{"verify", file, "--level", "yard.obj"}}) {
    const Ran ran = box.run(words);
    CHECK(ran.exit == 3);
    CHECK_THAT(ran.err, Contains(file));
  }
}

}  // namespace coverbake::test
