#include "bake/cover/finder.hpp"

#include "bake/cover/stand.hpp"

namespace coverbake::detail {
namespace {

/// Metres between the sites that are tried along a wall, for a human.
constexpr float kSiteStep = 0.25F;

}  // namespace

bool Finder::firstVisit(const Pose& pose, float grain) { return visited_.insert(placer_.keyOf(pose, grain)).second; }

// The pose that stands square to the wall ahead, at the usual distance. A second ray finds the fence that the first
// slipped through.
std::optional<Pose> Finder::squareUp(const Pose& from, float reach, const Part** part) {
  for (const auto& [leftward, up] : {std::pair{0.0F, figure_.midBody}, {0.06F * figure_.wide, 0.59F * figure_.tall}}) {
    const Ray ray{from.at(leftward, up), from.facing, reach};
    const auto wall = rays_.surface(ray);
    const auto facing = wall ? facingInto(*wall, from.facing) : std::nullopt;
    if (!wall || !facing) continue;
    // A slope that one can walk up is ground. Only the search of the whole area takes it for cover too.
    if (wall->normal.y > figure_.flattest && settings_.method != Method::area) return std::nullopt;
    if (part != nullptr) *part = wall->part;
    return Pose{ray.at(wall->distance) - kUp * up, *facing}.shifted(-leftward, -figure_.standoff);
  }
  return std::nullopt;
}

void Finder::follow(const Pose& probe) {
  const float step = kSiteStep * figure_.wide;
  const float reach = 1.2F * figure_.wide;
  const Part* wall = nullptr;
  if (const auto square = squareUp(probe, reach, &wall)) {
    const Pose site = settings_.method == Method::fast ? *square : placer_.snapped(*square, step);
    if (firstVisit(site, step / 2)) consider(site, wall);
  } else if (firstVisit(probe, step)) {
    const auto kerb = rays_.surface({probe.at(0, figure_.shin), probe.facing, reach});
    if (!kerb) return placer_.reject(probe, {Verdict::openSpace, 0, reach});
    const Ray down{probe.at(0, figure_.midBody, kerb->distance + kCoincident * 10), -kUp, figure_.midBody};
    const float height = figure_.midBody - rays_.surface(down).value_or(Hit{figure_.midBody - figure_.shin}).distance;
    placer_.reject(probe, {Verdict::tooLow, height, figure_.midBody, kerb->part});
  }
}

Finder::Openings Finder::findOpenings(const Pose& site) {
  Openings found;
  found.over =
      openAhead(rays_, figure_, site, 0, figure_.highAim) || openAhead(rays_, figure_, site, 0, 1.38F * figure_.tall);
  found.leanHeight = found.over ? 0.62F * figure_.tall : figure_.aim;
  for (const Side side : kFlanks) {
    // Half a step out of phase with each other, so that between them the sites miss no gap wide enough to fire through.
    for (const float arm : {0.4F, 0.4F + 1.5F * kSiteStep}) {
      const float leftward = arm * figure_.wide * signOf(side);
      if (!openAhead(rays_, figure_, site, leftward, found.leanHeight) ||
          !canReach(rays_, figure_, site, leftward, found.leanHeight))
        continue;
      if (hasFooting(rays_, figure_, site, leftward))
        found.leans[indexOf(side)] = leftward;
      else
        found.ledge = true;
      break;
    }
  }
  return found;
}

void Finder::consider(Pose site, const Part* wall) {
  if (const auto ground = groundNear(rays_, site.feet, figure_.climb)) site.feet = ground->place;
  const auto hides = [&](float leftward, float up) {
    return rays_.blocked({site.at(leftward * figure_.wide, up * figure_.tall), site.facing, figure_.coverReach});
  };
  if (!hides(0.07F, 0.76F) && !hides(-0.06F, 0.67F))
    return placer_.reject(site, {Verdict::tooLow, 0, figure_.midBody, wall});

  const Openings open = findOpenings(site);
  const bool fires = open.over || open.leans[0] || open.leans[1];
  if (!fires && !settings_.hidingPlaces)
    return placer_.reject(site, {open.ledge ? Verdict::leanOffLedge : Verdict::noWayToFire, 0, figure_.fireLine, wall});

  const std::size_t before = placer_.judged();
  bool served = false;
  if (settings_.method != Method::fast) {
    for (const Side side : kFlanks)
      if (const auto& lean = open.leans[indexOf(side)])
        served = placeAtCorner(site, side, *lean, open.leanHeight) || served;
    if (open.over || !fires) served = placeEvenly(site, fires ? Rank::regular : Rank::hiding);
  }
  if (!served) placer_.place(site, fires ? Rank::filler : Rank::hiding);
  // The place that it moved to had been tried already.
  if (placer_.judged() == before) placer_.reject(site, {Verdict::duplicate, 0, 0, wall});
}

bool Finder::placeAtCorner(const Pose& site, Side side, float open, float up) {
  const auto shift = findCorner(rays_, figure_, site, open, up);
  if (!shift) return false;
  return (shift->toMiddle && placer_.place(site.shifted(*shift->toMiddle), Rank::corner, side)) ||
         placer_.place(site.shifted(shift->toCorner), Rank::corner, side);
}

// Whether the nearest place on the even spacing holds a point that stands in for this site.
bool Finder::placeEvenly(const Pose& site, Rank rank) {
  constexpr float kSameWall = 0.9F;  // The cosine of 26 degrees.
  const Pose even = placer_.snapped(site, settings_.spacing * figure_.wide);
  const auto square = squareUp(even, 0.7F * figure_.wide);
  return square && dot(square->facing, site.facing) > kSameWall && placer_.place(*square, rank);
}

}  // namespace coverbake::detail
