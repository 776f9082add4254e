#include "text/json_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "coverbake/diagnostic.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::inline text {
namespace {

using Kind = JsonTree::Kind;

constexpr std::size_t kMaxNesting = 16;

/// Overwrites with spaces what people type and JSON forbids: comments, trailing commas, and the no-break spaces that
/// come with text from a web page. Everything else keeps its line.
void blankLeniencies(std::string& text) {
  const auto blank = [&](std::size_t from, std::size_t to) {
    to = std::min(to, text.size());
    for (std::size_t i = from; i < to; ++i) text[i] = text[i] == '\n' ? '\n' : ' ';
    return to - 1;
  };
  // These are the places of the latest two characters that are neither blank nor in a comment.
  std::size_t last = 0;
  std::size_t beforeLast = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest.starts_with("//")) {
      i = blank(i, text.find('\n', i));
    } else if (rest.starts_with("/*")) {
      const std::size_t close = text.find("*/", i + 2);
      if (close == std::string::npos) return;  // The parser stops here, and says so.
      i = blank(i, close + 2);
    } else if (rest.starts_with("\xC2\xA0")) {
      i = blank(i, i + 2);
    } else if (!trimmed(rest.substr(0, 1)).empty()) {
      const bool closes = text[i] == ']' || text[i] == '}';
      if (closes && text[last] == ',' && text[beforeLast] != '[' && text[beforeLast] != '{') text[last] = ' ';
      beforeLast = std::exchange(last, i);
      if (text[i] == '\0') text[i] = '?';  // The parser would take it for the end.
      if (text[i] == '"')
        for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; ++i) i += text[i] == '\\';
    }
  }
}

/// Builds the tree from the events of nlohmann/json's parser, which dictates the names of these methods.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view name, const std::string& text) : name_(name), text_(text), stream_(text) {}

  JsonTree build() && {
    nlohmann::json::sax_parse(stream_, this);
    return std::move(root_);
  }

  bool null() { return add(Kind::null, "null"); }
  bool boolean(bool value) { return add(Kind::boolean, fmt::to_string(value)); }
  bool number_integer(std::int64_t value) {
    return add(Kind::number, fmt::to_string(value), static_cast<double>(value));
  }
  bool number_unsigned(std::uint64_t value) {
    return add(Kind::number, fmt::to_string(value), static_cast<double>(value));
  }
  bool number_float(double value, const std::string& text) { return add(Kind::number, text, value); }
  bool string(const std::string& text) { return add(Kind::string, text); }
  static bool binary(const nlohmann::json::binary_t& /*never in text*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& key) {
    const auto [first, isNew] = open_.back().keyLines.emplace(key, line());
    if (!isNew)
      refuseAtLine("duplicate-key", name_, line(),
                   fmt::format("{} is already set in line {}", excerpt(key), first->second),
                   "keep one of the two, or merge them");
    open_.back().value->items.push_back({.line = line(), .key = key});
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& token, const nlohmann::json::exception& error) {
    // The message starts with a place, which ends at a dash. It ends with the last token, which can be long.
    std::string_view why = jsonErrorText(error.what());
    if (const std::size_t dash = why.find(" - "); dash != std::string_view::npos) why.remove_prefix(dash + 3);
    why = why.substr(0, why.find("; last read"));
    const std::size_t at = line();
    const std::size_t start = text_.rfind('\n', counted_) + 1;
    const std::string_view shown = trimmed(std::string_view(text_).substr(start, text_.find('\n', start) - start));
    refuseAtLine("config-syntax", name_, at,
                 shown.empty() ? std::string(why) : fmt::format("{}, in {}", why, excerpt(shown)),
                 token.ends_with('\xE2') ? "retype curly quotes and long dashes as plain \" and -"
                 : why.find("UTF-8") != std::string_view::npos
                     ? "save the file as UTF-8"
                     : "a config is JSON: keys and text in double quotes, commas between items, comments after //");
  }

 private:
  struct Open {
    JsonTree* value;
    std::map<std::string, std::size_t> keyLines;
  };

  /// The line of the last character that the parser has taken. A line break that ends a number does not count.
  std::size_t line() {
    const auto taken = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < taken; ++counted_) line_ += text_[counted_] == '\n';
    return line_;
  }

  bool add(Kind kind, std::string text, double number = 0) {
    JsonTree* parent = open_.empty() ? nullptr : open_.back().value;
    if (parent != nullptr && parent->kind == Kind::array) parent->items.push_back({.line = line()});
    latest_ = parent != nullptr ? &parent->items.back() : &root_;
    latest_->kind = kind;
    latest_->text = std::move(text);
    latest_->number = number;
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == kMaxNesting)
      refuseAtLine("config-syntax", name_, line(), fmt::format("nesting is past the limit of {} levels", kMaxNesting),
                   "no setting is that deep; look for a bracket that is not closed");
    add(kind, {});
    open_.push_back({latest_});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::string_view name_;
  const std::string& text_;
  std::istringstream stream_;
  std::size_t counted_ = 0, line_ = 1;
  JsonTree root_;
  JsonTree* latest_ = nullptr;
  std::vector<Open> open_;
};

}  // namespace

JsonTree parseJsonTree(std::string_view name, std::string bytes) {
  std::string text = decodeText(std::move(bytes));
  blankLeniencies(text);
  if (trimmed(text).empty()) refuseAtLine("config-syntax", name, 1, "the config is empty", "write {} for the defaults");
  return TreeBuilder(name, text).build();
}

std::string_view jsonErrorText(std::string_view message) {
  constexpr std::size_t kMaxBytes = 300;  // The message quotes the last token, which can be most of a file.
  return trimmed(message.substr(message.find(']') + 1, kMaxBytes));
}

void refuseAtLine(std::string code, std::string_view name, std::size_t line, std::string_view what, std::string help) {
  throw Failure(Failure::Blame::settings,
                {std::move(code), fmt::format("{}:{}: {}", name, line, what), std::move(help)});
}

}  // namespace coverbake::inline text
