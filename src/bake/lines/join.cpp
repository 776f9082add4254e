#include "lines/join.hpp"

#include <unordered_map>
#include <unordered_set>

#include "cover/pose_grid.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

struct PieceAt {
  TileResults* tile;
  std::uint32_t index;

  friend bool operator==(const PieceAt&, const PieceAt&) = default;

  const LinePiece& piece() const { return tile->pieces[index]; }
  std::optional<PieceAt> next(std::size_t side) const {
    const auto& ref = tile->links[index].next[side];
    return ref ? std::optional(PieceAt{tile->around[ref->slot], ref->piece}) : std::nullopt;
  }
};

struct Run {
  std::vector<PieceAt> pieces;  ///< From left to right.
  bool loops = false;
};

/// Whether two pieces that follow one another are parts of one line.
bool areOneLine(const LinePiece& left, const LinePiece& right) {
  return left.type == right.type && (!left.ends[1] || !right.ends[0]) && left.ends[1] != LineEndKind::inner &&
         right.ends[0] != LineEndKind::inner;
}

Run runThrough(PieceAt start) {
  Run run;
  PieceAt first = start;
  for (auto left = first.next(0); left && !run.loops; left = first.next(0)) {
    first = *left;
    run.loops = first == start;
  }
  std::optional<PieceAt> next = first;
  do {
    run.pieces.push_back(*next);
    next = next->next(1);
  } while (next && *next != first);
  if (!run.loops) return run;

  // A loop starts at the start of a line if it has one, and at a piece that does not depend on where it was entered.
  const auto order = [](const PieceAt& at) {
    const auto left = at.next(0);
    return std::tuple(left && areOneLine(left->piece(), at.piece()), at.tile->key, at.index);
  };
  std::rotate(run.pieces.begin(), std::ranges::min_element(run.pieces, {}, order), run.pieces.end());
  return run;
}

/// Calls `visit` once for each run that has a piece in one of the tiles.
template <class Visit>
void forEachRun(TileSpan tiles, const Visit& visit) {
  std::unordered_set<const LinePiece*> seen;
  for (const TileResults* tile : tiles) {
    for (std::uint32_t i = 0; i < tile->pieces.size(); ++i) {
      if (seen.contains(&tile->pieces[i])) continue;
      const Run run = runThrough({tile->beside(0, 0), i});
      for (const PieceAt at : run.pieces) seen.insert(&at.piece());
      visit(run);
    }
  }
}

/// A line while it is put together.
struct Draft {
  std::span<const PieceAt> pieces;
  Line line;
  std::vector<Vec3> vertices;
  std::vector<float> heights;
};

bool holdsPoint(std::span<const PieceAt> pieces) {
  return std::ranges::any_of(pieces, [](PieceAt at) { return at.tile->links[at.index].holdsPoint; });
}

/// Gives a draft with no id if the line is too short to slide along. Behind a point, even a shuffle is of use.
Draft draftLine(std::span<const PieceAt> pieces, bool closed, const Body& body) {
  std::vector<LineVertex> vertices;
  for (const PieceAt at : pieces) {
    // Pieces meet at a border, or overlap a little where one ran into the other.
    if (!vertices.empty()) vertices.pop_back();
    vertices.insert(vertices.end(), at.piece().vertices.begin(), at.piece().vertices.end());
  }
  if (closed) vertices.back() = vertices.front();
  vertices = simplified(vertices, body.radius);
  if (closed) vertices.pop_back();

  const LinePiece& first = pieces.front().piece();
  Draft draft{pieces, {.body = pieces.front().tile->key.body, .type = first.type, .closed = closed}};
  float metres = 0;
  for (const LineVertex& vertex : vertices) {
    if (!draft.vertices.empty()) metres += length(flat(vertex.feet - draft.vertices.back()));
    draft.vertices.push_back(rounded(vertex.feet, kMillimetres));
    draft.heights.push_back(rounded(vertex.height, kHundredths));
  }
  if (metres < (holdsPoint(pieces) ? body.radius / 10 : body.radius)) return draft;
  if (!closed)
    draft.line.ends = {LineEnd{first.ends[0].value_or(LineEndKind::open)},
                       LineEnd{pieces.back().piece().ends[1].value_or(LineEndKind::open)}};
  Hash id(std::string_view(body.name), first.type);
  for (const Vec3 end : {draft.vertices.front(), draft.vertices.back()}) addPlace(id, {end, {}}, body.radius);
  draft.line.id = LineId{id.value()};
  return draft;
}

