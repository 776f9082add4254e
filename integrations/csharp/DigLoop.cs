// Tells one NPC when it is stuck and should dig. The game moves the NPC, and lets its own collision stop it.
using System;
using System.Runtime.InteropServices;

namespace Coverbake.Runtime
{
    /// <summary>Dug and Stuck last for one update. Find a new route after either.</summary>
    public enum DigState { Moving, Digging, Dug, Stuck }

    /// <summary>The game's side of digging.</summary>
    public interface IDigger
    {
        /// <summary>Gives the name of the first diggable object between two places, or null.</summary>
        string Trace(Vec3 from, Vec3 to);

        /// <summary>Takes an object out of the game.</summary>
        void Dig(string name);
    }

    /// <summary>It serves one thread at a time, and must be disposed of.</summary>
    public sealed class DigLoop : IDisposable
    {
        readonly Axes axes;
        readonly Handle handle;
        readonly Listener listener;
        GCHandle user;

        /// <summary>The name of what is being dug.</summary>
        public string Object { get; private set; }

        /// <summary>A measure that is null keeps the library's default. coverbake.h says what each means.</summary>
        public DigLoop(World world, IDigger digger, uint body = 0, float? checkSeconds = null, float? minProgress = null,
            float? reach = null, float? digSeconds = null)
        {
            axes = world.Axes;
            listener = new Listener { Target = digger };
            user = GCHandle.Alloc(listener);
            Native.coverbake_default_dig_settings(out Native.DigSettings settings, (UIntPtr)Blittable<Native.DigSettings>.Size);
            settings.Body = body;
            settings.CheckSeconds = checkSeconds ?? settings.CheckSeconds;
            settings.MinProgress = minProgress ?? settings.MinProgress;
            settings.Reach = reach ?? settings.Reach;
            settings.DigSeconds = digSeconds ?? settings.DigSeconds;
            settings.Trace = Callbacks.Trace;
            settings.Dig = Callbacks.Dig;
            settings.User = GCHandle.ToIntPtr(user);
            handle = new Handle(Native.coverbake_new_dig_loop(world.Handle, ref settings), Native.coverbake_free_dig_loop);
            if (!handle.IsInvalid) return;
            Dispose();
            throw new ArgumentOutOfRangeException(nameof(body), "The world has no such body.");
        }

        public void Dispose()
        {
            handle.Dispose();
            if (user.IsAllocated) user.Free();
        }

        /// <summary>Call it each frame while the NPC heads for the corner `toward`.</summary>
        public DigState Update(float seconds, Vec3 position, Vec3 toward)
        {
            using (listener.Call = Call.Begin(axes))
            {
                DigState state = Native.coverbake_update_dig_loop(handle, seconds, axes.Convert(position), axes.Convert(toward), out IntPtr name);
                Object = Texts.Read(name);
                listener.Call.Rethrow();
                return state;
            }
        }

        /// <summary>Forgets the timer and any dig in progress. Call it when the NPC stops on purpose.</summary>
        public void Reset() => Native.coverbake_reset_dig_loop(handle);
    }
}
