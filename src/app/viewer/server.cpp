// Who may ask what. No route takes the name of a file.
#include "viewer/server.hpp"

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "editor.hpp"
#include "snapshot.hpp"
#include "support/interrupt.hpp"
#include "support/json.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "text/words.hpp"

namespace coverbake::app::viewer {
namespace {

constexpr int kHighestPort = 65535;
constexpr int kBadRequest = 400, kForbidden = 403, kNotFound = 404, kWrongMethod = 405;

Response refusal(int status, std::string why) { return {status, "text/plain; charset=utf-8", std::move(why)}; }

// Any site that the designer visits can send requests to loopback, and could read the answers if it pointed a name
// of its own there. The Host header gives that name away. Its port may be any, as a tunnel changes it.
bool isTrusted(const Request& request) {
  const std::string name = lowered(request.host.substr(0, request.host.rfind(':')));
  const bool ownSite = request.site.empty() || request.site == "none" || request.site == "same-origin";
  // A browser too old to send Sec-Fetch-Site still names the origin of a POST.
  const bool ownOrigin = request.origin.empty() || request.origin == "http://" + request.host;
  return (name == "127.0.0.1" || name == "localhost") && ((ownSite && ownOrigin) || request.path == "/");
}

}  // namespace

void ServeOptions::declare(Options& options) {
  options.flag("--serve", serve, "Serve the viewer on this machine, with threats and corrections, until Ctrl-C");
  options.value("--port", "N", port, "The port to serve on (any that is free)").between(0, kHighestPort);
  options.value("--corrections", "FILE", corrections, "Where the served page saves (LEVEL.corrections.json)");
}

void ServeOptions::check() const {
  if (port && !serve) throw wrongOption("--port needs --serve");
  if (!corrections.empty() && !serve)
    throw wrongOption("--corrections needs --serve", "to bake with a corrections file, pass it to --config");
}

void ServeOptions::addCorrectionsTo(LevelInput& input) const {
  if (serve && !input.levels.empty()) input.corrections = corrections.empty() ? input.usualCorrections() : corrections;
}

Server::Server(const ServeOptions& options, Rebake rebake)
    : rebake_(rebake),
      editor_(std::make_unique<Editor>()),
      snapshot_(std::make_shared<Snapshot>(Scene{.title = "waiting for the level"})),
      listener_(makeListener()) {
  const int wanted = options.port.value_or(0);
  const int port = listener_->bind(wanted);
  if (port < 0)
    throw Failure(Failure::Blame::output, {"cannot-serve", fmt::format("cannot listen on port {} of 127.0.0.1", wanted),
                                           "another program may have it; leave out --port to take a free one"});
  listener_->start([this](const Request& request) { return answer(request); });
  printNote(fmt::format("the viewer is at http://127.0.0.1:{}/", port));
}

Server::~Server() = default;

void Server::show(Scene scene) {
  std::shared_ptr<const Snapshot> snapshot = std::make_shared<Snapshot>(std::move(scene));
  const std::scoped_lock lock(mutex_);
  snapshot_.swap(snapshot);
  errors_.clear();
  warnings_.clear();
}

void Server::report(std::vector<Diagnostic> errors, std::vector<Diagnostic> warnings) {
  const std::scoped_lock lock(mutex_);
  errors_ = std::move(errors);
  warnings_ = std::move(warnings);
}

void Server::waitForInterrupt() {
  constexpr std::chrono::milliseconds kPollInterval{50};
  printNote("serving; Ctrl-C stops");
  while (!interrupted()) std::this_thread::sleep_for(kPollInterval);
}

std::shared_ptr<const Snapshot> Server::current() {
  const std::scoped_lock lock(mutex_);
  return snapshot_;
}

Response Server::answer(const Request& request) {
  if (!isTrusted(request)) return refusal(kForbidden, "open the address that coverbake printed");
  const bool edits = request.path == "/correct" || request.path == "/undo";
  if (edits ? request.method != "POST" : request.method != "GET" && request.method != "HEAD")
    return refusal(kWrongMethod, edits ? "a change needs POST" : "this cannot be changed");
  try {
    if (edits) return edit(request);
    if (request.path == "/status") return status();
    return current()->answer(request).value_or(refusal(kNotFound, "there is only the viewer here"));
  } catch (const Failure& failure) {
    return refusal(kBadRequest, printable(failure.diagnostic().message));
  }
}

Response Server::status() {
  const std::scoped_lock lock(mutex_);
  JsonWriter json;
  json.object().key("version").raw(snapshot_->version()).field("errors", errors_).field("warnings", warnings_);
  return {.body = json.field("undo", undoable_).end().finish()};
}

Response Server::edit(const Request& request) {
  const std::scoped_lock editing(editMutex_);
  const std::shared_ptr<const Snapshot> snapshot = current();
  std::string done =
      request.path == "/undo" ? editor_->undo() : editor_->correct(snapshot->scene(), request.parameters);
  printNote(done);
  {
    const std::scoped_lock lock(mutex_);
    undoable_ = editor_->undoable();
  }
  if (rebake_ == Rebake::byServer) {
    rebakeInMemory(snapshot->scene());
    done += ". Baked files get this at their next bake.";
  }
  return {.body = JsonWriter().object().field("done", done).end().finish()};
}

void Server::rebakeInMemory(const Scene& old) try {
  if (!old.origin) return;
  Scene scene{.title = old.title, .source = old.origin->input.load(), .rejected = old.rejected, .origin = old.origin};
  Settings& settings = scene.source.settings;
  settings.method = old.origin->method.value_or(settings.method);
  Baked baked = bake(scene.source.level, settings);
  scene.world = baked.world;
  show(std::move(scene));
  report({}, std::move(baked.report.warnings));
} catch (const Failure& failure) {
  report({failure.diagnostic()});
}

void reportingFailure(std::optional<Server>& server, const std::function<void()>& job) {
  try {
    job();
  } catch (const Failure& failure) {
    if (server) server->report({failure.diagnostic()});
    throw;
  }
}

}  // namespace coverbake::app::viewer
