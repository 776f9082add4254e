// `coverbake sight`: whether the line between two places is clear.
#include "coverbake/sight.hpp"

#include "batch.hpp"
#include "command.hpp"
#include "files/baked_file.hpp"
#include "simulation/situation.hpp"
#include "support/terminal.hpp"

namespace coverbake::app {
namespace {

/// An unknown line is neither visible nor hidden, so it gets null.
JsonWriter& writeAnswer(JsonWriter& json, Visibility visibility) {
  const bool known = visibility == Visibility::clear || visibility == Visibility::blocked;
  json.field("visible", known ? std::optional(visibility == Visibility::clear) : std::nullopt);
  return json.field("status", toString(visibility));
}

class SightCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", file_, "A baked .cover file");
    options.value("--from", "X,Y,Z", from_, "One end of the line, such as an eye");
    options.value("--to", "X,Y,Z", to_, "The other end");
    options.value("--batch", "IN.json", batch_, R"(Answer [{"from": P, "to": P}, ...], each with "visible")");
    situation_.declareSight(options);
    options.json(json_);
  }

  Exit run() override {
    if (!batch_.empty() && (from_ || to_))
      throw wrongOption("--batch takes its places from the file, so --from and --to cannot go with it");
    if (!batch_.empty()) return runBatch();
    if (!from_ || !to_)
      throw wrongOption("sight needs --from and --to, or --batch", "give both ends: --from 0,1.6,-20 --to 3,1,5");
    checkPlace("--from", *from_);
    checkPlace("--to", *to_);

    const Visibility visibility = test(load(std::array{*from_, *to_}), *from_, *to_);
    JsonWriter json;
    const char* why =
        visibility == Visibility::unknown ? ": the line leaves the part of the level that the file holds" : "";
    printResult(json_ ? writeAnswer(json.object(), visibility).end().finish()
                      : std::string(toString(visibility)) + why + "\n");
    return visibility == Visibility::clear ? Exit::done : Exit::no;
  }

 private:
  World load(std::span<const Vec3> ends) {
    World world = readSight(file_, ends.empty() ? Bounds{{}, {}} : reaching({}, ends));
    needSight(world, "sight");
    situation_.resolve(world);
    return world;
  }

  Visibility test(const World& world, Vec3 from, Vec3 to) const {
    return testSight(
        world, {from, to, &situation_.damage(), situation_.obstacles().boxes, {}, situation_.obstacles().openDoors});
  }

  Exit runBatch() {
    const JsonInput input(batch_, "bad-batch", R"({"from": [0, 1.6, 0], "to": [10, 1, 0]})");
    std::vector<Vec3> ends;
    for (const auto& item : input.items())
      for (const char* key : {"from", "to"}) ends.push_back(input.vector(input.need(item, key)));
    const World world = load(ends);

    JsonWriter json;
    json.array(JsonWriter::Layout::lines);
    for (std::size_t i = 0; i < input.items().size(); ++i) {
      echoMembers(json.object(), input.items()[i], {"visible", "status"});
      writeAnswer(json, test(world, ends[2 * i], ends[2 * i + 1])).end();
    }
    printResult(json.end().finish());
    return Exit::done;
  }

  std::filesystem::path file_, batch_;
  std::optional<Vec3> from_, to_;
  Situation situation_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> sightCommand() { return std::make_unique<SightCommand>(); }

}  // namespace coverbake::app
