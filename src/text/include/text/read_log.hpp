// Which files a piece of work looked for, even if it failed half way.
#pragma once

#include <filesystem>
#include <vector>

namespace coverbake::inline text {

/// While it lives, it lists every file that its thread reads or misses. Only the newest log of a thread does so.
class ReadLog {
 public:
  ReadLog();
  ~ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;

  /// Adds a file to this thread's log, if there is one. `readFile` calls this, and so does code that misses a file.
  static void note(const std::filesystem::path& file);

  const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  ReadLog* outer_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace coverbake::inline text
