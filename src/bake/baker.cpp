#include "baker.hpp"

#include "core/tiles.hpp"
#include "diagnose.hpp"
#include "merge/publish.hpp"
#include "merge/spacing.hpp"
#include "share.hpp"
#include "sight/sight_layer.hpp"

namespace coverbake::baker {
namespace {

Settings validated(Settings settings) {
  validate(settings);
  return settings;
}

float reachOf(const Settings& settings) {
  float reach = 0;
  for (const Body& body : settings.bodies) reach = std::max(reach, Figure(body).surveyReach);
  return reach;
}

TileList joined(TileList tiles, const TileList& more) {
  tiles.insert(tiles.end(), more.begin(), more.end());
  std::ranges::sort(tiles, {}, &TileState::key);
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
  return tiles;
}

TileList withNeighbours(const TileList& tiles) {
  TileList all;
  for (const TileState* tile : tiles) std::ranges::copy_if(tile->around, std::back_inserter(all), std::identity());
  return joined(std::move(all), {});
}

}  // namespace

Baker::Baker(Level level, Settings settings, BakeOptions options, Use use)
    : settings_(validated(std::move(settings))),
      options_(std::move(options)),
      use_(use),
      workers_(options_.threads),
      device_(workers_.threads()),
      level_(settings_, reachOf(settings_)),
      corrections_(settings_),
      islands_(settings_) {
  validate(options_);
  if (!options_.cache.empty()) cache_.emplace(options_.cache, settings_, level_);
  for (Mesh& mesh : level.meshes) level_.add(std::move(mesh));
  Catalogue catalogue = level_.catalogue();
  for (const Override& change : settings_.overrides)
    if (const Surface* surface = findSurface(change.surface.value_or(""), settings_))
      catalogue.names.emplace(nameId(surface->name), surface->name);
  catalogue_ = std::make_shared<Catalogue>(std::move(catalogue));
}

World Baker::update(const std::vector<TileCoord>& coords, std::span<const Bounds> changes) {
  TileList bereaved;
  const TileList surveyed = open(coords, changes, bereaved);
  const TileList respaced = joined(withNeighbours(surveyed), bereaved);
  const auto exits = changes.empty() || !bereaved.empty() ? std::nullopt : islands_.exitsOf(respaced);
  timed("tiles", watch_.lap());
  surveyTiles(surveyed);

  TileList refated = joined(chooseAnew(respaced, exits), joined(surveyed, bereaved));
  timed("merge", watch_.lap());
  const TileList seen = seeAnew(refated, changes, refated);
  timed("sight", watch_.lap());

  // A point's neighbours can be in the next tile.
  World world = options_.shard ? World() : publish(joined(withNeighbours(refated), seen));
  timed("merge", watch_.lap());
  return world;
}

Baked Baker::bakeAll() {
  const World world = update(tilesToBake(), {});
  countCandidates();
  report_.ignored = level_.ignoredObjects();
  if (!options_.shard) diagnose({settings_, level_, tiles_, corrections_, world, options_.bounds}, report_);
  if (cache_) finishWith(cache_->store(), options_, report_);
  return {world, report_};
}

World Baker::rebake(const Change& change, NameId object) {
  Catalogue catalogue = *catalogue_;
  level_.describe(object, catalogue);
  catalogue_ = std::make_shared<Catalogue>(std::move(catalogue));
  const std::set<TileCoord> coords(change.tiles.begin(), change.tiles.end());
  return update({coords.begin(), coords.end()}, change.boxes);
}

void Baker::traceInto(std::vector<Candidate>& candidates, const std::optional<Bounds>& region) {
  trace_ = &candidates;
  traceRegion_ = region;
}

std::vector<TileCoord> Baker::tilesToBake() {
  std::vector<TileCoord> all = level_.tiles();
  for (const TileKey tile : corrections_.tilesWithManualPoints())
    if (const auto place = std::ranges::lower_bound(all, tile.coord); place == all.end() || *place != tile.coord)
      all.insert(place, tile.coord);
  std::vector<TileCoord> share = shareOf(all, level_, options_);
  std::ranges::set_difference(all, share, std::inserter(unbaked_, unbaked_.end()));
  report_.tiles = share.size() * settings_.bodies.size();
  return share;
}

// Makes the tiles that now have something in them, and deletes those that no longer do. Gives those to survey.
TileList Baker::open(const std::vector<TileCoord>& coords, std::span<const Bounds> changes, TileList& bereaved) {
  TileList opened;
  for (std::size_t body = 0; body < settings_.bodies.size(); ++body) {
    for (const TileCoord coord : coords) {
      const TileKey key{static_cast<std::uint8_t>(body), coord};
      TileState& tile = tiles_[key];
      tile.key = key;
      const bool empty = level_.reachHash(coord) == 0 && corrections_.manualIn(key).empty();
      for (int dx = -1; dx <= 1; ++dx) {
        for (int dz = -1; dz <= 1; ++dz) {
          const auto near = tiles_.find({key.body, {coord.x + dx, coord.z + dz}});
          if (near == tiles_.end()) continue;
          tile.around[TileState::slot(dx, dz)] = &near->second;
          near->second.around[TileState::slot(-dx, -dz)] = empty ? nullptr : &tile;
          if (empty) bereaved.push_back(&near->second);
        }
      }
      if (empty) {
        std::erase(bereaved, &tile);
        tiles_.erase(key);
        replacePublished(key, nullptr);
      } else if (!tile.isSparedBy(changes)) {
        opened.push_back(&tile);
      }
    }
  }
  return opened;
}

void Baker::surveyTiles(TileList tiles) {
  // The heavy ones first, so that no thread is left with one of them at the end.
  constexpr std::size_t kHeavy = 1000;  // Triangles.
  std::stable_partition(tiles.begin(), tiles.end(),
                        [&](const TileState* tile) { return level_.countNear(tile->key.coord) > kHeavy; });
  const auto tileDone = progressOf("cover", tiles.size());
  SurveyCost total;
  forEach(tiles, [&](TileState& tile) {
    std::vector<Candidate> rejected;
    const SurveyJob job{settings_,
                        tile.key.body,
                        tile.key.coord,
                        corrections_.manualIn(tile.key),
                        trace_ != nullptr ? &rejected : nullptr,
                        use_ == Use::live ? &tile.footprint : nullptr};
    tile.surveyKey = keyOf(job, level_.reachHash(job.coord));
    if (!cache_ || !cache_->loadSurvey(tile)) {
      SurveyCost cost;
      tile.survey = survey(job, level_.near(job.coord), device_, cost);
      if (cache_) cache_->saveSurvey(tile);

      const std::scoped_lock lock(mutex_);
      ++report_.tilesRebuilt;
      report_.rays += cost.rays;
      total.navmeshSeconds += cost.navmeshSeconds;
      total.coverSeconds += cost.coverSeconds;
      for (const Candidate& candidate : rejected)
        if (!traceRegion_ || traceRegion_->contains(candidate.position)) trace_->push_back(candidate);
    }
    tile.patches = Patches(tile.survey.nav);
    tileDone();
  });

  // The two are interleaved, so the time that passed is shared out by the time that threads spent on each.
  const double seconds = watch_.lap();
  const double navmeshShare = total.navmeshSeconds / std::max(total.navmeshSeconds + total.coverSeconds, 1e-9);
  timed("navmesh", seconds * navmeshShare);
  timed("cover", seconds * (1 - navmeshShare));
}

// Gives the tiles whose islands or fates changed.
TileList Baker::chooseAnew(const TileList& respaced, const std::optional<Islands::Exits>& exits) {
  forEach(respaced, [&](TileState& tile) {
    sewSeams(tile, settings_);
    tile.spaced = spaceOut(tile, settings_);
  });
  std::function<bool(TileCoord)> unbaked;
  if (!unbaked_.empty()) unbaked = [&](TileCoord coord) { return unbaked_.contains(coord); };
  std::optional<TileList> relabelled = exits ? islands_.labelWithin(respaced, *exits) : std::nullopt;
  TileList changed = relabelled ? std::move(*relabelled) : islands_.labelAll(tiles_, unbaked);

  for (TileState* tile : joined(changed, respaced)) {
    std::vector<Fate> fates = choose(*tile, settings_, corrections_);
    if (std::ranges::equal(fates, tile->fates, {}, &Fate::verdict, &Fate::verdict)) continue;
    tile->fates = std::move(fates);
    changed.push_back(tile);
  }
  return changed;
}

// Gives the tiles whose tables changed, and adds those in which a point was sealed or unsealed to `refated`.
TileList Baker::seeAnew(TileList tiles, std::span<const Bounds> changes, TileList& refated) {
  for (const Bounds& change : changes) {
    const Bounds reach = change.grown(settings_.sightRange + reachOf(settings_));
    const TileCoord first = tileAt(reach.min);
    const TileCoord last = tileAt(reach.max);
    for (std::size_t body = 0; body < settings_.bodies.size(); ++body)
      for (int x = first.x; x <= last.x; ++x)
        for (auto tile = tiles_.lower_bound({static_cast<std::uint8_t>(body), {x, first.z}}),
                  end = tiles_.upper_bound({static_cast<std::uint8_t>(body), {x, last.z}});
             tile != end; ++tile)
          tiles.push_back(&tile->second);
  }
  std::erase_if(tiles, [](const TileState* tile) { return tile->fates.empty(); });
  tiles = joined(std::move(tiles), {});

  std::vector<std::unique_ptr<SightJob>> jobs(tiles.size());
  workers_.forEach(tiles.size(), [&](std::size_t i) {
    const std::vector<Bounds> sinceCached = cache_ ? cache_->loadSight(*tiles[i]) : std::vector<Bounds>();
    jobs[i] = std::make_unique<SightJob>(*tiles[i], settings_, cache_ ? sinceCached : changes);
  });
  TileList seen;
  std::vector<const SightJob*> busy;
  for (const auto& job : jobs) {
    if (job->idle()) continue;
    busy.push_back(job.get());
    seen.push_back(&job->tile());
  }
  report_.rays += castSight(busy, level_, device_, workers_, progressOf("sight", busy.size()));
  if (cache_) forEach(seen, [&](TileState& tile) { cache_->saveSight(tile); });
  for (const auto& job : jobs)
    if (job->judge()) refated.push_back(&job->tile());
  return seen;
}

World Baker::publish(const TileList& tiles) {
  std::vector<std::shared_ptr<const Tile>> assembled(tiles.size());
  workers_.forEach(tiles.size(), [&](std::size_t i) {
    TileState& tile = *tiles[i];
    auto whole = std::make_shared<Tile>(assemble(tile, settings_, corrections_, options_.bounds));
    const bool inBounds =
        !options_.bounds || !whole->points.empty() || columnOf(tile.key.coord).overlaps(*options_.bounds);
    const bool empty = whole->nav.polygons.empty() && whole->points.empty();
    if (inBounds && !empty) assembled[i] = std::move(whole);
    if (use_ == Use::once) tile.sight = {};
  });
  for (std::size_t i = 0; i < tiles.size(); ++i) replacePublished(tiles[i]->key, std::move(assembled[i]));
  return World(std::make_shared<WorldData>(WorldData{settings_.bodies, settings_.links, corrections_.customTags(),
                                                     settings_.sightRange, settings_.digCost, catalogue_, published_}));
}

void Baker::replacePublished(TileKey key, std::shared_ptr<const Tile> tile) {
  const std::pair wanted{key.body, key.coord};
  auto place = std::ranges::lower_bound(published_, wanted, {}, [](const auto& each) { return keyOf(*each); });
  if (place == published_.end() || keyOf(**place) != wanted) place = published_.emplace(place);
  *place = std::move(tile);
  if (*place == nullptr) published_.erase(place);
}

void Baker::countCandidates() {
  std::array<std::size_t, kVerdicts> counts{};
  for (const auto& [key, tile] : tiles_) {
    report_.scanned += tile.survey.scanned;
    for (std::size_t verdict = 0; verdict < kVerdicts; ++verdict) counts[verdict] += tile.survey.rejected[verdict];
    for (std::size_t i = 0; i < tile.fates.size(); ++i) {
      const auto& [verdict, measured, limit, rival] = tile.fates[i];
      const Point& point = tile.survey.placed[i].point;
      ++counts[static_cast<std::size_t>(verdict)];
      if (trace_ != nullptr && (!traceRegion_ || traceRegion_->contains(point.position)))
        trace_->push_back({point.position, point.facing, verdict, key.body, measured, limit, point.object,
                           verdict == Verdict::crowded ? rival : point.id});
    }
  }
  for (std::size_t verdict = 0; verdict < kVerdicts; ++verdict) {
    report_.candidates += counts[verdict];
    if (static_cast<Verdict>(verdict) != Verdict::accepted)
      report_.rejected.emplace(infoOf(static_cast<Verdict>(verdict)).code, counts[verdict]);
  }
}

void Baker::timed(std::string stage, double seconds) {
  const auto known = std::ranges::find(report_.seconds, stage, &std::pair<std::string, double>::first);
  if (known == report_.seconds.end())
    report_.seconds.emplace_back(std::move(stage), seconds);
  else
    known->second += seconds;
}

std::function<void()> Baker::progressOf(std::string_view stage, std::size_t total) {
  return [this, stage, total, done = std::size_t{0}]() mutable {
    if (!options_.progress) return;
    const std::scoped_lock lock(mutex_);
    options_.progress(stage, ++done, total);
  };
}

void Baker::forEach(const TileList& tiles, const std::function<void(TileState&)>& work) const {
  workers_.forEach(tiles.size(), [&](std::size_t i) { work(*tiles[i]); });
}

}  // namespace coverbake::baker
