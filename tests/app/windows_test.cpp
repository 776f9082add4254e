// What only coverbake.exe must do. tools/optional/wine runs these, with the drives and the programs that they name.
#include <csignal>
#include <cstdlib>

#include "app/support.hpp"

namespace coverbake::test {
namespace {

namespace fs = std::filesystem;

/// This has Cyrillic, Japanese, a space, and a character that takes two units of UTF-16.
const std::string kAnyScript = "\u0434\u0432\u043e\u0440 \u5ead\U0001F3F0";

/// The sandbox as Windows names it, under a drive or a network share that holds the whole file system.
std::string windowsPath(const Sandbox& box, const std::string& root) {
  std::string path = root + box.path().string();
  std::ranges::replace(path, '/', '\\');
  return path;
}

/// The program that tests/package/streaming_game.c builds, with the packaged DLL.
std::string streamingGame() {
  const char* game = std::getenv("COVERBAKE_STREAMING_GAME");
  REQUIRE(game != nullptr);
  return game;
}

}  // namespace

TEST_CASE("paths may have a drive or a share, backslashes, spaces and any script", "[.][windows]") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "plain.cover"});
  box.writeObj(kAnyScript + "/" + kAnyScript + ".obj", yard());
  box.write(kAnyScript + "/level.json", R"({"extends": "..\\)" + kAnyScript + R"(\\base.json"})");
  box.write(kAnyScript + "/base.json", "{}");
  const std::string root = GENERATE("Z:", "//farm/share");
  const std::string folder = windowsPath(box, root) + kAnyScript + "\\";
  const std::string level = folder + kAnyScript + ".obj";

  const Words bake{"bake",
                   level,
                   "--config",
                   folder + "level.json",
                   "-o",
                   folder + "a.cover",
                   "--cache",
                   folder + "new\\cache",
                   "--depfile",
                   folder + "a.d",
                   "--warnings-as-errors",
                   "--json"};
  box.succeed(bake);
  CHECK((box.read(kAnyScript + "/a.cover") == box.read("plain.cover")));
  CHECK(box.succeed(bake).json()["tiles_rebuilt"] == 0);
  box.succeed({"info", folder + "a.cover"});

  std::string escaped = kAnyScript;
  escaped.insert(escaped.find(' '), "\\");
  CHECK_THAT(box.read(kAnyScript + "/a.d"),
             Contains("\n  " + root + box.path(escaped + "/" + escaped + ".mtl").string()));

  box.succeed({"correct", level, "--pin",
               box.succeed({"export", "plain.cover", "--format", "json", "-o", "-"}).json()["points"][0]["id"], "-o",
               folder + "fixes.json"});
  CHECK(box.has(kAnyScript + "/fixes.json"));
  checkRefused(
      box.run({"bake", level, "-o", "b.cover", "--report", folder + "..\\" + kAnyScript + "\\" + kAnyScript + ".OBJ"}),
      2, "output-clash", "an input");
}

TEST_CASE("a console shows names in any script", "[.][windows]") {
  const std::string name = "\u0434\u0432\u043e\u0440\u5ead.cover";
  const Ran ran = Sandbox().execute({"script", "-qec", Sandbox::program() + " info " + name, "/dev/null"});
  CHECK(ran.exit == 3);
  CHECK_THAT(ran.out, Contains(name));
}

TEST_CASE("standard output holds the same bytes as a file", "[.][windows]") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "a.cover"});
  box.succeed({"export", "a.cover", "--format", "gltf", "-o", "a.gltf"});
  REQUIRE_THAT(box.read("a.gltf"), Contains("\n"));
  CHECK((box.succeed({"export", "a.cover", "--format", "gltf", "-o", "-"}).out == box.read("a.gltf")));
}

TEST_CASE("an output may be sent to NUL", "[.][windows]") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "NUL", "--report", "nul"});
  CHECK(box.files() == Words{"yard.mtl", "yard.obj"});
}

