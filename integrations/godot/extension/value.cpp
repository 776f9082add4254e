#include "value.hpp"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace coverbake::godot {
namespace {

std::mutex namesMutex;
std::unordered_map<const char*, Value> names;  // By the literal's address.

}  // namespace

// A variant whose bytes are all zero is nil, so the constructors may overwrite `variant_` without destroying it.
Value::Value() = default;

Value::Value(const Value& other) { GODOT_FUNCTION(VariantNewCopy, variant_new_copy)(&variant_, &other.variant_); }

Value& Value::operator=(Value other) {
  std::swap(variant_, other.variant_);
  return *this;
}

Value::~Value() { GODOT_FUNCTION(VariantDestroy, variant_destroy)(&variant_); }

Value::Value(bool truth) : Value(kBool, &truth) {}
Value::Value(float number) : Value(kFloat, std::array{double{number}}.data()) {}
Value::Value(coverbake_vec3 vector) : Value(kVector, &vector) {}
Value::Value(const char* text) : Value(kString, String(text != nullptr ? text : "").native()) {}

Value::Value(Type type, const void* native) {
  const auto wrap = GODOT_FUNCTION(GetVariantFromTypeConstructor, get_variant_from_type_constructor)(type.id);
  wrap(&variant_, const_cast<void*>(native));
}

Value Value::copyOf(GDExtensionConstVariantPtr variant) {
  Value copy;
  GODOT_FUNCTION(VariantNewCopy, variant_new_copy)(&copy.variant_, variant);
  return copy;
}

Value Value::construct(Type type, const Value* from) {
  Value made;
  GDExtensionCallError error{};
  const GDExtensionConstVariantPtr argument = from != nullptr ? &from->variant_ : nullptr;
  GODOT_FUNCTION(VariantConstruct, variant_construct)
  (type.id, &made.variant_, &argument, from != nullptr ? 1 : 0, &error);
  return made;
}

Value Value::dictionary(std::initializer_list<std::pair<const char*, Value>> entries) {
  Value all = construct(kDictionary);
  for (const auto& [key, value] : entries) all.set(name(key), value);
  return all;
}

const Value& Value::name(const char* literal) {
  const std::scoped_lock lock(namesMutex);
  const auto [known, isNew] = names.try_emplace(literal);
  if (isNew) known->second = Value(kName, StringName(literal).native());
  return known->second;
}

void Value::forgetNames() { names.clear(); }

std::size_t Value::size() const { return static_cast<std::size_t>(call("size").integer()); }

void Value::set(const Value& key, const Value& value) {
  GDExtensionBool isValid = 0;
  GODOT_FUNCTION(VariantSetKeyed, variant_set_keyed)(&variant_, &key.variant_, &value.variant_, &isValid);
}

Value Value::bytes(std::span<const std::uint8_t> bytes) {
  Value all = construct(kBytes);
  all.call("resize", {bytes.size()});
  if (!bytes.empty())
    std::ranges::copy(bytes,
                      GODOT_FUNCTION(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)(all.native(), 0));
  return all;
}

Value Value::vectors(std::span<const coverbake_vec3> vectors) {
  const Value loose = array(vectors);
  return construct(kVectors, &loose);
}

GDExtensionVariantType Value::typeId() const { return GODOT_FUNCTION(VariantGetType, variant_get_type)(&variant_); }

void* Value::native() const {
  return GODOT_FUNCTION(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)(typeId())(&variant_);
}

void Value::expect(Type type) const {
  if (!is(type)) throw BadInput(std::string("a value of the type ") + type.name + " is needed");
}

std::int64_t Value::integer() const {
  if (is(kBool)) return *static_cast<const bool*>(native()) ? 1 : 0;
  expect(kInt);
  return *static_cast<const std::int64_t*>(native());
}

float Value::number() const {
  if (is(kInt)) return static_cast<float>(integer());
  expect(kFloat);
  return static_cast<float>(*static_cast<const double*>(native()));
}

coverbake_vec3 Value::vector() const {
  expect(kVector);
  return *static_cast<const coverbake_vec3*>(native());
}

std::string Value::text() const {
  if (is(kName)) return construct(kString, this).text();
  expect(kString);
  const auto toUtf8 = GODOT_FUNCTION(StringToUtf8Chars, string_to_utf8_chars);
  std::string utf8(static_cast<std::size_t>(toUtf8(native(), nullptr, 0)), '\0');
  toUtf8(native(), utf8.data(), static_cast<GDExtensionInt>(utf8.size()));
  return utf8;
}

std::span<const std::uint8_t> Value::byteView() const {
  expect(kBytes);
  if (size() == 0) return {};
  return {GODOT_FUNCTION(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)(native(), 0),
          size()};
}

std::vector<Value> Value::items() const {
  if (typeId() < kArray.id) expect(kArray);  // The packed arrays are the only types after it.
  std::vector<Value> all(size());
  GDExtensionInt index = 0;
  GDExtensionBool isValid = 0, isOutside = 0;
  for (Value& item : all)
    GODOT_FUNCTION(VariantGetIndexed, variant_get_indexed)(&variant_, index++, &item.variant_, &isValid, &isOutside);
  return all;
}

std::optional<Value> Value::find(const char* key) const {
  expect(kDictionary);
  Value found;
  GDExtensionBool isValid = 0;
  GODOT_FUNCTION(VariantGetKeyed, variant_get_keyed)(&variant_, &name(key).variant_, &found.variant_, &isValid);
  return isValid != 0 ? std::optional(found) : std::nullopt;
}

Value Value::call(const char* method, std::initializer_list<Value> arguments) const {
  std::vector<GDExtensionConstVariantPtr> pointers;
  for (const Value& argument : arguments) pointers.push_back(&argument.variant_);
  Value result;
  GDExtensionCallError error{};
  GODOT_FUNCTION(VariantCall, variant_call)
  (&variant_, name(method).native(), pointers.data(), std::ssize(pointers), &result.variant_, &error);
  return result;
}

void Value::assignToVariant(GDExtensionVariantPtr variant) const {
  GODOT_FUNCTION(VariantDestroy, variant_destroy)(variant);
  GODOT_FUNCTION(VariantNewCopy, variant_new_copy)(variant, &variant_);
}

void Value::assignToNative(GDExtensionTypePtr native) const {
  destroy(typeId(), native);
  GODOT_FUNCTION(GetVariantToTypeConstructor, get_variant_to_type_constructor)(typeId())(native, &variant_);
}

}  // namespace coverbake::godot
