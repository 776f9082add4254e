// Serves the page on loopback, so that it can ask the runtime library for cover, save corrections and follow rebakes.
#pragma once

#include <memory>
#include <mutex>

#include "support/options.hpp"
#include "viewer/http.hpp"
#include "viewer/scene.hpp"

namespace coverbake::app::viewer {

class Editor;
class Snapshot;

/// `--serve`, `--port` and `--corrections`.
struct ServeOptions {
  bool serve = false;
  std::optional<int> port;
  std::filesystem::path corrections;

  void declare(Options& options);

  /// Throws if they do not fit together.
  void check() const;

  /// Under `--serve`, this makes `input` read the corrections file that the page writes.
  void addCorrectionsTo(LevelInput& input) const;
};

class Server {
 public:
  /// Who bakes the level again when the page has saved a correction.
  enum class Rebake {
    byServer,  ///< The server does, in memory alone.
    byCaller,  ///< The caller watches the corrections file, and calls `show`.
  };

  /// Starts to listen, and prints the address. Throws a `Failure` if it cannot.
  Server(const ServeOptions& options, Rebake rebake);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Replaces what is served. Open pages follow, and keep their view.
  void show(Scene scene);

  /// Shows errors and warnings over the page, whose reader is not looking at the terminal. `show` clears them.
  void report(std::vector<Diagnostic> errors, std::vector<Diagnostic> warnings = {});

  /// Returns on Ctrl-C, if the caller holds a `DeferInterrupt`.
  static void waitForInterrupt();

 private:
  Response answer(const Request& request);
  Response status();
  Response edit(const Request& request);
  void rebakeInMemory(const Scene& old);
  std::shared_ptr<const Snapshot> current();

  Rebake rebake_;
  std::mutex editMutex_;  ///< It is held for the whole of an edit, and taken before `mutex_`.
  std::unique_ptr<Editor> editor_;
  std::mutex mutex_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::vector<Diagnostic> errors_, warnings_;
  std::optional<std::string> undoable_;
  std::unique_ptr<Listener> listener_;  ///< It is last, so that it stops before the rest is destroyed.
};

/// Runs `job`. If it throws a `Failure` and there is a server, the page shows that failure too.
void reportingFailure(std::optional<Server>& server, const std::function<void()>& job);

}  // namespace coverbake::app::viewer
