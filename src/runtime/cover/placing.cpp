// A body wins a duel at the edge of a shadow: its shoulders are inside, and a lean or a rise takes its muzzle out.
//
// The search walks from the point along its stretch of line, to each side in turn, with the body facing one threat.
// What it sees at one place says how far off the next such edge must be, so most of the stretch is stepped over.
#include "cover/placing.hpp"

#include "core/geometry.hpp"
#include "cover/filter.hpp"
#include "cover/stretch.hpp"

namespace coverbake::runtime {
namespace {

// These two are fractions of the distance from the body's axis to its shoulder.
constexpr float kShortestStep = 0.4F;
constexpr float kRoomToSpare = 0.4F;  // A good stance has this much shadow beside each shoulder.

/// No step along a line is longer than this many body radii, since the line may curve.
constexpr float kLongestStep = 2;

// These two are cosines of the angle between facing the cover and facing a threat.
constexpr float kFurthestTurn = -0.2F;   // A body does not turn its back on its cover.
constexpr float kHopelessAngle = -0.6F;  // No stretch of line bends enough to make up for this.

float cosineToward(const Pose& pose, Vec3 eye) { return dot(pose.facing, normalized(flat(eye - pose.feet))); }

/// What was found of a figure at one place.
struct Trial {
  Figure figure;
  Odds hidden;
  Shot shot;
  bool roomy = false;  ///< It would still be hidden if it were a little wider.
};

/// The best stance hides, then has a shot at the heaviest threat, then hides wholly, and then has room to spare.
auto meritOf(const Question& question, const Trial& trial) {
  const float shot = trial.shot.side ? trial.shot.odds.chance * question.threats[trial.shot.target].weight : 0;
  return std::tuple(trial.hidden.likely(), shot, trial.hidden.chance, trial.roomy);
}

class StanceSearch {
 public:
  /// The search starts where the asker stands by this point, or else on the point.
  StanceSearch(const Judge& judge, const Candidate& candidate)
      : judge_(judge),
        question_(judge.question()),
        body_(question_.metrics),
        candidate_(candidate),
        onPoint_(figureOf(question_, candidate)),
        standing_(question_.query.slide ? poseOfAsker(question_, candidate) : std::nullopt) {}

  /// Gives nothing if the body has no room at any place that was tried.
  std::optional<Trial> run() {
    for (std::size_t target = 0; question_.query.slide && target < question_.threats.size(); ++target)
      searchAgainst(target);
    tryThePointAsBaked();
    return best_;
  }

 private:
  void searchAgainst(std::size_t target) {
    const Pose start = standing_.value_or(onPoint_.pose);
    const Threat& threat = question_.threats[target];
    if (threat.weight == 0 || !couldImprove(threat.weight) || cosineToward(start, threat.eye) < kHopelessAngle) return;
    const float aside = tryFacing(start, target, 0);
    if (!couldImprove(threat.weight)) return;
    if (!stretch_) stretch_ = stretchOf(question_, candidate_);
    if (!stretch_) return;
    const float offset = standing_ ? stretch_->offsetOf(start.feet, question_.body).value_or(0) : 0;
    for (const Side side : kFlanks) walk(*stretch_, offset, side, target, aside);
  }

  /// Walks to one end of the stretch, from `offset` metres left of its middle. `aside` is as `tryFacing` gives it.
  void walk(const Stretch& stretch, float offset, Side side, std::size_t target, float aside) {
    const Threat& threat = question_.threats[target];
    const float heading = signOf(side);
    const float end = stretch.reach[indexOf(side)];
    const float longest = kLongestStep * body_.radius;
    Pose pose = standing_.value_or(onPoint_.pose);
    for (float along = offset * heading; along < end && couldImprove(threat.weight);) {
      // A step along a line that the threat sees at a slant moves the body less far across its view.
      const float slant = cosineToward(pose, threat.eye);
      along = std::min(end, along + (aside < longest * slant ? aside / slant : longest));
      const LinePlace place = moveAlong(stretch.middle, along * heading);
      pose = {place.position, place.facing};
      aside = tryFacing(pose, target, heading);
    }
  }

  /// Turns the body from facing its cover to facing a threat, and tries it there. `heading` is 1 on a walk to the left,
  /// -1 on one to the right, and 0 at the start. Gives the metres across the threat's view to the next place to try.
  float tryFacing(const Pose& square, std::size_t target, float heading) {
    const float shortest = kShortestStep * body_.shoulder;
    const float pastOwnWidth = 2 * body_.shoulder + shortest;
    const float upToLean = std::max(shortest, body_.furthestLean - (1 + kRoomToSpare) * body_.shoulder - shortest);

    const Vec3 eye = question_.threats[target].eye;
    if (cosineToward(square, eye) < kFurthestTurn) return pastOwnWidth;
    if (filterPlace(question_, onPoint_.point->id, square.feet)) return body_.shoulder;
    Figure figure = judge_.turnedTo({onPoint_.tile, onPoint_.point, square, onPoint_.stance}, eye);
    const float leading = heading != 0 ? heading : 1;
    if (isShoulderSeen(figure, leading))
      return heading != 0 || isShoulderSeen(figure, -leading) ? pastOwnWidth : shortest;
    if (isShoulderSeen(figure, -leading)) return shortest;

    // A line goes straight over steps, so where it is not level it may be off the ground.
    if (heading != 0 && square.feet.y != onPoint_.pose.feet.y) figure.pose.feet = judge_.onGround(square.feet);
    Shot shot = judge_.shotAt(figure, eye);
    if (!shot.side && hidesWholly()) return upToLean;
    shot.target = shot.side ? target : 0;
    const Odds hidden = judge_.hidden(figure);
    offer({figure, hidden, shot});
    if (!hidden.likely()) return body_.shoulder;
    return shot.side ? shortest : upToLean;
  }

