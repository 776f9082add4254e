// Configs as people type them.
#include <catch2/catch.hpp>

#include "config/config_table.hpp"
#include "import/support.hpp"
#include "support/source.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

Config parse(const std::string& text) { return importer::parseConfig("c.json", text); }

TEST_CASE("every key reaches its setting") {
  const Config config = loadConfigs(std::vector<std::filesystem::path>{sourceFile("tests/import/every_key.json")});
  const Settings& s = config.settings;
  CHECK((config.import.scale == 0.5F && config.import.up == UpAxis::z && config.import.flip));
  CHECK((!config.import.nameRules && !s.nameRules && s.hidingPlaces && s.method == Method::area));
  CHECK(std::vector{s.spacing, s.minShelter, s.minIslandArea, s.sightRange, s.digCost} ==
        std::vector<float>{1.5F, 0.75F, 4, 30, 20});
  CHECK(s.seeds == std::vector<Vec3>{{1, 2, 3}});
  CHECK(s.bodies == std::vector<Body>{{},
                                      {"ogre", 0.8F, 3.2F, 0.9F, 40, 1.7F, 0.7F, 1.1F, 1.5F, 1.2F,
                                       std::array{1.8F, 2.2F}, 3, 2.6F, 1.6F, 0.5F}});
  CHECK(s.links == std::vector<Link>{{{0, 0, 0}, {0, 3, 1}, 2, true}});

  const Surface& ice = s.surfaces.at(0);
  CHECK((ice.name == "ice" && !ice.hides && ice.protection == 0.25F && ice.thickness == 0.5F));
  const Rule& berg = s.rules.at(0);
  CHECK((berg.object == "Berg*" && berg.material == "*frozen*" && berg.surface == "ice" && berg.health == 100));
  CHECK((berg.diggable == true && !berg.door && s.rules.at(1).door == true && s.rules[1].ignore == false));
  const Rule& all = s.rules.at(2);
  CHECK((all.blocks == true && all.hides == false && all.cover == false && all.tags == Words{"flank"} &&
         all.favour == 2));
  CHECK((!ice.blocks && config.import.front == Axis::negativeX && config.import.heightmaps.at(0).object == "Hills"));
  const Zone& keep = s.zones.at(0);
  CHECK((keep.bounds == Bounds{{0, -1, 0}, {5, 3, 5}} && keep.forbid && keep.tags == Words{"inner"} &&
         keep.favour == -0.5F));
  const ManualPoint& post = s.points.at(0);
  CHECK((post.name == "post" && post.position == Vec3{2, 0, 1} && post.facing == Vec3{0, 0, -1}));
  CHECK((post.body == "human" && post.tags == Words{"guard"} && post.id == PointId{0xff}));
  CHECK((s.overrides.at(0).id == PointId{0x5be1c07a93d2f614} && s.overrides[0].remove));
  const Override& change = s.overrides.at(1);
  CHECK((change.type == CoverType::high && change.surface == "ice" && change.protection == 0.5F && change.favour == 1));
  const Budget& gate = config.budgets.at(0);
  CHECK((gate.name == "gate" && gate.bounds == Bounds{{}, {1, 2, 3}} && gate.body == "ogre" && gate.minPoints == 3U));
  CHECK((config.budgets.at(1).name == "keep" && config.budgets[1].bounds == keep.bounds &&
         config.budgets[1].maxGap == 12));
}

TEST_CASE("a body's unstated measures scale from the human's") {
  const Body giant =
      parse(GENERATE(R"({"bodies": {"giant": {"height": 3.6}}})", R"({"bodies": {"giant": {"radius": 0.6}}})"))
          .settings.bodies.at(0);
  CHECK(giant.radius == Approx(0.6));
  CHECK(giant.height == Approx(3.6));
  CHECK(giant.climb == Approx(1));
  CHECK(giant.slope == 45);
  CHECK(parse("{}").settings.bodies == std::vector{Body{}});
}

