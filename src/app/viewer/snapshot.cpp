#include "snapshot.hpp"

#include <fmt/core.h>

#include <chrono>

#include "analysis/explanation.hpp"
#include "duel.hpp"
#include "support/choices.hpp"
#include "support/json.hpp"
#include "viewer/page.hpp"

namespace coverbake::app::viewer {
namespace {

template <class Make>
auto lazily(Make make) {
  return std::async(std::launch::deferred, std::move(make)).share();
}

/// Each thread must wait on a future of its own. The value lasts as long as the original does.
template <class T>
const T& valueOf(const std::shared_future<T>& original) {
  return std::shared_future<T>(original).get();
}

}  // namespace

// The version comes from the clock, so that a page that was left open also notices a server that was started again.
Snapshot::Snapshot(Scene scene)
    : scene_(std::move(scene)),
      version_(fmt::format("\"{}\"", std::chrono::system_clock::now().time_since_epoch().count())),
      traced_(lazily([this] { return traceScene(scene_); })),
      inspector_(
          lazily([this] { return std::make_unique<baker::Inspector>(scene_.source.level, scene_.source.settings); })),
      ground_(lazily([this] { return sampleGround(scene_.world); })),
      scenePack_(lazily([this] { return scenePack(scene_); })),
      rejectedPack_(lazily([this] { return rejectedPack(valueOf(traced_)); })) {}

std::optional<Response> Snapshot::answer(const Request& request) const {
  const std::string& path = request.path;
  if (path == "/")
    return Response{.type = "text/html; charset=utf-8", .body = servedPage(valueOf(scenePack_), version_)};
  if (path == "/scene") return Response{.body = valueOf(scenePack_)};
  if (path == "/exposure") return Response{.body = exposurePack(valueOf(ground_))};
  if (path == "/duel") return Response{.body = answerDuel(scene_.world, valueOf(ground_), request.parameters)};
  if (path == "/rejected" && scene_.rejected) return Response{.body = valueOf(rejectedPack_)};
  if (path == "/explain" && scene_.rejected) return Response{.body = explainPlace(request.parameters)};
  return std::nullopt;
}

std::string Snapshot::explainPlace(const Parameters& parameters) const {
  const Settings& settings = scene_.source.settings;
  Question question;
  for (const auto& [name, text] : parameters) {
    if (name == "at") parseValue(name, text, question.place);
    if (name == "body") question.body = bodyNamed(settings.bodies, text);
  }
  checkPlace("at", question.place);
  const Explanation why = explain(valueOf(traced_), *valueOf(inspector_), settings, question);
  const std::string answer = fmt::format("{}{}", why.hasCover() ? "there is " : "", why.answer);
  return JsonWriter().object().field("answer", answer).field("help", why.help).end().finish();
}

}  // namespace coverbake::app::viewer
