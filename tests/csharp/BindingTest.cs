// Plays through the C# binding in each engine's axes, on range.obj.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Coverbake.Runtime;

sealed class BindingTest : Test
{
    readonly byte[] file;
    readonly Axes axes;
    readonly World world;
    readonly Workspace workspace = new Workspace();

    // Unity mirrors the level's X when it imports it. These two come from the engines' manuals, not from the binding.
    Vec3 At(float x, float y, float z) => new Vec3(axes == Axes.Unity ? -x : x, y, z);
    Vec3 LeftOf(Vec3 facing) => axes == Axes.Unity ? new Vec3(-facing.Z, 0, facing.X) : new Vec3(facing.Z, 0, -facing.X);

    float ToTheLeft(Vec3 from, Vec3 facing, Vec3 to) => (to.X - from.X) * LeftOf(facing).X + (to.Z - from.Z) * LeftOf(facing).Z;
    static bool Near(Vec3 a, Vec3 b, float metres) => Math.Abs(a.X - b.X) + Math.Abs(a.Y - b.Y) + Math.Abs(a.Z - b.Z) < metres;

    public BindingTest(byte[] file, Axes axes)
    {
        this.file = file;
        this.axes = axes;
        world = World.Load(file, axes);
    }

    public void Run()
    {
        LeftStaysLeft();
        WantsReachTheQuery();
        GameHasItsSay();
        SightAndRoutes();
        BattleIsFought();
        TilesStream();
        StuckNpcDigs();
        FailuresAreExceptions();
    }

    Situation Facing(float threatX, ulong npc = 1) =>
        new Situation { From = At(6, 0, 4), Npc = npc, Threats = { new Threat(At(threatX, 1.6f, -14)) } };

    void LeftStaysLeft()
    {
        // One who faces the level's -Z has its -X to the left, and that is where the first threat can be shot at.
        foreach (float threatX in new[] { 2f, 10f })
        {
            Situation me = Facing(threatX);
            me.From = At(threatX, 0, 2);
            Pick best = workspace.ChooseCover(world, me, Wants.For(Tactic.TakeCover)).Best;
            Check(best.Point.Object == "Mür" && best.Point.Type == CoverType.High && best.Confirmed);
            Check(best.Side == (threatX < 6 ? Side.Left : Side.Right));
            Check(ToTheLeft(best.Position, best.Facing, best.Muzzle) > 0 == (best.Side == Side.Left));
            Check(Near(best.Point.Muzzles[(int)best.Side].Value, best.Muzzle, 1) && best.Point.Muzzles[(int)Side.Over] == null);
        }
        LinePlace middle = workspace.Slide(world, At(6, 0, 1), 1);
        Check(Math.Abs(ToTheLeft(middle.Vertices.Last(), middle.Facing, middle.Vertices[0]) - middle.Length) < 0.01f);
        LinePlace moved = workspace.Slide(world, middle.Position, 1, 1, middle.Line);
        Check(middle.End == Side.None && middle.Type == CoverType.High && middle.EndKinds[1] == LineEndKind.Open);
        Check(Math.Abs(ToTheLeft(middle.Position, middle.Facing, moved.Position) - 1) < 0.01f);
        Check(workspace.Slide(world, middle.Position, 1, 9).End == Side.Left);

        Check(((UnityEngine.Vector3)(Vec3)new UnityEngine.Vector3(1, 2, 3))[2] == 3);
        Check(((Godot.Vector3)(Vec3)new Godot.Vector3(1, 2, 3))[0] == 1);
    }

    void WantsReachTheQuery()
    {
        Wants wants = Wants.For(Tactic.Flank);
        Check(wants.NeedShot && wants.MinFlank == 30 && wants.Radius == 20 && wants.WeightCrossfire < 0);
        wants = Wants.For(Tactic.TakeCover);
        wants.Surface = "metal";
        Check(workspace.ChooseCover(world, Facing(6), wants).Status == "none-suitable");
        wants.Surface = "wood";
        wants.HasCenter = true;
        wants.Center = At(8, 0, 1);
        wants.Radius = 1;
        Check(Near(workspace.ChooseCover(world, Facing(6), wants).Best.Position, wants.Center, 1.5f));
        Check(workspace.ChooseCover(world, Facing(6), Wants.ForSearch(9)).Picks.Length > 1);

        Situation ownRays = Facing(6);
        Vec3 lastTarget = new Vec3();
        ownRays.Blocked = (from, to) => { lastTarget = to; return false; };
        Check(workspace.ChooseCover(world, ownRays, wants).Best == null && Near(lastTarget, ownRays.Threats[0].Eye, 0.001f));

        Point nearest = workspace.PointsWithin(world, At(9, 0, 1), 3)[0];
        Check(workspace.FindPoint(world, nearest.Id).Health == 50 && nearest.Shelter > 0.5f && nearest.ArcLeft >= 0);
        Check(world.FindBody("human") == 0 && world.FindTag("corner") == 1);
        Check(Near(world.GetLinks().Single(link => link.OneWay).To, At(25, 0, 10), 0.001f));
    }

    void GameHasItsSay()
    {
        Wants wants = Wants.For(Tactic.TakeCover);
        Situation me = Facing(6);
        me.Rate = each => Near(each.Position, At(8, 0, 0.65f), 1) ? 1 : -1;
        wants.WeightRate = 7;
        Pick best = workspace.ChooseCover(world, me, wants).Best;
        Check(Near(best.Position, At(8, 0, 0.65f), 1) && best.Terms.Any(term => term.Score == 7));
        Check(Math.Abs(best.Terms.Sum(term => term.Score) - best.Score) < 0.001f);

        me.PathLength = (from, to) => -1;
        Answer none = workspace.ChooseCover(world, me, wants);
        Check(none.Best == null && none.Rejected(Rejection.Unreachable) > 0);
        Check(world.Save().SequenceEqual(file));
    }

