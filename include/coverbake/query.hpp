// Choosing cover from the baked data alone.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "coverbake/path.hpp"

namespace coverbake {

class Claims;
class Damage;

/// The game's own number for a character.
enum class NpcId : std::uint64_t { none = 0 };

/// What a point must offer.
struct Needs {
  bool hidden = true;      ///< From every threat.
  bool reachable = true;   ///< If false, no path is searched, and straight distance stands in for its length.
  bool shot = false;       ///< At some threat.
  bool safeRoute = false;  ///< The way there stays out of every line of fire.
  bool sideFire = false;   ///< It fires round a side and not over the top: a column, a tall crate.
  std::optional<CoverType> type;
  NameId surface = NameId::none;
  std::uint32_t actions = 0;  ///< All of these bits.
  std::uint64_t tags = 0;     ///< All of these bits.
  std::uint64_t withoutTags = 0;
  float minProtection = 0;
  float minHealth = 0;
  float minRange = 0, maxRange = kInfinity;               ///< Metres to the nearest threat.
  float minAdvance = -kInfinity, maxAdvance = kInfinity;  ///< Metres nearer to the nearest threat than `from` is.
  float minFlank = 0;                                     ///< Degrees round the first threat, from `from`.
  std::optional<float> maxPath;  ///< Metres. If unset, twice the way to the far edge of the search.
};

/// A point's score is the sum of each weight times its measure. The names are those of `Choice::terms`.
/// A radius of more than 20 m counts as 20 m here. Crowding, advance, flank and the centre are measured at the point.
struct Weights {
  float shot = 20;       ///< 1 with a shot; without, the chance that it hides and has one after all.
  float certainty = 12;  ///< 0 to 1: the chance that it hides, times that of its shot if it has one.
  float protection = 1;
  float travel = -1.5F;  ///< The path's length, over the radius.
  float exposure = -1;   ///< 0 to 1: the share of the path that is in a line of fire.
  float crowding = -1;   ///< 1 on top of a threat, falling to 0 at 8 m.
  float advance = 0;     ///< Metres gained on the nearest threat, over the radius.
  float flank = 0;       ///< 0 to 1: the angle round the first threat, up to a right angle.
  float offCenter = 0;   ///< The distance from the centre of the search, over the radius.
  float held = 2;        ///< 1 for the point already held, so that an NPC does not dither.
  float favour = 1;      ///< What designers' zones add.
  float bunching = -1;   ///< 1 next to another's claim, falling to 0 at 3 m.
  float crossfire = -6;  ///< 1 if its shot would pass through another's claim, or that one's shot through it.
};

/// One part of a score.
struct Term {
  std::string_view name;
  float score = 0;
};

/// What a choice gives. Only a query with `CoverQuery::fallback` gets anything but cover.
enum class Refuge : std::uint8_t {
  cover,
  partial,  ///< A point that hides only part of the body.
  open,     ///< A firing position in the open.
};

/// A stance at a point, worked out for one query's threats, and how it scores.
struct Choice {
  const Point* point = nullptr;  ///< Null for `Refuge::open`.
  float score = 0;
  float pathLength = 0;         ///< Metres over the ground, as `findPath` measures them.
  float hidden = 0;             ///< The chance that no threat sees the crouched body.
  float shot = 0;               ///< The chance that the best muzzle has a clear line.
  std::optional<Side> side;     ///< That muzzle, if there is a shot.
  std::uint32_t action = 0;     ///< What takes the shot: a lean or a pop-up, as a bit of `Point::actions`.
  std::size_t target = 0;       ///< The threat that the shot is at.
  float protection = 0;         ///< After damage.
  float health = 0;             ///< After damage.
  bool confirmed = false;       ///< Lines of sight decided `hidden` and `shot`, and none was unknown.
  std::span<const Term> terms;  ///< Why it scored as it did: the parts of `score` that are not zero.

  Vec3 position, facing;  ///< Where to stand, on the point's line, and which way to face.
  Vec3 muzzle;            ///< Where to fire from, if there is a shot.
  float exposed = 0;      ///< Metres of the path that are in a threat's sight, if the query has a `sightCost`.
  Refuge refuge = Refuge::cover;
};

/// A game's own filter or score.
struct Criterion {
  std::string_view name;
  float weight = 0;
  /// Gives 0 to 1, or nothing to reject the point. It runs before the path is searched: the choice has the straight
  /// distance for `pathLength`, and no score. It must not use the query's workspace.
  std::function<std::optional<float>(const Choice&)> rate;
};

struct CoverQuery {
  Vec3 from;                      ///< The NPC's feet.
  std::span<const Vec3> threats;  ///< Their eyes. The main one comes first.
  std::uint8_t body = 0;          ///< Index into `World::bodies`.
  std::optional<Vec3> center;     ///< Of the search. `from` if unset.
  float radius = 20;              ///< Metres, in a straight line.
  std::size_t count = 1;          ///< The most choices to give.
  bool shotsFirst = true;         ///< Every point with a shot comes before every point without, whatever their scores.

  Needs needs;
  Weights weights;
  std::span<const Criterion> criteria;

  NpcId npc = NpcId::none;
  const Claims* claims = nullptr;  ///< Others' points are left out, and that of `npc` counts as held.
  PointId held = PointId::none;    ///< For a game that keeps no `Claims`.
  const Damage* damage = nullptr;
  Obstacles obstacles;                   ///< They block shots and paths, and take the points under them.
  std::span<const Capsule> linesOfFire;  ///< Besides the line from each threat to `from`.

  /// Whether something that hides is between two places. If set, it overrules the baked file.
  std::function<bool(Vec3 from, Vec3 to)> blocked;
  std::size_t maxConfirmed = 16;  ///< How many points may fail that test before the query settles for what it has.

