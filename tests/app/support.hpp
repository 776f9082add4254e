// Levels, baked files and short words that the tests of the program share.
#pragma once

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "app/sandbox.hpp"
#include "support/scene.hpp"
#include "support/source.hpp"

namespace coverbake::test {

using Catch::Matchers::Contains;
using Json = nlohmann::json;

/// Low cover and high cover, far enough apart to lie in different tiles.
inline Scene yard(Vec3 crate = {25, 0, 8}) {
  Scene scene;
  scene.floor(80, 40).box("Barrier", {4, 1.1F, 0.5F}, {-25, 0, -8}, "Concrete");
  return scene.box("Crate", {2, 2.5F, 2}, crate, "Wood");
}

/// A sandbox that holds yard.obj and yard.mtl.
struct YardBox : Sandbox {
  YardBox() { writeObj("yard.obj", yard()); }
};

/// A baked file of two points, whose names are hard to keep as text.
inline const std::string kOddNames = sourceFile("tests/app/engines/odd_names.json");

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

inline Vec3 vec3(const Json& v) { return {v.at(0), v.at(1), v.at(2)}; }

inline std::size_t pointsOf(const Json& points, const std::string& object) {
  return static_cast<std::size_t>(
      std::ranges::count(points, object, [](const Json& p) -> std::string { return p["object"]; }));
}

/// Whether a.json comes to hold a point whose `field` is `value`.
inline bool comesToHold(const Sandbox& box, const std::string& field, const Json& value) {
  return eventually([&] {
    if (!box.has("a.json")) return false;
    const Json points = box.readJson("a.json")["points"];
    return std::ranges::any_of(points, [&](const Json& point) { return point[field] == value; });
  });
}

inline bool comesToSay(const Process& process, const std::string& text) {
  return eventually([&] { return (process.out() + process.err()).find(text) != std::string::npos; });
}

/// The port on which a process has said that it serves.
inline std::string portOf(const Process& server) {
  const std::string log = server.err();
  const std::string host = "http://127.0.0.1:";
  return std::to_string(std::stoi(log.substr(log.find(host) + host.size())));
}

inline void checkRefused(const Ran& ran, int exit, const std::string& code, const std::string& cause) {
  CHECK(ran.exit == exit);
  CHECK_THAT(ran.err, Contains("error[" + code + "]") && Contains(cause));
}

}  // namespace coverbake::test
