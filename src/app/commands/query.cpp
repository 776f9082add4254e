// `coverbake query`: the best cover for an NPC, or for each of many.
#include <fmt/core.h>

#include <map>

#include "bake/inspect.hpp"
#include "batch.hpp"
#include "command.hpp"
#include "coverbake/claims.hpp"
#include "files/baked_file.hpp"
#include "files/level_input.hpp"
#include "query_options.hpp"
#include "query_output.hpp"
#include "support/terminal.hpp"
#include "support/text.hpp"

namespace coverbake::app {
namespace {

using Kind = JsonInput::Value::Kind;

constexpr std::size_t kDefaultTop = 5;
constexpr float kBatchCell = 500;  // Metres. The queries in one such square share one load of the file.

/// A command has time for many more rays than a game's frame does.
constexpr std::size_t kMaxConfirmed = 256;

/// One item of a batch.
struct Request {
  const JsonInput::Value* item;
  Vec3 from;
  std::vector<Vec3> threats;
  std::string answered;  ///< The item again, as JSON, with its answer.
};

Request readRequest(const JsonInput& input, const JsonInput::Value& item, bool needsThreat) {
  Request request{&item, input.vector(input.need(item, "from"))};
  const auto* threat = needsThreat ? &input.need(item, "threat") : input.find(item, "threat");
  if (threat == nullptr) return request;
  if (threat->items.empty() || threat->items[0].kind != Kind::array)
    request.threats.push_back(input.vector(*threat));
  else
    for (const auto& eye : threat->items) request.threats.push_back(input.vector(eye));
  return request;
}

class QueryCommand : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", file_, "A baked .cover file");
    options.value("--from", "X,Y,Z", from_, "The NPC's feet");
    options.value("--top", "N", top_, fmt::format("How many points to give. {} by default", top_)).atLeast(1);
    options.value("--batch", "IN.json", batch_, R"(Answer [{"from": P, "threat": EYE}, ...], each with its stance)");
    options.flag("--squad", squad_, "The batch is one squad: no two get the same or overlapping points");
    declarePointId(options, "--check", checked_, "Judge this one point, and choose none. It needs no --from");
    options.choice<Stance>("--stance", stance_,
                           {{"crouched", Stance::crouched}, {"standing", Stance::standing}, {"prone", Stance::prone}},
                           "The stance that --check judges. By default, the one that the point hides");
    options_.declare(options);
    level_.declareOption(options, "Confirm the best points with rays against this level. Repeats");
    options.json(json_);
  }

  Exit run() override {
    const std::span<const Vec3> threats = options_.situation().threats();
    if (!batch_.empty() && (from_ || !threats.empty() || checked_))
      throw wrongOption("--batch takes its places from the file, so --from, --threat and --check cannot go with it");
    if (stance_ && !checked_) throw wrongOption("--stance needs --check");
    if (!batch_.empty()) return runBatch();
    if (squad_) throw wrongOption("--squad needs --batch");
    if (!from_ && !checked_) throw wrongOption("query needs --from, or --batch", "give the NPC's feet: --from -3,0,2");
    if (threats.empty() && options_.needsThreat())
      throw wrongOption("query needs --threat", "give its eye, as in --threat 10,1.6,4; or pass --nearest");
    if (from_) checkPlace("--from", *from_);
    if (checked_) return runCheck(*checked_, threats);

    const Vec3 from = from_.value_or(Vec3{});
    const World world = load(reaching(options_.regionFor(from), threats));
    CoverQuery query = make(from, threats);
    query.count = top_;
    const Answer answer = findCover(world, query, workspace_);
    printResult(json_ ? asJson(world, answer, query) : asText(world, answer, query));
    return answer.choices.empty() ? Exit::no : Exit::done;
  }

 private:
  World load(const Bounds& region) {
    World world = readCover(file_, options_.situation().regionOr(region));
    options_.resolve(world);
    if (!level_.levels.empty() && !rays_) {
      LoadedLevel loaded = level_.load();
      const Damage& damage = options_.situation().damage();
      std::erase_if(loaded.level.meshes,
                    [&](const Mesh& mesh) { return damage.health(world, nameId(mesh.object)) == 0; });
      rays_.emplace(std::move(loaded.level), loaded.settings);
    }
    return world;
  }

  const Point& pointIn(const World& world, PointId id) const {
    if (const Point* point = world.point(id)) return *point;
    throw wrongOption(fmt::format("--check names {}, which is not a point of {}", toString(id), toText(file_)),
                      "a point's id changes when the point moves, so take it from a query of this file");
  }

  Exit runCheck(PointId id, std::span<const Vec3> threats) {
    // An id does not say where its point is, so every tile is read first. That is quick without their sight.
    const Vec3 place = pointIn(readBakedPoints(file_), id).position;
    const World world = load(reaching(options_.regionFor(place), threats));
    const Point* point = &pointIn(world, id);
    // Without --from, nobody stands by the point yet, and it is judged at its best stance.
    const Vec3 overhead = point->position + kUp * world.bodies()[point->body].height;
    const CoverQuery query = make(from_.value_or(overhead), threats);
    const Stance hiding = point->type == CoverType::prone ? Stance::prone : Stance::crouched;
    const CoverCheck check = checkCover(world, query, id, stance_.value_or(hiding), workspace_);
    printResult(json_ ? asJson(world, check, query) : asText(world, check));
    return check.compromised() ? Exit::no : Exit::done;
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
      const Bounds own = reaching(options_.regionFor(request->from), request->threats);
      region = reaching(region, std::array{own.min, own.max});
    }
    const World world = load(region);
    std::vector<CoverQuery> queries;
    for (const Request* request : group) {
      queries.push_back(make(request->from, request->threats));
      queries.back().npc = NpcId{queries.size()};
    }
    Claims claims;
    const SquadAnswer assigned = squad_ ? assignSquad(world, queries, claims, workspace_) : SquadAnswer{};
    for (std::size_t i = 0; i < group.size(); ++i) {
      const Choice* best = squad_ ? &assigned[i] : findCover(world, queries[i], workspace_).best();
      JsonWriter json;
      const JsonInput::Value& item = *group[i]->item;
      if (queries[i].fallback)
        echoMembers(json.object(), item, {"point", "position", "facing", "muzzle", "refuge"});
      else
        echoMembers(json.object(), item, {"point", "position", "facing", "muzzle"});
      writePlace(json, world, best != nullptr ? *best : Choice{}, queries[i]);
      group[i]->answered = json.end().finish();
      group[i]->answered.pop_back();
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
    for (const Request& request : requests) json.raw(request.answered);
    printResult(json.end().finish());
    return Exit::done;
  }

  std::filesystem::path file_, batch_;
  std::optional<Vec3> from_;
  std::optional<PointId> checked_;
  std::optional<Stance> stance_;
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
