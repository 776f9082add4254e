// The tree of records that an FBX file is, whether it is binary or text.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace coverbake::importer {

/// One value of a record. It points into the file's bytes.
struct FbxValue {
  static constexpr char kString = 'S';
  static constexpr char kWord = 'W';  ///< A number or a word in a text file, or all the numbers of one of its arrays.

  char type = kString;  ///< One of the above, or the letter of a binary file's type.
  std::string_view bytes;

  /// Both are 0 if the value is no number.
  double number() const;
  std::int64_t id() const;
};

struct FbxRecord {
  std::string_view name;
  std::vector<FbxValue> values;
  std::vector<FbxRecord> children;

  /// A value or a child that is missing reads as empty, so lookups can be chained.
  FbxValue value(std::size_t index = 0) const { return index < values.size() ? values[index] : FbxValue{}; }
  const FbxRecord& operator[](std::string_view childName) const;

  /// The numbers of the array that the record holds. Throws a `Failure` if they are damaged.
  std::vector<double> numbers(const std::filesystem::path& file) const;
};

inline constexpr std::string_view kBinaryFbxMagic = "Kaydara FBX Binary";

/// Gives a root whose children are the file's sections. `bytes` must outlive it.
FbxRecord parseFbx(const std::filesystem::path& file, std::string_view bytes);

}  // namespace coverbake::importer
