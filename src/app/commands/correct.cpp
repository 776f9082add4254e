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
    options.value("--take-for", "WHAT", reading_, "Take meshes for a class of surface, see_through, nothing or guess");
    options.value("--object", "GLOB", object_, "The objects that --take-for is about");
    options.value("--material", "GLOB", material_, "The materials that --take-for is about");
    options.value("--undo", "TEXT", undo_, "Take back the run whose --json gave this as \"undo\"");
    input_.declarePositional(options);
    declareMethod(options, method_);
    options.value("--cache", "DIR", bake_.cache, "The cache of an earlier bake, which makes finding the ids quick");
    options.json(json_);
  }

  Exit run() override {
    checkRequests();
    std::vector<std::string> done;
    std::optional<std::string> undo;
    if (undo_) {
      undo = CorrectionsFile::edit(input_.corrections, [&](CorrectionsFile& file) { file.undo(*undo_); });
      done = {"took the corrections back"};
    } else {
      const CorrectionsFile unchanged(input_.corrections);  // A file that cannot be rewritten fails before the bake.
      checkWritable(input_.corrections);
      LoadedLevel loaded = input_.load();
      loaded.settings.method = method_.value_or(loaded.settings.method);
      const World world = bakeForIds(loaded);
      undo = CorrectionsFile::edit(input_.corrections,
                                   [&](CorrectionsFile& file) { done = apply(Corrector(loaded, world, file)); });
    }

    const std::string name = toText(input_.corrections);
    printResult(json_ ? JsonWriter().object().field("file", name).field("done", done).field("undo", undo).end().finish()
                      : fmt::format("{0}\nwrote {1}; bake with --config {1}\n", joined(done, "\n"), printable(name)));
    return Exit::done;
  }

 private:
  void checkRequests() const {
    const bool corrects = !removals_.empty() || !pins_.empty() || !tags_.empty() || !places_.empty() || reading_;
    if (!corrects && !undo_)
      throw wrongOption("no correction is given",
                        "add --remove ID, --pin ID, --tag ID=WORD, --place x,y,z or --take-for WHAT");
    if (corrects && undo_) throw wrongOption("--undo cannot go with a new correction");
    if (reading_.has_value() != (object_ || material_))
      throw wrongOption("--take-for goes with --object, --material or both");
  }

  std::vector<std::string> apply(Corrector corrector) const {
    std::vector<std::string> done;
    done.reserve(pins_.size() + tags_.size() + removals_.size() + places_.size() + 1);
    for (const std::string& id : pins_) done.push_back(corrector.pin(id));
    for (const std::string& request : tags_) done.push_back(corrector.tag(request));
    for (const std::string& id : removals_) done.push_back(corrector.remove(id));
    for (const Vec3 place : places_) done.push_back(corrector.place(place, body_));
    if (reading_) done.push_back(corrector.takeFor(*reading_, object_.value_or("*"), material_.value_or("*")));
    return done;
  }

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
  std::optional<std::string> reading_, object_, material_, undo_;
  std::optional<Method> method_;
  BakeOptions bake_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> correctCommand() { return std::make_unique<CorrectCommand>(); }

}  // namespace coverbake::app
