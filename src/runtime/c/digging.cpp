// The C interface: the digging loop.
#include "coverbake/digging.hpp"

#include "c/handles.hpp"

using namespace coverbake;
using namespace coverbake::c;

static_assert(COVERBAKE_STUCK == static_cast<int>(DigLoop::State::stuck));

struct coverbake_dig_loop : Hooked {
  explicit coverbake_dig_loop(DigLoop made) : loop(std::move(made)) {}

  DigLoop loop;
};

void coverbake_default_dig_settings(coverbake_dig_settings* settings, size_t size) {
  const DigSettings usual;
  writeSized<coverbake_dig_settings>({0, 0, usual.checkSeconds, usual.minProgress, usual.reach, usual.digSeconds},
                                     settings, size);
}

coverbake_dig_loop* coverbake_new_dig_loop(const coverbake_world* world, const coverbake_dig_settings* settings) {
  coverbake_dig_settings given;
  coverbake_default_dig_settings(&given, sizeof given);
  if (world == nullptr || !readSized(settings, given) || given.body >= world->world.bodies().size() ||
      given.trace == nullptr || given.dig == nullptr)
    return nullptr;
  const auto traceAhead = [trace = given.trace, user = given.user](Vec3 from, Vec3 to) {
    const std::array ends{toC(from), toC(to)};
    const char* object = trace(user, &ends[0], &ends[1]);
    return object != nullptr ? std::optional<std::string>(object) : std::nullopt;
  };
  const auto digAway = [dig = given.dig, user = given.user](const std::string& object) { dig(user, object.c_str()); };
  const Body& body = world->world.bodies()[given.body];
  return new coverbake_dig_loop(
      {traceAhead, digAway, {body, given.check_seconds, given.min_progress, given.reach, given.dig_seconds}});
}

void coverbake_free_dig_loop(coverbake_dig_loop* loop) { delete loop; }

uint32_t coverbake_update_dig_loop(coverbake_dig_loop* loop, float seconds, coverbake_vec3 position,
                                   coverbake_vec3 toward, const char** object) {
  const auto state =
      loop != nullptr ? loop->loop.update(seconds, fromC(position), fromC(toward)) : DigLoop::State::stuck;
  if (object != nullptr) *object = loop != nullptr ? loop->loop.object().c_str() : "";
  return static_cast<std::uint32_t>(state);
}

void coverbake_reset_dig_loop(coverbake_dig_loop* loop) {
  if (loop != nullptr) loop->loop.reset();
}
