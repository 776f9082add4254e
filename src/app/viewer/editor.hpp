// Saves the page's corrections, and undoes them. The corrections file is the only file that the server writes.
#pragma once

#include "viewer/http.hpp"
#include "viewer/scene.hpp"

namespace coverbake::app::viewer {

/// Each method returns a sentence that says what it did, or throws a `Failure` and leaves the file as it was.
class Editor {
 public:
  /// Reads one of the parameters `remove`, `pin`, `tag`, `place` and `take-for`, and those that go with it, as
  /// `coverbake correct` does.
  std::string correct(const Scene& scene, const Parameters& parameters);

  /// Takes the last correction back, and keeps others' work. It refuses if something else has changed the same entry.
  std::string undo();

  /// Describes what `undo` would undo.
  std::optional<std::string> undoable() const;

 private:
  struct Edit {
    std::filesystem::path file;
    std::string undo, description;
  };

  std::vector<Edit> history_;
};

}  // namespace coverbake::app::viewer
