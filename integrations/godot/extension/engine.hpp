// The functions of Godot that the extension calls, and the strings that they take.
#pragma once

#include <gdextension_interface.h>

#include <string_view>

namespace coverbake::godot {

struct Engine {
  GDExtensionInterfaceGetProcAddress find = nullptr;
  GDExtensionClassLibraryPtr library = nullptr;
};

/// Godot's call of the entry point fills this in.
inline Engine engine;

/// Gives the function of Godot's interface that has this name, and looks it up only once.
#define GODOT_FUNCTION(Type, name)                                              \
  ([] {                                                                         \
    static const auto kFunction = reinterpret_cast<GDExtensionInterface##Type>( \
        reinterpret_cast<void (*)()>(::coverbake::godot::engine.find(#name)));  \
    return kFunction;                                                           \
  }())

/// Destroys what Godot made at `native`. A number or a vector needs nothing.
inline void destroy(GDExtensionVariantType type, GDExtensionTypePtr native) {
  if (const auto destructor = GODOT_FUNCTION(VariantGetPtrDestructor, variant_get_ptr_destructor)(type))
    destructor(native);
}

/// Godot's `String` or `StringName`. Each is one pointer.
template <GDExtensionVariantType kType>
class Text {
 public:
  explicit Text(std::string_view utf8) {
    const auto size = static_cast<GDExtensionInt>(utf8.size());
    if constexpr (kType == GDEXTENSION_VARIANT_TYPE_STRING)
      GODOT_FUNCTION(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)(&native_, utf8.data(), size);
    else
      GODOT_FUNCTION(StringNameNewWithUtf8CharsAndLen, string_name_new_with_utf8_chars_and_len)
    (&native_, utf8.data(), size);
  }
  ~Text() { destroy(kType, &native_); }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;

  void* native() { return &native_; }

 private:
  void* native_ = nullptr;
};

using String = Text<GDEXTENSION_VARIANT_TYPE_STRING>;
using StringName = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

}  // namespace coverbake::godot
