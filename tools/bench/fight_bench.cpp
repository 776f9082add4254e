// Seeded fights between a squad and threats that move. The squad knows only the baked file, and asks with the library's
// defaults. Embree judges it on the level's own triangles.
//
//     build/tools/bench/bench_fight FILE.cover LEVEL [CONFIG]
//
// A move goes to another point, and a shift is a step along the same one's line.
// A move is needless if the stance that was left would have done as well: it still hid when the NPC chose to go, and
// when the NPC could have arrived it hid still, and had a shot unless the new point had none either.
#include <array>
#include <deque>
#include <random>

#include "bake/inspect.hpp"
#include "core/geometry.hpp"
#include "core/silhouette.hpp"
#include "coverbake/claims.hpp"
#include "coverbake/ground.hpp"
#include "support.hpp"

namespace coverbake {
namespace {

constexpr unsigned kFights = 40;
constexpr std::size_t kMembers = 4, kThreats = 2;
constexpr float kTick = 0.1F;  // Seconds.
constexpr int kTicks = 600, kTicksPerThought = 5;
constexpr float kRun = 4, kProwl = 1.5F;        // Metres a second, of the squad and of the threats.
constexpr float kNearest = 12, kFurthest = 35;  // Metres from the squad to where the threats start.
constexpr float kMuster = 4, kPatrol = 10;      // Metres of walking within which the squad starts, and a threat roams.

/// Someone who follows the corners of a path.
struct Walker {
  Vec3 feet;
  std::deque<Vec3> ahead;

  void advance(float metres) {
    while (!ahead.empty() && distance(feet, ahead.front()) <= metres) {
      metres -= distance(feet, ahead.front());
      feet = ahead.front();
      ahead.pop_front();
    }
    if (!ahead.empty()) feet = feet + normalized(ahead.front() - feet) * metres;
  }
};

struct Tally {
  double ticks = 0, exposed = 0, inCover = 0, exposedInCover = 0, withShot = 0;
  double shots = 0, blocked = 0, friendly = 0, moves = 0, needless = 0, shifts = 0;
};

/// A move that will be judged when the NPC could have arrived.
struct Move {
  Choice left, taken;
  int due;
};

class Fight {
 public:
  Fight(const World& world, const baker::Inspector& rays, unsigned seed, bool together, Tally& tally)
      : world_(world), rays_(rays), metrics_(world.bodies()[0]), random_(seed), together_(together), tally_(tally) {}

  /// Gives false if this seed finds no place for a fight.
  bool muster() {
    const std::vector<const Point*> points = world_.points();
    const auto anywhere = [&] { return points[random_() % points.size()]->position; };
    const Vec3 center = anywhere();
    for (Walker& member : members_) member.feet = near(center, kMuster);
    constexpr int kMostTries = 2000;
    std::size_t placed = 0;
    for (int tries = 0; placed < kThreats && tries < kMostTries; ++tries) {
      const Vec3 post = anywhere();
      const float range = distance(post, center);
      const bool sameSide = placed == 0 || dot(normalized(post - center), normalized(posts_[0] - center)) > 0.5F;
      if (range < kNearest || range > kFurthest || !sameSide) continue;
      if (rays_.blocked(center + kUp * metrics_.eye, post + kUp * metrics_.eye)) continue;
      threats_[placed].feet = posts_[placed] = post;
      ++placed;
    }
    return placed == kThreats;
  }

  void play() {
    for (tick_ = 0; tick_ < kTicks; ++tick_) {
      for (std::size_t i = 0; i < kThreats; ++i) {
        if (threats_[i].ahead.empty()) send(threats_[i], near(posts_[i], kPatrol));
        threats_[i].advance(kProwl * kTick);
        eyes_[i] = threats_[i].feet + kUp * metrics_.eye;
      }
      if (tick_ % kTicksPerThought == 0) think();
      for (std::size_t i = 0; i < kMembers; ++i) {
        members_[i].advance(kRun * kTick);
        judgeExposure(i);
      }
      judgeMoves();
    }
  }

 private:
  Vec3 near(Vec3 place, float metres) { return randomReachable(world_, {place}, metres, random_(), workspace_).end; }

  void send(Walker& walker, Vec3 goal) {
    const Path path = findPath(world_, {walker.feet, goal}, workspace_);
    walker.ahead.assign(path.corners.begin(), path.corners.end());
    if (path.reached()) walker.ahead.push_back(goal);
  }

  void think() {
    std::array<CoverQuery, kMembers> squad;
    for (std::size_t i = 0; i < kMembers; ++i) {
      squad[i] = makeQuery(Tactic::takeCover, members_[i].feet, eyes_);
      squad[i].npc = NpcId{i + 1};
      squad[i].claims = &claims_;
    }
    const SquadAnswer assigned = together_ ? assignSquad(world_, squad, claims_, workspace_) : SquadAnswer{};
    for (std::size_t i = 0; i < kMembers; ++i) {
      const Choice* choice = together_ ? &assigned[i] : findCover(world_, squad[i], workspace_).best();
      if (choice != nullptr && claims_.claim(squad[i].npc, world_, *choice)) follow(i, *choice);
    }
  }

  void follow(std::size_t member, const Choice& choice) {
    const Choice held = std::exchange(held_[member], choice);
    if (held.point == choice.point && held.position == choice.position) {
      if (members_[member].ahead.empty() && choice.side) judgeShot(member, choice);
      return;
    }
    if (held.point == choice.point && members_[member].ahead.size() <= 1) {
      ++tally_.shifts;
      members_[member].ahead = {choice.position};
      return;
    }
    send(members_[member], choice.position);
    if (held.point == nullptr || held.point == choice.point) return;
    ++tally_.moves;
    if (hides(held)) moves_.push_back({held, choice, tick_ + static_cast<int>(choice.pathLength / kRun / kTick)});
  }

