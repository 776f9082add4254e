// Serves the page on loopback, so that it can ask the runtime library for cover and follow each rebake.
#pragma once

#include <memory>
#include <mutex>

#include "support/options.hpp"
#include "viewer/http.hpp"
#include "viewer/scene.hpp"

namespace coverbake::app::viewer {

/// `--serve` and `--port`.
struct ServeOptions {
  bool serve = false;
  std::optional<int> port;

  void declare(Options& options);

  /// Throws if they do not fit together.
  void check() const;
};

class Server {
 public:
  /// Starts to listen, and prints the address. Throws a `Failure` if it cannot.
  explicit Server(const ServeOptions& options);

  /// Replaces what is served. Open pages follow, and keep their view.
  void show(Scene scene);

  /// Shows warnings or errors over the page, whose reader is not looking at the terminal. `show` clears them.
  void report(std::vector<Diagnostic> problems);

  /// Returns on Ctrl-C, if the caller holds a `DeferInterrupt`.
  static void waitForInterrupt();

 private:
  class Snapshot;

  Response answer(const Request& request);
  static bool trusts(const Request& request);

  std::mutex mutex_;
  std::shared_ptr<Snapshot> snapshot_;
  std::vector<Diagnostic> problems_;
  std::unique_ptr<Listener> listener_;  ///< Last, so that it stops before the rest is destroyed.
};

/// Runs `job`. If there is a server, it is told of a `Failure` on its way out.
void reportingFailure(std::optional<Server>& server, const std::function<void()>& job);

}  // namespace coverbake::app::viewer
