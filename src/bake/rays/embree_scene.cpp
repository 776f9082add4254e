// Implements `RayScene` with Embree 3 or 4.
#if COVERBAKE_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <fmt/core.h>

#include <map>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "bake/parallel.hpp"
#include "rays/solid_grid.hpp"

namespace coverbake::baker {
namespace {

constexpr std::array<unsigned, 3> kLayers{layer::wall, layer::seeThrough, layer::walkThrough};

/// A scene's first geometries are its layers' triangles, and the rest are its models.
constexpr unsigned kFirstModel = kLayers.size();

/// A tile casts too few rays to pay for a better tree.
constexpr RTCBuildQuality kQuality = RTC_BUILD_QUALITY_LOW;

// This is all that differs between Embree's versions.
#if RTC_VERSION_MAJOR >= 4
using Context = RTCRayQueryContext;
constexpr RTCSceneFlags kFilterFlag = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

void occluded(RTCScene scene, RTCRay& ray, Context& context, RTCFilterFunctionN filter) {
  rtcInitRayQueryContext(&context);
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.context = &context;
  arguments.filter = filter;
  if (filter != nullptr) arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
  rtcOccluded1(scene, &ray, &arguments);
}
void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, &ray); }
template <class Packet, class Call>
void occluded(RTCScene scene, const int* valid, Packet& packet, const Call& call) {
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  call(valid, scene, &packet, &arguments);
}
#else
using Context = RTCIntersectContext;
constexpr RTCSceneFlags kFilterFlag = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

void occluded(RTCScene scene, RTCRay& ray, Context& context, RTCFilterFunctionN filter) {
  rtcInitIntersectContext(&context);
  context.filter = filter;
  rtcOccluded1(scene, &context, &ray);
}
void intersect(RTCScene scene, RTCRayHit& ray) {
  Context context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, &ray);
}
template <class Packet, class Call>
void occluded(RTCScene scene, const int* valid, Packet& packet, const Call& call) {
  Context context;
  rtcInitIntersectContext(&context);
  context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  call(valid, scene, &context, &packet);
}
#endif

/// A ray often runs exactly along a wall's top or side, since both are at round numbers. Embree then hits or misses by
/// the shape of its tree, which differs between processors. So a ray starts a hair off each plane that it runs in.
float hairFor(float heading) {
  constexpr float kHairMetres = 3e-5F;
  // This is a hair if the heading is zero, and else nothing. A mask lets a packet choose without branching.
  return std::bit_cast<float>(std::bit_cast<int>(kHairMetres) & -static_cast<int>(heading == 0));
}

RTCRay toEmbree(const Ray& ray, unsigned layers) {
  const Vec3 direction = ray.direction;
  const Vec3 origin = ray.origin + Vec3{hairFor(direction.x), hairFor(direction.y), hairFor(direction.z)};
  return {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, ray.length, layers, 0, 0};
}

template <class Packet, class Call>
std::bitset<kPacket> blockedInPacket(RTCScene scene, std::span<const Ray> rays, unsigned layers, const Call& call) {
  Packet packet;
  alignas(Packet) std::array<int, kPacket> valid;
  for (std::size_t i = 0; i < std::size(packet.id); ++i) {
    const Ray& ray = rays[std::min(i, rays.size() - 1)];
    packet.org_x[i] = ray.origin.x;
    packet.org_y[i] = ray.origin.y;
    packet.org_z[i] = ray.origin.z;
    packet.dir_x[i] = ray.direction.x;
    packet.dir_y[i] = ray.direction.y;
    packet.dir_z[i] = ray.direction.z;
    packet.tfar[i] = ray.length;
  }
  // Compilers turn this loop into vector instructions.
  for (int i = 0, count = static_cast<int>(rays.size()); i < std::ssize(packet.id); ++i) {
    valid[i] = i < count ? -1 : 0;
    packet.org_x[i] += hairFor(packet.dir_x[i]);
    packet.org_y[i] += hairFor(packet.dir_y[i]);
    packet.org_z[i] += hairFor(packet.dir_z[i]);
    packet.tnear[i] = packet.time[i] = 0;
    packet.mask[i] = layers;
    packet.flags[i] = 0;
  }
  occluded(scene, valid.data(), packet, call);
  unsigned bits = 0;
  for (std::size_t i = 0; i < rays.size(); ++i) bits |= static_cast<unsigned>(packet.tfar[i] < 0) << i;
  return bits;
}

void throwIfFailed(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE)
    throw std::runtime_error(fmt::format("Embree failed with error {}", static_cast<int>(error)));
}

using ScenePointer = std::shared_ptr<RTCSceneTy>;