  bool hides(const Choice& stance) const {
    const std::array samples =
        silhouette(metrics_, {stance.position, stance.facing}, metrics_.hidingTop(stance.point->type));
    return std::ranges::all_of(eyes_, [&](Vec3 eye) {
      const auto seen = std::ranges::count_if(samples, [&](Vec3 sample) { return !rays_.blocked(sample, eye); });
      return static_cast<std::size_t>(seen) <= kMostSamplesSeen;
    });
  }

  /// A stance that was chosen without a shot may have gained one over the top, or by its point's own muzzles.
  bool hasShot(const Choice& stance) const {
    const auto fires = [&](const std::optional<Vec3>& muzzle) {
      return muzzle && std::ranges::any_of(eyes_, [&](Vec3 eye) { return !rays_.blocked(*muzzle, eye); });
    };
    const bool onPoint = stance.position == stance.point->position;
    return (stance.side && fires(stance.muzzle)) || fires(stance.position + kUp * metrics_.aim) ||
           (onPoint && std::ranges::any_of(stance.point->muzzles, fires));
  }

  void judgeExposure(std::size_t member) {
    const bool arrived = held_[member].point != nullptr && members_[member].ahead.empty();
    const auto seesChest = [&](Vec3 eye) { return !rays_.blocked(members_[member].feet + kUp * metrics_.chest, eye); };
    const bool exposed = arrived ? !hides(held_[member]) : std::ranges::any_of(eyes_, seesChest);
    ++tally_.ticks;
    tally_.exposed += exposed ? 1 : 0;
    tally_.inCover += arrived ? 1 : 0;
    tally_.exposedInCover += arrived && exposed ? 1 : 0;
    tally_.withShot += arrived && !exposed && hasShot(held_[member]) ? 1 : 0;
  }

  void judgeShot(std::size_t member, const Choice& choice) {
    const Vec3 target = eyes_[choice.target];
    const auto inTheWay = [&](const Walker& other) {
      return &other != &members_[member] && other.ahead.empty() &&
             distanceBetweenSegments(other.feet, other.feet + kUp * metrics_.eye, choice.muzzle, target) <
                 metrics_.radius;
    };
    ++tally_.shots;
    tally_.blocked += rays_.blocked(choice.muzzle, target) ? 1 : 0;
    tally_.friendly += std::ranges::any_of(members_, inTheWay) ? 1 : 0;
  }

  void judgeMoves() {
    for (const Move& move : moves_)
      if (move.due == tick_ && hides(move.left) && (hasShot(move.left) || !hides(move.taken) || !hasShot(move.taken)))
        ++tally_.needless;
    std::erase_if(moves_, [&](const Move& move) { return move.due == tick_; });
  }

  const World& world_;
  const baker::Inspector& rays_;
  BodyMetrics metrics_;
  std::mt19937 random_;
  bool together_;
  Tally& tally_;
  Workspace workspace_;
  Claims claims_;
  int tick_ = 0;
  std::array<Walker, kMembers> members_;
  std::array<Choice, kMembers> held_{};
  std::array<Walker, kThreats> threats_;
  std::array<Vec3, kThreats> posts_, eyes_;
  std::vector<Move> moves_;
};

void report(const World& world, const baker::Inspector& rays, bool together) {
  constexpr unsigned kMostSeeds = 100 * kFights;
  Tally tally;
  for (unsigned seed = 1, played = 0; played < kFights && seed < kMostSeeds; ++seed) {
    Fight fight(world, rays, seed, together, tally);
    if (!fight.muster()) continue;
    fight.play();
    ++played;
  }
  if (tally.ticks == 0) throw Failure(Failure::Blame::input, {"no-cover", "the level has no room for a fight"});
  const auto percent = [](double part, double whole) { return whole > 0 ? 100 * part / whole : 0; };
  const double minutes = tally.ticks * kTick / 60;
  fmt::print("{:<12}{:8.1f}%{:9.1f}%{:11.1f}%{:8.2f}%{:9.2f}%{:8.1f}{:10.1f}{:8.1f}\n",
             together ? "assignSquad" : "findCover", percent(tally.exposed, tally.ticks),
             percent(tally.exposedInCover, tally.inCover), percent(tally.withShot, tally.ticks),
             percent(tally.blocked, tally.shots), percent(tally.friendly, tally.shots), tally.moves / minutes,
             tally.needless / minutes, tally.shifts / minutes);
}

const char* coverFile = nullptr;

void run(const Level& level) {
  const Result<World> world = World::load(std::filesystem::path(coverFile));
  if (!world) throw Failure(Failure::Blame::input, world.error());
  if (world->points().empty()) throw Failure(Failure::Blame::input, {"no-cover", "the file has no cover"});
  const baker::Inspector rays(level, {});
  fmt::print("{:<12}{:>9}{:>10}{:>12}{:>9}{:>10}{:>8}{:>10}{:>8}\n", "", "exposed", "in cover", "with a shot",
             "blocked", "friendly", "moves", "needless", "shifts");
  for (const bool together : {false, true}) report(*world, rays, together);
  fmt::print(
      "The first three are shares of time, the next two of shots, and the last three are for one NPC in a minute.\n");
}

}  // namespace
}  // namespace coverbake

int main(int count, char** words) {
  if (count < 3) {
    std::fprintf(stderr, "usage: %s FILE.cover LEVEL [CONFIG]\n", words[0]);
    return 2;
  }
  coverbake::coverFile = words[1];
  return coverbake::bench::runOnLevel(count - 1, words + 1, coverbake::run);
}
