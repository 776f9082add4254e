#include "io/open_file.hpp"

#include <limits>
#include <string>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

// These are declared as in windows.h, whose macros would reach the rest of the runtime when it is one source file.
struct _SECURITY_ATTRIBUTES;
extern "C" {
__declspec(dllimport) void* __stdcall CreateFileW(const wchar_t*, unsigned long, unsigned long, _SECURITY_ATTRIBUTES*,
                                                  unsigned long, unsigned long, void*);
__declspec(dllimport) int __stdcall CloseHandle(void*);
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char*, int, wchar_t*, int);
}
#endif

namespace coverbake::runtime {

#ifdef _WIN32

std::filesystem::path pathFromUtf8(std::string_view name) {
  // The standard library's own conversion would throw at a stray byte, and so end the game.
  constexpr unsigned kUtf8CodePage = 65001;
  std::wstring wide(name.size(), L'\0');
  const int size = static_cast<int>(name.size());
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(kUtf8CodePage, 0, name.data(), size, wide.data(), size)));
  return wide;
}

namespace {

/// The standard library opens a file in a way that lets nobody rename or delete it.
std::FILE* openForReading(const std::filesystem::path& file) {
  constexpr unsigned long kGenericRead = 0x80000000;
  constexpr unsigned long kShareReadWriteAndDelete = 7;
  constexpr unsigned long kOpenExisting = 3;
  void* handle = CreateFileW(file.c_str(), kGenericRead, kShareReadWriteAndDelete, nullptr, kOpenExisting, 0, nullptr);
  if (reinterpret_cast<std::intptr_t>(handle) == -1) return nullptr;
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_RDONLY);
  if (descriptor < 0) {
    CloseHandle(handle);
    return nullptr;
  }
  std::FILE* stream = _fdopen(descriptor, "rb");
  if (stream == nullptr) _close(descriptor);
  return stream;
}

bool seekTo(std::FILE* file, std::uint64_t offset) {
  return _fseeki64(file, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
}

}  // namespace

#else

std::filesystem::path pathFromUtf8(std::string_view name) { return name; }

namespace {

std::FILE* openForReading(const std::filesystem::path& file) { return std::fopen(file.c_str(), "rb"); }

bool seekTo(std::FILE* file, std::uint64_t offset) {
  return offset <= static_cast<std::uint64_t>(std::numeric_limits<long>::max()) &&
         std::fseek(file, static_cast<long>(offset), SEEK_SET) == 0;
}

}  // namespace

#endif

OpenFile::OpenFile(const std::filesystem::path& file) : file_(openForReading(file)) {
  // Each read is of a whole tile, so the stream needs no buffer of its own.
  if (file_) std::setvbuf(file_.get(), nullptr, _IONBF, 0);
}

bool OpenFile::read(std::uint64_t offset, std::span<std::byte> into) {
  return seekTo(file_.get(), offset) && std::fread(into.data(), 1, into.size(), file_.get()) == into.size();
}

}  // namespace coverbake::runtime