ScenePointer newScene(RTCDevice device, RTCBuildQuality quality) {
  ScenePointer scene(rtcNewScene(device), rtcReleaseScene);
  // The robust test finds the same distance to a triangle whatever the shape of the tree, which the cache relies on.
  rtcSetSceneFlags(scene.get(), static_cast<RTCSceneFlags>(RTC_SCENE_FLAG_ROBUST | kFilterFlag));
  rtcSetSceneBuildQuality(scene.get(), quality);
  return scene;
}

void attach(RTCScene scene, unsigned id, RTCGeometry geometry, unsigned layers) {
  rtcSetGeometryMask(geometry, layers);
  rtcCommitGeometry(geometry);
  rtcAttachGeometryByID(scene, geometry, id);
  rtcReleaseGeometry(geometry);
}

template <class Triangles, class CornersOf>
RTCGeometry newTriangles(RTCDevice device, const Triangles& triangles, CornersOf cornersOf, RTCBuildQuality quality) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  auto* vertices = static_cast<Vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                              sizeof(Vec3), triangles.size() * 3));
  auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                 3 * sizeof(unsigned), triangles.size()));
  if (vertices == nullptr || indices == nullptr) {
    rtcReleaseGeometry(geometry);
    throw std::bad_alloc();
  }
  for (const auto& triangle : triangles) vertices = std::ranges::copy(std::invoke(cornersOf, triangle), vertices).out;
  std::iota(indices, indices + triangles.size() * 3, 0U);
  rtcSetGeometryBuildQuality(geometry, quality);
  return geometry;
}

}  // namespace

class RayDevice::Embree {
 public:
  // Embree's own `threads` option would cap oneTBB for the whole process, and so a game's own work too.
  Embree() : device_(rtcNewDevice(nullptr), rtcReleaseDevice) {
    throwIfFailed(device());
    if (rtcGetDeviceProperty(device(), RTC_DEVICE_PROPERTY_RAY_MASK_SUPPORTED) == 0 ||
        rtcGetDeviceProperty(device(), RTC_DEVICE_PROPERTY_FILTER_FUNCTION_SUPPORTED) == 0 ||
        rtcGetDeviceProperty(device(), RTC_DEVICE_PROPERTY_BACKFACE_CULLING_ENABLED) != 0)
      throw std::runtime_error(
          "Embree must be built with ray masks and filter functions, and without backface culling");
  }

  RTCDevice device() const { return device_.get(); }

  /// Two threads may build one model's tree at once, which is better than that one should wait inside oneTBB.
  ScenePointer treeOf(const Model& model) {
    std::unique_lock lock(mutex_);
    if (const auto known = trees_.find(model.hash); known != trees_.end()) return known->second;
    lock.unlock();
    ScenePointer tree = newScene(device(), RTC_BUILD_QUALITY_MEDIUM);
    attach(tree.get(), 0, newTriangles(device(), model.triangles, std::identity(), RTC_BUILD_QUALITY_MEDIUM), ~0U);
    rtcCommitScene(tree.get());
    throwIfFailed(device());
    lock.lock();
    return trees_.try_emplace(model.hash, std::move(tree)).first->second;
  }

 private:
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
  std::mutex mutex_;
  std::map<std::uint64_t, ScenePointer> trees_;
};

namespace {

class EmbreeScene final : public RayScene {
 public:
  EmbreeScene(RayDevice::Embree& embree, Scenery scenery)
      : scenery_(std::move(scenery)), scene_(newScene(embree.device(), kQuality)) {
    auto rest = scenery_.triangles.begin();
    for (unsigned id = 0; id < kLayers.size(); ++id) {
      const auto end = std::partition(rest, scenery_.triangles.end(),
                                      [&](const Triangle& t) { return layerOf(*t.part) == kLayers[id]; });
      layers_[id] = {std::exchange(rest, end), end};
      if (!layers_[id].empty())
        attach(scene_.get(), id, newTriangles(embree.device(), layers_[id], &Triangle::corners, kQuality), kLayers[id]);
    }
    std::erase_if(scenery_.models, [](const PlacedModel& placed) {
      return layerOf(*placed.part) == 0 || placed.model->triangles.empty();
    });
    for (unsigned id = kFirstModel; const PlacedModel& placed : scenery_.models) {
      const ScenePointer tree = embree.treeOf(*placed.model);
      RTCGeometry instance = rtcNewGeometry(embree.device(), RTC_GEOMETRY_TYPE_INSTANCE);
      rtcSetGeometryInstancedScene(instance, tree.get());
      rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &placed.transform);
      attach(scene_.get(), id++, instance, layerOf(*placed.part));
    }
    rtcCommitScene(scene_.get());
    throwIfFailed(embree.device());
  }

