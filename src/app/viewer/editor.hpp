// Saves the page's corrections, and undoes them. The corrections file is the only file that the server writes.
#pragma once

#include "viewer/http.hpp"
#include "viewer/scene.hpp"

namespace coverbake::app::viewer {

/// Each method returns a sentence that says what it did, or throws a `Failure` and leaves the file as it was.
class Editor {
 public:
  /// Reads one of the parameters `remove`, `pin`, `tag` and `place`, as `coverbake correct` does, and `body`.
  std::string correct(const Scene& scene, const Parameters& parameters);

  /// Restores the file as it was before the last correction. It refuses if something else has changed it since.
  std::string undo();

  /// Describes what `undo` would undo.
  std::optional<std::string> undoable() const;

 private:
  struct Edit {
    std::filesystem::path file;
    std::optional<std::string> before;  ///< It is empty if there was no file.
    std::string after, description;
  };

  std::vector<Edit> history_;
};

}  // namespace coverbake::app::viewer
