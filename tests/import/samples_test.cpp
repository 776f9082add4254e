// The sample levels, held against their expected bakes. tools/renew-expected renews those.
#include <catch2/catch.hpp>

#include "import/support.hpp"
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
