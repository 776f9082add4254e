// Picks, from all that a bake tried near a place, what a designer wants to be told.
#include "analysis/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/repeats.hpp"
#include "bake/nav_shape.hpp"
#include "bake/turned_box.hpp"
#include "core/body_metrics.hpp"
#include "support/text.hpp"

namespace coverbake::app::inline analysis {
namespace {

using baker::RejectReason;
using baker::TracedCandidate;

/// Metres, for a human. A point this near is at the place: a step away, or across half of a barrier from its middle.
constexpr float kHere = 0.75F;
/// Metres, for a human. A wall or a drop this near has candidates along it that speak for the place.
constexpr float kBeside = 1.25F;
/// Metres over the limit, for a human, past which an obstacle's height cannot be what failed.
constexpr float kClearlyTaller = 0.1F;
/// An obstacle that hides a smaller share of the body than this is no cover at any useful `min_shelter`.
constexpr float kSliverOfBody = 0.25F;

std::string quantity(float value, std::string_view unit) {
  return unit == "%" ? fmt::format("{:.0f}%", value * 100) : fmt::format("{:.2f} {}", value, unit);
}

class Explainer {
 public:
  Explainer(const baker::Inspector& inspector, const Settings& settings, const Question& question)
      : settings_(settings),
        question_(question),
        body_(settings.bodies[question.body]),
        metrics_(body_),
        inspector_(inspector) {}

  /// `noGroundAtAll` is why the bake failed, if it did.
  Explanation run(const baker::Traced& traced, const std::optional<Diagnostic>& noGroundAtAll = {}) {
    result_.ground = inspector_.whyNoGround(body_, question_.place);
    result_.world = traced.baked.world;
    gatherAttempts(traced);
    findNearest();
    result_.onNavmesh = onNavmesh();
    // Recast also finds ground inside solids. Any other fault is within the navmesh's tolerance.
    if (result_.onNavmesh && result_.ground && result_.ground->code != "sealed") result_.ground.reset();
    if (noGroundAtAll && !result_.ground) result_.ground = {"no_navmesh", noGroundAtAll->message, noGroundAtAll->help};
    conclude();
    return std::move(result_);
  }

 private:
  /// A place that was taken from a camera or a prop's middle is above the feet, and that counts for little. One that
  /// is over the body's head is on another storey.
  float distanceTo(Vec3 feet) const {
    constexpr float kDiscount = 0.8F;
    constexpr float kOverHead = 0.05F;  // Metres, for a human.
    Vec3 offset = question_.place - feet;
    if (offset.y <= body_.height + kOverHead * metrics_.heightScale)
      offset.y -= kDiscount * std::clamp(offset.y, 0.0F, body_.height);
    return length(offset);
  }

  /// Metres that count against a candidate. The further it got, the more its fate says of the place.
  float handicap(RejectReason verdict) const {
    if (verdict == RejectReason::openSpace) return 0.5F * metrics_.widthScale;
    return verdict <= RejectReason::crowded ? 0.4F * metrics_.widthScale : 0;
  }

  void gatherAttempts(const baker::Traced& traced) {
    for (const TracedCandidate& candidate : traced.candidates)
      if (candidate.body == question_.body &&
          (candidate.reason == RejectReason::duplicate || candidate.reason == RejectReason::crowded))
        spacedOut_ = std::min(spacedOut_, distanceTo(candidate.position));

    std::vector<Attempt> nearby;
    for (const TracedCandidate& candidate : withoutRepeats(traced))
      if (const float away = distanceTo(candidate.position);
          candidate.body == question_.body && away <= question_.radius)
        nearby.push_back({candidate, away});
    std::ranges::stable_sort(nearby, {}, [&](const Attempt& a) { return a.distance + handicap(a.candidate.reason); });

    for (Attempt& attempt : nearby) {
      const auto like = std::ranges::find_if(result_.attempts, [&](const Attempt& other) {
        constexpr float kSameWay = 0.7F;  // The cosine of 45 degrees.
        const TracedCandidate& a = attempt.candidate;
        const TracedCandidate& b = other.candidate;
        return a.reason == b.reason && a.object == b.object && dot(a.facing, b.facing) > kSameWay;
      });
      if (like != result_.attempts.end())
        ++like->alike;
      else if (result_.attempts.size() < question_.top)
        result_.attempts.push_back(worded(std::move(attempt)));
    }
  }

