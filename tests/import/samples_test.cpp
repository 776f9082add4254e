// The sample levels, held against their expected bakes. tools/renew-expected renews those.
#include <catch2/catch.hpp>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "import/support.hpp"
#include "support/scene.hpp"
#include "support/source.hpp"

namespace coverbake::test {
namespace {

TEST_CASE("the sample levels bake as expected, without a warning") {
  const std::string data = sourceFile("data/");
  const auto [name, extension] = GENERATE(table<std::string, std::string>({{"yard", ".obj"}, {"depot", ".gltf"}}));
  const Sandbox box;
  box.succeed(
      {"bake", data + name + extension, "--config", data + name + ".json", "--warnings-as-errors", "-o", "new.json"});
  const Ran diff = box.run({"diff", data + "expected/" + name + ".json", "new.json"});
  INFO(diff.out << diff.err << "If this change is meant, run tools/renew-expected.");
  CHECK(diff.exit == 0);
}

TEST_CASE("the dressed sample gives cover only behind its walls, and says what it took the rest for") {
  const Sandbox box;
  const std::string level = sourceFile("data/outpost.gltf");
  const nlohmann::json report = box.succeed({"bake", level, "--warnings-as-errors", "--json", "-o", "a.json"}).json();
  CHECK(report["guesses"] == nlohmann::json{{"coarse_lod", 1},
                                            {"collision", 2},
                                            {"decal", 1},
                                            {"hidden", 1},
                                            {"plant", 8},
                                            {"see_through", 4},
                                            {"sky", 1},
                                            {"trigger", 1}});
  std::set<std::string> shields;
  const nlohmann::json baked = box.readJson("a.json");
  for (const nlohmann::json& point : baked["points"])
    shields.insert(point["object"].get<std::string>() + "/" + point["surface"].get<std::string>());
  CHECK(shields == std::set<std::string>{"Barrier/concrete", "Hut/brick", "Ruin_LOD0/brick"});

  const nlohmann::json list = box.succeed({"materials", level, "--json"}).json();
  std::size_t points = 0;
  for (const nlohmann::json& material : list["materials"]) {
    points += material["points"].get<std::size_t>();
    if (material["name"] == "M_Fence") CHECK((material["blocks"] == true && material["hides"] == false));
  }
  CHECK(points == baked["points"].size());
  CHECK(list["objects"].size() == 4);
  CHECK_THAT(box.succeed({"materials", level}).out, Catch::Contains("its texture is mostly holes"));
}

TEST_CASE("a bake whose only floor was taken for water points to the list of guesses, which still prints") {
  const Sandbox box;
  box.write("a.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\no Water\nf 1 2 3 4\n");
  CHECK_THAT(box.run({"bake", "a.obj", "-o", "a.cover"}).err, Catch::Contains("coverbake materials"));
  CHECK(box.succeed({"materials", "a.obj", "--json"}).json()["materials"][0]["kind"] == "water");
}

TEST_CASE("a level that is kilometres tall has the same cover at its top as at its foot") {
  const float top = GENERATE(7'000.F, 90'000.F);
  const Sandbox box;
  box.writeObj("a.obj", Scene()
                            .floor(12, 12)
                            .box("Foot", {4, 1.1F, 0.5F})
                            .floor(12, 12, {0, top, 0})
                            .box("Top", {4, 1.1F, 0.5F}, {0, top, 0}));
  box.succeed({"bake", "a.obj", "-o", "a.json"});
  std::map<std::string, int> points;
  const nlohmann::json baked = box.readJson("a.json");
  for (const nlohmann::json& point : baked["points"]) ++points[point["object"]];
  CHECK(points["Foot"] >= 6);
  CHECK(points["Top"] == points["Foot"]);
}

TEST_CASE("the config's schema accepts every key, and no other") {
  const Sandbox box;
  const std::string schema = sourceFile("schemas/config.schema.json");
  const auto validate = [&](const std::string& config) {
    return box.execute({"/usr/bin/python3", "-m", "jsonschema", "-i", config, schema});
  };
  CHECK(validate(sourceFile("tests/import/every_key.json")).exit == 0);
  box.write("wrong.json", R"({"rules": [{"helth": 1}]})");
  CHECK_THAT(validate("wrong.json").err, Catch::Contains("helth"));
}

}  // namespace
}  // namespace coverbake::test
