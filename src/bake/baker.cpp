#include "baker.hpp"

#include "cover/criteria.hpp"
#include "intake.hpp"
#include "merge/assemble.hpp"
#include "pipeline.hpp"
#include "report/diagnose.hpp"
#include "tiles/selection.hpp"

namespace coverbake::baker {
namespace {

float longestBuildReach(const Settings& settings) {
  float reach = 0;
  for (const Body& body : settings.bodies) reach = std::max(reach, buildReachOf(settings, body));
  return reach;
}

}  // namespace

Baker::Baker(Level level, Settings settings, BakeOptions options, const BuildExtras& extras)
    : settings_(withMarkersOf(level, std::move(settings))),
      options_(std::move(options)),
      extras_(extras),
      workers_(options_),
      device_(workers_.threadsForLibraries()),
      level_(settings_, longestBuildReach(settings_)),
      corrections_(settings_, level) {
  validate(options_);
  if (!options_.cache.empty()) cache_ = std::make_unique<TileCache>(options_.cache, level_);
  guessWarnings_ = classifyNewMeshes(level, settings_, workers_);
  level_.addAll(std::move(level.meshes), workers_);
  corrections_.followAll(level_);
  Catalogue catalogue = level_.catalogue();
  for (const Override& change : settings_.overrides)
    if (const Surface* surface = findSurface(change.surface.value_or(""), settings_))
      catalogue.names.emplace(nameId(surface->name), surface->name);
  catalogue_ = std::make_shared<Catalogue>(std::move(catalogue));
}

Baked Baker::bakeAll(const World& earlier) {
  builds_.emplace(earlier, options_.forLive);
  std::vector<TileCoord> all = level_.tiles();
  for (const TileKey tile : corrections_.tilesWithManualPoints())
    if (const auto place = std::ranges::lower_bound(all, tile.coord); place == all.end() || *place != tile.coord)
      all.insert(place, tile.coord);
  const std::vector<TileCoord> selection = selectTiles(all, level_, options_);
  std::ranges::set_difference(all, selection, std::inserter(unbaked_, unbaked_.end()));

  const World world = builds_->attachTo(update(selection, {}));
  builds_.reset();
  workers_.ignoreCancel();  // An edit that stopped half way would leave the tiles at odds with the level.
  BakeReport report = statistics_.report(tiles_);
  report.tiles = selection.size() * settings_.bodies.size();
  report.ignored = level_.ignoredObjects();
  report.guesses = level_.countGuesses();
  report.warnings = guessWarnings_;
  if (!options_.shard) diagnose({settings_, level_, tiles_, corrections_, world, options_.bounds}, report);
  if (cache_) finishWith(cache_->store(), options_, report);
  return {world, report};
}

World Baker::rebake(Change change, NameId object) {
  corrections_.follow(level_, object, change);
  Catalogue catalogue = *catalogue_;
  level_.describe(object, catalogue);
  catalogue_ = std::make_shared<Catalogue>(std::move(catalogue));
  const std::set<TileCoord> touched(change.tiles.begin(), change.tiles.end());
  return update(std::vector(touched.begin(), touched.end()), change.boxes);
}

World Baker::update(std::span<const TileCoord> touched, std::span<const Bounds> edits) {
  DirtyTiles dirty(tiles_, inputs_, touched, edits);
  statistics_.finish(stage::tiles);
  StepRunner runner(inputs_, extras_, dirty, sight_, cache_.get(), builds_ ? &*builds_ : nullptr, statistics_);
  runPipeline(runner);
  return options_.shard ? World() : assembleWorld(inputs_, sight_);
}

}  // namespace coverbake::baker
