// The system calls, for Windows.
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

#include <bit>
#include <csignal>
#include <cstdlib>

#include "support/platform.hpp"

namespace coverbake::app::inline support {
namespace {

// A file that denies access is tried again for two seconds.
constexpr DWORD kPollMilliseconds = 10;
constexpr int kMostDenials = 200;

std::error_code errorOf(DWORD cause) { return {static_cast<int>(cause), std::system_category()}; }

/// Returns the system's error, or 0.
DWORD replaceOnce(const wchar_t* target, const wchar_t* fresh, const wchar_t* aside) {
  if (MoveFileExW(fresh, target, MOVEFILE_REPLACE_EXISTING)) return 0;
  const DWORD refusal = GetLastError();
  // Windows replaces no open file. It does rename one whose reader allows that, as the runtime does, and deletes it
  // once the reader has closed it.
  if (!MoveFileExW(target, aside, 0)) return refusal;
  if (MoveFileExW(fresh, target, MOVEFILE_REPLACE_EXISTING)) {
    DeleteFileW(aside);
    return 0;
  }
  const DWORD cause = GetLastError();
  if (!MoveFileExW(aside, target, 0) && GetLastError() == ERROR_ALREADY_EXISTS) DeleteFileW(aside);
  return cause;
}

}  // namespace

void prepareProcess() {
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // Wine's own answer to Ctrl-C is to exit with 0, as if the work were done.
  for (const int signal : interruptSignals()) std::signal(signal, passOnSignal);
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

std::array<int, 2> interruptSignals() { return {SIGINT, SIGBREAK}; }

// `raise` would exit with 3, which means a bad input. A shell knows this code as Ctrl-C.
void passOnSignal(int /*signal*/) { std::_Exit(static_cast<int>(STATUS_CONTROL_C_EXIT)); }

bool writeText(std::FILE* stream, std::string_view text) {
  const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  if (DWORD mode = 0; !GetConsoleMode(handle, &mode))
    return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;

  // A console takes UTF-16 whatever its code page, which belongs to the user's shell and is left alone.
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  DWORD written = 0;
  return WriteConsoleW(handle, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr);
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

// MinGW's own `absolute` and `canonical` take \\server\share for a folder on the current drive.
std::filesystem::path absolutePath(const std::filesystem::path& path) {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(name.size()), name.data(), nullptr));
  return name.empty() ? path : std::filesystem::path(name);
}

std::filesystem::path resolvedPath(const std::filesystem::path& path) { return absolutePath(path); }

// MinGW's own `last_write_time` gives whole seconds.
std::chrono::system_clock::time_point lastSaved(const std::filesystem::path& file) {
  using namespace std::chrono;
  using Ticks = duration<std::int64_t, std::ratio<1, 10'000'000>>;
  constexpr sys_days kFirstDay = 1601y / January / 1;
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  if (!GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &facts)) return {};
  return time_point_cast<system_clock::duration>(kFirstDay + std::bit_cast<Ticks>(facts.ftLastWriteTime));
}

std::error_code replaceFile(const std::filesystem::path& target, const std::filesystem::path& fresh,
                            const std::filesystem::path& aside) {
  // A virus scanner, or another bake, may hold either file for a moment.
  for (int denials = 0;; Sleep(kPollMilliseconds)) {
    const DWORD cause = replaceOnce(target.c_str(), fresh.c_str(), aside.c_str());
    const bool isHeld = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION;
    if (!isHeld) return errorOf(cause);
    if (++denials == kMostDenials) return std::make_error_code(std::errc::device_or_resource_busy);
  }
}

std::error_code syncToDisk(const std::filesystem::path& path) {
  // Windows cannot open a folder in this way. It journals a folder's names itself.
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {};
  const DWORD cause = FlushFileBuffers(file) ? 0 : GetLastError();
  CloseHandle(file);
  return errorOf(cause);
}

FileLock::FileLock(std::filesystem::path file) : file_(std::move(file)) {
  // A file that is being deleted denies access for a moment.
  for (int denials = 0;; Sleep(kPollMilliseconds)) {
    handle_ = reinterpret_cast<std::intptr_t>(
        CreateFileW(file_.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (handle_ != -1) return;
    const DWORD cause = GetLastError();
    if (cause == ERROR_SHARING_VIOLATION || (cause == ERROR_ACCESS_DENIED && ++denials < kMostDenials)) continue;
    error_ = errorOf(cause);
    return;
  }
}

FileLock::~FileLock() {
  if (!error_) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

}  // namespace coverbake::app::inline support