    sealed class Digger : IDigger
    {
        public string Dug;

        public string Trace(Vec3 from, Vec3 to) => "Erde";
        public void Dig(string name) => Dug = name;
    }

    void StuckNpcDigs()
    {
        var digger = new Digger();
        using (var loop = new DigLoop(world, digger, digSeconds: 1))
        {
            DigState[] states = Enumerable.Range(0, 9).Select(_ => loop.Update(0.5f, At(0, 0, 0), At(9, 0, 0))).ToArray();
            Check(states[0] == DigState.Moving && states.Contains(DigState.Dug) && digger.Dug == "Erde");
        }
        Check(Throws<ArgumentOutOfRangeException>(() => new DigLoop(world, digger, 9)));
    }

    void SightAndRoutes()
    {
        Check(world.TestSight(At(6, 1, 5), At(6, 1, -5)) == Visibility.Blocked);
        Check(world.TestSight(At(-6, 1, 5), At(-6, 1, -5)) == Visibility.Clear);

        // In both engines, a turn of 45 degrees takes a long box's +X end toward -Z.
        var turned = new Situation { Boxes = { new Box { Center = new Vec3(0, 2, 10), Size = new Vec3(8, 2, 0.5f), Yaw = 45 } } };
        Check(world.TestSight(new Vec3(2, 5, 8), new Vec3(2, 0.5f, 8), turned) == Visibility.Blocked);
        Check(world.TestSight(new Vec3(2, 5, 12), new Vec3(2, 0.5f, 12), turned) == Visibility.Clear);

        var walker = new Situation { From = At(6, 0, 4), MaxSteps = 1, Dangers = { new Danger { Center = At(3, 0, 0), Radius = 2 } } };
        Route route = workspace.FindRoute(world, walker, At(6, 0, -4));
        Check(route.Status == "search-limit");
        while (route.Limited) route = workspace.ResumeRoute(50);
        Check(route.Reached && route.Corners.Any(corner => Near(corner, At(8.4f, 0, 0.5f), 0.6f)));

        walker.MaxSteps = 0;
        Check(workspace.WalkStraight(world, walker, At(6, 0, -4), out Vec3 end) == "blocked" && Near(end, At(6, 0, 0.55f), 0.4f));
        Check(workspace.RandomReachable(world, walker, 1, 7, out end) == "reached" && Near(end, walker.From, 1.6f));
        Check(Near(workspace.NearestGround(world, At(9, 5, 9), 6).Value, At(9, 0, 9), 0.2f));

        var ends = new List<Vec3>();
        world.Draw(At(20, 0, 10), 1, (from, to, color) => ends.Add(to), layers: 1 << 2);
        Check(ends.Count == 1 && Near(ends[0], At(25, 0, 10), 0.001f));
    }

    void BattleIsFought()
    {
        using (var battle = new Battle(world))
        {
            Situation[] squad = { Facing(6, 1), Facing(6, 2) };
            Wants wants = Wants.For(Tactic.TakeCover);
            Pick[] picks = workspace.AssignSquad(world, squad, new[] { wants, wants }, battle).Picks;
            Check(battle.Held(2) == picks[1].Point.Id && picks[0].Point.Id != picks[1].Point.Id);
            Check(!battle.Claim(3, picks[0]));
            Check(battle.ReleaseVoid(new Box { Center = picks[1].Position, Size = new Vec3(0.1f, 4, 0.1f) }).Single() == 2);
            Check(battle.Claim(2, picks[1]));

            squad[0].Battle = battle;
            Func<bool> compromised = () => workspace.CheckCover(world, squad[0], picks[0].Point.Id, Stance.Standing).Compromised;
            Check(!compromised());
            var lost = new List<ulong>();
            Check(battle.Damage("Mür", 50, lost) == 0 && lost.Count == 2 && compromised());
            byte[] ruined = battle.SaveDamage();
            battle.Repair("Mür");
            Check(!compromised());
            Check(battle.LoadDamage(ruined) && compromised());
        }
    }

    void TilesStream()
    {
        Vec3 place = At(26, 0, 0);
        var region = new Region { Min = new Vec3(place.X - 1, 0, -1), Max = new Vec3(place.X + 1, 0, 1) };
        using (var stream = new WorldStream(axes))
        {
            stream.Open(new MemoryStream(file));
            GC.Collect();
            while (stream.Update(new[] { region }, 1) > 0) { }
            foreach (World part in new[] { stream.GetWorld(), World.Load(file, axes, region) })
                using (part)
                {
                    Check(!part.IsWhole && workspace.NearestGround(part, place, 1) != null);
                    Check(workspace.NearestGround(part, At(-26, 0, 0), 1) == null);
                }
        }
    }

    void FailuresAreExceptions()
    {
        Check(Throws<IOException>(() => World.Load(new byte[99], axes)));
        Situation faulty = Facing(6);
        faulty.Blocked = (from, to) => throw new FormatException();
        Check(Throws<FormatException>(() => workspace.ChooseCover(world, faulty, Wants.For(Tactic.TakeCover))));
        world.Dispose();
        Check(Throws<ObjectDisposedException>(() => world.TestSight(new Vec3(), new Vec3())));
    }
}
