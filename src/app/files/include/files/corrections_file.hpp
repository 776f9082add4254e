// A config that holds only corrections, which `correct` and the viewer write. docs/corrections.md describes it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "coverbake/settings.hpp"

namespace coverbake::app::inline files {

/// Entries that are already in the file keep their keys and values. Each has a line, so that the file merges well.
class CorrectionsFile {
 public:
  /// Reads the file if it exists. Throws a `Failure` if it has comments or other settings, which a rewrite could lose.
  explicit CorrectionsFile(const std::filesystem::path& file);

  /// Says whether a file exists, holds corrections, and could be rewritten.
  static bool holdsCorrections(const std::filesystem::path& file);

  void add(const ManualPoint& point);
  void add(const Override& change);

  /// Deletes the entry that pins a point. Returns false if the file has none.
  bool unpin(PointId id);
  /// Adds a tag to the entry that pins a point. Returns false if the file has none.
  bool tagPinned(PointId id, const std::string& tag);

  std::string text() const;

 private:
  /// Each entry is a JSON object on one line.
  using Entries = std::vector<std::string>;

  Entries::iterator findPin(PointId id);

  std::string schema_;  ///< The JSON value of "$schema", if the file has one.
  Entries zones_, points_, overrides_;
};

}  // namespace coverbake::app::inline files
