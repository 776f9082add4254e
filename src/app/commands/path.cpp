// `coverbake path`: the way from one place to another.
#include "coverbake/path.hpp"

#include <fmt/core.h>

#include "command.hpp"
#include "core/world_data.hpp"
#include "files/baked_file.hpp"
#include "simulation/situation.hpp"
#include "simulation/wording.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

constexpr float kFirstMargin = 64;  // At first, this many metres are loaded around the two ends.
constexpr float kMarginGrowth = 4;  // Each further try multiplies the margin by this.

/// Says whether the answer would stay the same if more of the file were loaded. A path that leaves the region is at
/// least as long as one that touches the middle of its edge. That bound fails for digging and links, which cost more
/// than their length.
bool isSettled(const Path& path, const PathQuery& query, float margin) {
  if (!path.reached()) return path.status != PathStatus::notLoaded;
  return path.crossings.empty() &&
         path.length + query.sightCost * path.exposed <= std::hypot(distance(query.from, query.to), 2 * margin);
}

std::string asJson(const World& world, const Path& path) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).field("reached", path.reached()).field("status", toString(path.status));
  json.field("length", path.length).field("corners", std::vector(path.corners.begin(), path.corners.end()));
  json.field("exposed", path.exposed).field("limited", path.limited);
  using Kind = Crossing::Kind;
  for (const auto& [key, kind] : {std::pair{"dig", Kind::dig}, {"doors", Kind::door}, {"links", Kind::link}}) {
    json.key(key).array();
    for (const Crossing& crossing : path.crossings) {
      if (crossing.kind != kind) continue;
      json.object();
      if (crossing.link != nullptr)
        json.field("kind", crossing.link->kind);
      else
        json.field("object", world.name(crossing.object));
      json.field("enter", crossing.enter).field("exit", crossing.exit).end();
    }
    json.end();
  }
  return json.end().finish();
}

std::string asText(const World& world, const Path& path) {
  std::string text = path.reached() ? fmt::format("reached, in {:.2f} m", path.length)
                                    : fmt::format("not reached: {}", describe(path.status));
  if (!path.reached() && !path.corners.empty()) text += fmt::format(". The nearest it comes, in {:.2f} m", path.length);
  if (path.exposed > 0) text += fmt::format(", of which {:.1f} m are in a threat's sight", path.exposed);
  if (path.reached() && path.limited) text += ". The search met its limit, so there may be a safer way";
  for (std::size_t corner = 0; corner < path.corners.size(); ++corner) {
    text += "\n  " + toText(path.corners[corner]);
    for (const Crossing& crossing : path.crossings) {
      if (crossing.corner != corner) continue;
      const char* verb = crossing.kind == Crossing::Kind::dig ? "  dig through " : "  go through ";
      text += crossing.link != nullptr ? "  take the " + printable(crossing.link->kind)
                                       : verb + printable(world.name(crossing.object));
    }
  }
  return text + "\n";
}

class PathCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", file_, "A baked .cover file");
    options.value("--from", "X,Y,Z", query_.from, "Where the feet start").required();
    options.value("--to", "X,Y,Z", query_.to, "Where they should end").required();
    options.flag("--dig", query_.dig, "May go through diggable ground, as a last resort");
    situation_.declare(options);
    options
        .value("--sight-cost", "METRES", query_.sightCost,
               fmt::format("What a metre in a threat's sight adds. {} by default", query_.sightCost))
        .between(0, kMaxCoordinate);
    options.json(json_);
  }

  Exit run() override {
    checkPlace("--from", query_.from);
    checkPlace("--to", query_.to);
    query_.threats = situation_.threats();
    query_.threatDetails = situation_.threatDetails();
    query_.damage = &situation_.damage();
    query_.limit = situation_.limit();
    Bounds ends{query_.from, query_.from};
    ends.add(query_.to);
    Workspace workspace;
    for (float margin = kFirstMargin;; margin *= kMarginGrowth) {
      const World world = readCover(file_, situation_.regionOr(reaching(ends.grown(margin), query_.threats)));
      if (!query_.threats.empty()) needSight(world, "--threat");
      situation_.resolve(world);
      query_.body = situation_.body();
      query_.obstacles = situation_.obstacles();
      const Path path = findPath(world, query_, workspace);
      // No place is further than this from any other, so by then all that the file holds is loaded.
      const bool allLoaded = world.data().unloaded.empty() || margin > 4 * kMaxCoordinate;
      if (!allLoaded && !isSettled(path, query_, margin)) continue;
      printResult(json_ ? asJson(world, path) : asText(world, path));
      return path.reached() ? Exit::done : Exit::no;
    }
  }

 private:
  std::filesystem::path file_;
  PathQuery query_;
  Situation situation_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> pathCommand() { return std::make_unique<PathCommand>(); }

}  // namespace coverbake::app
