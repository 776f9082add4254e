#include "io/sight_loader.hpp"

namespace coverbake::runtime {

std::optional<Diagnostic> SightLoader::readColumn(Effort& effort) {
  auto packed = file_.readSight(column_);
  if (!packed) return packed.error();
  packed_ = std::move(*packed);
  effort.spend(1 + packed_.size() / kBytesReadPerStep);
  ByteReader in(packed_);
  modelsLeft_ = readModelIds(in);
  return std::nullopt;
}

std::optional<Diagnostic> SightLoader::readNextModel(Effort& effort) {
  const auto model = file_.readModel(column_, modelsLeft_.back());
  if (!model) return model.error();
  effort.spend(1 + ((*model)->isPrepared() ? 0 : (*model)->packed().size() / kBytesReadPerStep));
  models_[modelsLeft_.back()] = *model;
  modelsLeft_.pop_back();
  return std::nullopt;
}

Result<std::shared_ptr<const Occluders>> SightLoader::advance(Effort& effort) {
  constexpr std::uint32_t kBytesUnpackedPerStep = 4;
  if (!occluders_ && packed_.empty())
    if (auto error = readColumn(effort)) return *std::move(error);
  do {
    if (!modelsLeft_.empty()) {
      if (auto error = readNextModel(effort)) return *std::move(error);
      continue;
    }
    if (!occluders_) occluders_ = makeShared<Occluders>(std::move(packed_), std::move(models_));
    effort.spend(occluders_->prepareSome() / kBytesUnpackedPerStep);
    if (!occluders_->isPrepared()) continue;
    if (!occluders_->prepare()) return file_.impossibleSight(column_);
    return occluders_;
  } while (!effort.exhausted());
  return std::shared_ptr<const Occluders>();
}

}  // namespace coverbake::runtime
