// The questions that need memory to work in.
//
// Each that gives an object takes one as `into`, fills it again and gives it back. It then makes no garbage. Without
// `into`, it gives a new one.
using System;
using System.Collections.Generic;

namespace Coverbake.Runtime
{
    /// <summary>Give each thread its own.</summary>
    public sealed class Workspace : IDisposable
    {
        readonly Handle handle = new Handle(Native.coverbake_new_workspace(), Native.coverbake_free_workspace);
        Axes axesOfRoute;

        public void Dispose() => handle.Dispose();

        /// <summary>While this is set, calls meet their limits at once. Any thread may call it.</summary>
        public void SetCancelled(bool cancelled) => Native.coverbake_set_cancelled(handle, cancelled);

        public Answer ChooseCover(World world, Situation situation, Wants wants, Answer into = null)
        {
            using (Call call = Begin(world))
            {
                IntPtr answer = Native.coverbake_choose_cover(world.Handle, situation.Write(call), wants.Write(call, situation), handle);
                call.Rethrow();
                return (into ?? new Answer()).Fill(answer, world.Axes);
            }
        }

        /// <summary>Gives one pick for each member, and claims them in the battle.</summary>
        public Answer AssignSquad(World world, IList<Situation> members, IList<Wants> wants, Battle battle, uint maxSteps = 0, Answer into = null)
        {
            if (wants.Count != members.Count) throw new ArgumentException("Each member needs its wants.", nameof(wants));
            using (Call call = Begin(world))
            {
                Native.Items situations = call.PutAll(members, (on, member) => member.Write(on));
                Native.Items wanted = call.Allocate<IntPtr>(members.Count);
                for (int i = 0; i < members.Count; ++i) wanted.Write(i, wants[i].Write(call, members[i]));
                IntPtr answer = Native.coverbake_assign_squad(world.Handle, situations.First, wanted.First, wanted.Count, battle.Handle, maxSteps, handle);
                call.Rethrow();
                return (into ?? new Answer()).Fill(answer, world.Axes);
            }
        }

        /// <summary>"Is my cover compromised?" Gives null if there is no such point.</summary>
        public Pick CheckCover(World world, Situation situation, ulong point, Stance stance, bool slide = true, Pick into = null)
        {
            using (Call call = Begin(world))
            {
                IntPtr pick = Native.coverbake_check_cover(world.Handle, situation.Write(call), point, stance, slide, handle);
                call.Rethrow();
                return pick != IntPtr.Zero ? (into ?? new Pick()).Fill(pick, world.Axes) : null;
            }
        }

        public Point FindPoint(World world, ulong id, Point into = null)
        {
            using (Begin(world))
            {
                IntPtr point = Native.coverbake_find_point(world.Handle, id, handle);
                return point != IntPtr.Zero ? (into ?? new Point()).Fill(point, world.Axes) : null;
            }
        }

        /// <summary>The nearest comes first.</summary>
        public Results<Point> PointsWithin(World world, Vec3 place, float radius, uint body = 0, Results<Point> into = null)
        {
            using (Begin(world))
            {
                var found = new Native.Items();
                found.First = Native.coverbake_points_within(world.Handle, world.Axes.Convert(place), radius, body, handle, out found.Count);
                into = into ?? new Results<Point>();
                Point[] points = into.Resize(found.Length);
                for (int i = 0; i < found.Length; ++i) points[i] = (points[i] ?? new Point()).Fill(found.Read<IntPtr>(i), world.Axes);
                return into;
            }
        }

        /// <summary>Finds the nearest place on that line, or on any if it is 0, and moves along to the character's left.</summary>
        public LinePlace Slide(World world, Vec3 place, float radius, float leftward = 0, ulong line = 0, uint body = 0, LinePlace into = null)
        {
            using (Begin(world))
            {
                IntPtr found = Native.coverbake_slide(world.Handle, world.Axes.Convert(place), radius, body, line, leftward, handle);
                return found != IntPtr.Zero ? (into ?? new LinePlace()).Fill(found, world.Axes) : null;
            }
        }

        public Route FindRoute(World world, Situation situation, Vec3 to, Route into = null)
        {
            using (Call call = Begin(world))
            {
                axesOfRoute = world.Axes;
                IntPtr route = Native.coverbake_find_route(world.Handle, situation.Write(call), world.Axes.Convert(to), handle);
                return (into ?? new Route()).Fill(route, world.Axes);
            }
        }

        /// <summary>Goes on with the last route, if that was limited.</summary>
        public Route ResumeRoute(uint maxSteps = 0, Route into = null)
        {
            using (Call call = Call.Begin(axesOfRoute))
            {
                call.Hold(handle);
                return (into ?? new Route()).Fill(Native.coverbake_resume_route(handle, maxSteps), axesOfRoute);
            }
        }

        public Vec3? NearestGround(World world, Vec3 place, float radius, uint body = 0) =>
            Native.coverbake_nearest_ground(world.Handle, world.Axes.Convert(place), radius, body, handle, out Vec3 ground)
                ? world.Axes.Convert(ground) : (Vec3?)null;

        /// <summary>Gives "reached", or why the walk ended elsewhere.</summary>
        public string WalkStraight(World world, Situation situation, Vec3 to, out Vec3 end)
        {
            using (Call call = Begin(world))
            {
                IntPtr status = Native.coverbake_walk_straight(world.Handle, situation.Write(call), world.Axes.Convert(to), handle, out end);
                end = world.Axes.Convert(end);
                return Texts.Read(status);
            }
        }

        /// <summary>Picks a place within a walk of the asker, and gives "reached" or why not.</summary>
        public string RandomReachable(World world, Situation situation, float metres, ulong seed, out Vec3 end)
        {
            using (Call call = Begin(world))
            {
                IntPtr status = Native.coverbake_random_reachable(world.Handle, situation.Write(call), metres, seed, handle, out end);
                end = world.Axes.Convert(end);
                return Texts.Read(status);
            }
        }

        Call Begin(World world)
        {
            Call call = Call.Begin(world.Axes);
            try
            {
                call.Hold(world.Handle);
                call.Hold(handle);
                return call;
            }
            catch (ObjectDisposedException)
            {
                call.Dispose();
                throw;
            }
        }
    }
}
