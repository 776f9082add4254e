#include "config/layers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "limits.hpp"
#include "text/read_log.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;
using Kind = JsonTree::Kind;

constexpr std::size_t kMaxConfigChain = 64;  // The reader recurses into each config that another extends.

/// One file has one real path, however it is named. A pipe has none, and keeps its name.
fs::path realPath(const fs::path& file) {
  std::error_code error;
  const fs::path real = fs::canonical(file, error);
  return error ? file : real;
}

void setFile(JsonTree& tree, std::size_t file) {
  tree.file = file;
  for (JsonTree& item : tree.items) setFile(item, file);
}

/// Numbers in brackets are one value, such as a place or a range, and not a list.
bool isList(const JsonTree& value) {
  return value.kind == Kind::array && std::ranges::count(value.items, Kind::number, &JsonTree::kind) == 0;
}

void merge(JsonTree& under, JsonTree over) {
  if (isList(under) && isList(over)) {
    std::ranges::move(over.items, std::back_inserter(under.items));
  } else if (under.kind == Kind::object && over.kind == Kind::object) {
    under.file = over.file;
    under.line = over.line;
    for (JsonTree& member : over.items) {
      if (const auto same = std::ranges::find(under.items, member.key, &JsonTree::key); same != under.items.end())
        merge(*same, std::move(member));
      else
        under.items.push_back(std::move(member));
    }
  } else {
    under = std::move(over);
  }
}

}  // namespace

void ConfigLayers::addFile(const fs::path& file) {
  if (!laid_.contains(realPath(file))) addText(file, readFile(file, kMaxConfigBytes));
}

void ConfigLayers::addText(const fs::path& file, std::string bytes) {
  JsonTree tree = parseJsonTree(toUtf8(file), std::move(bytes));
  if (tree.kind != Kind::object)
    refuseAtLine("bad-setting", toUtf8(file), tree.line, "the config must be an object, as {...}",
                 "write {} for the defaults");

  open_.emplace_back(realPath(file), file);
  if (const auto bases = std::ranges::find(tree.items, "extends", &JsonTree::key); bases != tree.items.end()) {
    if (bases->kind != Kind::array && bases->kind != Kind::null) addBase(file, *bases);
    for (const JsonTree& base : bases->items) addBase(file, base);
    tree.items.erase(bases);
  }
  laid_.insert(open_.back().first);
  open_.pop_back();

  setFile(tree, files_.size());
  files_.push_back(file);
  merge(merged_, std::move(tree));
}

void ConfigLayers::addBase(const fs::path& file, const JsonTree& name) {
  const auto refuse = [&](std::string code, std::string_view what, std::string help) {
    refuseAtLine(std::move(code), toUtf8(file), name.line, what, std::move(help));
  };
  if (name.kind != Kind::string || name.text.empty())
    refuse("bad-setting", "extends must be a path in quotes, or a list of them",
           R"(write "extends": "../project.json")");
  const fs::path base = besideConfig(file, name.text);
  ReadLog::note(base);
  if (std::error_code error; !fs::exists(base, error))
    refuse("missing-file", fmt::format("extends names {}, which does not exist", toUtf8(base)),
           "the path starts from the folder of the config that names it");

  const auto first = std::ranges::find(open_, realPath(base), &decltype(open_)::value_type::first);
  if (first != open_.end()) {
    std::string loop;
    for (auto each = first; each != open_.end(); ++each) loop += toUtf8(each->second) + " extends ";
    refuse("config-loop", "the configs form a loop: " + loop + toUtf8(first->second),
           R"(remove one of these "extends")");
  }
  if (open_.size() >= kMaxConfigChain)
    refuse("bad-setting", fmt::format("extends is past the limit of {} configs in one chain", kMaxConfigChain),
           R"(name several configs in one list, as "extends": ["a.json", "b.json"])");
  addFile(base);
}

fs::path besideConfig(const fs::path& config, std::string path) {
  std::ranges::replace(path, '\\', '/');
  return config.parent_path() / fromUtf8(path);
}

}  // namespace coverbake::importer
