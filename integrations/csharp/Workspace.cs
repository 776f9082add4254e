// The questions that need memory to work in.
using System;
using System.Collections.Generic;
using System.Linq;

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

        public Answer ChooseCover(World world, Situation situation, Wants wants) => With(world, call =>
            new Answer(Native.coverbake_choose_cover(world.Handle, situation.Write(call), wants.Write(call, situation), handle), world.Axes));

        /// <summary>Gives one pick for each member, and claims them in the battle.</summary>
        public Answer AssignSquad(World world, IList<Situation> members, IList<Wants> wants, Battle battle, uint maxSteps = 0)
        {
            if (wants.Count != members.Count) throw new ArgumentException("Each member needs its wants.", nameof(wants));
            return With(world, call =>
            {
                IntPtr[] situations = members.Select(member => member.Write(call)).ToArray();
                IntPtr[] wanted = members.Select((member, i) => wants[i].Write(call, member)).ToArray();
                IntPtr answer = Native.coverbake_assign_squad(world.Handle, situations, wanted, (UIntPtr)members.Count, battle.Handle, maxSteps, handle);
                return new Answer(answer, world.Axes);
            });
        }

        /// <summary>"Is my cover compromised?" Gives null if there is no such point.</summary>
        public Pick CheckCover(World world, Situation situation, ulong point, Stance stance, bool slide = true) => With(world, call =>
        {
            IntPtr pick = Native.coverbake_check_cover(world.Handle, situation.Write(call), point, stance, slide, handle);
            return pick != IntPtr.Zero ? new Pick(pick, world.Axes) : null;
        });

        public Point FindPoint(World world, ulong id) => With(world, call =>
        {
            IntPtr point = Native.coverbake_find_point(world.Handle, id, handle);
            return point != IntPtr.Zero ? new Point(point, world.Axes) : null;
        });

        /// <summary>The nearest comes first.</summary>
        public Point[] PointsWithin(World world, Vec3 place, float radius, uint body = 0) => With(world, call =>
        {
            var points = new Native.Items();
            points.First = Native.coverbake_points_within(world.Handle, world.Axes.Convert(place), radius, body, handle, out points.Count);
            return points.Read<IntPtr>().Select(point => new Point(point, world.Axes)).ToArray();
        });

        /// <summary>Finds the nearest place on that line, or on any if it is 0, and moves along to the character's left.</summary>
        public LinePlace Slide(World world, Vec3 place, float radius, float leftward = 0, ulong line = 0, uint body = 0) => With(world, call =>
        {
            IntPtr found = Native.coverbake_slide(world.Handle, world.Axes.Convert(place), radius, body, line, leftward, handle);
            return found != IntPtr.Zero ? new LinePlace(found, world.Axes) : null;
        });

        public Route FindRoute(World world, Situation situation, Vec3 to) => With(world, call =>
            new Route(Native.coverbake_find_route(world.Handle, situation.Write(call), world.Axes.Convert(to), handle), axesOfRoute = world.Axes));

        /// <summary>Goes on with the last route, if that was limited.</summary>
        public Route ResumeRoute(uint maxSteps = 0)
        {
            using (var call = new Call(axesOfRoute))
            {
                call.Hold(handle);
                return new Route(Native.coverbake_resume_route(handle, maxSteps), axesOfRoute);
            }
        }

        public Vec3? NearestGround(World world, Vec3 place, float radius, uint body = 0) =>
            Native.coverbake_nearest_ground(world.Handle, world.Axes.Convert(place), radius, body, handle, out Vec3 ground)
                ? world.Axes.Convert(ground) : (Vec3?)null;

        /// <summary>Gives "reached", or why the walk ended elsewhere.</summary>
        public string WalkStraight(World world, Situation situation, Vec3 to, out Vec3 end)
        {
            using (var call = new Call(world.Axes))
            {
                IntPtr status = Native.coverbake_walk_straight(world.Handle, situation.Write(call), world.Axes.Convert(to), handle, out end);
                end = world.Axes.Convert(end);
                return Native.Text(status);
            }
        }

        /// <summary>Picks a place within a walk of the asker, and gives "reached" or why not.</summary>
        public string RandomReachable(World world, Situation situation, float metres, ulong seed, out Vec3 end)
        {
            using (var call = new Call(world.Axes))
            {
                IntPtr status = Native.coverbake_random_reachable(world.Handle, situation.Write(call), metres, seed, handle, out end);
                end = world.Axes.Convert(end);
                return Native.Text(status);
            }
        }

        /// <summary>Keeps the world and the workspace alive until the result has been copied out of them.</summary>
        T With<T>(World world, Func<Call, T> ask)
        {
            using (var call = new Call(world.Axes))
            {
                call.Hold(world.Handle);
                call.Hold(handle);
                T result = ask(call);
                call.Rethrow();
                return result;
            }
        }
    }
}
