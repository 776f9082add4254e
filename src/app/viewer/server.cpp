// The routes, and who may use them. No route reads a file.
#include "viewer/server.hpp"

#include <fmt/core.h>

#include <chrono>
#include <future>
#include <thread>

#include "duel.hpp"
#include "packs.hpp"
#include "support/interrupt.hpp"
#include "support/json.hpp"
#include "support/platform.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"
#include "text/words.hpp"
#include "viewer/page.hpp"

namespace coverbake::app::viewer {
namespace {

constexpr int kHighestPort = 65535;
constexpr int kOk = 200, kBadRequest = 400, kForbidden = 403, kNotFound = 404, kWrongMethod = 405;

Response refusal(int status, std::string why) { return {status, "text/plain; charset=utf-8", std::move(why)}; }

[[noreturn]] void cannotServe(std::string message, std::string help) {
  throw Failure(Failure::Blame::output, {"cannot-serve", std::move(message), std::move(help)});
}

/// The module is beside the program in a build, and with the libraries once installed.
std::unique_ptr<Listener> loadListener() {
  const std::filesystem::path home = programPath().parent_path();
  const std::filesystem::path installed = (home / COVERBAKE_MODULE_FOLDER / COVERBAKE_MODULE).lexically_normal();
  for (const std::filesystem::path& file : {home / COVERBAKE_MODULE, installed})
    if (void* make = file.is_absolute() ? loadFunction(file, kMakeListener) : nullptr)
      return std::unique_ptr<Listener>(reinterpret_cast<MakeListener>(make)());
  cannotServe(fmt::format("--serve needs {}, which cannot be loaded", toText(installed)),
              "install cpp-httplib, and keep that file there or beside the program");
}

}  // namespace

/// One scene, and its packs. Each is made once, by the first request for it.
class Server::Snapshot {
 public:
  explicit Snapshot(Scene scene) : scene_(std::move(scene)) {}

  const std::string& version() const { return version_; }

  Response answer(const Request& request) const {
    const std::string& path = request.path;
    if (path == "/") return {kOk, "text/html; charset=utf-8", servedPage(get(scenePack_), version_)};
    if (path == "/scene") return {.body = get(scenePack_)};
    if (path == "/exposure") return {.body = get(exposurePack_)};
    if (path == "/rejected" && scene_.rejected) return {.body = get(rejectedPack_)};
    if (path == "/duel") return {.body = answerDuel(scene_.world, request.parameters)};
    return refusal(kNotFound, "there is only the viewer here");
  }

 private:
  using Lazy = std::shared_future<std::string>;

  static Lazy lazily(std::function<std::string()> make) { return std::async(std::launch::deferred, std::move(make)); }
  /// Each thread must wait on a copy of its own.
  static std::string get(const Lazy& pack) { return Lazy(pack).get(); }

  Scene scene_;
  /// From the clock, so that a page left open also notices a server that was started again.
  std::string version_ = fmt::format("\"{}\"", std::chrono::system_clock::now().time_since_epoch().count());
  Lazy scenePack_ = lazily([this] { return scenePack(scene_); });
  Lazy exposurePack_ = lazily([this] { return exposurePack(scene_.world); });
  Lazy rejectedPack_ = lazily([this] { return rejectedPack(traceScene(scene_)); });
};

void ServeOptions::declare(Options& options) {
  options.flag("--serve", serve, "Serve the viewer on this machine, with threats and paths, until Ctrl-C");
  options.value("--port", "N", port, "The port to serve on (any that is free)").between(0, kHighestPort);
}

void ServeOptions::check() const {
  if (port && !serve) throw wrongOption("--port needs --serve");
}

Server::Server(const ServeOptions& options)
    : snapshot_(std::make_shared<Snapshot>(Scene{.title = "waiting for the level"})), listener_(loadListener()) {
  const int wanted = options.port.value_or(0);
  const int port = listener_->bind(wanted);
  if (port < 0)
    cannotServe(fmt::format("cannot listen on port {} of 127.0.0.1", wanted),
                "another program may have it; leave out --port to take a free one");
  listener_->start([this](const Request& request) { return answer(request); });
  printNote(fmt::format("the viewer is at http://127.0.0.1:{}/", port));
}

void Server::show(Scene scene) {
  auto snapshot = std::make_shared<Snapshot>(std::move(scene));
  const std::scoped_lock lock(mutex_);
  snapshot_.swap(snapshot);
  problems_.clear();
}

void Server::report(std::vector<Diagnostic> problems) {
  const std::scoped_lock lock(mutex_);
  problems_ = std::move(problems);
}

void Server::waitForInterrupt() {
  constexpr std::chrono::milliseconds kPollInterval{50};
  printNote("serving; Ctrl-C stops");
  while (!interrupted()) std::this_thread::sleep_for(kPollInterval);
}

// Any site that the designer visits can send requests to loopback, and could read the answers if it pointed a name
// of its own there. The Host header gives that name away. Its port may be any, as a tunnel changes it.
bool Server::trusts(const Request& request) {
  const std::string name = lowered(request.host.substr(0, request.host.rfind(':')));
  const bool ownPage = request.site.empty() || request.site == "none" || request.site == "same-origin";
  return (name == "127.0.0.1" || name == "localhost") && (ownPage || request.path == "/");
}

Response Server::answer(const Request& request) {
  if (!trusts(request)) return refusal(kForbidden, "open the address that coverbake printed");
  if (request.method != "GET" && request.method != "HEAD") return refusal(kWrongMethod, "nothing here can be changed");
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Snapshot> snapshot = snapshot_;
  if (request.path == "/status") {
    JsonWriter json;
    return {.body = json.object().key("version").raw(snapshot->version()).field("problems", problems_).end().finish()};
  }
  lock.unlock();
  try {
    return snapshot->answer(request);
  } catch (const Failure& failure) {
    return refusal(kBadRequest, printable(failure.diagnostic().message));
  }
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
