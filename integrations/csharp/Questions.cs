// What a game asks with. coverbake.h says what each member means.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Coverbake.Runtime
{
    public enum Tactic { TakeCover, Defend, Advance, Flank, Retreat }
    public enum CoverType { Low, High, Prone, Any }
    public enum Stance { Crouched, Standing, Prone }

    /// <summary>Who asks, and what is around them.</summary>
    public sealed class Situation
    {
        public Vec3 From;
        public uint Body;
        public ulong Npc;
        public Battle Battle;
        public uint MaxSteps;
        public bool BoxesHide = true, Dig;
        /// <summary>Null stands for the library's default.</summary>
        public float? SightCost;
        /// <summary>The game's own ray test. If it is set, it overrules the baked file.</summary>
        public Func<Vec3, Vec3, bool> Blocked;

        public readonly List<Threat> Threats = new List<Threat>();
        public readonly List<Box> Boxes = new List<Box>();
        public readonly List<Capsule> Capsules = new List<Capsule>(), LinesOfFire = new List<Capsule>();
        public readonly List<Danger> Dangers = new List<Danger>();
        public readonly List<string> LockedDoors = new List<string>(), OpenDoors = new List<string>();
        public readonly List<Link> LockedLinks = new List<Link>();

        internal IntPtr Write(Call call)
        {
            Axes axes = call.Axes;
            Native.coverbake_default_situation(out var native, (UIntPtr)Marshal.SizeOf<Native.Situation>());
            native.Body = Body;
            native.Npc = Npc;
            native.From = axes.Convert(From);
            native.MaxSteps = MaxSteps;
            native.Battle = call.Hold(Battle?.Handle);
            native.Threats = call.PutAll(Threats.Select(each => axes.Convert(each)));
            native.Boxes = call.PutAll(Boxes.Select(each => axes.Convert(each)));
            native.Capsules = call.PutAll(Capsules.Select(each => axes.Convert(each)));
            native.Dangers = call.PutAll(Dangers.Select(each => axes.Convert(each)));
            native.LockedDoors = call.PutAll(LockedDoors.Select(call.PutText));
            native.OpenDoors = call.PutAll(OpenDoors.Select(call.PutText));
            native.LockedLinks = call.PutAll(LockedLinks.Select(each => axes.Convert(each)));
            native.BoxesHide = BoxesHide;
            native.Dig = Dig;
            native.SightCost = SightCost ?? native.SightCost;
            if (Blocked != null)
            {
                native.Blocked = Marshal.GetFunctionPointerForDelegate(Callbacks.Blocked);
                native.User = call.Pass(call.Guard<Vec3, Vec3>((a, b) => Blocked(axes.Convert(a), axes.Convert(b))));
            }
            return call.Put(native);
        }
    }

    /// <summary>What to look for. Its fields are laid out as coverbake_wants is, up to the last three.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public sealed class Wants
    {
        uint size;
        public uint Count;
        public float Radius;
        public bool ShotsFirst, WaitsForShot, Slide, Fallback, WeighsSight;
        public uint MaxConfirmed;
        public float MoveMargin;
        IntPtr center;
        public ulong Held;

        public bool NeedHidden, NeedReachable, NeedShot, NeedSafeRoute, NeedSideFire;
        public CoverType Type;
        public uint Actions;
        public float MaxPath;
        IntPtr surface;
        public ulong Tags, WithoutTags;
        public float MinProtection, MinHealth, MinRange, MaxRange, MinAdvance, MaxAdvance, MinFlank;

        public float WeightShot, WeightCertainty, WeightProtection, WeightTravel, WeightExposure, WeightCrowding;
        public float WeightAdvance, WeightFlank, WeightOffCenter, WeightHeld, WeightFavour, WeightBunching, WeightCrossfire;
        float weightRate;
        Native.Items linesOfFire;
        IntPtr pathLength, rate;
        public float Patience, Waited;

        /// <summary>The search is round Center if this is set, and otherwise round the asker.</summary>
        public bool HasCenter;
        public Vec3 Center;
        public string Surface;

        Wants() { }

        public static Wants For(Tactic tactic) => Default((into, size) => Native.coverbake_default_wants(into, size, tactic));

        /// <summary>"Where would he be?", for an enemy who has walked at most this far since he was seen.</summary>
        public static Wants ForSearch(float metres) => Default((into, size) => Native.coverbake_default_search(into, size, metres));

        static Wants Default(Action<IntPtr, UIntPtr> fill)
        {
            using (var call = new Call(Axes.Godot))
            {
                var wants = new Wants();
                IntPtr memory = call.Put(wants);
                fill(memory, (UIntPtr)Marshal.OffsetOf<Wants>(nameof(HasCenter)).ToInt64());
                Marshal.PtrToStructure(memory, wants);
                return wants;
            }
        }

        internal IntPtr Write(Call call, Situation situation)
        {
            var native = (Wants)MemberwiseClone();
            native.center = HasCenter ? call.Put(call.Axes.Convert(Center)) : IntPtr.Zero;
            native.surface = Surface != null ? call.PutText(Surface) : IntPtr.Zero;
            native.Surface = null;
            native.linesOfFire = call.PutAll(situation.LinesOfFire.Select(each => call.Axes.Convert(each)));
            return call.Put(native);
        }
    }
}
