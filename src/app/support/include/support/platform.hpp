// All that the program asks of the operating system beyond standard C++.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace coverbake::app::inline support {

/// Makes the standard streams carry UTF-8 unchanged, and a file size limit an error rather than a signal.
void prepareProcess();

/// Returns the arguments in UTF-8, without the program's name.
std::vector<std::string> programArguments(int argc, char** argv);

/// The columns of standard error, if it is a terminal that understands escape sequences.
std::optional<std::size_t> terminalWidth();

/// Returns the file of the running program, or an empty path if the system does not say.
std::filesystem::path programPath();

/// Waits until the disk holds a file's bytes, or a folder's names. A file system that cannot do so is no error.
std::error_code syncToDisk(const std::filesystem::path& path);

/// While one exists, no other with the same path does, in any process. The system frees it if its process dies.
class FileLock {
 public:
  /// Makes the file, and waits for its turn. The destructor deletes the file.
  explicit FileLock(std::filesystem::path file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// Says why the lock is not held, if it is not.
  std::error_code error() const { return error_; }

 private:
  std::filesystem::path file_;
  std::intptr_t handle_ = -1;
  std::error_code error_;
};

/// Loads a shared library for good, and returns one of its functions, or null if either cannot be found.
void* loadFunction(const std::filesystem::path& library, const char* name);

}  // namespace coverbake::app::inline support
