// `coverbake view` as a command. page_test.js and served_test.js look at the page.
#include <catch2/catch.hpp>

#include "app/sandbox.hpp"
#include "support/scene.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;

struct BakedBarrier : Sandbox {
  BakedBarrier() {
    writeObj("level.obj", Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F}));
    succeed({"bake", "level.obj", "-o", "level.cover", "-o", "level.json"});
  }
};

TEST_CASE_METHOD(BakedBarrier, "view writes the same page twice, with no path in it") {
  CHECK(succeed({"view", "level.cover", "--level", "level.obj", "-o", "a.html"}).err.empty());
  succeed({"view", path("level.cover").string(), "--level", path("level.obj").string(), "-o", "b.html"});
  CHECK((read("a.html") == read("b.html")));
}

TEST_CASE_METHOD(BakedBarrier, "view warns of a level that is not the one baked, and still writes the page") {
  const auto [level, code] = GENERATE(table<Level, std::string>({
      {Scene().floor(20, 20).box("Barrier", {4, 1.1F, 0.5F}, {3, 0, 3}), "warning[level-differs]"},
      {Scene().floor(0.2F, 0.2F), "warning[no-walkable-ground]"},
  }));
  writeObj("level.obj", level);
  CHECK_THAT(succeed({"view", "level.cover", "--level", "level.obj", "-o", "page.html"}).err, Contains(code));
  CHECK(has("page.html"));
}

TEST_CASE_METHOD(BakedBarrier, "view refuses what it cannot do, and harms no input") {
  const auto [exit, words] = GENERATE(table<int, Words>({
      {2, {"view", "level.cover"}},
      {2, {"view", "level.cover", "-o", "page.html", "--port", "8000"}},
      {2, {"view", "level.cover", "-o", "level.cover"}},
      {2, {"view", "level.cover", "--level", "level.obj", "-o", "level.mtl"}},
      {3, {"view", "missing.cover", "-o", "page.html"}},
      {3, {"view", "level.cover", "--level", "missing.obj", "-o", "page.html"}},
      {4, {"view", "level.cover", "-o", "level.json/page.html"}},
  }));
  const std::string inputs = read("level.cover") + read("level.mtl");
  CHECK(run(words).exit == exit);
  CHECK_FALSE(has("page.html"));
  CHECK((read("level.cover") + read("level.mtl") == inputs));
}

TEST_CASE_METHOD(BakedBarrier, "a copy of the program alone writes a page, and says what it needs to serve one",
                 "[module]") {
  std::filesystem::create_directory(path("bin"));
  std::filesystem::copy_file(program(), path("bin/coverbake"));
  CHECK(execute({"bin/coverbake", "view", "level.cover", "-o", "page.html"}).exit == 0);
  const Ran served = execute({"bin/coverbake", "view", "level.cover", "--serve"});
  CHECK(served.exit == 4);
  CHECK_THAT(served.err, Contains("cannot-serve") && Contains("coverbake_http"));
}

}  // namespace
}  // namespace coverbake::test