  Attempt worded(Attempt attempt) const {
    const TracedCandidate& candidate = attempt.candidate;
    if (candidate.reason == RejectReason::none) return attempt;
    if (candidate.reason == RejectReason::openSpace)
      if (auto fault = inspector_.whyNoWall(body_, candidate)) {
        attempt.failure = std::move(fault->message);
        attempt.remedy = std::move(fault->help);
        return attempt;
      }
    // The rays that test the height pass either side of a pole.
    if (candidate.reason == RejectReason::tooLow &&
        candidate.measured > candidate.limit + kClearlyTaller * metrics_.heightScale) {
      attempt.failure = "the obstacle is tall enough, but too narrow to hide the middle of the body";
      attempt.remedy = fmt::format("widen it, or lower bodies.{}.radius", body_.name);
      return attempt;
    }
    // Or one of them meets the pole, and the scan finds that it hides little.
    if (candidate.reason == RejectReason::noShelter && candidate.measured > 0 && candidate.measured < kSliverOfBody) {
      attempt.failure = fmt::format("the obstacle is too narrow or too open, and hides only {} of the body",
                                    quantity(candidate.measured, "%"));
      attempt.remedy = fmt::format("widen it, or lower bodies.{}.radius", body_.name);
      return attempt;
    }
    const baker::RejectReasonInfo& info = infoOf(candidate.reason);
    attempt.failure = info.failed;
    if (!info.measure.empty())
      attempt.failure += fmt::format(" ({}: {}; limit: {})", info.measure, quantity(candidate.measured, info.unit),
                                     quantity(candidate.limit, info.unit));
    if (candidate.reason == RejectReason::openSpace)
      attempt.failure += fmt::format(" (nothing that hides within {})", quantity(candidate.limit, "m"));
    if (candidate.reason == RejectReason::noWayToFire)
      attempt.failure += fmt::format(" (a shot needs {} clear)", quantity(candidate.limit, "m"));
    if (candidate.reason == RejectReason::forbidden) attempt.failure += zoneOver(candidate.position);
    if (candidate.reason == RejectReason::removed)
      attempt.failure += fmt::format(" (id {})", toString(candidate.point));

    constexpr std::string_view kAnyBody = "NAME";
    attempt.remedy = info.remedy;
    for (std::size_t at = 0; (at = attempt.remedy.find(kAnyBody, at)) != std::string::npos; at += body_.name.size())
      attempt.remedy.replace(at, kAnyBody.size(), body_.name);
    return attempt;
  }

  std::string zoneOver(Vec3 feet) const {
    for (const Zone& zone : inspector_.zones())
      if (zone.forbid && baker::containsTurned(zone.bounds, zone.yaw, feet))
        return zone.name.empty() ? fmt::format(" (from {} to {})", toText(zone.bounds.min), toText(zone.bounds.max))
                                 : fmt::format(" ('{}')", zone.name);
    return {};
  }

  void findNearest() {
    for (const Point* point : result_.world.points()) {
      const float away = distanceTo(point->position);
      if (point->body != question_.body || (result_.nearest != nullptr && away >= result_.nearestDistance)) continue;
      result_.nearest = point;
      result_.nearestDistance = away;
    }
  }

  bool onNavmesh() const {
    constexpr float kOnEdge = 0.05F;  // Metres.
    const Vec3 middle = question_.place - kUp * (body_.height / 2);
    return std::ranges::any_of(result_.world.data().tiles, [&](const auto& tile) {
      if (tile->body != question_.body || tile->coord != tileAt(middle)) return false;
      const baker::NearPolygon found = baker::PolygonFinder(tile->nav).nearest(middle - cornerOf(tile->coord), kOnEdge,
                                                                               body_.height / 2 + body_.climb);
      return found.polygon != NavPolygon::kNone;
    });
  }

  /// Whether the place's own ground is the answer, rather than the wall or the drop beside it.
  bool groundDecides(const Attempt* beside, bool refused) const {
    if (!result_.ground) return !result_.onNavmesh && beside == nullptr;
    const std::string& code = result_.ground->code;
    // On an obstacle or in it, no spacing would bring a point. Why its sides have none is still worth knowing.
    if (code == "near-drop" || code == "inside") return !refused;
    return beside == nullptr || code != "no-room";
  }

  std::string behind(NameId object) const {
    return object == NameId::none ? "" : fmt::format(" behind '{}'", result_.world.name(object));
  }

