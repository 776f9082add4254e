#include "corrections/corrections.hpp"

#include "bake/anchors.hpp"
#include "core/bodies.hpp"
#include "core/body_metrics.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

template <class Map>
auto valuesAt(const Map& map, const typename Map::key_type& key) {
  std::vector<typename Map::mapped_type> values;
  const auto [first, last] = map.equal_range(key);
  for (auto entry = first; entry != last; ++entry) values.push_back(entry->second);
  return values;
}

void setMember(std::set<const Anchor*>& anchors, const Anchor* anchor, bool isMember) {
  if (isMember)
    anchors.insert(anchor);
  else
    anchors.erase(anchor);
}

/// How far from its place an override looks for its point, and how nearly that must face its way.
struct Search {
  float spacings, cosine;
};

/// Points are spaced afresh along a wall that has moved, so this is a little over half a spacing, and 45 degrees.
constexpr Search kAlongWall{0.6F, 0.7F};
/// A barrel has only a few points, and they do not turn with it. This is a whole spacing, and 75 degrees.
constexpr Search kRoundBarrel{1, 0.26F};

float reachOf(Search search, const Settings& settings, std::uint8_t body) {
  constexpr float kMaxMetres = kTileSize / 4;  // Every rival point is then in the same tile or the next.
  return std::min(search.spacings * settings.spacing * BodyMetrics(settings.bodies[body]).widthScale, kMaxMetres);
}

/// Finds the point that is nearest to a place, among those of a tile and its neighbours that `isEligible` passes.
const PlacedPoint* nearestPoint(const TileResults& tile, Vec3 feet, float reach, const auto& isEligible) {
  const PlacedPoint* nearest = nullptr;
  std::pair least{reach, PointId::none};
  for (const TileResults* near : tile.around) {
    for (std::size_t i = 0; near != nullptr && i < near->spaced.size(); ++i) {
      const Point& point = near->built.points[i].point;
      const std::pair rank{distance(point.position, feet), point.id};
      if (near->spaced[i] || rank >= least || !isEligible(*near, i)) continue;
      least = rank;
      nearest = &near->built.points[i];
    }
  }
  return nearest;
}

/// An empty world that knows the names of these custom tags.
World worldWithTags(const std::vector<std::string>& tags) {
  return World(std::make_shared<WorldData>(WorldData{.customTags = {tags.begin(), tags.end()}}));
}

}  // namespace

bool isPlaced(const ManualPoint& point) {
  return point.id == PointId::none || std::ranges::count(point.tags, "manual") != 0;
}

std::vector<std::string> customTagsOf(const Settings& settings, const Level& level) {
  constexpr std::size_t kMostCustomTags = 48;
  std::set<std::string> tags;
  const auto gather = [&](const auto& corrections) {
    for (const auto& correction : corrections) tags.insert(correction.tags.begin(), correction.tags.end());
  };
  gather(settings.zones);
  gather(settings.points);
  gather(settings.overrides);
  gather(settings.rules);
  for (const Mesh& mesh : level.meshes)
    if (mesh.properties) gather(std::span(mesh.properties.get(), 1));
  std::erase_if(tags, [builtIn = World()](const std::string& tag) { return builtIn.tag(tag) != 0; });
  if (tags.size() > kMostCustomTags)
    throw Failure(Failure::Blame::settings,
                  {"bad-setting", "a level can have at most " + std::to_string(kMostCustomTags) + " tags of its own",
                   "the tags of zones, points, overrides, rules and the objects' properties all count"});
  return {tags.begin(), tags.end()};
}

Corrections::Corrections(const Settings& settings, const Level& level)
    : settings_(settings),
      tagNames_(worldWithTags(customTagsOf(settings, level))),
      points_(settings.points),
      overrides_(settings.overrides) {
  index();
}

std::vector<TileKey> Corrections::tilesThatPlace(const std::string& body, Vec3 position) const {
  const std::uint8_t index = findBody(settings_.bodies, body).value_or(0);
  const Bounds reach = Bounds{position, position}.grown(polygonReachOf(settings_.bodies[index].radius));
  std::vector<TileKey> tiles;
  for (int x = tileAt(reach.min).x; x <= tileAt(reach.max).x; ++x)
    for (int z = tileAt(reach.min).z; z <= tileAt(reach.max).z; ++z) tiles.push_back({index, {x, z}});
  return tiles;
}

