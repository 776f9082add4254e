"""Each measure runs over the levels, logs what it finds on each, and gives its rows of the table."""

import json
import math
import sys
from collections import Counter
from collections.abc import Callable
from statistics import geometric_mean
from typing import Any

from levels import Level
from programs import Programs

CHANCES_PER_LEVEL = 150
FIGHTS_PER_LEVEL = 300
SIGHT_LINES_PER_LEVEL = 1000
ROUTES_PER_LEVEL = 25
QUERY_RADIUS = 15
TIMED_RUNS = 3
EXIT_NO_PATH = 1

Row = tuple[str, str, str]  # What was measured, then coverbake's figure, then the baseline's.


def log(level: Level, text: object) -> None:
    print(f"{level.name:14} {text}", file=sys.stderr, flush=True)


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.2f}%" if whole else "nothing to measure"


def spell(place: list[float]) -> str:
    return ",".join(f"{x:.2f}" for x in place)


def small(levels: list[Level]) -> list[Level]:
    return [level for level in levels if level.size == "small"]


def quality(programs: Programs, levels: list[Level]) -> list[Row]:
    ours: Counter[str] = Counter()
    theirs: Counter[str] = Counter()
    for level in small(levels):
        score = programs.ask_judge("score", level, points=programs.bake(level)[1])
        flaws: dict[str, list[Any]] = {}
        for flaw in score.pop("flaws"):
            flaws.setdefault(flaw["what"], []).append(flaw["position"])
        ours.update(score)
        log(level, json.dumps(score))
        for what, places in flaws.items():
            log(level, f"  {len(places)} x {what}; the first is at {spell(places[0])}")

        score = programs.ask_judge("score", level, points=programs.ask_judge("baseline", level)["points"])
        del score["flaws"]
        theirs.update(score)

    shares = [
        ("Points that are true", "truePoints", "points"),
        ("Low cover found", "lowFound", "lowSpots"),
        ("Corners found", "cornersFound", "cornerSpots"),
        ("Points that are thin", "thin", "points"),
        ("Points that are stacked", "stacked", "points"),
    ]
    return [
        ("Points", f"{ours['points']:,}", f"{theirs['points']:,}"),
        *((name, percent(ours[part], ours[of]), percent(theirs[part], theirs[of])) for name, part, of in shares),
    ]


def stance_of(answer: Any, start: list[float]) -> Any:
    """Where an answer puts the body and its gun. A place well outside the radius is no answer."""
    if not answer["point"]:
        return None
    # An answer with no place of its own stands at its point.
    place = answer if "position" in answer else answer["point"]
    muzzles = [answer["muzzle"]] if "muzzle" in answer else answer["point"]["fire"].values()
    if math.dist(place["position"], start) > QUERY_RADIUS + 2:
        return None
    return {"pose": {"feet": place["position"], "facing": place["facing"]}, "muzzles": list(filter(None, muzzles))}


def ask_for_stances(programs: Programs, level: Level, staged: list[Any]) -> list[Any]:
    asked = programs.save("asked.json", [{"from": fight["from"], "threat": fight["eyes"]} for fight in staged])
    answers = programs.ask_coverbake("query", programs.bake(level)[0], "--batch", asked, "--radius", QUERY_RADIUS)
    return [stance_of(answer, fight["from"]) for fight, answer in zip(staged, answers, strict=True)]


def chances(programs: Programs, levels: list[Level]) -> list[Row]:
    total: Counter[str] = Counter()
    for level in small(levels):
        staged = programs.ask_judge("stage-chances", level, count=CHANCES_PER_LEVEL)
        stances = ask_for_stances(programs, level, [chance["fight"] for chance in staged])
        answered = [{**chance, "stance": stance} for chance, stance in zip(staged, stances, strict=True)]
        verdicts = programs.ask_judge("judge-chances", level, chances=answered)
        total.update(verdicts)
        log(level, json.dumps(Counter(verdicts)))
        for chance, verdict in zip(staged, verdicts, strict=True):
            if verdict not in ("near", "far"):
                start, eye, place = map(spell, (chance["fight"]["from"], chance["fight"]["eyes"][0], chance["place"]))
                log(level, f"  {verdict}: --from={start} --threat={eye} is won at {place}")
    return [
        ("Duels won, of those that the level allows", percent(total["near"] + total["far"], total.total()), ""),
        ("The same, within 3 m of the shortest walk", percent(total["near"], total.total()), ""),
    ]