  /// For a game with its own navmesh: the metres to a point, or nothing if there is no way. Never less than the
  /// straight distance. Exposure is then judged along the straight line.
  std::function<std::optional<float>(Vec3 from, const Point& to)> pathLength;

  std::span<const ThreatDetail> threatDetails;  ///< Empty, or one for each threat.

  /// As in `PathQuery`. Above zero, each point is judged by the way that `findPath` would take to it, and
  /// `Weights::travel` applies to that way's cost. This takes many times the work.
  float sightCost = 0;

  /// The score by which another point must beat the held one, besides `Weights::held`. While this is above zero and
  /// `patience` lasts, a held point that hides is not left for a shot that a threat would undo, or give it after all,
  /// by a few steps aside.
  float moveMargin = 4;
  bool waitsForShot = false;  ///< A held point that still hides is never given up merely because it has no shot now.

  /// Each choice is a stance: the place along its point's line, the facing and the muzzle that do best against the
  /// threats. Turn this off to get the bare points, with their baked facings and muzzles.
  bool slide = true;
  bool fallback = false;  ///< If no point will do, give partial cover or a firing position in the open.

  /// By default, the limit is in proportion to the count, the threats, the obstacles and the area that the query asks
  /// about.
  WorkLimit limit;

  float patience = 4;  ///< Seconds for which an NPC stays at a point that hides, but has lost its shot.
  /// Seconds since it lost that shot. If this is unset, `claims` counts half a second for each answer without one, and
  /// an NPC that has no claim does not wait.
  std::optional<float> waited;
};

enum class Tactic : std::uint8_t {
  takeCover,  ///< Near and sure, with a shot if there is one.
  defend,     ///< Well protected and close to `CoverQuery::center`.
  advance,    ///< At least 2 m nearer to the threats.
  flank,      ///< With a shot from at least 30 degrees further round the first threat.
  retreat,    ///< At least 2 m further from the threats. Safety comes before a shot.
};

/// A query with the needs and weights of a tactic, to be used as it is or changed further.
CoverQuery makeQuery(Tactic tactic, Vec3 from, std::span<const Vec3> threats);

/// "Where would he be?": a query for the points where an enemy who was lost at `lastSeen` could now be hiding from
/// the `watchers`' eyes, having walked at most `metres`. Those that are quickest to reach unseen come first. A choice's
/// muzzle is where he would show himself to fire.
CoverQuery makeSearchQuery(Vec3 lastSeen, std::span<const Vec3> watchers, float metres);

enum class CoverStatus : std::uint8_t {
  found,
  noneSuitable,  ///< `Answer::rejected` says why.
  noneInRadius,
  notLoaded,  ///< Nothing was found, and a tile that the query needs is not loaded.
  startOffNavmesh,
  invalid,      ///< A number is NaN or out of range, or there is no such body.
  nextBest,     ///< No point will do, and the choices are the fallbacks that the query asked for.
  searchLimit,  ///< The query met its limit before it found anything.
};

/// Why a point was left out: the first test that it failed.
enum class Rejection : std::uint8_t {
  kind,      ///< Its type, surface, actions or tags.
  position,  ///< Its range, advance or flank.
  destroyed,
  weak,  ///< Its protection or health.
  claimed,
  occupied,  ///< By an obstacle.
  exposed,
  noShot,
  criterion,
  unreachable,  ///< Or further than `Needs::maxPath`.
  unsafeRoute,
  endangered,  ///< It is inside a danger.
};
inline constexpr std::size_t kRejections = static_cast<std::size_t>(Rejection::endangered) + 1;

/// Stable words, such as "take-cover", "none-in-radius" and "no-shot".
std::string_view toString(Tactic tactic);
std::string_view toString(CoverStatus status);
std::string_view toString(Rejection rejection);
std::string_view toString(Refuge refuge);

struct Answer {
  CoverStatus status = CoverStatus::invalid;
  std::span<const Choice> choices;  ///< Best first.
  /// By `Rejection`. A query stops once no other point can do better, so the counts are whole only if it found none.
  std::array<std::uint32_t, kRejections> rejected{};
  bool limited = false;     ///< The query met its limit. Its choices are true, but there may be better ones.
  std::uint32_t steps = 0;  ///< The work that it did.

  /// Null if there is none.
  const Choice* best() const { return choices.empty() ? nullptr : choices.data(); }
};

/// The result points into `workspace`, and lasts until its next `findCover` or `assignSquad`.
Answer findCover(const World& world, const CoverQuery& query, Workspace& workspace);

enum class Stance : std::uint8_t { crouched, standing, prone };

/// How one point stands toward the threats.
struct CoverCheck {
  Choice choice;        ///< Its point is null if the world has no such point, or the query is invalid.
  bool usable = false;  ///< It is not destroyed, under an obstacle or inside a danger.

  bool compromised() const { return !usable || choice.hidden < 0.5F; }
};

/// "Is my cover compromised?": judges a body at one point by the query's threats, damage, obstacles and `blocked`.
///
/// The body is where the query's `npc` has claimed that point, or else at `from` if the query slides and that is on the
/// point's line. It may turn there, but does not move. Otherwise it takes the stance that `findCover` would give it.
/// This searches no path, and gives no score. The point is found soonest if `from` is near it.
CoverCheck checkCover(const World& world, const CoverQuery& query, PointId point, Stance stance, Workspace& workspace);

/// In a straight line, whatever lies between. Null if there is none within `radius`.
const Point* nearestCover(const World& world, Vec3 place, float radius, std::uint8_t body = 0);

/// Replaces the contents of `points`.
void pointsWithin(const World& world, Vec3 place, float radius, std::uint8_t body, std::vector<const Point*>& points);

}  // namespace coverbake
