// `coverbake correct` removes, pins, tags and places points, in a config that holds nothing else.
#include <fmt/core.h>

#include "analysis/corrector.hpp"
#include "command.hpp"
#include "coverbake/bake.hpp"
#include "files/output.hpp"
#include "support/json.hpp"
#include "support/progress.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

class CorrectCommand : public Command {
 public:
  void declare(Options& options) override {
    options.value("-o,--output", "FIXES.json", input_.corrections, "The corrections file to make or extend").required();
    options.value("--remove", "ID", removals_, "Remove this point. Repeats");
    options.value("--pin", "ID", pins_, "Keep this point and its id through later edits. Repeats");
    options.value("--tag", "ID=WORD", tags_, "Add a tag to this point. Repeats");
    options.value("--place", "x,y,z", places_, "Put a point here, facing the nearest wall. Repeats");
    options.value("--body", "NAME", body_, "Whose points --place makes (the first body's)");
    input_.declarePositional(options);
    declareMethod(options, method_);
    options.value("--cache", "DIR", bake_.cache, "The cache of an earlier bake, which makes finding the ids quick");
    options.json(json_);
  }

  Exit run() override {
    if (removals_.empty() && pins_.empty() && tags_.empty() && places_.empty())
      throw wrongOption("no correction is given", "add --remove ID, --pin ID, --tag ID=WORD or --place x,y,z");
    CorrectionsFile file(input_.corrections);
    checkWritable(input_.corrections);
    LoadedLevel loaded = input_.load();
    loaded.settings.method = method_.value_or(loaded.settings.method);
    const World world = bakeForIds(loaded);

    Corrector corrector(loaded, world, file);
    std::vector<std::string> done;
    for (const std::string& id : pins_) done.push_back(corrector.pin(id));
    for (const std::string& request : tags_) done.push_back(corrector.tag(request));
    for (const std::string& id : removals_) done.push_back(corrector.remove(id));
    for (const Vec3 place : places_) done.push_back(corrector.place(place, body_));
    writeOutput(input_.corrections, file.text());

    const std::string name = toText(input_.corrections);
    printResult(json_ ? JsonWriter().object().field("file", name).field("done", done).end().finish()
                      : fmt::format("{0}\nwrote {1}; bake with --config {1}\n", joined(done, "\n"), printable(name)));
    return Exit::done;
  }

 private:
  World bakeForIds(const LoadedLevel& loaded) {
    if (removals_.empty() && pins_.empty() && tags_.empty()) return {};
    Progress progress;
    BakeOptions options = bake_;
    options.progress = std::ref(progress);
    return bake(loaded.level, loaded.settings, options).world;
  }

  LevelInput input_;
  std::vector<std::string> removals_, pins_, tags_;
  std::vector<Vec3> places_;
  std::string body_;
  std::optional<Method> method_;
  BakeOptions bake_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> correctCommand() { return std::make_unique<CorrectCommand>(); }

}  // namespace coverbake::app
