// The C interface: hooks, workspaces, and the loading and streaming of worlds.
#include "c/handles.hpp"
#include "core/world_data.hpp"
#include "coverbake/stream.hpp"
#include "io/open_file.hpp"

using namespace coverbake;
using namespace coverbake::c;

struct coverbake_stream : Hooked {
  WorldStream stream;
};

namespace {

constexpr std::int64_t kFailed = -1;

void report(std::string_view message, char* error, std::size_t errorSize) {
  if (error != nullptr && errorSize > 0) error[message.copy(error, errorSize - 1)] = '\0';
}

std::filesystem::path pathOf(const char* file) { return runtime::pathFromUtf8(file != nullptr ? file : ""); }

template <class Source>
coverbake_world* load(const Source& source, const coverbake_bounds* region, char* error, std::size_t errorSize) {
  auto world = World::load(source, region != nullptr ? std::optional(std::bit_cast<Bounds>(*region)) : std::nullopt);
  report(world.error().message, error, errorSize);
  return world ? new coverbake_world(*world) : nullptr;
}

std::int64_t refuse(std::string_view message, char* error, std::size_t errorSize) {
  report(message, error, errorSize);
  return kFailed;
}

template <class Source>
std::int64_t openSubLevel(coverbake_stream* stream, Source source, char* error, std::size_t errorSize) {
  if (stream == nullptr) return refuse("there is no stream", error, errorSize);
  const Result<SubLevelId> opened = stream->stream.open(std::move(source));
  report(opened.error().message, error, errorSize);
  return opened ? static_cast<std::int64_t>(*opened) : kFailed;
}

}  // namespace

uint32_t coverbake_version() { return COVERBAKE_VERSION; }

void coverbake_set_allocator(void* (*allocate)(size_t size, void* user),
                             void (*release)(void* memory, size_t size, void* user), void* user) {
  setAllocator({allocate, release, user});
}

void coverbake_set_assert_handler(void (*handler)(const char* condition, const char* file, int line)) {
  setAssertHandler(handler);
}

coverbake_workspace* coverbake_new_workspace() { return new coverbake_workspace(); }

void coverbake_free_workspace(coverbake_workspace* workspace) { delete workspace; }

void coverbake_set_cancelled(coverbake_workspace* workspace, int cancelled) {
  if (workspace != nullptr) workspace->cancelled = cancelled != 0;
}

coverbake_world* coverbake_load_file(const char* file, const coverbake_bounds* region, char* error, size_t error_size) {
  return load(pathOf(file), region, error, error_size);
}

coverbake_world* coverbake_load_memory(const void* bytes, size_t size, const coverbake_bounds* region, char* error,
                                       size_t error_size) {
  return load(asBytes(bytes, size), region, error, error_size);
}

void coverbake_free_world(coverbake_world* world) { delete world; }

int coverbake_find_body(const coverbake_world* world, const char* name) {
  if (world == nullptr || name == nullptr) return -1;
  const auto bodies = world->world.bodies();
  const auto found = std::find_if(bodies.begin(), bodies.end(), [name](const Body& body) { return body.name == name; });
  return found == bodies.end() ? -1 : static_cast<int>(found - bodies.begin());
}

int coverbake_is_whole(const coverbake_world* world) { return world != nullptr && world->world.isWhole() ? 1 : 0; }

size_t coverbake_save_world(const coverbake_world* world, void* bytes, size_t capacity) {
  return world != nullptr ? writeBytes(world->world.save(), bytes, capacity) : 0;
}

size_t coverbake_get_links(const coverbake_world* world, coverbake_link* links, size_t capacity) {
  const auto all = world != nullptr ? world->world.links() : std::span<const Link>{};
  for (std::size_t i = 0; links != nullptr && i < std::min(all.size(), capacity); ++i) links[i] = toC(all[i]);
  return all.size();
}

size_t coverbake_describe_links(const coverbake_world* world, uint32_t body, coverbake_link_detail* links,
                                size_t capacity) {
  if (world == nullptr || body >= world->world.bodies().size()) return 0;
  std::size_t count = 0;
  const auto describe = [&](std::span<const Link> some) {
    for (const Link& link : some) {
      if (links != nullptr && count < capacity) links[count] = {toC(link), toC(link.halfWidth), link.kind.c_str()};
      ++count;
    }
  };
  describe(world->world.links());
  for (const auto& tile : world->world.data().tiles)
    if (tile->body == body) describe(tile->links);
  return count;
}

uint64_t coverbake_find_tag(const coverbake_world* world, const char* name) {
  return world != nullptr && name != nullptr ? world->world.tag(name) : 0;
}

coverbake_stream* coverbake_new_stream() { return new coverbake_stream; }

void coverbake_free_stream(coverbake_stream* stream) { delete stream; }

int64_t coverbake_stream_open_file(coverbake_stream* stream, const char* file, char* error, size_t error_size) {
  return openSubLevel(stream, pathOf(file), error, error_size);
}

int64_t coverbake_stream_open(coverbake_stream* stream, uint64_t size,
                              int (*read)(void* user, uint64_t offset, void* into, size_t count), void* user,
                              char* error, size_t error_size) {
  if (read == nullptr) return refuse("there is no function to read with", error, error_size);
  const auto readSpan = [read, user](std::uint64_t offset, std::span<std::byte> into) {
    return read(user, offset, into.data(), into.size()) != 0;
  };
  return openSubLevel(stream, Reader{size, readSpan}, error, error_size);
}

void coverbake_stream_close(coverbake_stream* stream, int64_t sub_level) {
  if (stream != nullptr && std::in_range<std::uint32_t>(sub_level))
    stream->stream.close(static_cast<SubLevelId>(sub_level));
}

int64_t coverbake_stream_update(coverbake_stream* stream, const coverbake_bounds* regions, size_t region_count,
                                uint32_t max_steps, char* error, size_t error_size) {
  if (stream == nullptr) return refuse("there is no stream", error, error_size);
  if (isMissing(regions, region_count)) return refuse("there is a count of regions, but no array", error, error_size);
  Vector<Bounds> wanted;
  const Result<StreamUpdate> update = stream->stream.update(copy(regions, region_count, wanted), {max_steps});
  report(update.error().message, error, error_size);
  return update ? static_cast<std::int64_t>(update->pending) : kFailed;
}

coverbake_world* coverbake_stream_world(const coverbake_stream* stream) {
  return stream != nullptr ? new coverbake_world(stream->stream.world()) : nullptr;
}
