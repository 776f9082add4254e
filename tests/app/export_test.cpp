// Each export keeps places, hands and names. tools/optional/engines opens two of them in the real programs.
#include <map>
#include <regex>

#include "app/support.hpp"

namespace coverbake::test {
namespace {

using Row = std::map<std::string, std::string>;

std::vector<Row> parseCsv(const std::string& text) {
  const std::regex cell(R"re((?:"((?:[^"]|"")*)"|([^,"\r\n]*))(,|\r\n))re");
  std::vector<Words> lines(1);
  for (std::sregex_iterator it(text.begin(), text.end(), cell, std::regex_constants::match_continuous), end; it != end;
       ++it) {
    lines.back().push_back(std::regex_replace(it->str(1), std::regex("\"\""), "\"") + it->str(2));
    if (it->str(3) != ",") lines.emplace_back();
  }
  std::vector<Row> rows(lines.size() - 2);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    REQUIRE(lines[i + 1].size() == lines[0].size());
    for (std::size_t column = 0; column < lines[0].size(); ++column) rows[i][lines[0][column]] = lines[i + 1][column];
  }
  return rows;
}

Words captures(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  Words found{std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
  std::ranges::sort(found);
  return found;
}

Words keysOf(const Json& object) {
  Words keys;
  for (const auto& item : object.items()) keys.push_back(item.key());
  return keys;
}

struct ExportBox : Sandbox {
  Json first = readJson(kOddNames)["points"][0];

  std::string exported(const std::string& format, const std::string& file) const {
    succeed({"export", kOddNames, "--format", format, "-o", file});
    return read(file);
  }
};

/// In a left-handed frame, a character's right hand is up x facing.
bool isOnLeftInMirror(Vec3 up, Vec3 facing, Vec3 offset) { return dot(cross(up, facing), offset) < 0; }

}  // namespace

TEST_CASE("JSON survives an export unchanged, and is safe in a page and a terminal") {
  const ExportBox box;
  const std::string text = box.exported("json", "a.json");
  CHECK(Json::parse(text) == box.readJson(kOddNames));
  CHECK(box.succeed({"export", kOddNames, "--format", "json", "-o", GENERATE("-", "/dev/stdout")}).out == text);
  CHECK_THAT(text, !Contains("</script>") && !Contains("\x1b"));
}

TEST_CASE("a name that is not UTF-8 gets a replacement character") {
  const Sandbox box;
  box.writeObj("old.obj", Scene().floor(20, 20).box("K\xfcste", {4, 1.1F, 0.5F}));
  box.succeed({"bake", "old.obj", "-o", "a.cover", "-o", "a.json"});
  CHECK(box.readJson("a.json")["points"][0]["object"] == "K\ufffdste");
  box.succeed({"diff", "a.cover", "a.json"});
}

TEST_CASE("CSV keeps names as text, and starts no formula") {
  const ExportBox box;
  std::vector<Row> rows = parseCsv(box.exported("csv", "a.csv"));
  REQUIRE(rows.size() == 2);
  CHECK(rows[0]["object"] == "Wall \"A\", \\n\n[node name=\"x\"]</script>\\x1b[2J");
  CHECK(rows[0]["material"] == "'=1+1");
  CHECK(rows[1]["material"] == "' @SUM(A1)");
  CHECK(Words{rows[0]["x"], rows[0]["y"], rows[0]["z"], rows[0]["favour"]} == Words{"-4", "0.5", "1.5", "0.00001"});
  CHECK(Words{rows[0]["health"], rows[1]["health"], rows[0]["fire_right_z"]} == Words{"", "100", ""});
  CHECK(rows[0]["actions"] == "lean_left|pop_up|dash_right");
}

TEST_CASE("Unreal gets centimetres with Z up, and a struct that matches the table") {
  const ExportBox box;
  Row row = parseCsv(box.exported("unreal", "DT_Cover.csv")).at(0);
  CHECK(row["Name"] == box.first["id"]);
  CHECK(row["Position"] == "(X=-400,Y=150,Z=50)");
  CHECK(row["Facing"] == "(X=0.6,Y=-0.8,Z=0)");
  CHECK(row["FireLeft"] == "(X=-450,Y=112.5,Z=150)");
  CHECK(isOnLeftInMirror({0, 0, 1}, {0.6F, -0.8F, 0}, Vec3{-450, 112.5F, 150} - Vec3{-400, 150, 50}));
  CHECK(Words{row["Height"], row["Thickness"], row["Health"]} == Words{"125", "50", "-1"});
  CHECK(Words{row["bHasFireLeft"], row["bHasFireRight"]} == Words{"True", "False"});
  CHECK(row["Tags"] == R"x(("corner","say \"hi\", (twice)"))x");
  CHECK(row["Material"] == "'=1+1");

  Json asJson = Json::parse(box.exported("unreal", "DT_Cover.json"))[0];
  CHECK(keysOf(asJson) == keysOf(row));
  CHECK(asJson["Material"] == "=1+1");
  asJson.erase("Name");
  CHECK(captures(box.read("CoverbakePoint.h"), R"(UPROPERTY.*\n\t\S+ (\w+))") == keysOf(asJson));
}

TEST_CASE("CSV and Unreal hold a point in one table, with its newer fields last, and lines in another") {
  const ExportBox box;
  const std::string csv = box.exported("csv", "csv.csv");
  CHECK_THAT(csv, Contains(",link_left,link_right,shelter,width,arc_right,arc_left,line\r\n"));
  CHECK_THAT(csv, Contains(",0.875,2.5,-60,45,\"00000000000000c3\"\r\n"));
  const std::string unreal = box.exported("unreal", "unreal.csv");
  CHECK_THAT(unreal, Contains(",LinkLeft,LinkRight,Shelter,Width,ArcRight,ArcLeft,Line\r\n"));
  CHECK(parseCsv(unreal).at(0)["Width"] == "250");

  std::vector<Row> vertices = parseCsv(box.read("csv_lines.csv"));
  REQUIRE(vertices.size() == 5);
  CHECK(Words{vertices[1]["vertex"], vertices[1]["x"], vertices[1]["height"], vertices[1]["end_right"]} ==
        Words{"1", "-2", "1", "height"});
  CHECK(Words{vertices[2]["type"], vertices[2]["closed"], vertices[2]["end_left"]} == Words{"prone", "1", ""});

  Row line = parseCsv(box.read("unreal_lines.csv")).at(0);
  CHECK(line["Vertices"] == "((X=-400,Y=150,Z=50),(X=-200,Y=300,Z=50))");
  CHECK(line["Heights"] == "(125,100)");
  line.erase("Name");
  CHECK(captures(box.read("CoverbakeLine.h"), R"(UPROPERTY.*\n\t\S+ (\w+))") == keysOf(line));
}

TEST_CASE("a baked JSON file of version 1 opens whole, and gains no measure that it never had") {
  const Sandbox box;
  const std::string old = sourceFile("tests/app/version1.json");
  CHECK(box.succeed({"export", old, "--format", "json", "-o", "-"}).json() == box.readJson(old));
  box.succeed({"diff", old, kOddNames});
}

TEST_CASE("a baked JSON file with lines and no links opens whole") {
  const Sandbox box;
  const std::string old = sourceFile("tests/app/version2.json");
  CHECK(box.succeed({"export", old, "--format", "json", "-o", "-"}).json() == box.readJson(old));
}

TEST_CASE("links survive JSON, and diff sees them go") {
  const Sandbox box;
  box.writeObj("level.obj", Scene().floor(20, 20).box("Dock", {6, 1.2F, 6}));
  box.write("config.json", R"({"bodies": {"human": {"drop": 2, "mantle": 1.3}}})");
  box.succeed({"bake", "level.obj", "--config", "config.json", "-o", "agile.cover", "-o", "agile.json"});
  CHECK(box.execute({COVERBAKE_JSONSCHEMA, "-i", "agile.json", sourceFile("schemas/baked.schema.json")}).exit == 0);
  CHECK(box.succeed({"export", "agile.json", "--format", "json", "-o", "-"}).out == box.read("agile.json"));
  box.succeed({"diff", "agile.cover", "agile.json"});

  box.write("config.json", R"({"bodies": {"human": {"drop": 2}}})");
  box.succeed({"bake", "level.obj", "--config", "config.json", "-o", "stiff.cover"});
  const Json links = box.run({"diff", "agile.cover", "stiff.cover", "--json"}).json()["links"];
  CHECK(links["added"].empty());
  REQUIRE(links["removed"].size() >= 4);
  for (const Json& link : links["removed"]) CHECK(link["kind"] == "mantle");
}

TEST_CASE("a bake with the game's own measures survives JSON, and is true by them") {
  const Sandbox box;
  box.writeObj("level.obj",
               Scene().floor(20, 20).box("Barrier", {4, 1.2F, 0.5F}).box("Kerb", {4, 0.45F, 0.3F}, {0, 0, 5}));
  box.write("config.json",
            R"({"bodies": {"human": {"crouch": 1.05, "prone": 0.35, "standoff": 0.5, "low": [1.1, 1.3]}}})");
  box.succeed({"bake", "level.obj", "--config", "config.json", "-o", "out.cover", "-o", "out.json"});
  const Json lines = box.readJson("out.json")["lines"];
  CHECK(std::ranges::count(lines, "prone", [](const Json& line) -> std::string { return line["type"]; }) == 2);
  CHECK(box.execute({COVERBAKE_JSONSCHEMA, "-i", "out.json", sourceFile("schemas/baked.schema.json")}).exit == 0);
  CHECK(box.succeed({"export", "out.json", "--format", "json", "-o", "-"}).out == box.read("out.json"));
  box.succeed({"diff", "out.cover", "out.json"});
  CHECK_THAT(box.succeed({"info", "out.json"}).out, Contains("crouch 1.05, prone 0.35, standoff 0.5, low 1.1 to 1.3"));

  box.succeed({"verify", "out.json", "--level", "level.obj"});
  box.writeObj("level.obj", Scene().floor(20, 20).box("Barrier", {4, 1.2F, 0.5F}));
  CHECK_THAT(box.run({"verify", "out.json", "--level", "level.obj"}).out, Contains("of a prone body is hidden"));
}

TEST_CASE("diff and info see lines") {
  const Sandbox box;
  CHECK(box.succeed({"info", kOddNames, "--json"}).json()["lines"] == 2);
  const auto diffAfter = [&](const std::function<void(Json&)>& edit, const Words& options = {}) {
    Json edited = box.readJson(kOddNames);
    edit(edited["lines"]);
    box.write("new.json", edited.dump());
    return box.run(Words{"diff", kOddNames, "new.json", "--json"} + options);
  };
  const auto respell = [](Json& lines) {
    lines[0].update({{"id", "renamed"}, {"heights", {1.25, 1.125, 1}}});
    lines[0]["vertices"].insert(lines[0]["vertices"].begin() + 1, Json{-3, 0.5, 2.25});
  };
  CHECK(diffAfter(respell).exit == 0);
  const auto lengthen = [](Json& lines) {
    lines[0].update({{"id", "longer"}, {"vertices", {{-4, 0.5, 1.5}, {0, 0.5, 4.5}}}, {"heights", {1.25, 0.75}}});
  };
  const Ran longer = diffAfter(lengthen);
  CHECK(longer.exit == 1);
  CHECK(longer.json()["lines"]["changed"].at(0)["fields"] == Json{"vertices", "heights"});
  CHECK(diffAfter(lengthen, {"--max-changed", "1"}).exit == 0);
  CHECK(diffAfter([](Json& lines) { lines.erase(1); }).json()["lines"]["removed"].at(0)["closed"] == true);
  checkRefused(diffAfter([](Json& lines) { lines[1]["heights"] = {1}; }), 3, "bad-baked-json", "lines[1]");
}

TEST_CASE("Unity gets X mirrored, and a script that has each field") {
  const ExportBox box;
  const Json point = Json::parse(box.exported("unity", "yard.coverpoints"))["points"][0];
  const auto vector = [&](const char* key) { return Vec3{point[key]["x"], point[key]["y"], point[key]["z"]}; };
  CHECK(vector("position") == Vec3{4, 0.5F, 1.5F});
  CHECK(vector("facing") == Vec3{-0.6F, 0, -0.8F});
  CHECK(isOnLeftInMirror(kUp, vector("facing"), vector("fire_left") - vector("position")));
  CHECK(point["object"] == box.first["object"]);
  const Json line = box.readJson("yard.coverpoints")["lines"][0];
  CHECK(line["vertices"][1] == Json{{"x", 2}, {"y", 0.5}, {"z", 3}});
  const std::string script = box.read("CoverbakeLevel.cs");
  const std::size_t lineClass = script.find("class CoverLine");
  CHECK(captures(script.substr(0, lineClass), R"(public \S+ @?(\w+);)") == keysOf(point));
  CHECK(captures(script.substr(lineClass), R"(public \S+ @?(\w+);)") == keysOf(line));
  CHECK_THAT(box.read("CoverbakeImporter.cs"), Contains("\"coverpoints\""));
}

TEST_CASE("a glTF marker faces its cover, and carries the point as extras") {
  const ExportBox box;
  const Json nodes = Json::parse(box.exported("gltf", "a.gltf"))["nodes"];
  REQUIRE(nodes.size() == 4);
  CHECK(nodes[0]["extras"]["line"] == nodes[2]["extras"]["id"]);
  CHECK(nodes[3]["extras"]["closed"] == true);
  CHECK(nodes[0]["translation"] == box.first["position"]);
  const float yaw = 2 * std::atan2(nodes[0]["rotation"][1].get<float>(), nodes[0]["rotation"][3].get<float>());
  CHECK(distance({std::sin(yaw), 0, std::cos(yaw)}, vec3(box.first["facing"])) < 1e-5F);
  CHECK(nodes[0]["extras"]["object"] == box.first["object"]);
  CHECK_FALSE(nodes[0]["extras"].contains("health"));

  // The importer reads both forms as meshes: two wedges of eight triangles, on a floor of two.
  box.exported("gltf", "a.glb");
  box.writeObj("floor.obj", Scene().floor(20, 20));
  for (const std::string file : {"a.gltf", "a.glb"})
    CHECK(box.succeed({"bake", "floor.obj", file, "--no-name-rules", "-o", "a.cover", "--json"}).json()["triangles"] ==
          18);
}

TEST_CASE("a Godot marker looks along its -Z, and a name cannot add a node") {
  const ExportBox box;
  const std::string basis = "(0.8, 0, -0.6, 0, 1, 0, 0.6, 0, 0.8, -4, 0.5, 1.5)\n";
  const std::string name = R"("Wall \"A\", \\n\n[node name=\"x\"]</script>\u001b[2J")";
  const std::string four = box.exported("godot", "a.tscn");
  CHECK_THAT(four, Contains("format=3") && Contains("Transform3D" + basis) && Contains("metadata/object = " + name));
  CHECK(captures(four, R"(\n\[node .* type="(\w+)\")") == Words{"Marker3D", "Marker3D", "Node3D", "Path3D", "Path3D"});
  CHECK_THAT(four, Contains("PackedVector3Array(0, 0, 0, 0, 0, 0, -4, 0.5, 1.5, 0, 0, 0, 0, 0, 0, -2, 0.5, 3)"));
  const std::string three = box.exported("godot3", "a.tscn");
  CHECK_THAT(three, Contains("format=2") && Contains("Transform" + basis) && Contains("\"object\": " + name));
  CHECK(captures(three, R"(\n\[node .* type="(\w+)\")") ==
        Words{"Path", "Path", "Position3D", "Position3D", "Spatial"});
}

TEST_CASE("a bake with no points exports in every format, but not over itself") {
  const Sandbox box;
  box.write("none.json", R"({"format": "coverbake", "version": 1, "points": []})");
  for (const std::string format : {"json", "csv", "gltf", "unreal", "unity", "godot", "godot3"})
    CHECK(box.succeed({"export", "none.json", "--format", format, "-o", format, "--json"}).json()["points"] == 0);
  CHECK(parseCsv(box.read("csv")).empty());
  CHECK_FALSE(box.readJson("gltf").contains("nodes"));
  checkRefused(box.run({"export", "none.json", "--format", "unity", "-o", "none.json"}), 2, "output-clash", "input");
}

}  // namespace coverbake::test