/// Tells two lines of a run that each follows the other, and has both say the same of the place where they meet.
void introduce(Line& left, Line& right) {
  const bool inner = left.ends[1].kind == LineEndKind::inner || right.ends[0].kind == LineEndKind::inner;
  const LineEndKind kind = inner || left.type == right.type ? LineEndKind::inner : LineEndKind::height;
  left.ends[1] = {kind, right.id};
  right.ends[0] = {kind, left.id};
}

std::vector<Draft> draftLines(const Run& run, const Body& body) {
  const std::span<const PieceAt> pieces = run.pieces;
  const bool ring = run.loops && areOneLine(pieces.back().piece(), pieces.front().piece());
  std::vector<Draft> drafts;
  for (std::size_t first = 0, end = 1; end <= pieces.size(); ++end) {
    if (end < pieces.size() && areOneLine(pieces[end - 1].piece(), pieces[end].piece())) continue;
    drafts.push_back(draftLine(pieces.subspan(first, end - first), ring, body));
    first = end;
  }
  for (std::size_t i = 0; !ring && i + (run.loops ? 0 : 1) < drafts.size(); ++i) {
    Line& left = drafts[i].line;
    Line& right = drafts[(i + 1) % drafts.size()].line;
    if (left.id != LineId::none && right.id != LineId::none) introduce(left, right);
  }
  std::erase_if(drafts, [](const Draft& draft) { return draft.line.id == LineId::none; });
  return drafts;
}

}  // namespace

std::vector<TileLines> joinLines(TileSpan tiles, const BakeInputs& inputs) {
  std::unordered_map<const TileResults*, TileLines> found;
  forEachRun(tiles, [&](const Run& run) {
    if (!holdsPoint(run.pieces)) return;
    for (Draft& draft : draftLines(run, inputs.settings.bodies[run.pieces[0].tile->key.body])) {
      draft.line.vertices = draft.vertices;
      draft.line.heights = draft.heights;
      const SharedLine line = shareLine(draft.line);
      for (const PieceAt at : draft.pieces) found[at.tile].add(line);
    }
  });
  std::vector<TileLines> lines(tiles.size());
  for (std::size_t i = 0; i < tiles.size(); ++i)
    if (const auto entry = found.find(tiles[i]); entry != found.end()) lines[i] = std::move(entry->second);
  return lines;
}

TileList tilesAlongRuns(const TileList& tiles) {
  TileList crossed = tiles;
  forEachRun(tiles, [&](const Run& run) {
    for (const PieceAt at : run.pieces) crossed.push_back(at.tile);
  });
  return crossed;
}

SharedLine lineUnder(const TileResults& tile, const Point& point, float bodyRadius) {
  const Bounds near = Bounds{point.position, point.position}.grown(2 * bodyRadius);
  SharedLine best;
  float least = kInfinity;
  for (const TileResults* other : tile.around) {
    if (other == nullptr || !columnOf(other->key.coord).overlaps(near)) continue;
    for (const SharedLine& line : other->lines.sorted) {
      const std::size_t count = line->vertices.size();
      for (std::size_t i = 0; i < (line->closed ? count : count - 1); ++i) {
        const Vec3 from = line->vertices[i];
        const Vec3 to = line->vertices[i + 1 == count ? 0 : i + 1];
        if (std::min(from.x, to.x) > near.max.x || std::max(from.x, to.x) < near.min.x) continue;
        const float away = distanceOnLine(point, line->type, from, to, bodyRadius);
        if (away >= least) continue;
        least = away;
        best = line;
      }
    }
  }
  return best;
}

}  // namespace coverbake::baker
