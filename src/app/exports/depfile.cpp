// Escapes paths as Make does.
#include "exports/depfile.hpp"

#include <set>

#include "coverbake/diagnostic.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline exports {
namespace {

namespace fs = std::filesystem;

std::string escaped(const fs::path& file) {
  const std::string path = toText(file);
  const std::size_t root = toText(file.root_name()).size();  // A drive's colon is understood as it is.
  std::string out;
  std::size_t backslashes = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const char c = path[i];
    if (c == '\n' || c == '\r')
      throw Failure(Failure::Blame::output,
                    {"cannot-write", "a depfile cannot name " + path + ", which has a line break", "rename it"});
    if (c == ' ' || c == '\t') out.append(backslashes + 1, '\\');
    if (c == '#' || (c == ':' && i >= root)) out += '\\';
    if (c == '$') out += '$';
    out += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return out;
}

}  // namespace

std::string depfileText(std::span<const fs::path> targets, std::span<const fs::path> inputs) {
  std::string text;
  for (const fs::path& target : targets) text.append(text.empty() ? "" : " ").append(escaped(target));
  text += ':';
  std::set<std::string> lines;
  for (const fs::path& input : inputs) lines.insert(escaped(fs::absolute(input)));
  for (const std::string& line : lines) text += " \\\n  " + line;
  return text + '\n';
}

}  // namespace coverbake::app::inline exports
