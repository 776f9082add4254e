#include "coverbake/world.hpp"

#include <bit>

#include "core/tiles.hpp"

namespace coverbake {
namespace {

constexpr std::array<std::string_view, 10> kTagNames{"corner", "window", "ledge",   "balcony", "manual",
                                                     "pinned", "hiding", "doorway", "terrain", "isolated"};

}  // namespace

World::World() : data_(makeShared<WorldData>()) {}

World::World(std::shared_ptr<const WorldData> data) : data_(std::move(data)) {}

std::span<const Body> World::bodies() const { return data_->bodies; }

std::span<const Link> World::links() const { return data_->links; }

std::vector<const Link*> World::foundLinks(std::uint8_t body) const {
  std::vector<const Link*> all;
  for (const auto& tile : data_->tiles)
    for (const Link& link : tile->links)
      if (tile->body == body) all.push_back(&link);
  return all;
}

bool World::isWhole() const {
  return data_->unloaded.empty() &&
         std::ranges::all_of(data_->sight, [](const SightTile& tile) { return tile.occluders != nullptr; });
}

const Point* World::point(PointId id) const {
  const auto found = findPoint(*data_, id);
  return found ? &data_->tiles[found->tile]->points[found->index] : nullptr;
}

std::vector<const Point*> World::points() const {
  std::vector<const Point*> all;
  for (const auto& tile : data_->tiles)
    for (const Point& point : tile->points) all.push_back(&point);
  return all;
}

std::vector<const Line*> World::lines() const {
  std::vector<const Line*> all;
  for (const auto& tile : data_->tiles)
    for (const SharedLine& line : tile->lines) all.push_back(line.get());
  std::ranges::sort(all, {}, &Line::id);
  all.erase(std::unique(all.begin(), all.end(), [](const Line* a, const Line* b) { return a->id == b->id; }),
            all.end());
  return all;
}

std::string_view World::name(NameId id) const {
  const auto& names = data_->catalogue->names;
  const auto found = names.find(id);
  return found == names.end() ? std::string_view{} : found->second;
}

std::uint64_t World::tag(std::string_view name) const {
  // A file can have a custom tag whose name a later release built in, so the custom tags are searched first.
  for (std::uint64_t bit = std::uint64_t{1} << 63U; bit != 0 && !name.empty(); bit >>= 1U)
    if (tagName(bit) == name) return bit;
  return 0;
}

std::string_view World::tagName(std::uint64_t bit) const {
  if (!std::has_single_bit(bit)) return {};
  const auto index = static_cast<std::size_t>(std::countr_zero(bit));
  if (bit < tag::firstCustom) return index < kTagNames.size() ? kTagNames[index] : std::string_view{};
  const auto custom = static_cast<std::size_t>(std::countr_zero(bit / tag::firstCustom));
  return custom < data_->customTags.size() ? data_->customTags[custom] : std::string_view{};
}

}  // namespace coverbake
