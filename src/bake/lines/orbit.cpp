#include "lines/orbit.hpp"

#include "lines/slide.hpp"

namespace coverbake::baker {
namespace {

/// No part of a post is further from its middle than this, in metres for a human. That is a square of about 0.9 m.
constexpr float kStoutestPost = 0.63F;

/// A post as seen from above. Its centre is level with the body's feet.
struct PostCircle {
  Vec3 centre;
  float radius = 0;
};

/// The direction of one of `count` even steps round a circle, from a body's left to its right.
Vec3 inwardAt(std::size_t step, std::size_t count) {
  return heading(-(static_cast<float>(step) + kOffRound) * 2 * kPi / static_cast<float>(count));
}

/// Where a ray meets the outside of something.
std::optional<Vec3> outsideMetBy(Rays& rays, const Ray& ray) {
  const auto hit = rays.surface(ray);
  return hit && dot(hit->normal, ray.direction) < 0 && hit->part->givesCover ? std::optional(ray.at(hit->distance))
                                                                             : std::nullopt;
}

std::optional<PostCircle> measurePost(Rays& rays, const Criteria& criteria, const Pose& pose) {
  const float stoutest = kStoutestPost * criteria.widthScale;
  const Vec3 front = pose.at(0, criteria.midBody, criteria.standoff);
  const auto back =
      outsideMetBy(rays, {front + pose.facing * (2 * stoutest), -pose.facing, 2 * stoutest - criteria.shoulder});
  if (!back) return std::nullopt;

  const Vec3 middle = (front + *back) / 2;
  const float outside = stoutest + criteria.shoulder;
  std::array<Vec3, 24> outline;
  Bounds bounds;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 inward = inwardAt(i, outline.size());
    const auto met = outsideMetBy(rays, {middle - inward * outside, inward, outside});
    if (!met) return std::nullopt;
    bounds.add(outline[i] = *met);
  }
  PostCircle post{(bounds.min + bounds.max) / 2 - kUp * criteria.midBody};
  for (const Vec3 place : outline) post.radius = std::max(post.radius, flatDistance(place, post.centre));
  return post.radius <= stoutest ? std::optional(post) : std::nullopt;
}

}  // namespace

std::optional<SlideTrail> orbitOf(Rays& rays, const Criteria& criteria, const SlideTrail& face) {
  constexpr std::size_t kSteps = 16;
  const auto isOpen = [](std::optional<LineEndKind> end) {
    return end.value_or(LineEndKind::open) == LineEndKind::open;
  };
  const Vec3 left = face.poses.front().feet;
  const Vec3 right = face.poses.back().feet;
  if (face.closed || face.type == CoverType::prone || !std::ranges::all_of(face.ends, isOpen) ||
      distance(left, right) > 2 * kStoutestPost * criteria.widthScale)
    return std::nullopt;
  const auto post = measurePost(rays, criteria, {(left + right) / 2, face.poses[face.poses.size() / 2].facing});
  if (!post) return std::nullopt;

  // The body passes the post's corners a little closer than its standoff, so that it is not far from the faces.
  const float radius = post->radius + std::lerp(criteria.radius, criteria.standoff, 0.75F);
  SlideTrail orbit{.type = face.type, .closed = true};
  for (std::size_t step = 0; step < kSteps; ++step) {
    const Vec3 inward = inwardAt(step, kSteps);
    const Slide stood = standInCover(rays, criteria, {post->centre - inward * radius, inward});
    if (stood.stop || stood.type != face.type) return std::nullopt;
    orbit.poses.push_back(stood.pose);
  }
  orbit.poses.push_back(orbit.poses.front());
  return orbit;
}

}  // namespace coverbake::baker