void Corrections::index() {
  const auto tileOf = [&](const std::string& body, Vec3 place) {
    return TileKey{findBody(settings_.bodies, body).value_or(0), tileAt(place)};
  };
  manual_.clear();
  pins_.clear();
  overridesById_.clear();
  overridesByPlace_.clear();
  for (const ManualPoint& point : points_)
    if (point.id != PointId::none) pins_.emplace(point.id, &point);
  for (const ManualPoint& point : points_) {
    if (point.id != PointId::none && valuesAt(pins_, point.id).back() != &point) continue;
    for (const TileKey tile : tilesThatPlace(point.body, point.position)) manual_.emplace(tile, &point);
    if (point.anchor) anchoredIds_.insert(point.id);
  }
  for (const Override& change : overrides_) {
    if (change.position)
      overridesByPlace_.emplace(tileOf(change.body, *change.position), &change);
    else
      overridesById_.emplace(change.id, &change);
  }
}

void Corrections::followAll(const TiledLevel& level) {
  std::set<NameId> objects;
  for (const ManualPoint& point : points_)
    if (point.anchor) objects.insert(nameId(point.anchor->object));
  for (const Override& change : overrides_)
    if (change.anchor) objects.insert(nameId(change.anchor->object));
  Change unused;
  for (const NameId object : objects) moveWith(level, object, unused);
  index();
}

void Corrections::follow(const TiledLevel& level, NameId object, Change& change) {
  const auto isOnObject = [&](const auto& each) { return each.anchor && nameId(each.anchor->object) == object; };
  if (std::ranges::none_of(points_, isOnObject) && std::ranges::none_of(overrides_, isOnObject)) return;
  moveWith(level, object, change);
  index();
}

void Corrections::moveWith(const TiledLevel& level, NameId object, Change& change) {
  const std::optional<ObjectShape> shape = ObjectShape::of(level.meshesOf(object));
  if (shape)
    lostObjects_.erase(object);
  else
    lostObjects_.insert(object);

  // A correction whose object is lost goes back to where it was made, which is right for an object that was renamed.
  const auto move = [&](const auto& each, Pose made, Vec3& position, Vec3& facing) {
    const std::optional<Anchor>& anchor = each.anchor;
    if (!anchor || nameId(anchor->object) != object) return;
    const Motion motion = shape ? shape->motionSince(*anchor) : Motion{};
    motion.apply(made.feet, made.facing);
    setMember(unsureAnchors_, &*anchor, !motion.isSure);
    setMember(spunAnchors_, &*anchor, shape && (motion.degrees != 0 || motion.mirror) && shape->isRound());
    if (made.feet == position && made.facing == facing) return;
    for (const Vec3 place : {position, made.feet}) {
      for (const TileKey tile : tilesThatPlace(each.body, place)) {
        change.tiles.push_back(tile.coord);
        change.boxes.push_back(columnOf(tile.coord));
      }
    }
    position = made.feet;
    facing = made.facing;
  };
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const ManualPoint& made = settings_.points[i];
    move(points_[i], {made.position, made.facing}, points_[i].position, points_[i].facing);
  }
  for (std::size_t i = 0; i < overrides_.size(); ++i) {
    const Override& made = settings_.overrides[i];
    if (std::optional<Vec3>& position = overrides_[i].position; position && made.position)
      move(overrides_[i], {*made.position, made.facing}, *position, overrides_[i].facing);
  }
}

std::vector<const ManualPoint*> Corrections::manualIn(TileKey tile) const { return valuesAt(manual_, tile); }

std::vector<TileKey> Corrections::tilesWithManualPoints() const {
  std::vector<TileKey> tiles;
  for (const auto& entry : manual_) tiles.push_back(entry.first);
  return tiles;
}

void Corrections::reservePinnedIds(std::vector<PlacedPoint>& points) const {
  for (PlacedPoint& placed : points)
    while ((placed.point.tags & tag::pinned) == 0 && anchoredIds_.contains(placed.point.id))
      placed.point.id = PointId{static_cast<std::uint64_t>(placed.point.id) + 1};
}

bool Corrections::isPlacedByHand(const TileResults& tile, std::size_t index) const {
  if (tile.built.points[index].rank != Rank::manual) return false;
  const std::vector<const ManualPoint*> manual = manualIn(tile.key);  // A tile places its manual points first.
  return index < manual.size() && isPlaced(*manual[index]);
}