  bool blocked(const Ray& ray, unsigned layers) const override {
    RTCRay query = toEmbree(ray, layers);
    Context context;
    occluded(scene_.get(), query, context, nullptr);
    return query.tfar < 0;
  }

  std::bitset<kPacket> blocked(std::span<const Ray> rays, unsigned layers) const override {
    return rays.size() > kPacket / 2 ? blockedInPacket<RTCRay16>(scene_.get(), rays, layers, rtcOccluded16)
                                     : blockedInPacket<RTCRay8>(scene_.get(), rays, layers, rtcOccluded8);
  }

  RayHit cast(const Ray& ray, unsigned layers) const override {
    RTCRayHit query{toEmbree(ray, layers)};
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    intersect(scene_.get(), query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
    const RTCHit& hit = query.hit;
    // Embree gives a model's normals in the model's own space.
    const Vec3 normal = hit.instID[0] == RTC_INVALID_GEOMETRY_ID
                            ? Vec3{hit.Ng_x, hit.Ng_y, hit.Ng_z}
                            : triangleAt(hit.instID[0], hit.geomID, hit.primID).normal();
    return {query.ray.tfar, dot(normal, ray.direction) > 0};
  }

  // Embree's choice between coincident triangles depends on its tree and on the processor. So the filter turns
  // down every hit, which makes Embree offer them all.
  std::optional<SurfaceHit> surface(const Ray& ray, unsigned layers) const override {
    struct Search : Context {
      const EmbreeScene* scene = nullptr;
      Vec3 direction;
      Triangle best;
      float distance = kInfinity;
    };
    const auto consider = [](const RTCFilterFunctionNArguments* offer) {
      offer->valid[0] = 0;
      auto& search = static_cast<Search&>(*const_cast<Context*>(offer->context));
      const float distance = RTCRayN_tfar(offer->ray, 1, 0);
      if (distance > search.distance + kCoincident) return;
      const Triangle triangle = search.scene->triangleAt(
          RTCHitN_instID(offer->hit, 1, 0, 0), RTCHitN_geomID(offer->hit, 1, 0), RTCHitN_primID(offer->hit, 1, 0));
      const auto rank = [&](float along, const Triangle& of) {
        const Vec3 normal = of.normal();
        return std::tuple(dot(normal, search.direction) > 0, of.part->hash, along, normal.x, normal.z,
                          breadthOf(of.corners));
      };
      if (distance >= search.distance - kCoincident && rank(distance, triangle) >= rank(search.distance, search.best))
        return;
      search.distance = distance;
      search.best = triangle;
    };
    Search search;
    search.scene = this;
    search.direction = ray.direction;
    RTCRay query = toEmbree(ray, layers);
    // A long ray could be offered every storey of a tower, so it is first cut short at its nearest hit.
    constexpr float kLongRay = 8;
    if (ray.length > kLongRay) {
      const RayHit nearest = cast(ray, layers);
      if (!nearest) return std::nullopt;
      query.tfar = std::min(query.tfar, nearest.distance + 4 * kCoincident);
    }
    occluded(scene_.get(), query, search, consider);
    if (search.best.part == nullptr) return std::nullopt;
    return SurfaceHit{search.distance, normalized(search.best.normal()), search.best.part, search.best.corners};
  }

  std::optional<SurfaceHit> intruder(const Cylinder& cylinder, float nearEnough) const override {
    return solids().intruder(cylinder, nearEnough);
  }
  bool isClear(const Sweep& sweep) const override { return solids().isClear(sweep); }

 private:
  const SolidGrid& solids() const {
    std::call_once(solidsMade_, [this] {
      RTCBounds box;
      rtcGetSceneBounds(scene_.get(), &box);
      solids_.emplace(scenery_,
                      Bounds{{box.lower_x, box.lower_y, box.lower_z}, {box.upper_x, box.upper_y, box.upper_z}});
    });
    return *solids_;
  }

  Triangle triangleAt(unsigned instance, unsigned geometry, unsigned index) const {
    return instance == RTC_INVALID_GEOMETRY_ID ? layers_[geometry][index]
                                               : scenery_.models[instance - kFirstModel].triangle(index);
  }

  Scenery scenery_;
  std::array<std::span<const Triangle>, kLayers.size()> layers_;
  ScenePointer scene_;
  mutable std::once_flag solidsMade_;
  mutable std::optional<SolidGrid> solids_;
};

}  // namespace

RayDevice::RayDevice(int threads) : embree_(std::make_shared<Embree>()), threads_(threads) {}

std::unique_ptr<RayScene> RayDevice::makeScene(Scenery scenery) const {
  std::unique_ptr<RayScene> scene;
  onAtMost(threads_, [&] { scene = std::make_unique<EmbreeScene>(*embree_, std::move(scenery)); });
  return scene;
}

}  // namespace coverbake::baker
