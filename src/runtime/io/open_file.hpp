// Opens and reads a file by its name. This is all that the runtime does differently on Windows.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace coverbake::runtime {

/// A name that is not UTF-8 gives a path too, though on Windows no file has it.
std::filesystem::path pathFromUtf8(std::string_view name);

/// A file that is open for reading. A bake may replace it meanwhile, and reads then go on giving the old bytes.
class OpenFile {
 public:
  OpenFile() = default;
  explicit OpenFile(const std::filesystem::path& file);

  bool isOpen() const { return file_ != nullptr; }

  /// Returns false unless it filled all of `into`.
  bool read(std::uint64_t offset, std::span<std::byte> into);

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace coverbake::runtime