const PlacedPoint* Corrections::targetOf(const Override& change, const TileResults& tile, std::uint8_t body) const {
  const Vec3 feet = change.position.value_or(Vec3{});
  const Vec3 facing = normalized(flat(change.facing));
  const auto find = [&](Search search, std::optional<NameId> object) {
    return nearestPoint(tile, feet, reachOf(search, settings_, body), [&](const TileResults& near, std::size_t index) {
      const Point& point = near.built.points[index].point;
      if ((facing != Vec3{} && dot(point.facing, facing) < search.cosine) ||
          point.object != object.value_or(point.object))
        return false;
      // What was said of one point does not pass to another that a designer has placed beside it.
      const bool isOther =
          change.id != PointId::none && change.id != point.id && distance(point.position, feet) > kOnePlaceMetres;
      return change.remove || !isOther || !isPlacedByHand(near, index);
    });
  };
  const PlacedPoint* target = find(kAlongWall, std::nullopt);
  if (target != nullptr || !change.anchor || !spunAnchors_.contains(&*change.anchor)) return target;
  return find(kRoundBarrel, nameId(change.anchor->object));
}

TileOverrides Corrections::overridesIn(const TileResults& tile) const {
  const std::vector<PlacedPoint>& points = tile.built.points;
  std::set<std::pair<std::size_t, const Override*>> found;
  for (std::size_t i = 0; !overridesById_.empty() && i < points.size(); ++i)
    for (const Override* change : valuesAt(overridesById_, points[i].point.id)) found.emplace(i, change);

  // An override's place can be just across the border from its point, even where there is no tile.
  for (int dx = -1; dx <= 1; ++dx) {
    for (int dz = -1; dz <= 1; ++dz) {
      const TileKey near{tile.key.body, {tile.key.coord.x + dx, tile.key.coord.z + dz}};
      for (const Override* change : valuesAt(overridesByPlace_, near)) {
        const PlacedPoint* target = targetOf(*change, tile, near.body);
        for (std::size_t i = 0; i < points.size(); ++i)
          if (&points[i] == target) found.emplace(i, change);
      }
    }
  }
  return {found.begin(), found.end()};
}

bool Corrections::forbids(Vec3 feet) const {
  return std::ranges::any_of(
      settings_.zones, [&](const Zone& zone) { return zone.forbid && containsTurned(zone.bounds, zone.yaw, feet); });
}

RejectReason Corrections::reasonToReject(const TileResults& tile, std::size_t index,
                                         const TileOverrides& overrides) const {
  const PlacedPoint& placed = tile.built.points[index];
  const bool isManual = placed.rank == Rank::manual;
  if (!isManual && forbids(placed.point.position)) return RejectReason::forbidden;
  // A designer who removes a point and then places a better one beside it means to keep the second.
  const auto removes = [&](const Override* change) { return change->remove && !(isManual && change->position); };
  return std::ranges::any_of(valuesAt(overrides, index), removes) ? RejectReason::removed : RejectReason::none;
}

std::uint64_t Corrections::bitsOf(const std::vector<std::string>& tags) const {
  std::uint64_t bits = 0;
  for (const std::string& tag : tags) bits |= tagNames_.tag(tag);
  return bits;
}

void Corrections::inherit(Point& point, const TiledLevel& level) const {
  if (const ClassedPart* part = level.markedPart(point.object, point.material)) {
    point.tags |= bitsOf(part->tags);
    point.favour += part->favour;
  }
}

void Corrections::amend(Point& point, TileKey tile, std::size_t index, const TileOverrides& overrides) const {
  // A tile places its manual points first.
  if (const auto manual = manualIn(tile); index < manual.size()) {
    point.tags |= bitsOf(manual[index]->tags);
    for (const ManualPoint* pin : valuesAt(pins_, manual[index]->id)) point.tags |= bitsOf(pin->tags);
  }
  for (const Zone& zone : settings_.zones) {
    if (!containsTurned(zone.bounds, zone.yaw, point.position)) continue;
    point.tags |= bitsOf(zone.tags);
    point.favour += zone.favour;
  }
  for (const Override* change : valuesAt(overrides, index)) {
    if (change->surface) {
      const Surface& surface = *findSurface(*change->surface, settings_);
      point.surface = nameId(surface.name);
      point.protection = rounded(protectionOf(surface, point.thickness), kHundredths);
    }
    point.type = change->type.value_or(point.type);
    point.protection = change->protection.value_or(point.protection);
    point.favour = change->favour.value_or(point.favour);
    point.tags |= bitsOf(change->tags);
  }
}

}  // namespace coverbake::baker
