// `coverbake bake`: levels in, baked files out, once or on every save.
#include <utility>

#include "analysis/budgets.hpp"
#include "analysis/compare.hpp"
#include "bake_request.hpp"
#include "bake_summary.hpp"
#include "command.hpp"
#include "core/stopwatch.hpp"
#include "exports/depfile.hpp"
#include "files/baked_file.hpp"
#include "files/watcher.hpp"
#include "runtime/navmesh_set.hpp"
#include "support/progress.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

namespace fs = std::filesystem;

BakeSummary::Changes countChanges(const World& before, const World& after) {
  constexpr float kNudge = 1.5F;  // Metres that a designer may push a crate, and think of its cover as the same.
  const Comparison comparison = compare(before, after, {.match = kNudge});
  const auto moved = static_cast<std::size_t>(std::ranges::count_if(comparison.changed, &Change::moved));
  return {comparison.added.size(), comparison.removed.size(), moved, comparison.changed.size() - moved};
}

/// The baker knows triangles, not files. In the log of a farm, "the level" would not say which.
Failure withFileNames(const Failure& failure, std::span<const fs::path> levels) {
  constexpr std::string_view kSubject = "the level";
  Diagnostic diagnostic = failure.diagnostic();
  if (diagnostic.message.starts_with(kSubject))
    diagnostic.message.replace(0, kSubject.size(), toText(levels[0]) + (levels.size() > 1 ? ", with the rest," : ""));
  return {failure.blame(), diagnostic};
}

class BakeCommand : public Command {
 public:
  void declare(Options& options) override { ask_.declare(options); }

  Exit run() override {
    ask_.check();
    checkOutputs(ask_.allOutputs(), ask_.input.namedFiles());
    if (ask_.serving.serve) server_.emplace(ask_.serving);
    if (!ask_.watch) {
      const Exit exit = bakeOnce();
      if (server_) viewer::Server::waitForInterrupt();
      return exit;
    }

    const DeferInterrupt untilCleanedUp;
    std::optional<TemporaryFolder> cache;
    if (ask_.bake.cache.empty()) ask_.bake.cache = cache.emplace().path();
    watcher_.add(ask_.input.namedFiles());
    watcher_.run([this] { viewer::tellingFailure(server_, [this] { bakeOnce(); }); });
    return Exit::done;
  }

 private:
  Exit bakeOnce() {
    Stopwatch whole;
    Stopwatch clock;
    LoadedLevel loaded = ask_.input.load();
    if (ask_.watch) watcher_.add(loaded.files);
    checkOutputs(ask_.allOutputs(), loaded.files);  // Only now are the side files known.
    if (ask_.method) loaded.settings.method = *ask_.method;
    if (!ask_.navmeshBody.empty()) ask_.navmeshBodyIn(loaded.settings.bodies);  // Fails now, not after the bake.
    BakeSummary summary{.shard = ask_.bake.shard, .notes = std::move(loaded.notes)};
    for (const Mesh& mesh : loaded.level.meshes) summary.triangles += mesh.indices.size() / 3;
    const double importSeconds = clock.lap();

    summary.baked = bakeWithProgress(server_ ? loaded.level : std::move(loaded.level), loaded.settings);
    if (server_) server_->show({toText(ask_.input.levels.front().filename()), summary.baked.world, loaded, true});
    BakeReport& report = summary.baked.report;
    printWarnings(report.warnings);
    report.warnings.insert(report.warnings.begin(), loaded.warnings.begin(), loaded.warnings.end());
    report.seconds.emplace(report.seconds.begin(), "import", importSeconds);
    clock.lap();

    judge(loaded.budgets, summary);
    if (server_) {
      std::vector<Diagnostic> problems = summary.errors;
      problems.insert(problems.end(), report.warnings.begin(), report.warnings.end());
      server_->tell(std::move(problems));
    }
    Outputs outputs;
    // A failed bake leaves the old files, or a build tool would take it for done. A watching designer needs to see it.
    const bool keep = summary.errors.empty() || ask_.watch;
    if (keep) addResults(outputs, loaded.files, summary);
    report.seconds.emplace_back("write", clock.lap());
    summary.seconds = whole.lap();
    if (!ask_.report.empty()) outputs.add(ask_.report, summary.json());
    outputs.commit();

    printResult(ask_.json ? summary.json() : summary.text());
    for (const Diagnostic& error : summary.errors) printError(error);
    if (!keep && !ask_.outputs.empty()) printNote("the bake failed, so no baked file was written");
    return summary.errors.empty() ? Exit::done : Exit::no;
  }

  Baked bakeWithProgress(Level level, const Settings& settings) const {
    Progress progress;
    BakeOptions options = ask_.bake;
    options.progress = std::ref(progress);
    try {
      return bake(std::move(level), settings, options);
    } catch (const Failure& failure) {
      throw withFileNames(failure, ask_.input.levels);
    }
  }

  void judge(std::span<const Budget> budgets, BakeSummary& summary) const {
    if (!ask_.bake.shard) summary.errors = checkBudgets(summary.baked.world, budgets, ask_.bake.bounds, summary.notes);
    const std::size_t warnings = summary.baked.report.warnings.size();
    if (warningsAsErrors && warnings > 0) summary.errors.push_back(warningsAsError(warnings));
  }

  void addResults(Outputs& outputs, std::span<const fs::path> inputs, BakeSummary& summary) const {
    const World& world = summary.baked.world;
    for (const fs::path& file : ask_.outputs) summary.outputs.push_back({file, addBaked(outputs, file, world)});
    summary.changes = changesSincePrevious(summary);
    if (!ask_.navmesh.empty()) {
      const auto navmesh = runtime::navmeshSet(world, ask_.navmeshBodyIn(world.bodies()));
      if (!navmesh) throw Failure(Failure::Blame::input, navmesh.error());
      summary.outputs.push_back({ask_.navmesh, outputs.add(ask_.navmesh, *navmesh)});
    }
    if (ask_.depfile.empty()) return;
    std::vector<fs::path> targets;
    for (const BakeSummary::Output& output : summary.outputs) targets.push_back(output.file);
    if (targets.empty()) targets.push_back(ask_.report.empty() ? ask_.depfile : ask_.report);
    outputs.add(ask_.depfile, depfileText(targets, inputs));
  }

  /// Reads the old outputs, which are still in place: a binary one for choice, as it is much quicker.
  static std::optional<BakeSummary::Changes> changesSincePrevious(const BakeSummary& summary) {
    for (const std::string_view extension : {".cover", ".json"}) {
      for (const BakeSummary::Output& output : summary.outputs) {
        std::error_code error;
        if (extensionOf(output.file) != extension || !fs::is_regular_file(output.file, error)) continue;
        if (!output.written) return BakeSummary::Changes{};
        try {
          return countChanges(readBaked(output.file), summary.baked.world);
        } catch (const Failure&) {
          continue;  // A damaged old file is no reason not to replace it.
        }
      }
    }
    return std::nullopt;
  }

  BakeRequest ask_;
  Watcher watcher_;
  std::optional<viewer::Server> server_;
};

}  // namespace

std::unique_ptr<Command> bakeCommand() { return std::make_unique<BakeCommand>(); }

}  // namespace coverbake::app
