// The system calls, for POSIX.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "support/platform.hpp"

namespace coverbake::app::inline support {

void prepareProcess() {
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
  // Each tile takes a few megabytes and gives them back. By default glibc would return them to the system every time.
  constexpr int kKeptBytes = 8 << 20;
  mallopt(M_MMAP_THRESHOLD, kKeptBytes / 2);
  mallopt(M_TRIM_THRESHOLD, kKeptBytes);
#endif
}

std::vector<std::string> programArguments(int argc, char** argv) { return {argv + (argc > 0 ? 1 : 0), argv + argc}; }

std::array<int, 2> interruptSignals() { return {SIGINT, SIGTERM}; }

void passOnSignal(int signal) { std::raise(signal); }

bool writeText(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

std::optional<std::size_t> terminalWidth() {
  constexpr std::size_t kUsualColumns = 80;
  const char* kind = std::getenv("TERM");
  if (isatty(STDERR_FILENO) == 0 || (kind != nullptr && std::string_view(kind) == "dumb")) return std::nullopt;
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualColumns;
}

std::filesystem::path programPath() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::filesystem::path absolutePath(const std::filesystem::path& path) { return std::filesystem::absolute(path); }

std::filesystem::path resolvedPath(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::path resolved =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : resolved;
}

std::chrono::system_clock::time_point lastSaved(const std::filesystem::path& file) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(file, error);
  if (error) return {};
  return std::chrono::time_point_cast<std::chrono::system_clock::duration>(std::chrono::file_clock::to_sys(time));
}

std::error_code replaceFile(const std::filesystem::path& target, const std::filesystem::path& fresh,
                            const std::filesystem::path& /*aside*/) {
  std::error_code error;
  std::filesystem::rename(fresh, target, error);
  return error;
}

std::error_code syncToDisk(const std::filesystem::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {errno, std::generic_category()};
  const int cause = fsync(file) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
  close(file);
  return {cause, std::generic_category()};
}

FileLock::FileLock(std::filesystem::path file) : file_(std::move(file)) {
  constexpr mode_t kForAnyone = 0666;
  for (;;) {
    const int opened = open(file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kForAnyone);
    struct stat locked {};
    struct stat named {};
    if (opened < 0 || flock(opened, LOCK_EX) != 0 || fstat(opened, &locked) != 0) {
      error_ = {errno, std::generic_category()};
    } else if (stat(file_.c_str(), &named) == 0 && named.st_ino == locked.st_ino) {
      handle_ = opened;
      return;
    }
    // Without an error, the last holder has deleted the file that this one waited for, so it starts again.
    if (opened >= 0) close(opened);
    if (error_) return;
  }
}

FileLock::~FileLock() {
  if (error_) return;
  unlink(file_.c_str());
  close(static_cast<int>(handle_));
}

}  // namespace coverbake::app::inline support
