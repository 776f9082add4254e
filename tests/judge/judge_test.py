"""Tests the judge on scenes whose truth is plain, and the table on a small town: judge_test.py BUILD_FOLDER"""

import math
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/judge"))

import measures
import town
from levels import Level, make_town
from programs import Programs

BUILD = Path(sys.argv.pop(1)).resolve()


def point(x: float = 0, z: float = 0.65, **changes: Any) -> dict[str, Any]:
    """A true point behind the barrier, unless it is changed."""
    pose = {"position": [x, 0, z], "facing": [0, 0, -1 if z > 0 else 1]}
    return {**pose, "type": "low", "height": 1.1, "material": "concrete", "fire": {"over": [x, 1.45, z]}, **changes}


def stance(x: float = 0, z: float = 0.65, **changes: Any) -> dict[str, Any]:
    """An answer that stands at such a point, and fires over the barrier."""
    return {"pose": {"feet": [x, 0, z], "facing": point(x, z)["facing"]}, "muzzles": [[x, 1.45, z]], **changes}


class JudgeTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.programs = Programs(BUILD / "coverbake", BUILD / "tools/judge/judge", self.scratch)
        lot = town.Lot(town.Mesh(), (0, 0), 0)
        lot.box("asphalt", 12, 12, 0, -0.5)
        lot.box("concrete", 4, 0.5, 1.1)
        self.barrier = Level("barrier", self.scratch / "barrier.obj", "small")
        town.write_obj(lot.mesh, self.barrier.file)

    def score(self, points: list[Any]) -> Any:
        return self.programs.ask_judge("score", self.barrier, points=points)

    def test_names_each_lie(self) -> None:
        lies = {
            "it is not on the ground": point(position=[0, 0.4, 0.65]),
            "the body does not fit": point(z=0.35),
            "it gives no shelter": point(z=3),
            "it is not high": point(type="high"),
            "its height is wrong": point(height=1.4),
            "its material is wrong": point(material="wood"),
            "it cannot fire left": point(fire={"left": [-0.6, 0.9, 0.65]}),
        }
        score = self.score([point(), *lies.values()])
        self.assertEqual(score["truePoints"], 1)
        said = [flaw["what"] for flaw in score["flaws"] if flaw["what"].startswith("a false point")]
        self.assertEqual(said, [f"a false point: {fault}" for fault in lies])

    def test_counts_thin_and_stacked_points(self) -> None:
        score = self.score([point(), point(x=0.2), point(x=1.95)])
        self.assertEqual((score["truePoints"], score["stacked"], score["thin"]), (3, 1, 1))

    def test_notices_missed_cover(self) -> None:
        near_side, far_side = ([point(x, z) for x in (-1.5, -0.5, 0.5, 1.5)] for z in (0.65, -0.65))
        none, one, both = self.score([]), self.score(near_side), self.score(near_side + far_side)
        self.assertEqual(none["lowFound"], 0)
        self.assertLess(one["lowFound"], 0.75 * one["lowSpots"])
        self.assertGreater(both["lowFound"], 0.9 * both["lowSpots"])

    def test_a_fight_is_hidden_only_on_the_far_side(self) -> None:
        fight: Any = {"from": [4, 0, 2], "eyes": [[0, 1.6, -5]]}
        fights = [{**fight, "stance": chosen} for chosen in (stance(), stance(z=-0.65), None)]
        verdict = self.programs.ask_judge("judge-fights", self.barrier, fights=fights)
        self.assertEqual(verdict, {"answered": 2, "hidden": 1})

    def test_names_each_way_to_lose_a_chance(self) -> None:
        chance: Any = {"fight": {"from": [4, 0, 1], "eyes": [[0, 1.6, -5]]}, "place": [1.7, 0, 0.65]}
        answers = [
            ("near", stance(x=1)),
            ("far", stance(x=-1.5)),
            ("no shot", stance(muzzles=[[0, 0.9, 0.65]])),
            ("no shot", stance(muzzles=[[3, 1.45, 0.65]])),
            ("seen", stance(z=-0.65)),
            ("unanswered", None),
        ]
        answered = [{**chance, "stance": chosen} for _, chosen in answers]
        verdicts = self.programs.ask_judge("judge-chances", self.barrier, chances=answered)
        self.assertEqual(verdicts, [verdict for verdict, _ in answers])

    def test_a_chance_has_the_barrier_between_it_and_the_threat(self) -> None:
        staged = self.programs.ask_judge("stage-chances", self.barrier, count=20)
        self.assertGreater(len(staged), 5)
        for chance in staged:
            (x, _, z), [eye] = chance["place"], chance["fight"]["eyes"]
            metres = math.hypot(eye[0] - x, eye[2] - z)
            ahead = [(x + (eye[0] - x) * t / metres, z + (eye[2] - z) * t / metres) for t in (i / 50 for i in range(52))]
            self.assertTrue(any(abs(a) <= 2 and abs(b) <= 0.25 for a, b in ahead), chance)

    def test_a_metre_in_sight_costs_five_and_a_path_must_arrive(self) -> None:
        route: Any = {"from": [-3, 0, -2], "to": [3, 0, -2], "eye": [0, 1.6, -5], "bestCost": 20, "shortestCost": 100}
        routes = [{**route, "corners": [route["from"], end]} for end in (route["to"], [0, 0, -2])]
        verdict = self.programs.ask_judge("judge-routes", self.barrier, routes=routes)
        self.assertEqual(verdict["failed"], 1)
        self.assertAlmostEqual(verdict["cost"], 6 * 5 + 100, places=2)

    def test_a_seed_always_gives_the_same_town(self) -> None:
        first, again, other = (town.build_town(seed, 2).lines for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_measures_a_town(self) -> None:
        levels = [make_town("town", 1, 1, "small", self.scratch)]
        rows = {row[0]: row[1:] for take in measures.MEASURES.values() for row in take(self.programs, levels)}
        ours, baseline = (float(cell.rstrip("%")) for cell in rows["Low cover found"])
        self.assertGreater(ours, max(95, baseline))
        self.assertGreater(baseline, 50)
        for name in ("Points that are true", "Answers that hide from every threat", "Lines of sight judged rightly"):
            self.assertGreater(float(rows[name][0].rstrip("%")), 98, name)
        self.assertGreater(float(rows["Duels won, of those that the level allows"][0].rstrip("%")), 85)
        self.assertRegex(rows["Paths under fire that fail"][0], r"^0 of [1-9]")
        self.assertRegex(rows["Speed on small levels"][0], r"^\d+\.\d times")


if __name__ == "__main__":
    unittest.main()
