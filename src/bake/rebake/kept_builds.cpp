#include "rebake/kept_builds.hpp"

#include "core/bytes.hpp"
#include "rebake/entries.hpp"
#include "rebake/store.hpp"

namespace coverbake::baker {

KeptBuilds::KeptBuilds(World earlier, bool keeps) : earlier_(std::move(earlier)), keeps_(keeps) {
  for (ByteReader in(earlier_.data().builds); in.ok() && !in.done();) {
    const auto key = in.get<std::uint64_t>();
    found_[key] = in.getBytes(in.getCount(1));
  }
}

std::optional<TileBuild> KeptBuilds::find(std::uint64_t key) const {
  const auto entry = found_.find(forThisVersion(key));
  return entry != found_.end() ? decodeTileBuild(entry->second) : std::nullopt;
}

void KeptBuilds::keep(std::uint64_t key, const TileBuild& built) {
  if (!keeps_) return;
  std::vector<std::byte> bytes = encode(built);
  const std::scoped_lock lock(mutex_);
  kept_[forThisVersion(key)] = std::move(bytes);
}

World KeptBuilds::attachTo(const World& world) const {
  if (!keeps_) return world;
  ByteWriter out;
  for (const auto& [key, bytes] : kept_) {
    out.put(key);
    out.putVarint(bytes.size());
    out.putBytes(bytes);
  }
  const auto data = std::make_shared<WorldData>(world.data());
  data->builds.assign(out.bytes().begin(), out.bytes().end());
  return World(data);
}

}  // namespace coverbake::baker