TEST_CASE("a name that is not UTF-8 is only a file that is missing", "[.][windows]") {
  const YardBox box;
  box.write("yard.obj", "mtllib caf\xe9.mtl\n" + box.read("yard.obj"));
  CHECK_THAT(box.succeed({"bake", "yard.obj", "-o", "a.cover"}).err, Contains("caf\ufffd.mtl"));

  // The game's arguments reach it in the old code page, and it passes them on as they are.
  const Ran game = box.execute({"wine", streamingGame(), "caf\u00e9.cover", "go", "saved.cover"});
  CHECK(game.exit == 1);
  CHECK_THAT(game.err, Contains("caf\ufffd.cover"));
}

TEST_CASE("a bake replaces the file that a game streams, and the game goes on with the old one", "[.][windows]") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "a.cover", "-o", "old.cover"});
  Process game(box.path(), {"wine", streamingGame(), "a.cover", "go", "streamed.cover"});
  REQUIRE(comesToSay(game, "open"));
  for (const float x : {0.0F, 10.0F}) {
    box.writeObj("yard.obj", yard({x, 0, 0}));
    box.succeed({"bake", "yard.obj", "-o", "a.cover", "-o", "new.cover"});
    CHECK((box.read("a.cover") == box.read("new.cover")));
  }
  box.write("go", "");
  REQUIRE(game.wait().exit == 0);
  CHECK(box.run({"diff", "old.cover", "streamed.cover"}).exit == 0);
  CHECK(box.run({"diff", "new.cover", "streamed.cover"}).exit == 1);
  CHECK(box.files() == Words{"a.cover", "go", "new.cover", "old.cover", "streamed.cover", "yard.mtl", "yard.obj"});
}

TEST_CASE("a file that another program will not let go of is kept, and the error says why", "[.][windows]") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "a.cover"});
  const Process game(box.path(), {"wine", streamingGame(), "a.cover", "go", "held.cover"});
  REQUIRE(comesToSay(game, "open"));
  checkRefused(box.run({"bake", "yard.obj", "-o", "held.cover"}), 4, "cannot-write", "another program");
  CHECK(box.files() == Words{"a.cover", "held.cover", "yard.mtl", "yard.obj"});
}

TEST_CASE("a cache stays within its size, at a cluster for each small entry", "[.][windows]") {
  const Sandbox box;
  box.writeObj("plain.obj", yard().floor(200, 200, {0, -5, 0}));
  const auto entriesAfter = [&](const Words& options) {
    box.succeed(Words{"bake", "plain.obj", "-o", "a.cover", "--cache"} + options);
    return std::distance(fs::directory_iterator(box.path(options[0])), {});
  };
  CHECK(entriesAfter({"large"}) > 16);
  CHECK(entriesAfter({"small", "--cache-size", "64K"}) <= 16);
}

TEST_CASE("a watch sees a save of the same size within the same second", "[.][windows]") {
  const YardBox box;
  const auto second =
      std::chrono::floor<std::chrono::seconds>(fs::last_write_time(box.path("yard.obj"))) - std::chrono::hours(1);
  const auto save = [&](int health) {
    box.write("saving.json", R"({"rules": [{"object": "Crate", "health": )" + std::to_string(health) + "}]}");
    fs::last_write_time(box.path("saving.json"), second + std::chrono::milliseconds(health));
    fs::rename(box.path("saving.json"), box.path("config.json"));
  };
  save(7);
  const Process watch =
      box.start({"bake", "yard.obj", "-o", "a.json", "--config", "config.json", "--cache", "cache", "--watch"});
  REQUIRE(comesToSay(watch, "watching"));
  save(8);
  CHECK(comesToHold(box, "health", 8));
}

TEST_CASE("two viewers cannot share a port, and Ctrl-C stops one", "[.][windows]") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "a.cover"});
  Process first = box.start({"view", "a.cover", "--serve"});
  REQUIRE(comesToSay(first, "serving"));
  checkRefused(box.run({"view", "a.cover", "--serve", "--port", portOf(first)}), 4, "cannot-serve", portOf(first));
  first.signal(SIGINT);
  CHECK(first.wait().exit == 128 + SIGINT);
}

}  // namespace coverbake::test
