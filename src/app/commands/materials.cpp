// `coverbake materials`: what the bake takes each material and each exceptional object for, and why.
#include "analysis/materials.hpp"

#include <fmt/core.h>

#include <array>

#include "command.hpp"
#include "coverbake/bake.hpp"
#include "files/level_input.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

/// The number of points behind each material, and behind each object of it.
class PointCounts {
 public:
  explicit PointCounts(const World& world) {
    for (const Point* point : world.points()) {
      ++byMaterial_[point->material];
      ++byObject_[{point->material, point->object}];
    }
  }

  std::size_t of(const std::string& material) { return byMaterial_[nameId(material)]; }
  std::size_t of(const std::string& material, const std::string& object) {
    return byObject_[{nameId(material), nameId(object)}];
  }

 private:
  std::map<NameId, std::size_t> byMaterial_;
  std::map<std::pair<NameId, NameId>, std::size_t> byObject_;
};

bool isWalkable(const MeshClass& taken) { return taken.walkable && taken.liquid != Liquid::deadly; }

void writeReading(JsonWriter& json, const Reading& reading, std::size_t points) {
  const MeshClass& taken = reading.taken;
  json.field("kind", toString(taken.kind)).field("surface", taken.surface.name).field("blocks", taken.blocks);
  json.field("hides", taken.hides).field("cover", taken.hides && taken.givesCover && !taken.door);
  json.field("door", taken.door).field("walkable", isWalkable(taken)).field("cost", taken.cost);
  json.field("why", reading.why).field("points", points).end();
}

std::string asJson(const MaterialList& list, PointCounts& points) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).key("materials").array(JsonWriter::Layout::lines);
  for (const Reading& reading : list.materials)
    writeReading(json.object().field("name", reading.material), reading, points.of(reading.material));
  json.end().key("objects").array(JsonWriter::Layout::lines);
  for (const Reading& reading : list.exceptions)
    for (const std::string& object : reading.objects)
      writeReading(json.object().field("name", object).field("material", reading.material), reading,
                   reading.taken.hides ? points.of(reading.material, object) : 0);
  return json.end().end().finish();
}

using Row = std::array<std::string, 5>;

Row rowOf(const std::string& name, const Reading& reading, std::size_t points) {
  const MeshClass& taken = reading.taken;
  std::string stops = taken.blocks ? (taken.hides ? "bodies, sight" : "bodies") : (taken.hides ? "sight" : "nothing");
  std::string takenFor = taken.kind == MeshKind::solid ? taken.surface.name : std::string(toString(taken.kind));
  if (taken.ignoredByRule) takenFor = "ignored";
  if (taken.door) takenFor += ", door";
  if (!isWalkable(taken)) takenFor += ", no ground";
  if (taken.cost != 1) takenFor += fmt::format(", cost {}", taken.cost);
  if (!taken.givesCover) takenFor += ", no cover";
  return {printable(name.empty() ? "(none)" : name), printable(takenFor), std::move(stops), withCommas(points),
          printable(reading.why)};
}

std::string asTable(std::span<const Row> rows) {
  std::array<std::size_t, std::tuple_size_v<Row>> widths{};
  for (const Row& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  std::string text;
  for (const Row& row : rows)
    text += fmt::format("{:{}}  {:{}}  {:{}}  {:>{}}  {}\n", row[0], widths[0], row[1], widths[1], row[2], widths[2],
                        row[3], widths[3], row[4]);
  return text;
}

std::string asText(const MaterialList& list, PointCounts& points) {
  std::vector<Row> rows{{"material", "taken for", "stops", "points", "why"}};
  for (const Reading& reading : list.materials)
    rows.push_back(rowOf(reading.material, reading, points.of(reading.material)));
  std::string text = asTable(rows);
  if (list.exceptions.empty()) return text;

  rows = {{"objects that differ from their material", "taken for", "stops", "points", "why"}};
  for (const Reading& reading : list.exceptions) {
    std::size_t behind = 0;
    for (const std::string& object : reading.objects)
      behind += reading.taken.hides ? points.of(reading.material, object) : 0;
    const std::string others =
        reading.objects.size() > 1 ? fmt::format(" and {} more", withCommas(reading.objects.size() - 1)) : "";
    const std::string material = reading.material.empty() ? "" : fmt::format(" ({})", reading.material);
    rows.push_back(rowOf(fmt::format("{}{}{}", reading.objects[0], others, material), reading, behind));
  }
  return text + '\n' + asTable(rows);
}

class MaterialsCommand : public Command {
 public:
  void declare(Options& options) override {
    input_.declarePositional(options);
    options.json(json_);
  }

  Exit run() override {
    LoadedLevel loaded = input_.load();
    const MaterialList list = listMaterials(loaded.level, loaded.settings);
    PointCounts points(bakeIfPossible(std::move(loaded.level), loaded.settings));
    printResult(json_ ? asJson(list, points) : asText(list, points));
    return Exit::done;
  }

 private:
  /// The list is needed most when a wrong guess leaves nothing to bake, so such a failure is only a warning here.
  static World bakeIfPossible(Level level, const Settings& settings) {
    try {
      Progress progress;
      return bake(std::move(level), settings, {.progress = std::ref(progress)}).world;
    } catch (const Failure& failure) {
      if (failure.blame() != Failure::Blame::input) throw;
      printWarnings(std::vector{failure.diagnostic()});
      return {};
    }
  }

  LevelInput input_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> materialsCommand() { return std::make_unique<MaterialsCommand>(); }

}  // namespace coverbake::app
