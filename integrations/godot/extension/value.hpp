// Godot's Variant, as far as the extension needs it.
#pragma once

#include <array>
#include <concepts>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "coverbake/coverbake.h"
#include "engine.hpp"

namespace coverbake::godot {

/// A script has passed something that a method cannot use. Its call ends with this message in Godot's debugger.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One of Godot's types, with the name that a script knows it by.
struct Type {
  GDExtensionVariantType id;
  const char* name;
};

inline constexpr Type kVoid{GDEXTENSION_VARIANT_TYPE_NIL, "void"};
inline constexpr Type kBool{GDEXTENSION_VARIANT_TYPE_BOOL, "bool"};
inline constexpr Type kInt{GDEXTENSION_VARIANT_TYPE_INT, "int"};
inline constexpr Type kFloat{GDEXTENSION_VARIANT_TYPE_FLOAT, "float"};
inline constexpr Type kString{GDEXTENSION_VARIANT_TYPE_STRING, "String"};
inline constexpr Type kName{GDEXTENSION_VARIANT_TYPE_STRING_NAME, "StringName"};
inline constexpr Type kVector{GDEXTENSION_VARIANT_TYPE_VECTOR3, "Vector3"};
inline constexpr Type kCallable{GDEXTENSION_VARIANT_TYPE_CALLABLE, "Callable"};
inline constexpr Type kDictionary{GDEXTENSION_VARIANT_TYPE_DICTIONARY, "Dictionary"};
inline constexpr Type kArray{GDEXTENSION_VARIANT_TYPE_ARRAY, "Array"};
inline constexpr Type kBytes{GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, "PackedByteArray"};
inline constexpr Type kVectors{GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, "PackedVector3Array"};

class Value {
 public:
  Value();
  Value(const Value& other);
  Value& operator=(Value other);
  ~Value();

  Value(bool truth);
  template <std::integral Integer>
  Value(Integer integer) : Value(kInt, std::array{static_cast<std::int64_t>(integer)}.data()) {}
  Value(float number);
  Value(coverbake_vec3 vector);
  Value(const char* text);

  /// Copies a value that Godot holds bare, as it does the arguments of a typed call.
  Value(Type type, const void* native);
  static Value copyOf(GDExtensionConstVariantPtr variant);

  /// Makes a value as a script's `Type()` or `Type(from)` does.
  static Value construct(Type type, const Value* from = nullptr);
  static Value dictionary(std::initializer_list<std::pair<const char*, Value>> entries);  ///< The keys are literals.
  static Value bytes(std::span<const std::uint8_t> bytes);
  static Value vectors(std::span<const coverbake_vec3> vectors);

  /// An array of what `convert` makes of each item.
  template <class Items, class Convert = std::identity>
  static Value array(const Items& items, const Convert& convert = {}) {
    Value all = construct(kArray);
    for (const auto& item : items) all.call("append", {convert(item)});
    return all;
  }

  bool is(Type type) const { return typeId() == type.id; }
  bool isNumber() const { return is(kFloat) || is(kInt); }

  // Each of these throws `BadInput` if the value is of another type.
  void expect(Type type) const;
  std::int64_t integer() const;  ///< A truth counts as 0 or 1.
  float number() const;
  coverbake_vec3 vector() const;
  std::string text() const;
  std::span<const std::uint8_t> byteView() const;  ///< It lasts as long as the value.
  std::vector<Value> items() const;                ///< Of any kind of array.
  std::optional<Value> find(const char* key) const;
  std::size_t size() const;

  void set(const Value& key, const Value& value);

  /// Gives a string literal as a `StringName`. Each is made only once, since most of a call's time would go into that.
  static const Value& name(const char* literal);
  /// Godot counts the names that are still in use when it closes.
  static void forgetNames();

  /// Gives nothing if Godot refuses the call.
  Value call(const char* method, std::initializer_list<Value> arguments = {}) const;

  /// These two replace a value that Godot has made for a method's result.
  void assignToVariant(GDExtensionVariantPtr variant) const;
  void assignToNative(GDExtensionTypePtr native) const;

 private:
  static constexpr std::size_t kVariantBytes = 24;  // In a Godot of single precision.

  GDExtensionVariantType typeId() const;
  void* native() const;

  // Godot's interface takes no constant pointer to a variant that it only reads from.
  alignas(std::int64_t) mutable std::array<std::byte, kVariantBytes> variant_{};
};

}  // namespace coverbake::godot
