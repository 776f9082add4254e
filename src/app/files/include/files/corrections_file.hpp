// A config that holds only corrections, which `correct` and the viewer write. docs/corrections.md describes it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "coverbake/settings.hpp"

namespace coverbake::app::inline files {

/// Entries that are already in the file keep their keys, their values and their order.
class CorrectionsFile {
 public:
  /// Reads the file if it exists. Throws a `Failure` if it has comments or other settings, which a rewrite could lose.
  explicit CorrectionsFile(const std::filesystem::path& file);

  /// Reads the file, lets `change` alter it, and writes it, while every other writer waits. Returns the text that
  /// `undo` takes to reverse that change, or nothing if the file's entries are as they were.
  static std::optional<std::string> edit(const std::filesystem::path& file,
                                         const std::function<void(CorrectionsFile&)>& change);

  /// Says whether a file exists, could be rewritten, and either holds corrections or was written for them.
  static bool isForCorrections(const std::filesystem::path& file);
  /// Says whether it is such a file, and is not empty.
  static bool holdsCorrections(const std::filesystem::path& file);

  void add(const ManualPoint& point);
  void add(const Override& change);

  /// Deletes the entries that pin a point, and returns how many there were.
  std::size_t unpin(PointId id);
  /// Adds a tag to the entry that pins a point. Returns false if the file has none.
  bool tagPinned(PointId id, const std::string& tag);

  /// Deletes the rule that has the same object and material. Returns false if the file has none.
  bool dropRule(const Rule& rule);
  /// Writes the rule's object, material, `surface`, `ignore` and `hides`, in place of the rule that `dropRule` deletes.
  void setRule(const Rule& rule);

  /// Reverses one edit, and keeps all others. Throws a `Failure` if a later edit has changed the same entries.
  void undo(std::string_view record);

 private:
  /// Each entry is a JSON object on one line.
  using Entries = std::vector<std::string>;

  void insert(const std::string& list, std::string entry);
  bool hasCorrections() const;
  std::string text() const;

  std::string schema_;  ///< The JSON value of "$schema", if the file has one.
  std::map<std::string, Entries> lists_;
  bool isOurs_ = false;  ///< Whether coverbake wrote the file, whose lists then end with null.
};

}  // namespace coverbake::app::inline files
