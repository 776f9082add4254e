#include "formats/fbx/records.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "formats/bytes.hpp"
#include "limits.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBinaryHeaderBytes = 23;  // The version follows them.
constexpr double kFirstVersionRead = 7100;
constexpr std::uint32_t kFirstWideVersion = 7500;  // From this version on, offsets have eight bytes.
constexpr std::size_t kArrayHeaderBytes = 12;      // They give its length, its encoding and its stored size.
constexpr std::string_view kArrayTypes = "bcilfd";

/// The bytes of a binary number, or of an array's element. It is 0 for any other type.
std::size_t sizeOf(char type) {
  for (const auto& [types, size] : {std::pair{"CBZcb", 1U}, {"Y", 2U}, {"IFif", 4U}, {"LDld", 8U}})
    if (std::string_view(types).find(type) != std::string_view::npos) return size;
  return 0;
}

double loadAs(char type, const char* bytes) {
  switch (type) {
    case 'Z':
      return loadNumber<std::int8_t>(bytes);
    case 'Y':
      return loadNumber<std::int16_t>(bytes);
    case 'I':
    case 'i':
      return loadNumber<std::int32_t>(bytes);
    case 'L':
    case 'l':
      return static_cast<double>(loadNumber<std::int64_t>(bytes));
    case 'F':
    case 'f':
      return loadNumber<float>(bytes);
    case 'D':
    case 'd':
      return loadNumber<double>(bytes);
    default:
      return loadNumber<std::uint8_t>(bytes);
  }
}

void checkVersion(const fs::path& file, double version) {
  if (version < kFirstVersionRead)
    refuseFile("unsupported-format", file, "is in a version of FBX from before 2011", "export it as FBX 2011 or later");
}

/// A binary record is its end, its values' count and size, its name, its values, and then its children.
class BinaryParser {
 public:
  BinaryParser(const fs::path& file, std::string_view bytes) : file_(file), bytes_(bytes) {}

  FbxRecord parse() {
    if (take(kBinaryHeaderBytes).back() != 0)
      refuseFile("unsupported-format", file_, "is a big-endian FBX file", "export it again on a PC, or as text");
    const std::uint32_t version = takeWord();
    checkVersion(file_, version);
    isWide_ = version >= kFirstWideVersion;
    FbxRecord root;
    readChildren(root, ~std::uint64_t{0}, 1);
    return root;
  }

 private:
  std::string_view take(std::uint64_t size) {
    if (size > bytes_.size() - at_) refuseDamaged(file_, "it is cut short");
    return bytes_.substr(std::exchange(at_, at_ + size), size);
  }
  std::uint32_t takeWord() { return loadNumber<std::uint32_t>(take(sizeof(std::uint32_t)).data()); }
  std::uint64_t takeOffset() {
    return isWide_ ? loadNumber<std::uint64_t>(take(sizeof(std::uint64_t)).data()) : takeWord();
  }

  FbxValue takeValue() {
    const char type = take(1)[0];
    if (type == 'S' || type == 'R') return {FbxValue::kString, take(takeWord())};
    if (sizeOf(type) == 0) refuseDamaged(file_, "a record has a value of an unknown type");
    if (kArrayTypes.find(type) == std::string_view::npos) return {type, take(sizeOf(type))};
    const std::size_t start = at_;
    const std::size_t length = takeWord();
    checkLimit(file_, unpackedBytes_ += length * sizeOf(type), 4 * kMaxFileBytes, "bytes of unpacked arrays");
    takeWord();
    take(takeWord());
    return {type, bytes_.substr(start, at_ - start)};
  }

  /// A list of records ends where its parent does, or at a record of zeros.
  void readChildren(FbxRecord& parent, std::uint64_t parentEnd, std::size_t depth) {
    checkLimit(file_, depth, kMaxNesting, "levels of nesting");
    while (at_ < parentEnd) {
      const std::uint64_t end = takeOffset();
      const std::uint64_t count = takeOffset();
      takeOffset();
      const std::string_view name = take(static_cast<unsigned char>(take(1)[0]));
      if (end == 0 && name.empty()) return;
      FbxRecord& record = parent.children.emplace_back(FbxRecord{name});
      for (std::uint64_t i = 0; i < count; ++i) record.values.push_back(takeValue());
      if (end == 0) continue;  // Maya can leave out the end of a record that has no children.
      readChildren(record, end, depth + 1);
      if (at_ != end) refuseDamaged(file_, "a record does not end where it says");
    }
  }

  const fs::path& file_;
  std::string_view bytes_;
  std::size_t at_ = 0, unpackedBytes_ = 0;
  bool isWide_ = false;
};

