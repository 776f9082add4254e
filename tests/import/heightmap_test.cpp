// Terrain from heightmaps, placed as Unreal and Unity place it.
#include <zlib.h>

#include <catch2/catch.hpp>

#include "import/support.hpp"

namespace coverbake::test {
namespace {

using Catch::Contains;

/// Three rows of three samples. Only the last of the first row is raised.
constexpr std::array<std::uint16_t, 9> kSamples{32768, 32768, 33024, 32768, 32768, 32768, 32768, 32768, 32768};

std::string asRaw() { return {reinterpret_cast<const char*>(kSamples.data()), sizeof kSamples}; }

std::string bigEndian(std::uint64_t number, int bytes) {
  std::string text;
  while (bytes-- > 0) text.push_back(static_cast<char>(number >> (8U * static_cast<unsigned>(bytes))));
  return text;
}

std::string asPng(int bits, std::uint64_t statedSide = 3) {
  std::string rows;
  for (std::size_t i = 0; i < kSamples.size(); ++i)
    rows += std::string(i % 3 == 0 ? 1 : 0, '\0') + bigEndian(kSamples[i], bits / 8);
  std::string packed(compressBound(rows.size()), '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()), rows.size());
  const auto chunk = [](const std::string& body) {
    return bigEndian(body.size() - 4, 4) + body +
           bigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()), 4);
  };
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR" + bigEndian(statedSide, 4) + bigEndian(statedSide, 4) + bigEndian(bits, 1) + bigEndian(0, 4)) +
         chunk("IDAT" + packed.substr(0, size)) + chunk("IEND");
}

Level terrainOf(const std::string& name, const std::string& bytes, const std::string& keys) {
  const Sandbox box;
  box.write("a.obj", "o Mark\nv 0 0 0\nv 0 0 100\nv 100 0 0\nf 1 2 3\n");
  box.write("config/" + name, bytes);
  box.write("config/c.json", R"({"scale": 0.01, "heightmaps": [{"file": ")" + name + "\", " + keys + "}]}");
  const ImportedLevel imported = importFrom(box, {"a.obj"}, loadConfigs(std::vector{box.path("config/c.json")}).import);
  CHECK(imported.files.back() == box.path("config/" + name));
  return {{imported.level.meshes.back()}};
}

Vec3 peakOf(const Level& level) { return std::ranges::max(level.meshes[0].vertices, {}, &Vec3::y); }

TEST_CASE("an Unreal landscape rises a metre for 128 steps, with its rows along Z") {
  const auto [name, bytes] = GENERATE(table<std::string, std::string>({{"h.r16", asRaw()}, {"h.PNG", asPng(16)}}));
  const Level level =
      terrainOf(name, bytes, R"("engine": "unreal", "position": [1000, 2000, 300], "scale": [200, 400, 100])");
  CHECK(namesOf(level) == Words{"Terrain/Earth"});
  checkBounds(shapeOf(level).bounds, {{10, 3, 20}, {14, 5, 28}});
  CHECK(peakOf(level) == Vec3{14, 5, 20});
  CHECK(shapeOf(level).upwardArea == Approx(4 * 8));
}

TEST_CASE("a Unity terrain fills its size, is mirrored along X, and still faces up") {
  const Level level =
      terrainOf("h.raw", asRaw(), R"("engine": "unity", "position": [10, 1, 20], "size": [4, 655.35, 8])");
  checkBounds(shapeOf(level).bounds, {{-14, 328.68F, 20}, {-10, 331.24F, 28}});
  CHECK(distance(peakOf(level), {-14, 331.24F, 20}) < 1e-3F);
  CHECK(shapeOf(level).upwardArea == Approx(4 * 8));
}

TEST_CASE("a heightmap that would be misread is refused") {
  const auto failure = [](const std::string& name, const std::string& bytes, const std::string& keys) {
    return failureOf([&] { terrainOf(name, bytes, keys); });
  };
  CHECK_THAT(failure("h.png", asPng(8), R"("engine": "unreal")"), Contains("[bad-heightmap]") && Contains("16 bits"));
  CHECK_THAT(failure("h.raw", asRaw().substr(6), R"("engine": "unreal")"),
             Contains("[bad-heightmap]") && Contains("columns"));
  CHECK(failure("h.raw", asRaw().substr(6), R"("engine": "unreal", "columns": 3)") == "no failure");
  CHECK_THAT(failure("h.raw", asRaw(), R"("engine": "unity")"), Contains("exit 2") && Contains("size"));
}

TEST_CASE("a heightmap with any one bit flipped is refused, and one that is too large says so") {
  const auto failure = [](const std::string& bytes) {
    return failureOf([&] { terrainOf("h.png", bytes, R"("engine": "unreal")"); });
  };
  const std::string whole = asPng(16);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(static_cast<unsigned>(damaged[at]) ^ (1U << (at % 8)));
    CAPTURE(at);
    CHECK_THAT(failure(damaged), Contains("exit 3 [bad-heightmap]"));
  }
  CHECK_THAT(failure(asPng(16, 20'000)), Contains("[past-limit]") && Contains("20000 by 20000"));
}

}  // namespace
}  // namespace coverbake::test
