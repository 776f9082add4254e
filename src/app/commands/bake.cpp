// `coverbake bake` bakes levels to files, once or on every save.
#include <utility>

#include "analysis/budgets.hpp"
#include "analysis/compare.hpp"
#include "bake_request.hpp"
#include "bake_summary.hpp"
#include "command.hpp"
#include "core/stopwatch.hpp"
#include "coverbake/detour.hpp"
#include "exports/depfile.hpp"
#include "files/baked_file.hpp"
#include "files/watcher.hpp"
#include "mesh/instance.hpp"
#include "support/progress.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

namespace fs = std::filesystem;
using Rebake = viewer::Server::Rebake;

BakeSummary::Changes countChanges(const World& before, const World& after) {
  constexpr float kMovedMetres = 1.5F;  // A designer who pushes a crate this far thinks of its cover as the same.
  const Comparison comparison = compare(before, after, {.match = kMovedMetres});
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
  void declare(Options& options) override { request_.declare(options); }

  Exit run() override {
    request_.check();
    request_.serving.addCorrectionsTo(request_.input);
    request_.input.threads = request_.bake.threads;
    checkOutputs(request_.allOutputs(), request_.input.namedFiles());
    if (request_.serving.serve) server_.emplace(request_.serving, request_.watch ? Rebake::byCaller : Rebake::byServer);
    if (!request_.watch) {
      const Exit exit = bakeOnce();
      if (server_) viewer::Server::waitForInterrupt();
      return exit;
    }

    const DeferInterrupt untilCleanedUp;
    std::optional<TemporaryFolder> cache;
    if (request_.bake.cache.empty()) request_.bake.cache = cache.emplace().path();
    watcher_.add(request_.input.namedFiles());
    watcher_.run([this] { viewer::reportingFailure(server_, [this] { bakeOnce(); }); });
    return Exit::done;
  }

 private:
  Exit bakeOnce() {
    Stopwatch whole;
    Stopwatch clock;
    LoadedLevel loaded = request_.input.load();
    if (request_.watch) {
      watcher_.add(loaded.files);
      watcher_.add(loaded.missing);
    }
    checkOutputs(request_.allOutputs(), loaded.files);  // Only now are the side files known.
    if (request_.method) loaded.settings.method = *request_.method;
    if (!request_.navmeshBody.empty())
      request_.navmeshBodyIn(loaded.settings.bodies);  // A wrong name fails before the bake.
    BakeSummary summary{.shard = request_.bake.shard, .notes = std::move(loaded.notes)};
    for (const Mesh& mesh : loaded.level.meshes) summary.triangles += countTriangles(mesh);
    if (!loaded.bounds.empty()) summary.size = loaded.bounds.max - loaded.bounds.min;
    const double importSeconds = clock.lap();
    if (warningsAsErrors && !loaded.warnings.empty() && !request_.watch && !server_)
      return stopBeforeBaking(std::move(summary), std::move(loaded.warnings));

    summary.baked = bakeWithProgress(server_ ? loaded.level : std::move(loaded.level), loaded.settings);
    if (server_)
      server_->show({toText(request_.input.levels.front().filename()), summary.baked.world, loaded, true,
                     viewer::Origin{request_.input, request_.method}});
    BakeReport& report = summary.baked.report;
    printWarnings(report.warnings);
    report.warnings.insert(report.warnings.begin(), loaded.warnings.begin(), loaded.warnings.end());
    report.seconds.emplace(report.seconds.begin(), "import", importSeconds);
    clock.lap();

    checkDemands(loaded.budgets, summary);
    if (server_) server_->report(summary.errors, report.warnings);
    Outputs outputs;
    // A failed bake leaves the old files, or a build tool would take it for done. A watching designer needs to see it.
    const bool keep = summary.errors.empty() || request_.watch;
    if (keep) addResults(outputs, loaded, summary);
    report.seconds.emplace_back("write", clock.lap());
    summary.seconds = whole.lap();
    if (!request_.report.empty()) outputs.add(request_.report, summary.json());
    outputs.commit();

    printResult(request_.json ? summary.json() : summary.text());
    for (const Diagnostic& error : summary.errors) printError(error);
    if (!keep && !request_.outputs.empty()) printNote("the bake failed, so no baked file was written");
    return summary.errors.empty() ? Exit::done : Exit::no;
  }

  /// The bake would fail whatever it found, and a level at the wrong scale can take hours to bake.
  Exit stopBeforeBaking(BakeSummary summary, std::vector<Diagnostic> warnings) const {
    summary.errors.push_back(warningsAsError(warnings.size()));
    summary.baked.report.warnings = std::move(warnings);
    if (!request_.report.empty()) writeOutput(request_.report, summary.json());
    if (request_.json) printResult(summary.json());
    printError(summary.errors.back());
    printNote("the bake stopped before it began, so no baked file was written");
    return Exit::no;
  }

  Baked bakeWithProgress(Level level, const Settings& settings) const {
    Progress progress(request_.progress);
    BakeOptions options = request_.bake;
    options.progress = std::ref(progress);
    try {
      return bake(std::move(level), settings, options);
    } catch (const Failure& failure) {
      throw withFileNames(failure, request_.input.levels);
    }
  }

  void checkDemands(std::span<const Budget> budgets, BakeSummary& summary) const {
    if (!request_.bake.shard)
      summary.errors = checkBudgets(summary.baked.world, budgets, request_.bake.bounds, summary.notes);
    const std::size_t warnings = summary.baked.report.warnings.size();
    if (warningsAsErrors && warnings > 0) summary.errors.push_back(warningsAsError(warnings));
  }

  void addResults(Outputs& outputs, const LoadedLevel& loaded, BakeSummary& summary) const {
    const World& world = summary.baked.world;
    for (const fs::path& file : request_.outputs) summary.outputs.push_back({file, addBaked(outputs, file, world)});
    summary.changes = changesSincePrevious(summary);
    if (!request_.navmesh.empty()) {
      const auto navmesh = navmeshSet(world, request_.navmeshBodyIn(world.bodies()));
      if (!navmesh) throw Failure(Failure::Blame::input, navmesh.error());
      summary.outputs.push_back({request_.navmesh, outputs.add(request_.navmesh, *navmesh)});
    }
    if (request_.depfile.empty()) return;
    std::vector<fs::path> targets;
    for (const BakeSummary::Output& output : summary.outputs) targets.push_back(output.file);
    if (targets.empty()) targets.push_back(request_.report.empty() ? request_.depfile : request_.report);
    outputs.add(request_.depfile, depfileText(targets, loaded.files, loaded.missing));
  }

  /// Compares the bake with an old output, which is still in place. It prefers a binary one, which reads much faster.
  static std::optional<BakeSummary::Changes> changesSincePrevious(const BakeSummary& summary) {
    for (const std::string_view extension : {".cover", ".json"}) {
      for (const BakeSummary::Output& output : summary.outputs) {
        std::error_code error;
        if (extensionOf(output.file) != extension || !fs::is_regular_file(output.file, error)) continue;
        if (!output.written) return BakeSummary::Changes{};
        try {
          return countChanges(readBakedPoints(output.file), summary.baked.world);
        } catch (const Failure&) {
          continue;  // A damaged old file is no reason not to replace it.
        }
      }
    }
    return std::nullopt;
  }

  BakeRequest request_;
  Watcher watcher_;
  std::optional<viewer::Server> server_;
};

}  // namespace

std::unique_ptr<Command> bakeCommand() { return std::make_unique<BakeCommand>(); }

}  // namespace coverbake::app