  void say(std::string_view reason, std::string answer, std::string help = {}) {
    result_.reason = reason;
    std::ranges::replace(result_.reason, '-', '_');
    result_.answer = std::move(answer);
    result_.help = std::move(help);
  }

  void conclude() {
    const Attempt* lead = result_.attempts.empty() ? nullptr : result_.attempts.data();
    const Attempt* beside = lead != nullptr && lead->distance <= kBeside * metrics_.widthScale ? lead : nullptr;
    const bool refused = beside != nullptr && beside->candidate.reason != RejectReason::none &&
                         beside->candidate.reason != RejectReason::crowded;
    const bool corrected = refused && beside->candidate.reason > RejectReason::crowded;

    if (const Point* point = result_.nearest;
        point != nullptr && result_.nearestDistance <= kHere * metrics_.widthScale && !corrected)
      return say("cover", fmt::format("{} cover{}", toString(point->type), behind(point->object)));
    if (groundDecides(beside, refused)) return sayGround();
    if (refused)
      return say(infoOf(beside->candidate.reason).code, hitBy(beside->candidate) + beside->failure, beside->remedy);
    if (spacedOut_ <= kHere * metrics_.widthScale)
      return say("between_points", "this wall gives cover, but the place lies between its points",
                 std::string(infoOf(RejectReason::crowded).remedy));
    if (const auto kerb = inspector_.kerbBeside(body_, question_.place))
      return say(kerb->code, kerb->message, kerb->help);
    say("open_ground", "this is open ground, with no obstacle beside it to hide behind",
        "put an obstacle at least waist high here; cover is found along obstacles");
  }

  std::string hitBy(const TracedCandidate& candidate) const {
    return candidate.object == NameId::none ? "" : fmt::format("by '{}', ", result_.world.name(candidate.object));
  }

  void sayGround() {
    if (!result_.ground)
      result_.ground = {"no-navmesh",
                        "a body fits, but the ground is diggable, or a strip too narrow or small for the navmesh",
                        fmt::format("widen the ground, or lower bodies.{}.radius", body_.name)};
    const Diagnostic& fault = *result_.ground;
    say(fault.code, (result_.onNavmesh ? "" : "the place has no navmesh, because ") + fault.message, fault.help);
  }

  const Settings& settings_;
  const Question& question_;
  const Body& body_;
  BodyMetrics metrics_;
  const baker::Inspector& inspector_;
  float spacedOut_ = kInfinity;  ///< Metres to the nearest candidate that gave way to another.
  Explanation result_;
};

/// The region whose candidates can bear on a question.
Bounds regionOf(const Question& question, const Settings& settings) {
  return Bounds{question.place, question.place}.grown(question.radius + settings.bodies[question.body].height);
}

}  // namespace

// The bake widens until it finds the nearest cover. Only the whole level can tell what seeds reach.
Explanation explain(const Level& level, const Settings& settings, const Question& question) {
  constexpr float kFirstReach = 60, kGrowth = 4;  // The first is in metres.
  const baker::Inspector inspector(level, settings);
  const Bounds whole = inspector.bounds();
  const bool hasSeeds = !settings.seeds.empty() || !level.seeds.empty();
  for (float reach = kFirstReach + question.radius;; reach *= kGrowth) {
    const Vec3 half{reach, 2 * kMaxCoordinate, reach};
    const Bounds near{flat(question.place) - half, flat(question.place) + half};
    const bool isWhole = hasSeeds || whole.empty() || (near.contains(whole.min) && near.contains(whole.max));
    Explainer explainer(inspector, settings, question);
    try {
      Explanation why = explainer.run(baker::trace(level, settings, regionOf(question, settings),
                                                   {.bounds = isWhole ? std::nullopt : std::optional(near)}));
      if (isWhole || (why.nearest != nullptr && why.nearestDistance < reach)) return why;
    } catch (const Failure& failure) {
      if (failure.diagnostic().code != "no-walkable-ground") throw;
      if (isWhole) return explainer.run({}, failure.diagnostic());
    }
  }
}

Explanation explain(const baker::Traced& traced, const baker::Inspector& inspector, const Settings& settings,
                    const Question& question) {
  const Bounds region = regionOf(question, settings);
  baker::Traced near{{traced.baked.world}};
  std::ranges::copy_if(traced.candidates, std::back_inserter(near.candidates),
                       [&](const TracedCandidate& candidate) { return region.contains(candidate.position); });
  return Explainer(inspector, settings, question).run(near);
}

}  // namespace coverbake::app::inline analysis
