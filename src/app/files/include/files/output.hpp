// Writes files so that a reader only ever sees the old one or the new one, whole.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/interrupt.hpp"

namespace coverbake::app::inline files {

/// Says whether a file is a pipe or a device, such as /dev/stdout. Those are written directly, and never renamed over.
bool isStream(const std::filesystem::path& file);

/// Throws if a file cannot be written.
void checkWritable(const std::filesystem::path& file);

/// Throws if an output cannot be written, or would replace an input, another output, or any level or config. Call it
/// before long work. Empty paths, which stand for options that were not given, are skipped.
void checkOutputs(std::span<const std::filesystem::path> outputs, std::span<const std::filesystem::path> inputs);

/// Files that are replaced together: none is, unless all could be written. They are written under temporary names,
/// which `commit` renames and the destructor deletes.
class Outputs {
 public:
  Outputs() = default;
  ~Outputs();
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;

  /// Returns false if the file holds exactly these bytes already. It is then left untouched.
  bool add(const std::filesystem::path& file, std::string_view content);
  bool add(const std::filesystem::path& file, std::span<const std::byte> content);
  void commit();

 private:
  struct Staged {
    std::filesystem::path temporary, target;
  };

  DeferInterrupt deferInterrupt_;
  std::vector<Staged> staged_;
};

/// Replaces one file with text or bytes, as `Outputs` does.
template <class Content>
bool writeOutput(const std::filesystem::path& file, const Content& content) {
  Outputs outputs;
  const bool changed = outputs.add(file, content);
  outputs.commit();
  return changed;
}

/// A new folder among the system's temporary files. The destructor deletes it, and all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace coverbake::app::inline files
