// `bake --watch`, with files saved as editors and exporters save them.
#include <csignal>

#include "app/support.hpp"

namespace coverbake::test {

TEST_CASE("a watch follows the level and the config, and cleans up after Ctrl-C") {
  const YardBox box;
  box.write("config.json", "{}");
  std::filesystem::create_directory(box.path("tmp"));
  Process watch(box.path(), {"env", "TMPDIR=" + box.path("tmp").string(), Sandbox::program(), "bake", "yard.obj", "-o",
                             "a.json", "--config", "config.json", "--report", "report.json", "--watch"});
  REQUIRE(comesToHold(box, "object", "Crate"));

  box.writeObj("saving/yard.obj", yard().box("Pillar", {1, 3, 1}, {30, 0, -10}, "Wood"));
  std::filesystem::rename(box.path("saving/yard.obj"), box.path("yard.obj"));
  REQUIRE(comesToHold(box, "object", "Pillar"));
  REQUIRE(comesToSay(watch, "since the last bake"));
  CHECK(box.readJson("report.json")["tiles_rebuilt"] < box.readJson("report.json")["tiles"]);

  box.write("config.json", R"({"rules": [{"object": "Pillar", "health": 7}]})");
  REQUIRE(comesToHold(box, "health", 7));

  watch.signal(SIGINT);
  CHECK(watch.wait().exit == 128 + SIGINT);
  CHECK(std::filesystem::is_empty(box.path("tmp")));
  box.succeed({"bake", "yard.obj", "--config", "config.json", "-o", "cold.json"});
  CHECK(box.read("a.json") == box.read("cold.json"));
}

TEST_CASE("a watch follows a config that another extends, even one that is missing or broken from the start") {
  const YardBox box;
  box.write("level.json", R"({"extends": "shared/project.json"})");
  const Process watch =
      box.start({"bake", "yard.obj", "-o", "a.json", "--config", "level.json", "--cache", "cache", "--watch"});
  REQUIRE(comesToSay(watch, "watching"));
  box.write("shared/project.json", R"({"helth": 7})");
  REQUIRE(comesToSay(watch, "unknown-key"));
  for (const int health : {7, 8}) {
    box.write("shared/project.json", R"({"rules": [{"object": "Crate", "health": )" + std::to_string(health) + "}]}");
    CHECK(comesToHold(box, "health", health));
  }
}

TEST_CASE("a watch waits out a half-written file, and a missing one") {
  const YardBox box;
  const Process watch = box.start({"bake", "yard.obj", "-o", "a.json", "--cache", "cache", "--watch"});
  REQUIRE(comesToHold(box, "object", "Crate"));
  const std::string before = box.read("a.json");

  box.write("yard.obj", "v 0 0 0\nv 1 0");
  REQUIRE(comesToSay(watch, "error["));
  std::filesystem::remove(box.path("yard.obj"));
  REQUIRE(comesToSay(watch, "does not exist"));
  CHECK(box.read("a.json") == before);

  box.writeObj("yard.obj", yard().box("Pillar", {1, 3, 1}));
  CHECK(comesToHold(box, "object", "Pillar"));
}

TEST_CASE("a watch that serves shows each new bake") {
  const YardBox box;
  const Process watch = box.start({"bake", "yard.obj", "-o", "a.json", "--cache", "cache", "--watch", "--serve"});
  REQUIRE(comesToHold(box, "object", "Crate"));
  const auto scene = [&] {
    const std::string get = R"(exec 3<>/dev/tcp/127.0.0.1/$0
                               printf 'GET /scene HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n' >&3
                               cat <&3)";
    return box.execute({"bash", "-c", get, portOf(watch)}).out;
  };
  CHECK_THAT(scene(), Contains("Crate") && !Contains("Pillar"));

  box.writeObj("yard.obj", yard().box("Pillar", {1, 3, 1}));
  REQUIRE(comesToHold(box, "object", "Pillar"));
  CHECK_THAT(scene(), Contains("Pillar"));
}

TEST_CASE("a watch follows a side file, even one that was damaged from the start") {
  const Sandbox box;
  box.write("level.gltf", box.read(sourceFile("data/depot.gltf")));
  box.write("depot.bin", "half");
  const Process watch = box.start({"bake", "level.gltf", "-o", "a.json", "--cache", "cache", "--watch"});
  REQUIRE(comesToSay(watch, "watching"));
  CHECK_FALSE(box.has("a.json"));

  box.write("depot.bin", box.read(sourceFile("data/depot.bin")));
  REQUIRE(comesToSay(watch, "wrote a.json"));
  box.write("depot.bin", box.read(sourceFile("data/depot.bin")));
  CHECK(comesToSay(watch, "unchanged: a.json"));
}

}  // namespace coverbake::test