def fights(programs: Programs, levels: list[Level]) -> list[Row]:
    total: Counter[str] = Counter()
    for level in small(levels):
        staged = programs.ask_judge("stage-fights", level, count=FIGHTS_PER_LEVEL)
        stances = ask_for_stances(programs, level, staged)
        answered = [{**fight, "stance": stance} for fight, stance in zip(staged, stances, strict=True)]
        counts = programs.ask_judge("judge-fights", level, fights=answered)
        total.update(counts)
        log(level, json.dumps(counts))
    return [("Answers that hide from every threat", percent(total["hidden"], total["answered"]), "")]


def sight(programs: Programs, levels: list[Level]) -> list[Row]:
    total: Counter[str] = Counter()
    for level in small(levels):
        lines = programs.ask_judge("stage-sight", level, count=SIGHT_LINES_PER_LEVEL)
        asked = programs.save("asked.json", [{"from": line["from"], "to": line["to"]} for line in lines])
        answers = programs.ask_coverbake("sight", programs.bake(level)[0], "--batch", asked)
        right = sum(answer["visible"] == line["isClear"] for line, answer in zip(lines, answers, strict=True))
        total.update(lines=len(lines), right=right)
        log(level, f"{right} of {len(lines)} lines of sight are right")
    return [("Lines of sight judged rightly", percent(total["right"], total["lines"]), "")]


def routes(programs: Programs, levels: list[Level]) -> list[Row]:
    total: Counter[str] = Counter()
    for level in small(levels):
        cover, _ = programs.bake(level)
        staged = programs.ask_judge("stage-routes", level, count=ROUTES_PER_LEVEL)
        for route in staged:
            places = {"from": route["from"], "to": route["to"], "threat": route["eye"]}
            flags = [f"--{name}={','.join(map(str, place))}" for name, place in places.items()]
            path = programs.ask_coverbake("path", cover, *flags, "--json", exit_codes=(0, EXIT_NO_PATH))
            route["corners"] = path.get("corners", []) if path else []
        counts = programs.ask_judge("judge-routes", level, routes=staged)
        total.update(counts)
        log(level, json.dumps({name: round(value) for name, value in counts.items()}))
    return [
        ("Cost of a path under fire, against the best", percent(total["cost"], total["bestCost"]), ""),
        ("Paths under fire that fail", f"{total['failed']} of {total['routes']}", ""),
    ]


def speed(programs: Programs, levels: list[Level]) -> list[Row]:
    rows: list[Row] = []
    for size in ("small", "large"):
        pairs = []
        for level in (level for level in levels if level.size == size):
            # The two take turns, so that a busy spell of the machine slows both.
            runs = [(programs.time_bake(level), programs.time_baseline(level)) for _ in range(TIMED_RUNS)]
            ours, theirs = (min(costs) for costs in zip(*runs, strict=True))
            pairs.append((ours, theirs))
            log(level, f"coverbake {ours}; the baseline {theirs}")
            if size == "large":
                rows.append((f"Baking `{level.name}`", str(ours), str(theirs)))
        if pairs:
            times = geometric_mean(theirs.seconds / ours.seconds for ours, theirs in pairs)
            memory = geometric_mean(ours.megabytes / theirs.megabytes for ours, theirs in pairs)
            rows.append((f"Speed on {size} levels", f"{times:.1f} times, in {memory:.0%} of the memory", "1"))
    for level in (level for level in levels if level.size == "huge"):
        rows.append((f"Baking `{level.name}`", str(programs.time_bake(level)), "Not run"))
    return rows


# Speed comes first, while this process is small: its memory counts in the peak of each process that it starts.
MEASURES: dict[str, Callable[[Programs, list[Level]], list[Row]]] = {
    "speed": speed,
    "quality": quality,
    "chances": chances,
    "fights": fights,
    "sight": sight,
    "routes": routes,
}