TEST_CASE("an ordinary config reads like a clean one") {
  const std::string clean = "{\n\"up\": \"z\",\n\"rules\": [{\"object\": \"é//,]/*𝄞\"}]\n}\n";
  const std::u16string wide = u"\uFEFF{\"up\": \"z\", \"rules\": [{\"object\": \"é//,]/*𝄞\"}]}";
  const Config config =
      parse(GENERATE_REF(as<std::string>{}, clean, "\xEF\xBB\xBF" + clean, toUtf16(wide, false), toUtf16(wide, true),
                         replaced(clean, "\n", "\r\n"), replaced(clean, "\n", " // it's \"a note\r"),
                         replaced(clean, "\n", "/* a\nnote */"), replaced(clean, "\"}]", "\",},/**/],"),
                         replaced(clean, ": ", ":\xC2\xA0"), replaced(clean, "\"z\"", "\"Z\", \"scale\": null")));
  CHECK(config.import.up == UpAxis::z);
  CHECK(config.settings.rules.at(0).object == "é//,]/*𝄞");
}

TEST_CASE("a wrong config is refused by its line and key") {
  const auto [line, said] = GENERATE(table<std::string, std::string>({
      {R"("spaceing": 2)", R"(nearest known one is "spacing")"},
      {R"("minIsland": 2)", R"(nearest known one is "min_island_area")"},
      {R"("rules": [{}, {"helth": 2}])", R"("helth" in rules[1]; the nearest known one is "health")"},
      {R"("up": "y")", "already set in line 2"},
      {R"("spacing": "2")", R"(spacing must be a number, not the text "2")"},
      {R"("spacing": 1e300)", "smaller number"},
      {R"("spacing": 1e999)", "overflow"},
      {R"("hiding_places": 1)", "true or false"},
      {R"("method": "slow")", R"("edges", "fast", "area")"},
      {R"("seeds": [0, 0, 0])", "seeds[0] must be three numbers"},
      {R"("rules": {})", "must be a list"},
      {R"("bodies": {"ogre": {"radius": null, "height": []}})", "bodies.ogre.height must be a number"},
      {R"("zones": [{"min": [0, 0, 0]}])", R"(zones[0] needs "max")"},
      {R"("overrides": [{"id": "12"}])", "sixteen hexadecimal digits"},
      {R"("budgets": [{"min_points": 1.5}])", "whole number"},
      {R"("budgets": [{"name": "idle"}])", "min_points"},
      {R"("budgets": [{"min": [0, 0, 0], "max_gap": 1}])", "both"},
      {R"("spacing": 2 "scale": 1)", "commas between"},
      {R"(spacing: 2)", "double quotes"},
      {"“spacing”: 2", "curly quotes"},
      {R"("seeds": [,])", "config-syntax"},
      {"\"rules\": [{\"object\": \"caf\xE9\"}]", "UTF-8"},
      {"\"seeds\": " + repeated("[", 100000), "nesting"},
  }));
  const std::string text = "{ /* a\nnote */ \"up\": \"z\",\n" + line + "\n}\n";
  CHECK_THAT(failureOf([&] { parse(text); }), StartsWith("exit 2") && Contains("c.json:3: ") && Contains(said));
}

TEST_CASE("a config that is empty, cut short or senseless is refused") {
  const auto [text, said] = GENERATE(table<std::string, std::string>({
      {"", "empty"},
      {"[]", "must be an object"},
      {R"({"seeds": [)", "end of input"},
      {"{} /* open", "comment"},
      {"{} {}", "config-syntax"},
      {R"({"scale": 0})", "scale must be more than 0"},
      {R"({"spacing": -1})", "spacing"},
      {R"({"budgets": [{"zone": "keep", "min_points": 1}]})", "keep"},
      {R"({"budgets": [{"body": "ogre", "min_points": 1}]})", "ogre"},
  }));
  const std::string& config = text;
  CHECK_THAT(failureOf([&] { parse(config); }), StartsWith("exit 2") && Contains("c.json") && Contains(said));
}

}  // namespace
}  // namespace coverbake::test
