// Joins the markup, the style, the data and the scripts.
#include "viewer/page.hpp"

#include <fmt/core.h>

#include <set>

#include "assets.hpp"
#include "packs.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app::viewer {
namespace {

/// Debian's minified file has lost the notice that its licence asks for.
constexpr std::string_view kThreeNotice =
    "/* three.js. Copyright 2010-2019 three.js authors. The MIT Licence: permission is granted, free of charge, to "
    "deal in it without restriction, provided that this notice is kept. It is provided as is, with no warranty. */";

/// `JsonWriter` escapes whatever could end the element.
std::string dataElement(std::string_view name, std::string_view json) {
  return fmt::format("<script type=\"application/json\" id=\"data-{}\">{}</script>\n", name, json);
}

std::string pageWith(std::string_view data) {
  return fmt::format(fmt::runtime(assets::markup()), fmt::arg("style", assets::style()), fmt::arg("data", data),
                     fmt::arg("notice", kThreeNotice), fmt::arg("three", assets::three()),
                     fmt::arg("script", assets::script()));
}

void warnIfStale(const Scene& scene, const World& fresh) {
  std::set<PointId> inOneOnly;
  for (const Point* point : scene.world.points()) inOneOnly.insert(point->id);
  for (const Point* point : fresh.points())
    if (inOneOnly.erase(point->id) == 0) inOneOnly.insert(point->id);
  if (inOneOnly.empty()) return;
  printWarning({"level-differs",
                fmt::format("{} and a fresh bake of the level differ in {}; the page shows the file's points, and "
                            "the fresh bake's rejected candidates",
                            scene.title, counted(inOneOnly.size(), "point")),
                "if the level has changed, bake again; if not, pass the --config and options of that bake"});
}

std::string rejectedElement(const Scene& scene) {
  try {
    const baker::Traced traced = traceScene(scene);
    warnIfStale(scene, traced.baked.world);
    return dataElement("rejected", rejectedPack(traced));
  } catch (const Failure& failure) {
    const Diagnostic& cause = failure.diagnostic();
    printWarning({cause.code, "the page has no rejected candidates: " + cause.message, cause.help});
    return {};
  }
}

}  // namespace

std::string offlinePage(const Scene& scene) {
  return pageWith(dataElement("scene", scenePack(scene)) +
                  dataElement("exposure", exposurePack(sampleGround(scene.world))) +
                  (scene.rejected ? rejectedElement(scene) : ""));
}

std::string servedPage(std::string_view scenePack, std::string_view version) {
  return pageWith(dataElement("scene", scenePack) + dataElement("version", version));
}

}  // namespace coverbake::app::viewer
