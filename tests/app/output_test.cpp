// Whatever happens to a bake, its outputs are whole and its inputs are safe.
#include <chrono>
#include <csignal>

#include "app/support.hpp"

namespace coverbake::test {
namespace {

namespace fs = std::filesystem;

const Words kBake{"bake", "yard.obj", "-o", "a.cover", "-o", "a.json"};

/// Runs the program after a line of shell that sets its limits.
Ran runAfter(const Sandbox& box, const std::string& line, const Words& arguments) {
  return box.execute(Words{"sh", "-c", line + "; exec \"$0\" \"$@\"", Sandbox::program()} + arguments);
}

}  // namespace

TEST_CASE("an output that would not change is left untouched") {
  const YardBox box;
  const Words bake = kBake + Words{"--depfile", "a.d"};
  box.succeed(bake);
  const auto longAgo = fs::last_write_time(box.path("a.d")) - std::chrono::hours(1);
  for (const char* file : {"a.cover", "a.json", "a.d"}) fs::last_write_time(box.path(file), longAgo);

  CHECK_THAT(box.succeed(bake).out, Contains("unchanged: a.cover") && Contains("0 added, 0 removed"));
  for (const char* file : {"a.cover", "a.json", "a.d"}) CHECK((fs::last_write_time(box.path(file)) == longAgo));

  box.writeObj("yard.obj", yard({20, 0, 8}));
  box.succeed(bake);
  CHECK((fs::last_write_time(box.path("a.cover")) != longAgo));
}

TEST_CASE("an output that cannot be written is found before the level is read") {
  const Sandbox box;
  box.write("locked.cover", "old");
  fs::permissions(box.path("locked.cover"), fs::perms::owner_read);
  fs::create_directory(box.path("folder.cover"));
  const Words bake{"bake", "missing.obj", "-o"};
  checkRefused(box.run(bake + Words{"nowhere/a.cover"}), 4, "cannot-write", "no folder nowhere");
  checkRefused(box.run(bake + Words{"folder.cover"}), 4, "cannot-write", "is a folder");
  checkRefused(box.run(bake + Words{"locked.cover"}), 4, "cannot-write", "read-only");
  checkRefused(box.run(bake + Words{"a.cover", "--report", "nowhere/r.json"}), 4, "cannot-write", "r.json");
  CHECK(box.files() == Words{"folder.cover", "locked.cover"});
}

TEST_CASE("an output never overwrites an input, or another output") {
  const YardBox box;
  box.write("yard.json", "{}");
  fs::create_symlink("yard.json", box.path("link.json"));
  const std::string materials = box.read("yard.mtl");
  const Words clash = GENERATE(values<Words>({{"-o", "./yard.json"},
                                              {"-o", "link.json"},
                                              {"--report", "yard.obj"},
                                              {"--depfile", "yard.mtl"},
                                              {"--report", "./a.cover"}}));
  const Ran ran = box.run(Words{"bake", "yard.obj", "--config", "yard.json", "-o", "a.cover"} + clash);
  checkRefused(ran, 2, "output-clash", clash[1]);
  CHECK(box.read("yard.json") == "{}");
  CHECK(box.read("yard.mtl") == materials);
}

TEST_CASE("an output keeps its link and its permissions", "[posix]") {
  const YardBox box;
  constexpr fs::perms kShared = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  box.write("store/real.cover", "old");
  fs::permissions(box.path("store/real.cover"), kShared);
  fs::create_symlink("store/real.cover", box.path("a.cover"));
  box.succeed(kBake);
  CHECK(fs::is_symlink(box.path("a.cover")));
  CHECK(fs::status(box.path("store/real.cover")).permissions() == kShared);
  box.succeed({"diff", "store/real.cover", "a.json"});
}

TEST_CASE("a full disk leaves every old output, and no litter", "[posix]") {
  const YardBox box;
  box.write("a.cover", "old");
  box.write("a.json", "old");
  checkRefused(runAfter(box, "ulimit -f 4", kBake), 4, "cannot-write", "free some space");
  CHECK(box.read("a.cover") + box.read("a.json") == "oldold");
  CHECK(box.files() == Words{"a.cover", "a.json", "yard.mtl", "yard.obj"});
}

TEST_CASE("a result that cannot be printed is a failure") {
  checkRefused(runAfter(Sandbox(), "exec >&-", {"info", kOddNames}), 4, "cannot-write", "standard output");
}

TEST_CASE("Ctrl-C or a kill in mid-write leaves a whole file", "[posix]") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGKILL);
  const YardBox box;
  box.write("a.cover", "old");
  // The report goes to a pipe that nobody reads yet, which holds the bake between writing a.cover and renaming it.
  REQUIRE(box.execute({"mkfifo", "report"}).exit == 0);
  Process bake = box.start({"bake", "yard.obj", "-o", "a.cover", "--report", "report"});
  REQUIRE(eventually([&] {
    std::error_code gone;
    const std::string first = box.files().front();
    return first.starts_with(".coverbake-") && fs::file_size(box.path(first), gone) > 0 && !gone;
  }));
  bake.signal(signal);
  const Process reader(box.path(), {"cat", "report"});
  CHECK(bake.wait().exit == 128 + signal);

  if (signal == SIGKILL) {
    CHECK(box.read("a.cover") == "old");
    const fs::path left = box.path(box.files().front());
    fs::last_write_time(left, fs::last_write_time(left) - std::chrono::hours(25));
    box.succeed({"bake", "yard.obj", "-o", "a.cover"});
  }
  box.succeed({"info", "a.cover"});
  CHECK(box.files() == Words{"a.cover", "report", "yard.mtl", "yard.obj"});
}

TEST_CASE("two bakes to one output leave one of them, whole") {
  const YardBox box;
  box.writeObj("other.obj", yard({0, 0, 0}));
  box.succeed({"bake", "yard.obj", "-o", "yard.cover"});
  box.succeed({"bake", "other.obj", "-o", "other.cover"});
  for (int round = 0; round < 5; ++round) {
    box.write("a.cover", "old");
    Process one = box.start({"bake", "yard.obj", "-o", "a.cover", "--cache", "shared"});
    Process two = box.start({"bake", "other.obj", "-o", "a.cover", "--cache", "shared"});
    CHECK(one.wait().exit + two.wait().exit == 0);
    CHECK((box.read("a.cover") == box.read("yard.cover") || box.read("a.cover") == box.read("other.cover")));
  }
}

}  // namespace coverbake::test
