// The lines and words of an OBJ file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {

class ObjLines {
 public:
  explicit ObjLines(std::string_view text) : text_(text) {}

  /// Moves to the next line, joined with those that a backslash continues it on. Returns false at the end.
  bool next() {
    if (text_.empty()) return false;
    line_ = take();
    if (continues(line_)) {
      joined_.assign(line_);
      while (continues(joined_) && !text_.empty()) {
        joined_.back() = ' ';
        joined_ += take();
      }
      line_ = joined_;
    }
    rest_ = line_;
    return true;
  }

  /// The line's next word, which is empty at the line's end and at a comment.
  std::string_view word() {
    const char* end = rest_.data() + rest_.size();
    const char* first = rest_.data();
    while (first != end && isBlank(*first)) ++first;
    const char* last = first;
    while (last != end && !isBlank(*last) && *last != '#') ++last;
    rest_ = {last, end};
    return {first, last};
  }

  /// The rest of the line, without any comment. A name may hold spaces, and 3ds Max's "Material #25" is one.
  std::string_view name() const {
    std::size_t end = 1;
    for (; (end = rest_.find('#', end)) != std::string_view::npos; ++end) {
      const bool numbered = end + 1 < rest_.size() && rest_[end + 1] >= '0' && rest_[end + 1] <= '9';
      if (isBlank(rest_[end - 1]) && !numbered) break;
    }
    return trimmed(rest_.substr(0, end));
  }

  std::string_view line() const { return line_; }
  std::size_t number() const { return number_; }
  bool isLast() const { return text_.empty(); }

 private:
  static bool isBlank(char c) { return c != 0 && static_cast<unsigned char>(c) <= ' '; }

  /// A comment that ends in a Windows folder does not swallow the next line.
  static bool continues(std::string_view line) { return line.ends_with('\\') && line.find('#') == std::string::npos; }

  std::string_view take() {
    std::string_view line = text_.substr(0, text_.find('\n'));
    text_.remove_prefix(std::min(line.size() + 1, text_.size()));
    ++number_;
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());  // Two files were joined.
    while (!line.empty() && isBlank(line.back())) line.remove_suffix(1);
    return line;
  }

  std::string_view text_, line_, rest_;
  std::string joined_;
  std::size_t number_ = 0;
};

}  // namespace coverbake::importer
