// The system calls, for Windows and for POSIX.
#include "support/platform.hpp"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

#include <cstdio>

#include "support/text.hpp"
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>
#endif

namespace coverbake::app::inline support {

#ifdef _WIN32

void prepareProcess() {
  SetConsoleOutputCP(CP_UTF8);
  _setmode(_fileno(stdout), _O_BINARY);
}

std::vector<std::string> programArguments(int argc, char** /*argv*/) {
  // `argv` is in the user's code page, which cannot hold every path.
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  std::vector<std::string> words;
  for (int i = 1; wide != nullptr && i < argc; ++i) {
    const std::u8string word = std::filesystem::path(wide[i]).u8string();
    words.emplace_back(word.begin(), word.end());
  }
  LocalFree(wide);
  return words;
}

std::optional<std::size_t> terminalWidth() {
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleMode(console, &mode) || !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
      !GetConsoleScreenBufferInfo(console, &screen))
    return std::nullopt;
  return static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1);
}

std::filesystem::path programPath() {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return name;
}

std::error_code syncToDisk(const std::filesystem::path& path) {
  // Windows cannot open a folder in this way. It journals a folder's names itself.
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {};
  const DWORD cause = FlushFileBuffers(file) ? 0 : GetLastError();
  CloseHandle(file);
  return {static_cast<int>(cause), std::system_category()};
}

FileLock::FileLock(std::filesystem::path file) : file_(std::move(file)) {
  constexpr DWORD kPollMilliseconds = 10;
  constexpr int kMostDenials = 200;  // A file that is being deleted denies access for a moment.
  for (int denials = 0;; Sleep(kPollMilliseconds)) {
    handle_ = reinterpret_cast<std::intptr_t>(
        CreateFileW(file_.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (handle_ != -1) return;
    const DWORD cause = GetLastError();
    if (cause == ERROR_SHARING_VIOLATION || (cause == ERROR_ACCESS_DENIED && ++denials < kMostDenials)) continue;
    error_ = {static_cast<int>(cause), std::system_category()};
    return;
  }
}

FileLock::~FileLock() {
  if (!error_) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

void* loadFunction(const std::filesystem::path& library, const char* name) {
  const HMODULE module = LoadLibraryW(library.c_str());
  return module == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(module, name));
}

#else

void prepareProcess() { std::signal(SIGXFSZ, SIG_IGN); }

std::vector<std::string> programArguments(int argc, char** argv) { return {argv + (argc > 0 ? 1 : 0), argv + argc}; }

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

void* loadFunction(const std::filesystem::path& library, const char* name) {
  void* module = dlopen(library.c_str(), RTLD_NOW);
  return module == nullptr ? nullptr : dlsym(module, name);
}

#endif

}  // namespace coverbake::app::inline support