/// A text record is "Name: value, value", and may go on with its children in braces. A semicolon starts a comment.
FbxRecord parseText(const fs::path& file, std::string_view text) {
  if (text.find("FBXHeaderExtension") == std::string_view::npos) refuseDamaged(file, "it is not an FBX file");
  const auto takeUntil = [&](std::string_view ends) {
    const std::size_t size = std::min(text.find_first_of(ends), text.size());
    return std::exchange(text, text.substr(size)).substr(0, size);
  };
  const auto skip = [&](char mark) {
    const bool isNext = text.starts_with(mark);
    text.remove_prefix(isNext ? 1 : 0);
    return isNext;
  };
  FbxRecord root;
  std::vector<FbxRecord*> open{&root};
  const auto latest = [&]() -> FbxRecord& {
    if (open.back()->children.empty()) refuseDamaged(file, "it has a value outside any record");
    return open.back()->children.back();
  };
  while (!text.empty()) {
    if (skip(';')) {
      takeUntil("\n");
    } else if (skip('{')) {
      open.push_back(&latest());
      checkLimit(file, open.size(), kMaxNesting, "levels of nesting");
    } else if (skip('}')) {
      if (open.size() == 1) refuseDamaged(file, "it closes a brace that it never opened");
      open.pop_back();
    } else if (skip('"')) {
      latest().values.push_back({FbxValue::kString, takeUntil("\"")});
      skip('"');
    } else if (const std::string_view word = takeUntil(" \t\r\n,:;{}\""); skip(':')) {
      FbxRecord& record = open.back()->children.emplace_back(FbxRecord{word});
      if (word == "a") record.values.push_back({FbxValue::kWord, takeUntil("}")});
    } else if (!word.empty()) {
      latest().values.push_back({FbxValue::kWord, word});
    } else {
      text.remove_prefix(1);
    }
  }
  if (open.size() > 1) refuseDamaged(file, "it is cut short");
  if (const FbxRecord& version = root["FBXHeaderExtension"]["FBXVersion"]; !version.values.empty())
    checkVersion(file, version.value().number());
  return root;
}

std::vector<double> parseNumbers(const fs::path& file, std::string_view text) {
  constexpr std::string_view kSeparators = " \t\r\n,";
  std::vector<double> numbers;
  for (std::size_t at = 0; (at = text.find_first_not_of(kSeparators, at)) != std::string_view::npos;) {
    if (text[at] == ';') {
      at = text.find('\n', at);
      continue;
    }
    const auto [stop, error] = std::from_chars(&text[at], text.data() + text.size(), numbers.emplace_back());
    if (error != std::errc{}) refuseDamaged(file, fmt::format("{} is not a number", excerpt(text.substr(at))));
    at = static_cast<std::size_t>(stop - text.data());
  }
  return numbers;
}

}  // namespace

double FbxValue::number() const {
  if (type == kString) return 0;
  if (type != kWord) return loadAs(type, bytes.data());
  double value = 0;
  std::from_chars(bytes.data(), bytes.data() + bytes.size(), value);
  return value;
}

std::int64_t FbxValue::id() const {
  std::int64_t value = type == 'L' ? loadNumber<std::int64_t>(bytes.data()) : 0;
  if (type == kWord) std::from_chars(bytes.data(), bytes.data() + bytes.size(), value);
  return value;
}

const FbxRecord& FbxRecord::operator[](std::string_view childName) const {
  static const FbxRecord kNone;
  const auto child = std::ranges::find(children, childName, &FbxRecord::name);
  return child == children.end() ? kNone : *child;
}

std::vector<double> FbxRecord::numbers(const fs::path& file) const {
  const auto [type, bytes] = value();
  if (kArrayTypes.find(type) == std::string_view::npos) return parseNumbers(file, (*this)["a"].value().bytes);

  const std::size_t count = loadNumber<std::uint32_t>(bytes.data());
  const std::size_t size = count * sizeOf(type);
  checkLimit(file, size, kMaxFileBytes, "bytes of unpacked geometry");
  std::string_view stored = bytes.substr(kArrayHeaderBytes);
  std::string inflated;
  if (loadNumber<std::uint32_t>(&bytes[sizeof(std::uint32_t)]) != 0 && size > 0) {
    constexpr std::size_t kBestDeflateRatio = 1032;
    inflated.resize(std::min(size, kBestDeflateRatio * stored.size()));
    uLongf length = inflated.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                                  reinterpret_cast<const Bytef*>(stored.data()), stored.size());
    stored = std::string_view(inflated).substr(0, status == Z_OK ? length : 0);
  }
  if (stored.size() < size) refuseDamaged(file, fmt::format("the array {} does not unpack", excerpt(name)));
  std::vector<double> elements(count);
  for (std::size_t i = 0, step = sizeOf(type); i < count; ++i) elements[i] = loadAs(type, &stored[i * step]);
  return elements;
}

FbxRecord parseFbx(const fs::path& file, std::string_view bytes) {
  return bytes.starts_with(kBinaryFbxMagic) ? BinaryParser(file, bytes).parse() : parseText(file, bytes);
}

}  // namespace coverbake::importer
