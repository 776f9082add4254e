// Writes JSON straight to a string, with no tree in between.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coverbake/diagnostic.hpp"
#include "coverbake/math.hpp"

namespace coverbake::app::inline support {

/// The text is valid UTF-8 whatever the strings hold, and is safe in a terminal and inside an HTML script element.
/// A number has the fewest digits that read back as the same value; one that is not finite becomes null.
///
///     json.object().field("reached", true).field("corners", corners).key("dig").array().end().end();
class JsonWriter {
 public:
  enum class Layout { compact, lines };

  JsonWriter& object(Layout layout = Layout::compact) { return open('{', '}', layout); }
  JsonWriter& array(Layout layout = Layout::compact) { return open('[', ']', layout); }
  /// Closes the innermost object or array.
  JsonWriter& end();

  JsonWriter& key(std::string_view name);

  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(bool truth) { return raw(truth ? "true" : "false"); }
  JsonWriter& value(std::nullptr_t) { return raw("null"); }
  JsonWriter& value(float number);
  JsonWriter& value(double number);
  JsonWriter& value(std::integral auto number) { return raw(std::to_string(number)); }
  JsonWriter& value(Vec3 v) { return array().value(v.x).value(v.y).value(v.z).end(); }
  JsonWriter& value(const Bounds& bounds);
  JsonWriter& value(const Diagnostic& diagnostic);

  template <class T>
  JsonWriter& value(const std::optional<T>& maybe) {
    return maybe ? value(*maybe) : value(nullptr);
  }

  template <class T>
  JsonWriter& value(const std::vector<T>& items) {
    array();
    for (const T& item : items) value(item);
    return end();
  }

  template <class T>
  JsonWriter& field(std::string_view name, const T& content) {
    return key(name).value(content);
  }

  /// Writes a value that is JSON already.
  JsonWriter& raw(std::string_view json);

  /// Hands over the text, with a newline at its end.
  std::string finish();

 private:
  struct Scope {
    char closer;
    Layout layout;
    bool empty = true;
  };

  JsonWriter& open(char opener, char closer, Layout layout);
  void separate();
  void newLine();

  std::string text_;
  std::vector<Scope> scopes_;
  bool afterKey_ = false;
};

}  // namespace coverbake::app::inline support
