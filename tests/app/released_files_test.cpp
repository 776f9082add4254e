// Files that a release wrote must open whole in every later one. These fixtures are never renewed.
#include "app/support.hpp"
#include "coverbake/damage.hpp"

namespace coverbake::test {

TEST_CASE("a corrections file of release 1.1 still removes, pins and tags") {
  const Sandbox box;
  box.succeed({"bake", sourceFile("tests/runtime/version1.obj"), "--config",
               sourceFile("tests/app/release_1_1.corrections.json"), "-o", "out.json", "--warnings-as-errors"});
  const Json baked = box.readJson("out.json");
  std::map<std::string, Json> tagsById;
  for (const Json& point : baked["points"]) tagsById[point["id"]] = point["tags"];

  // The crate has a point on each of its four sides.
  CHECK(tagsById.size() == 3);
  CHECK_FALSE(tagsById.contains("76f78a16fe53fb49"));
  CHECK_THAT(tagsById["8600572643158026"].dump(), Contains("pinned"));
  CHECK_THAT(tagsById["c80b7f29631a1f55"].dump(), Contains("hero"));
}

TEST_CASE("damage that release 1.1 saved still loads") {
  const auto world = World::load(sourceFile("tests/runtime/version2.cover"));
  const std::string saved = Sandbox().read(sourceFile("tests/app/release_1_1.damage"));
  const auto damage = Damage::load(std::as_bytes(std::span(saved)));
  REQUIRE((world && damage));
  // The crate had 50, and took a hit of 20.
  CHECK(damage->health(*world, nameId("Crate")) == 30);
}

}  // namespace coverbake::test
