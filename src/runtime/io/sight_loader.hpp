// Loads what stops sight in one column, in as many calls as a limit on work asks for.
#pragma once

#include "effort.hpp"
#include "io/cover_file.hpp"

namespace coverbake::runtime {

/// Reading this many bytes takes about as long as one step of a search.
inline constexpr std::uint32_t kBytesReadPerStep = 64;

/// It builds the trees too, so that no query has to wait for them.
class SightLoader {
 public:
  /// Both must outlive this.
  SightLoader(CoverFile& file, const TileEntry& column) : file_(file), column_(column) {}

  const TileEntry& column() const { return column_; }

  /// Goes on until the effort runs out, but always by one model or one batch of triangles. Gives null until it is done.
  Result<std::shared_ptr<const Occluders>> advance(Effort& effort);

 private:
  std::optional<Diagnostic> readColumn(Effort& effort);
  std::optional<Diagnostic> readNextModel(Effort& effort);

  CoverFile& file_;
  const TileEntry& column_;
  Vector<std::byte> packed_;
  Vector<ModelId> modelsLeft_;
  Occluders::Models models_;
  std::shared_ptr<const Occluders> occluders_;  ///< It is null until all the bytes have been read.
};

}  // namespace coverbake::runtime
