// The options of `coverbake bake`.
#include "bake_request.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/bodies.hpp"
#include "files/baked_file.hpp"
#include "support/choices.hpp"
#include "support/text.hpp"
#include "text/words.hpp"

namespace coverbake::app {
namespace {

constexpr int kMaxThreads = 1024;

Shard parseShard(std::string_view text) {
  Shard shard{0, 0};
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, shard.index).ptr;
  if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, shard.count).ptr != end || shard.index < 1 ||
      shard.index > shard.count)
    throw wrongOption(fmt::format("--shard needs K/N, with K from 1 to N, not `{}`", text),
                      "the first of four shards is --shard 1/4");
  return shard;
}

std::uintmax_t parseSize(std::string_view text) {
  constexpr double kMaxBytes = 0x1p60;
  double size = 0;
  const char* end = text.data() + text.size();
  const std::string unit = lowered({std::from_chars(text.data(), end, size).ptr, end});
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    size *= 1024;
    if ((unit == prefix || unit == prefix + "b" || unit == prefix + "ib") && size >= 1 && size <= kMaxBytes)
      return static_cast<std::uintmax_t>(size);
  }
  throw wrongOption(fmt::format("--cache-size needs a size with its unit, such as 500M or 8G, not `{}`", text));
}

}  // namespace

void BakeRequest::declare(Options& options) {
  options.value("-o,--output", "OUT", outputs, "A .cover or .json file to write. Repeats");
  input.declarePositional(options);
  declareMethod(options, method);
  options.value("--threads", "N", bake.threads, "Use at most this many (every core)").between(1, kMaxThreads);
  options.value("--bounds", "x,y,z,x,y,z", bake.bounds, "Bake only this region");
  options.value("--report", "FILE.json", report, "Write the counts, stage times and warnings");
  options.value("--navmesh", "FILE", navmesh, "Write a body's navmesh, in Detour's MSET layout");
  options.value("--navmesh-body", "NAME", navmeshBody, "The body whose navmesh is written (the first)");
  options.value("--depfile", "FILE", depfile, "Write the list of files read, for Make or Ninja");
  options.value("--cache", "DIR", bake.cache, "Keep tile results here, and rebake only what changed");
  options.custom(
      "--cache-size", "SIZE", [this](std::string_view text) { bake.cacheBytes = parseSize(text); },
      fmt::format("Past this, the entries used longest ago are deleted ({}G)", bake.cacheBytes >> 30U));
  options.custom(
      "--shard", "K/N", [this](std::string_view text) { bake.shard = parseShard(text); },
      "Bake the Kth of N parts of the level into the cache");
  options.flag("--live", bake.forLive, "Also keep in the .cover file what a live level needs to start without baking");
  options.flag("--progress", progress, "Print a line of progress ten times a second, for an editor to read");
  options.flag("--watch", watch, "Rebake whenever the level, a side file or the config is saved");
  serving.declare(options);
  options.json(json);
}

void BakeRequest::check() const {
  serving.check();
  if (bake.shard) {
    if (bake.cache.empty()) throw wrongOption("--shard needs --cache", "give every shard the same --cache DIR");
    if (!outputs.empty() || !navmesh.empty())
      throw wrongOption("--shard only fills the cache, and writes no -o or --navmesh",
                        "when the shards are done, bake once more with the same --cache and no --shard");
    if (watch) throw wrongOption("--shard and --watch do not go together");
    if (serving.serve) throw wrongOption("--shard and --serve do not go together");
  } else if (outputs.empty() && navmesh.empty() && report.empty() && !serving.serve) {
    throw wrongOption("no output is given", "add -o FILE.cover, or -o FILE.json");
  }
  if (!navmeshBody.empty() && navmesh.empty()) throw wrongOption("--navmesh-body needs --navmesh");
  for (const std::filesystem::path& output : outputs) checkBakedName(output);
}

std::uint8_t BakeRequest::navmeshBodyIn(std::span<const Body> bodies) const {
  if (const auto index = findBody(bodies, navmeshBody)) return *index;
  throw wrongOption(fmt::format("--navmesh-body needs one of {}, not `{}`", bodyNames(bodies), navmeshBody));
}

std::vector<std::filesystem::path> BakeRequest::allOutputs() const {
  std::vector<std::filesystem::path> all = outputs;
  all.insert(all.end(), {report, navmesh, depfile});
  return all;
}

}  // namespace coverbake::app
