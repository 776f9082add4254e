#include "rays.hpp"

#if JUDGE_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cstring>

namespace judge {
namespace {

constexpr float kCoincident = 0.001F;  // Triangles this close together are the two sides of one sheet.
constexpr float kShortestLine = 1e-4F;

#if JUDGE_EMBREE_MAJOR >= 4
constexpr RTCSceneFlags kFilteredScene = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

void trace(RTCScene scene, RTCRayHit& query, RTCFilterFunctionN filter) {
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.filter = filter;
  arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
  rtcIntersect1(scene, &query, &arguments);
}
#else
constexpr RTCSceneFlags kFilteredScene = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

void trace(RTCScene scene, RTCRayHit& query, RTCFilterFunctionN filter) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcIntersect1(scene, &context, &query);
}
#endif

void skipBacks(const RTCFilterFunctionNArguments* arguments) {
  const auto& ray = *reinterpret_cast<const RTCRay*>(arguments->ray);
  const auto& hit = *reinterpret_cast<const RTCHit*>(arguments->hit);
  if (ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z > 0) arguments->valid[0] = 0;
}

void fillBuffer(RTCGeometry mesh, RTCBufferType type, RTCFormat format, const void* triples, size_t count) {
  constexpr size_t kTripleBytes = 12;
  std::memcpy(rtcSetNewGeometryBuffer(mesh, type, 0, format, kTripleBytes, count), triples, count * kTripleBytes);
}

}  // namespace

Rays::Rays(const Level& level) : level_(level), device_(rtcNewDevice("threads=1")), scene_(rtcNewScene(device_)) {
  rtcSetSceneFlags(scene_, RTC_SCENE_FLAG_ROBUST | kFilteredScene);
  RTCGeometry mesh = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
  fillBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, level.vertices.data(), level.vertices.size());
  fillBuffer(mesh, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, level.indices.data(), level.materialOf.size());
  rtcCommitGeometry(mesh);
  rtcAttachGeometry(scene_, mesh);
  rtcReleaseGeometry(mesh);
  rtcCommitScene(scene_);
}

Rays::~Rays() {
  rtcReleaseScene(scene_);
  rtcReleaseDevice(device_);
}

std::optional<Hit> Rays::intersect(vec3 from, vec3 direction, float length, bool frontsOnly) const {
  RTCRayHit query{};
  query.ray = {from.x, from.y, from.z, 0, direction.x, direction.y, direction.z, 0, length, ~0U, 0, 0};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  trace(scene_, query, frontsOnly ? skipBacks : nullptr);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  const vec3 normal = glm::normalize(vec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
  return Hit{query.ray.tfar, normal, level_.materialOf[query.hit.primID]};
}

std::optional<Hit> Rays::cast(vec3 from, vec3 direction, float length) const {
  return intersect(from, direction, length, false);
}

std::optional<Hit> Rays::castAtFace(vec3 from, vec3 direction, float length) const {
  const auto hit = cast(from, direction, length);
  if (!hit || glm::dot(hit->normal, direction) <= 0) return hit;
  const auto front = intersect(from, direction, hit->distance + kCoincident, true);
  return front ? front : hit;
}

bool Rays::blockedBetween(vec3 from, vec3 to) const {
  const float length = glm::distance(from, to);
  return length > kShortestLine && blocked(from, (to - from) / length, length);
}

std::optional<vec3> Rays::ground(vec3 place, float within) const {
  const vec3 from = place + kUp * within;
  const auto hit = cast(from, -kUp, 2 * within);
  return hit ? std::optional(from - kUp * hit->distance) : std::nullopt;
}

}  // namespace judge