  // The bake has proved the point's own pose, which can do where a body that faces the threat is too wide.
  void tryThePointAsBaked() {
    if (!couldImprove(1) || filterPlace(question_, onPoint_.point->id, onPoint_.pose.feet)) return;
    if (hidesWholly()) {
      if (const Shot shot = judge_.aim(onPoint_); shot.side) offer({onPoint_, judge_.hidden(onPoint_), shot});
      return;
    }
    const Odds hidden = judge_.hidden(onPoint_);
    offer({onPoint_, hidden, hidden.likely() || !question_.query.needs.hidden ? judge_.aim(onPoint_) : Shot{}});
  }

  void offer(Trial trial) {
    // An NPC does not shuffle for the sake of more room.
    const bool staysPut = standing_ && trial.figure.pose.feet == standing_->feet;
    const auto hasRoom = [&](float side) { return !isShoulderSeen(trial.figure, side * (1 + kRoomToSpare)); };
    trial.roomy = question_.query.slide && trial.shot.side && trial.hidden.chance == 1 &&
                  (staysPut || (hasRoom(1) && hasRoom(-1)));
    if (!best_ || meritOf(question_, trial) > meritOf(question_, *best_)) best_ = trial;
  }

  /// Whether a stance with a shot at a threat of this weight could beat the best so far.
  bool couldImprove(float weight) const {
    return !best_ || meritOf(question_, *best_) < std::tuple(true, weight, 1.0F, true);
  }

  bool hidesWholly() const { return best_ && best_->hidden.chance == 1; }

  bool isShoulderSeen(const Figure& figure, float leftward) const {
    return judge_.isSeen(figure.pose.at(leftward * body_.shoulder, body_.hidingTop(figure.point->type)));
  }

  const Judge& judge_;
  const Question& question_;
  const BodyMetrics& body_;
  const Candidate& candidate_;
  const Figure onPoint_;
  const std::optional<Pose> standing_;
  std::optional<Stretch> stretch_;  ///< It is looked up when the first walk needs it.
  std::optional<Trial> best_;
};

}  // namespace

Verdict place(const Judge& judge, Candidate& candidate) {
  const std::optional<Trial> best = StanceSearch(judge, candidate).run();
  if (!best || !best->hidden.likely()) {
    // What keeps the body off the point is the better reason, since the point itself might have hidden it.
    const Point& point = *candidate.choice.point;
    if (const Verdict verdict = filterPlace(judge.question(), point.id, point.position); verdict || !best)
      return verdict;
  }
  record(best->figure, best->hidden, best->shot, candidate.choice);
  return std::nullopt;
}

std::optional<Pose> poseOfAsker(const Question& question, const Candidate& candidate) {
  if (!candidate.held || !(question.ownClaim || question.query.slide)) return std::nullopt;
  const Point& point = *candidate.choice.point;
  const Vec3 feet = question.ownClaim ? question.ownClaim->position : question.query.from;
  if (feet == point.position) return Pose{feet, point.facing};
  const std::optional<Stretch> stretch = stretchOf(question, candidate);
  const auto offset = stretch ? stretch->offsetOf(feet, question.body) : std::nullopt;
  if (!offset) return std::nullopt;
  const LinePlace place = moveAlong(stretch->middle, *offset);
  // Feet that are at a stance already stay just as they are.
  constexpr float kOnLine = 0.05F;  // Metres.
  const bool atStance =
      flatDistance(feet, place.position) < kOnLine && std::abs(feet.y - place.position.y) < question.body.climb;
  return Pose{question.ownClaim || atStance ? feet : place.position, place.facing};
}

void turnInPlace(const Judge& judge, const Figure& figure, Choice& choice) {
  const Question& question = judge.question();
  Trial best{figure, judge.hidden(figure), judge.aim(figure)};
  // Of equals, a body faces the first threat.
  for (auto threat = question.threats.rbegin(); threat != question.threats.rend(); ++threat) {
    const Figure turned = judge.turnedTo(figure, threat->eye);
    if (turned.pose.facing == figure.pose.facing || cosineToward(figure.pose, threat->eye) < kFurthestTurn) continue;
    const Trial trial{turned, judge.hidden(turned), judge.aim(turned)};
    if (meritOf(question, trial) >= meritOf(question, best)) best = trial;
  }
  record(best.figure, best.hidden, best.shot, choice);
}

}  // namespace coverbake::runtime
