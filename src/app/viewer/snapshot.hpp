// One served scene, and the answers about it. Whatever takes work is made once, by the first request that needs it.
#pragma once

#include <future>
#include <memory>

#include "packs.hpp"
#include "viewer/http.hpp"

namespace coverbake::app::viewer {

/// It is safe to use from many threads.
class Snapshot {
 public:
  explicit Snapshot(Scene scene);

  const Scene& scene() const { return scene_; }
  /// The version is a JSON string that no other snapshot has.
  const std::string& version() const { return version_; }

  /// Answers a request to read, or returns nothing if there is no such route. Throws a `Failure` for a bad parameter.
  std::optional<Response> answer(const Request& request) const;

 private:
  std::string explainPlace(const Parameters& parameters) const;

  Scene scene_;
  std::string version_;
  std::shared_future<baker::Traced> traced_;
  std::shared_future<std::unique_ptr<baker::Inspector>> inspector_;
  std::shared_future<std::vector<SampledGround>> ground_;
  std::shared_future<std::string> scenePack_, rejectedPack_;
};

}  // namespace coverbake::app::viewer
