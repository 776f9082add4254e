// Depfiles, the CMake function, shards, and the Slurm script.
#include <chrono>

#include "app/support.hpp"

namespace coverbake::test {
namespace {

namespace fs = std::filesystem;

/// Saves a file again, at a time that is surely later than that of anything written so far.
void touch(const Sandbox& box, const std::string& file) {
  box.write("clock", "tick");
  const auto before = fs::last_write_time(box.path("clock"));
  REQUIRE(eventually([&] {
    box.write(file, box.read(file));
    return fs::last_write_time(box.path(file)) > before;
  }));
}

std::string outputOf(const Sandbox& box, const Words& command) {
  const Ran ran = box.execute(command);
  CAPTURE(command, ran.out, ran.err);
  REQUIRE(ran.exit == 0);
  return ran.out;
}

/// Stands in for Slurm. It refuses the stage that $REFUSE names. Otherwise it gives the job's id, waits while the file
/// `hold` exists, and runs the array's tasks in order, in another folder, but for the shard that $LOSE names.
constexpr std::string_view kFakeSbatch = R"(#!/usr/bin/env bash
while [[ $1 == --* ]]; do
  echo "$1" >>sbatch.log
  [[ $1 != --array=* ]] || last=${1##*-}
  [[ $1 != --wait ]] || waits=true
  shift
done
[[ $3 != "$REFUSE" ]] || exit 1
echo '42;cluster'
while [[ -n $waits && -e hold ]]; do sleep 0.05; done
cd /
for ((i = 0; i <= last; i++)); do
  [[ "$3 $i" == "shard $LOSE" ]] || SLURM_ARRAY_TASK_ID=$i SLURM_CPUS_ON_NODE=1 "$@" >/dev/null || [[ -z $waits ]] || exit 1
done
)";

/// The command that runs the Slurm script against the stand-in, with one more variable in its environment.
Words slurmBake(const Sandbox& box, const std::string& variable) {
  box.write("bin/sbatch", kFakeSbatch);
  fs::permissions(box.path("bin/sbatch"), fs::perms::owner_all);
  return {"env",       "PATH=" + box.path("bin").string() + ":" + std::getenv("PATH"),
          variable,    sourceFile("tools/slurm-bake"),
          "--program", Sandbox::program()};
}

/// Bakes with the depfile a.d. Under Wine its paths start with a drive, which Linux's Make and Ninja do not know.
void bakeWithDepfile(const Sandbox& box, const Words& arguments) {
  box.succeed(Words{"bake", "-o", "a.cover", "--depfile", "a.d"} + arguments);
  const std::string drive = "Z:";
  std::string text = box.read("a.d");
  for (std::size_t at = 0; (at = text.find(drive + "/", at)) != std::string::npos;) text.erase(at, drive.size());
  box.write("a.d", text);
}

/// Writes a rule that says "stale" whenever the depfile a.d calls for a bake, and gives the command of each tool.
Words toolReadingDepfile(const Sandbox& box, const std::string& tool) {
  box.write("Makefile", "a.cover:\n\t@echo stale; touch a.cover\ninclude a.d\n");
  box.write("build.ninja", "rule bake\n  command = echo stale; touch a.cover\n  depfile = a.d\nbuild a.cover: bake\n");
  outputOf(box, {tool});
  return {tool};
}

}  // namespace

TEST_CASE("Make and Ninja find every input in the depfile, whatever its name") {
  const Sandbox box;
  const std::string folder = GENERATE("my $levels #1: a/", "label=linux/");
  box.writeObj(folder + "yard.obj", yard());
  box.write(folder + "yard.json", R"({"extends": "project.json"})");
  box.write(folder + "project.json", "{}");
  bakeWithDepfile(box, {folder + "yard.obj", "--config", folder + "yard.json"});
  const Words tool = toolReadingDepfile(box, GENERATE("make", "ninja"));
  for (const char* file : {"yard.obj", "yard.mtl", "yard.json", "project.json"}) {
    CHECK_THAT(outputOf(box, tool), !Contains("stale"));
    touch(box, folder + file);
    CHECK_THAT(outputOf(box, tool), Contains("stale"));
  }
}

TEST_CASE("a side file that goes or arrives starts a bake, and one that stays missing does not") {
  const Sandbox box;
  box.writeObj("levels/yard.obj", yard());
  const std::string materials = box.read("levels/yard.mtl");
  bakeWithDepfile(box, {"levels/yard.obj"});
  const Words tool = toolReadingDepfile(box, GENERATE("make", "ninja"));
  fs::remove(box.path("levels/yard.mtl"));
  CHECK_THAT(outputOf(box, tool), Contains("stale"));

  bakeWithDepfile(box, {"levels/yard.obj"});
  outputOf(box, tool);
  CHECK_THAT(outputOf(box, tool), !Contains("stale"));
  touch(box, "a.d");  // This lets the clock move on.
  box.write("levels/yard.mtl", materials);
  CHECK_THAT(outputOf(box, tool), Contains("stale"));
}

TEST_CASE("the CMake function bakes a level only when its files change", "[posix]") {
  const Sandbox box;
  box.writeObj("my game/a.obj", yard());
  box.writeObj("my game/b.obj", yard({0, 0, 0}));
  box.write("my game/b.json", "{}");
  box.write("my game/all.json", "{}");
  box.write("my game/CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.25)
    project(game NONE)
    include(${FUNCTION})
    add_executable(coverbake::coverbake IMPORTED)
    set_target_properties(coverbake::coverbake PROPERTIES IMPORTED_LOCATION ${PROGRAM})
    coverbake_bake(a ALL LEVELS a.obj OUTPUTS cover/a.cover cover/a.json)
    coverbake_bake(b ALL LEVELS b.obj OUTPUTS b.cover CONFIG all.json b.json CACHE tiles
                   OPTIONS --threads 1 --navmesh nav/b.bin))");
  const std::string generator = GENERATE("Ninja", "Unix Makefiles");
  outputOf(box, {COVERBAKE_CMAKE, "-S", "my game", "-B", "my build", "-G", generator, "-DPROGRAM=" + Sandbox::program(),
                 "-DFUNCTION=" + sourceFile("cmake/CoverbakeBake.cmake")});
  const auto baked = [&] {
    const std::string log = outputOf(box, {COVERBAKE_CMAKE, "--build", "my build"});
    std::string names;
    for (const std::string name : {"a", "b"})
      if (log.find("Baking cover for " + name) != std::string::npos) names += name;
    return names;
  };
  CAPTURE(generator);
  CHECK(baked() == "ab");
  CHECK(box.has("my build/nav/b.bin"));
  box.succeed({"diff", "my build/cover/a.cover", "my build/cover/a.json"});
  CHECK(baked().empty());
  touch(box, "my game/a.mtl");
  CHECK(baked() == "a");
  CHECK(baked().empty());
  touch(box, "my game/b.json");
  CHECK(baked() == "b");
  CHECK(baked().empty());
}

TEST_CASE("shards join into the bytes of one bake, and a lost one costs only its own work") {
  const YardBox box;
  box.succeed({"bake", "yard.obj", "-o", "single.cover"});
  const bool lose = GENERATE(false, true);
  Process first = box.start({"bake", "yard.obj", "--cache", "cache", "--shard", "1/3"});
  Process third = box.start({"bake", "yard.obj", "--cache", "cache", "--shard", "3/3"});
  if (!lose)
    CHECK_THAT(box.succeed({"bake", "yard.obj", "--cache", "cache", "--shard", "2/3"}).out, Contains("2 of 3"));
  REQUIRE(first.wait().exit + third.wait().exit == 0);

  const Json join = box.succeed({"bake", "yard.obj", "--cache", "cache", "-o", "joined.cover", "--json"}).json();
  CHECK((box.read("joined.cover") == box.read("single.cover")));
  CHECK(join["tiles_rebuilt"] <= (lose ? join["tiles"].get<int>() / 2 : 0));
}

TEST_CASE("a cache serves a level exported in another order, and rebuilds what is damaged") {
  const YardBox box;
  const Words bake{"bake", "yard.obj", "-o", "a.cover", "--cache", "cache", "--json"};
  box.succeed(bake);

  Level reordered = yard();
  std::ranges::reverse(reordered.meshes);
  box.writeObj("yard.obj", reordered);
  const Json warm = box.succeed(bake).json();
  CHECK(warm["tiles_rebuilt"] == 0);
  CHECK(warm["outputs"][0]["written"] == false);

  for (const auto& entry : fs::recursive_directory_iterator(box.path("cache")))
    if (entry.is_regular_file()) fs::resize_file(entry.path(), entry.file_size() / 2);
  const Json repaired = box.succeed(bake).json();
  CHECK(repaired["tiles_rebuilt"] > 0);
  CHECK(repaired["outputs"][0]["written"] == false);
}

TEST_CASE("a cache stays within its size on the disk, however small its entries are", "[posix]") {
  const Sandbox box;
  box.writeObj("plain.obj", yard().floor(200, 200, {0, -5, 0}));
  const auto kibibytesAfter = [&](const Words& options) {
    box.succeed(Words{"bake", "plain.obj", "-o", "a.cover", "--cache"} + options);
    return std::stoi(outputOf(box, {"du", "-sk", options[0]}));
  };
  CHECK(kibibytesAfter({"large"}) > 64);
  CHECK(kibibytesAfter({"small", "--cache-size", "64K"}) <= 64);
}

TEST_CASE("the Slurm script submits shards and a dependent join, and passes names as they are", "[posix]") {
  const Sandbox box;
  const std::string odd = "it's a $(level) *";
  box.writeObj("yard.obj", yard());
  box.writeObj(odd + ".obj", yard({0, 0, 0}));
  const Words farm = slurmBake(box, "LOSE=4");

  outputOf(box, farm + Words{"--shards", "3", "--out", "100% done", "yard.obj", odd + ".obj", "--", "--scale", "1.1"});
  CHECK_THAT(box.read("sbatch.log"), Contains("--array=0-5\n") && Contains("--array=0-1\n") &&
                                         Contains("--dependency=afterany:42\n") && Contains("100%% done/logs"));
  for (const std::string& name : {std::string("yard"), odd}) {
    box.succeed({"bake", name + ".obj", "--scale", "1.1", "-o", "single.cover"});
    CHECK((box.read("100% done/" + name + ".cover") == box.read("single.cover")));
  }
  CHECK(box.readJson("100% done/yard.report.json")["tiles_rebuilt"] == 0);
  CHECK_THAT(box.execute(farm + Words{"yard.obj", "./yard.obj"}).err, Contains("would both be baked"));
}

TEST_CASE("the Slurm script tells a refused job from a failed one, and gives each id at once") {
  const YardBox box;
  const Words waiting{"--wait", "yard.obj"};
  CHECK_THAT(box.execute(slurmBake(box, "REFUSE=shard") + waiting).err, Contains("Slurm refused the shards"));
  CHECK_THAT(box.execute(slurmBake(box, "REFUSE=join") + waiting).err,
             Contains("Slurm refused the joins") && Contains("scancel 42"));

  box.write("hold", "");
  Process failing(box.path(), slurmBake(box, "REFUSE=") + waiting + Words{"--", "--config", "missing.json"});
  CHECK(eventually([&] { return failing.out() == "shards: job 42\njoins: job 42\n"; }));
  fs::remove(box.path("hold"));
  const Ran ran = failing.wait();
  CHECK(ran.exit == 1);
  CHECK_THAT(ran.err, Contains("a join of job 42 failed"));
}

}  // namespace coverbake::test
