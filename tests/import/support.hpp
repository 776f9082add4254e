// What the import's tests share: files in a temporary folder, and measures of the levels read from them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "app/sandbox.hpp"
#include "coverbake/import.hpp"

namespace coverbake::test {

/// Imports files that are in the sandbox.
ImportedLevel importFrom(const Sandbox& box, const Words& names, const ImportOptions& options = {});

/// Imports `content` as a file of this name.
ImportedLevel importText(const std::string& name, std::string_view content, const ImportOptions& options = {});

/// "exit <code> [<diagnostic's code>] <message>; <help>" for the `Failure` that `act` throws, or "no failure".
std::string failureOf(const std::function<void()>& act);
std::string failureOf(const std::string& name, std::string_view content);

/// What a set of triangles is, however it is cut up.
struct Shape {
  Bounds bounds;
  double area = 0;
  double upwardArea = 0;  ///< As seen from above, less what faces down.
  double volume = 0;      ///< Negative if it is inside out.
};

/// Of one object, or of the whole level.
Shape shapeOf(const Level& level, std::string_view object = {});

/// The meshes that have this role.
Level withRole(Level level, Role role);

/// "object/material" for each mesh, sorted.
Words namesOf(const Level& level);
Words codesOf(const std::vector<Diagnostic>& warnings);

/// Fails the test unless the two agree within `tolerance` metres.
void checkBounds(const Bounds& found, const Bounds& wanted, float tolerance = 1e-4F);

/// Fails the test unless the two have the same objects and materials, each of the same shape.
void checkSameLevel(const Level& found, const Level& wanted, float tolerance = 1e-4F);

std::string sample(const std::string& name);  ///< The text of a file in data/.
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string repeated(std::string_view text, std::size_t times);
std::string toUtf16(std::u16string_view text, bool bigEndian);

}  // namespace coverbake::test
