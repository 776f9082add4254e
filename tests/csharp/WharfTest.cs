// Doors, links, garbage, and the Unity package's own scripts, on the sample wharf in Unity's axes.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Coverbake.Editor;
using Coverbake.Runtime;
using UnityEditor.AssetImporters;
using UnityEngine;

sealed class WharfTest : Test
{
    static readonly Vec3 InShed = new Vec3(9.5f, 0, -9), Outside = new Vec3(9.5f, 0, -4), OnDock = new Vec3(-9, 1.2f, 10);
    static readonly Vec3 Eye = new Vec3(-3.8f, 1.6f, -13);

    readonly CoverFile level;
    readonly World world;
    readonly Workspace workspace = new Workspace();

    public WharfTest(string file)
    {
        level = (CoverFile)Import(file).mainObject;
        world = level.World;
    }

    public void Run()
    {
        Check(Import(Assembly.GetExecutingAssembly().Location).Errors.Count == 1);
        DoorsAndLinks();
        WarmCallsMakeNoGarbage();
        SampleTakesCover();
    }

    static AssetImportContext Import(string file)
    {
        var context = new AssetImportContext { assetPath = file };
        new CoverFileImporter().OnImportAsset(context);
        return context;
    }

    static Vec3 Raised(Vec3 feet, float metres) => new Vec3(feet.X, feet.Y + metres, feet.Z);

    static long GarbageOf(Action action)
    {
        for (int i = 0; i < 10; ++i) action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; ++i) action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    void DoorsAndLinks()
    {
        var me = new Situation { From = InShed };
        Check(world.TestSight(Raised(InShed, 1.5f), Raised(Outside, 1.5f), me) == Visibility.Blocked);
        me.OpenDoors.Add("Shed_Door");
        Check(world.TestSight(Raised(InShed, 1.5f), Raised(Outside, 1.5f), me) == Visibility.Clear);

        Route route = workspace.FindRoute(world, me, OnDock);
        Check(route.Crossings[0].Object == "Shed_Door" && route.Crossings.Last().Object == "mantle");
        me.LockedLinks.AddRange(world.DescribeLinks().Where(each => each.Kind == "mantle").Select(each => each.Link));
        Check(me.LockedLinks.Contains(route.Crossings.Last().Link) && !workspace.FindRoute(world, me, OnDock).Reached);
        me.LockedDoors.Add("Shed_Door");
        Check(workspace.FindRoute(world, me, Outside).Status == "blocked");
    }

    void WarmCallsMakeNoGarbage()
    {
        using (var battle = new Battle(world))
        {
            var me = new Situation
            {
                From = new Vec3(-3, 0, -3), Npc = 1, Battle = battle, Threats = { new Threat(Eye) }, OpenDoors = { "Shed_Door" },
                Boxes = { new Box { Center = new Vec3(-12, 1, -9), Size = new Vec3(1, 2, 1) } }, Rate = each => each.Hidden,
                Blocked = (from, to) => world.TestSight(from, to) == Visibility.Blocked,
            };
            Wants wants = Wants.For(Tactic.TakeCover);
            wants.Surface = "wood";
            var answer = new Answer();
            var route = new Route();
            var pick = new Pick();
            var lost = new List<ulong>();
            Situation[] squad = { me };
            Wants[] wanted = { wants };

            Check(GarbageOf(() => workspace.ChooseCover(world, me, wants)) > 0); // So the count can fail.
            Check(GarbageOf(() => workspace.ChooseCover(world, me, wants, answer)) == 0 && answer.Best.Point.Object == "Crate_2");
            Check(GarbageOf(() => workspace.AssignSquad(world, squad, wanted, battle, into: answer)) == 0);
            Check(GarbageOf(() => battle.Claim(1, answer.Best)) == 0);
            Check(GarbageOf(() => workspace.CheckCover(world, me, battle.Held(1), Stance.Crouched, into: pick)) == 0 && !pick.Compromised);
            Check(GarbageOf(() => battle.Damage("Crate_2", 1, lost)) == 0);
            me.Threats.Clear();
            Check(GarbageOf(() => workspace.FindRoute(world, me, OnDock, route)) == 0 && route.Reached);
        }
    }

    void SampleTakesCover()
    {
        var npc = new TakeCover { level = level, threatEye = new Transform { position = Eye } };
        npc.transform.position = new Vector3(-8, 0, -8);
        Func<string, Action> message = name =>
            (Action)Delegate.CreateDelegate(typeof(Action), npc, typeof(TakeCover).GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic));
        Func<bool> isSeen = () => world.TestSight(Eye, Raised(npc.transform.position, 0.7f)) == Visibility.Clear;

        message("OnEnable")();
        Check(isSeen());
        Action update = message("Update");
        for (int frame = 0; frame < 500; ++frame) update();
        Check(!isSeen());
        Check(GarbageOf(update) == 0);
        message("OnDisable")();
    }
}
