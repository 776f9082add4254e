// Escapes paths as Make does.
#include "exports/depfile.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <vector>

#include "coverbake/diagnostic.hpp"
#include "support/platform.hpp"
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

/// Make reads a line as an assignment if its first word, or the first after the colon, holds an equals sign. It has no
/// escape for that which Ninja also reads.
bool looksLikeAssignment(const std::string& path) { return path.find('=') != std::string::npos; }

/// A farm may put the sign in the name of the whole workspace, as in "label=linux". A relative path leaves that out.
std::string spelling(const fs::path& input) {
  const fs::path whole = absolutePath(input);
  std::error_code error;
  const fs::path relative = looksLikeAssignment(toText(whole)) ? fs::relative(whole, error) : fs::path();
  return escaped(relative.empty() ? whole : relative);
}

/// The folder whose time changes when `file`, or the first missing folder above it, arrives.
fs::path nearestFolder(const fs::path& file) {
  fs::path folder = absolutePath(file).parent_path();
  for (std::error_code error; !fs::is_directory(folder, error) && folder.has_relative_path();)
    folder = folder.parent_path();
  return folder;
}

}  // namespace

std::string depfileText(std::span<const fs::path> targets, std::span<const fs::path> inputs,
                        std::span<const fs::path> missing) {
  std::set<std::string> sorted;
  for (const fs::path& input : inputs) sorted.insert(spelling(input));
  for (const fs::path& file : missing) sorted.insert(spelling(nearestFolder(file)));
  // A plain path must come first. If there is none, the program serves, on which a bake does depend.
  if (std::ranges::all_of(sorted, looksLikeAssignment) && !programPath().empty())
    sorted.insert(spelling(programPath()));
  std::vector<std::string> paths(sorted.begin(), sorted.end());
  const auto plainEnd = std::stable_partition(paths.begin(), paths.end(), std::not_fn(looksLikeAssignment));
  const std::span plain(paths.begin(), plainEnd);

  std::string text;
  for (const fs::path& target : targets) text.append(text.empty() ? "" : " ").append(escaped(target));
  text += ':';
  for (const std::string& path : paths) text += " \\\n  " + path;
  text += '\n';
  // With a rule of its own, a file that has gone starts a bake. Without one, it stops Make.
  for (const std::string& path : plain) text += path + ":\n";
  return text;
}

}  // namespace coverbake::app::inline exports
