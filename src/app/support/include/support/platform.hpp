// All that the program asks of the operating system beyond standard C++.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace coverbake::app::inline support {

/// Makes the standard streams carry UTF-8 unchanged, and a file size limit an error rather than a signal.
void prepareProcess();

/// Returns the arguments in UTF-8, without the program's name.
std::vector<std::string> programArguments(int argc, char** argv);

/// Returns the signals that ask the program to stop. Ctrl-C is one.
std::array<int, 2> interruptSignals();

/// Does what one of those signals would have done if the program had not caught it.
void passOnSignal(int signal);

/// Writes UTF-8 to standard output or error at once. Returns false, with `errno` set, if it cannot.
bool writeText(std::FILE* stream, std::string_view text);

/// The columns of standard error, if it is a terminal that understands escape sequences.
std::optional<std::size_t> terminalWidth();

/// Returns the file of the running program, or an empty path if the system does not say.
std::filesystem::path programPath();

std::filesystem::path absolutePath(const std::filesystem::path& path);

/// Returns one spelling for a file that need not exist: absolute, with no `..` and, on POSIX, no symbolic link.
std::filesystem::path resolvedPath(const std::filesystem::path& path);

/// Returns when a file was last written, as exactly as the system knows. A missing file gives the clock's epoch.
std::chrono::system_clock::time_point lastSaved(const std::filesystem::path& file);

/// Renames `fresh` to `target`, and a game that has the old file open goes on reading that. Windows needs `aside`, an
/// unused name in the same folder. The error is `device_or_resource_busy` if another program will not let go.
std::error_code replaceFile(const std::filesystem::path& target, const std::filesystem::path& fresh,
                            const std::filesystem::path& aside);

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

}  // namespace coverbake::app::inline support
