// Configs that extend others.
#include <catch2/catch.hpp>

#include "import/support.hpp"
#include "support/scene.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

TEST_CASE("lists add up across layers, objects merge, and other values are replaced") {
  const Sandbox box;
  box.write("project.json",
            R"({"spacing": 2, "scale": 3, "sight_range": 30, "rules": [{"object": "A"}], "seeds": [[1, 1, 1]],
                                "bodies": {"human": {"slope": 30, "low": [1, 1.2]}, "ogre": {"height": 3}}})");
  const std::string own =
      R"("spacing": 4, "scale": null, "rules": [{"object": "B", "surface": "ice"}], "seeds": [[2, 2, 2]],
                             "surfaces": {"ice": {}}, "bodies": {"human": {"low": [0.9, 1.3]}}})";
  const bool byExtends = GENERATE(false, true);
  box.write("maps/own.json", (byExtends ? R"({"extends": "..\\project.json", )" : "{") + own);
  const Config config = byExtends ? loadConfigs(std::vector{box.path("maps/own.json")})
                                  : loadConfigs(std::vector{box.path("project.json"), box.path("maps/own.json")});
  const Settings& s = config.settings;
  CHECK((s.spacing == 4 && s.sightRange == 30 && !config.import.scale));
  CHECK((s.rules.size() == 2 && s.rules[0].object == "A" && s.rules[1].object == "B"));
  CHECK(s.seeds == std::vector<Vec3>{{1, 1, 1}, {2, 2, 2}});
  CHECK((s.bodies.size() == 2 && s.bodies[0].slope == 30));
  CHECK(s.bodies[0].low == std::array{0.9F, 1.3F});
  CHECK(config.files.size() == 2);
}

TEST_CASE("a config that is reached twice is laid once") {
  const Sandbox box;
  box.write("base.json", R"({"rules": [{}]})");
  box.write("a.json", R"({"extends": "base.json"})");
  box.write("b.json", R"({"extends": ["./base.json", "a.json"]})");
  CHECK(loadConfigs(std::vector{box.path("b.json"), box.path("base.json")}).settings.rules.size() == 1);
}

TEST_CASE("a fault in a layer names that layer's file and line") {
  const Sandbox box;
  box.write("top.json", R"({"extends": "base.json", "rules": [{}]})");
  const auto failure = [&](const std::string& base) {
    box.write("base.json", "{\n" + base + "}");
    return failureOf([&] { loadConfigs(std::vector{box.path("top.json")}); });
  };
  CHECK_THAT(failure(R"("rules": [{"helth": 1}])"), StartsWith("exit 2 [unknown-key]") && Contains("base.json:2:"));
  CHECK_THAT(failure(R"("extends": "top.json")"),
             StartsWith("exit 2 [config-loop]") && Contains("base.json:2:") && Contains("top.json extends"));
  CHECK_THAT(failure(R"("extends": "gone.json")"), StartsWith("exit 2 [missing-file]") && Contains("gone.json"));
  CHECK_THAT(failure(R"("extends": [3])"), StartsWith("exit 2 [bad-setting]") && Contains("path"));
}

TEST_CASE("a chain of configs is refused past its limit") {
  const Sandbox box;
  const auto name = [](int link) { return std::to_string(link) + ".json"; };
  box.write(name(1), "{}");
  for (int link = 2; link <= 65; ++link) box.write(name(link), R"({"extends": ")" + name(link - 1) + R"("})");
  CHECK(loadConfigs(std::vector{box.path(name(64))}).files.size() == 64);
  CHECK_THAT(failureOf([&] { loadConfigs(std::vector{box.path(name(65))}); }),
             StartsWith("exit 2 [bad-setting]") && Contains("limit of 64 configs"));
}

TEST_CASE("the depfile lists every layer, and --watch follows each") {
  const Sandbox box;
  box.writeObj("a.obj", Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F}));
  box.write("base.json", R"({"rules": [{"object": "Barrier", "health": 111}]})");
  box.write("own.json", R"({"extends": "base.json"})");
  box.write("more.json", "{}");
  box.succeed({"bake", "a.obj", "--config", "own.json", "--config", "more.json", "-o", "b.json", "--depfile", "b.d"});
  CHECK_THAT(box.read("b.d"), Contains("base.json") && Contains("own.json") && Contains("more.json"));

  const Process watching = box.start({"bake", "a.obj", "--config", "own.json", "-o", "c.json", "--watch"});
  const auto bakesWith = [&](const std::string& health) {
    return eventually([&] { return box.has("c.json") && box.read("c.json").find(health) != std::string::npos; });
  };
  REQUIRE(bakesWith("111"));
  box.write("base.json", R"({"rules": [{"object": "Barrier", "health": 98765}]})");
  CHECK(bakesWith("98765"));
}

}  // namespace
}  // namespace coverbake::test
