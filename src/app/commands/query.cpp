// `coverbake query`: the best cover for an NPC, or for each of many.
#include <fmt/core.h>

#include <map>

#include "bake/inspect.hpp"
#include "command.hpp"
#include "coverbake/claims.hpp"
#include "files/baked_file.hpp"
#include "files/baked_json.hpp"
#include "files/json_input.hpp"
#include "files/level_input.hpp"
#include "query_options.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

using Kind = JsonInput::Value::Kind;

constexpr std::size_t kDefaultTop = 5;
constexpr float kBatchCell = 500;           // Metres. The queries in one such square share one load of the file.
constexpr std::size_t kMaxConfirmed = 256;  // Embree's rays cost far less than a game's.

/// One item of a batch.
struct Request {
  Vec3 from;
  std::vector<Vec3> threats;
  std::string point = "null";  ///< The answer, written as JSON.
};

Request readRequest(const JsonInput& input, const JsonInput::Value& item, bool needsThreat) {
  Request request{input.vector(input.need(item, "from"))};
  const auto* threat = needsThreat ? &input.need(item, "threat") : input.find(item, "threat");
  if (threat == nullptr) return request;
  if (threat->items.empty() || threat->items[0].kind != Kind::array)
    request.threats.push_back(input.vector(*threat));
  else
    for (const auto& eye : threat->items) request.threats.push_back(input.vector(eye));
  return request;
}

void echo(JsonWriter& json, const JsonInput::Value& value) {
  if (value.kind == Kind::string) {
    json.value(value.text);
  } else if (value.kind == Kind::array || value.kind == Kind::object) {
    value.kind == Kind::array ? json.array() : json.object();
    for (const auto& item : value.items) echo(value.kind == Kind::array ? json : json.key(item.key), item);
    json.end();
  } else {
    json.raw(value.text);
  }
}

std::string asJson(const World& world, const Answer& answer, const CoverQuery& query) {
  JsonWriter json;
  json.object(JsonWriter::Layout::lines).key("results").array(JsonWriter::Layout::lines);
  for (const Choice& choice : answer.choices) {
    writePoint(json.object().key("point"), world, *choice.point);
    json.field("score", choice.score).field("path_length", choice.pathLength).field("hidden", choice.hidden);
    json.field("shot", choice.shot).field("confirmed", choice.confirmed);
    json.field("fire", choice.side ? std::optional(toString(*choice.side)) : std::nullopt);
    json.field("action", choice.side ? std::optional(actionName(choice.action)) : std::nullopt);
    json.field("target", choice.side ? std::optional(choice.target) : std::nullopt);
    json.field("protection", choice.protection).field("health", choice.health).key("why").object();
    for (const Term& term : choice.terms) json.field(term.name, term.score);
    json.end().end();
  }
  json.end().field("status", toString(answer.status));
  if (answer.choices.empty()) json.field("reason", describeNoCover(answer, query));
  return json.end().finish();
}

std::string asText(const World& world, const Answer& answer, const CoverQuery& query) {
  if (answer.choices.empty()) return fmt::format("no cover: {}\n", describeNoCover(answer, query));
  std::string text;
  for (const Choice& choice : answer.choices)
    text += fmt::format("{}  {}\n  score {:.2f}: {}\n", toString(choice.point->id), describe(world, choice),
                        choice.score, describeScore(choice));
  return text;
}

class QueryCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", file_, "A baked .cover file");
    options.value("--from", "X,Y,Z", from_, "The NPC's feet");
    options.value("--threat", "X,Y,Z", threats_, "A threat's eye. Repeats; the main one comes first");
    options.value("--top", "N", top_, fmt::format("How many points to give. {} by default", top_)).atLeast(1);
    options.value("--batch", "IN.json", batch_, R"(Answer [{"from": P, "threat": EYE}, ...], each with its "point")");
    options.flag("--squad", squad_, "The batch is one squad: no two get the same or overlapping points");
    options_.declare(options);
    level_.declareOption(options, "Confirm the best points with rays against this level. Repeats");
    options.json(json_);
  }

  Exit run() override {
    if (!batch_.empty() && (from_ || !threats_.empty()))
      throw wrongOption("--batch takes its places from the file, so --from and --threat cannot go with it");
    if (!batch_.empty()) return runBatch();
    if (squad_) throw wrongOption("--squad needs --batch");
    if (!from_) throw wrongOption("query needs --from, or --batch", "give the NPC's feet: --from -3,0,2");
    if (threats_.empty() && options_.needsThreat())
      throw wrongOption("query needs --threat", "give its eye, as in --threat 10,1.6,4; or pass --nearest");
    checkPlace("--from", *from_);
    for (const Vec3 eye : threats_) checkPlace("--threat", eye);

    const World world = load(options_.regionFor(*from_));
    CoverQuery query = make(*from_, threats_);
    query.count = top_;
    const Answer answer = findCover(world, query, workspace_);
    printResult(json_ ? asJson(world, answer, query) : asText(world, answer, query));
    return answer.choices.empty() ? Exit::no : Exit::done;
  }

 private:
  World load(const Bounds& region) {
    World world = readCover(file_, region);
    options_.resolve(world);
    if (!level_.levels.empty() && !rays_) {
      LoadedLevel loaded = level_.load();
      std::erase_if(loaded.level.meshes, [&](const Mesh& mesh) { return options_.destroyed(world, mesh.object); });
      rays_.emplace(std::move(loaded.level), loaded.settings);
    }
    return world;
  }

  CoverQuery make(Vec3 from, std::span<const Vec3> threats) const {
    CoverQuery query = options_.make(from, threats);
    if (rays_) query.blocked = [&rays = *rays_](Vec3 a, Vec3 b) { return rays.blocked(a, b); };
    query.maxConfirmed = kMaxConfirmed;
    return query;
  }

  void answerGroup(const std::vector<Request*>& group) {
    Bounds region;
    for (const Request* request : group) {
      const Bounds own = options_.regionFor(request->from);
      region.add(own.min);
      region.add(own.max);
    }
    const World world = load(region);
    std::vector<CoverQuery> queries;
    for (const Request* request : group) {
      queries.push_back(make(request->from, request->threats));
      queries.back().npc = NpcId{queries.size()};
    }
    Claims claims;
    const auto assigned = squad_ ? assignSquad(world, queries, claims, workspace_) : std::span<const Choice>{};
    for (std::size_t i = 0; i < group.size(); ++i) {
      const Choice* best = squad_ ? &assigned[i] : findCover(world, queries[i], workspace_).best();
      if (best == nullptr || best->point == nullptr) continue;
      JsonWriter json;
      writePoint(json, world, *best->point);
      group[i]->point = json.finish();
      group[i]->point.pop_back();
    }
  }

  Exit runBatch() {
    const JsonInput input(batch_, "bad-batch", R"({"from": [0, 0, 0], "threat": [10, 1.6, 0]})");
    std::vector<Request> requests;
    for (const auto& item : input.items()) requests.push_back(readRequest(input, item, options_.needsThreat()));
    std::map<std::pair<float, float>, std::vector<Request*>> groups;
    for (Request& request : requests) {
      const Vec3 cell = squad_ ? Vec3{} : request.from / kBatchCell;
      groups[{std::round(cell.x), std::round(cell.z)}].push_back(&request);
    }
    if (groups.empty()) load(options_.regionFor({}));  // A wrong file or option is still an error.
    for (const auto& [cell, group] : groups) answerGroup(group);

    JsonWriter json;
    json.array(JsonWriter::Layout::lines);
    for (std::size_t i = 0; i < requests.size(); ++i) {
      json.object();
      for (const auto& member : input.items()[i].items)
        if (member.key != "point") echo(json.key(member.key), member);
      json.key("point").raw(requests[i].point).end();
    }
    printResult(json.end().finish());
    return Exit::done;
  }

  std::filesystem::path file_, batch_;
  std::optional<Vec3> from_;
  std::vector<Vec3> threats_;
  std::size_t top_ = kDefaultTop;
  bool squad_ = false, json_ = false;
  QueryOptions options_;
  LevelInput level_;
  std::optional<baker::Inspector> rays_;
  Workspace workspace_;
};

}  // namespace

std::unique_ptr<Command> queryCommand() { return std::make_unique<QueryCommand>(); }

}  // namespace coverbake::app
