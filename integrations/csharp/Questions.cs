// What a game asks with. coverbake.h says what each member means.
using System;
using System.Collections.Generic;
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
        /// <summary>The game's own navmesh. It gives the metres to a place, or a negative number if there is no way.</summary>
        public Func<Vec3, Vec3, float> PathLength;
        /// <summary>The game's own criterion. It gives 0 to 1, or a negative number to reject a pick, which it must not keep.</summary>
        public Func<Pick, float> Rate;

        public readonly List<Threat> Threats = new List<Threat>();
        public readonly List<Box> Boxes = new List<Box>();
        public readonly List<Capsule> Capsules = new List<Capsule>(), LinesOfFire = new List<Capsule>();
        public readonly List<Danger> Dangers = new List<Danger>();
        public readonly List<string> LockedDoors = new List<string>(), OpenDoors = new List<string>();
        public readonly List<Link> LockedLinks = new List<Link>();

        internal IntPtr Write(Call call)
        {
            Native.coverbake_default_situation(out Native.Situation native, (UIntPtr)Blittable<Native.Situation>.Size);
            native.Body = Body;
            native.Npc = Npc;
            native.From = call.Axes.Convert(From);
            native.MaxSteps = MaxSteps;
            native.Battle = call.Hold(Battle?.Handle);
            native.Threats = call.PutAll(Threats, (on, each) => on.Axes.Convert(each));
            native.Boxes = call.PutAll(Boxes, (on, each) => on.Axes.Convert(each));
            native.Capsules = call.PutAll(Capsules, (on, each) => on.Axes.Convert(each));
            native.Dangers = call.PutAll(Dangers, (on, each) => on.Axes.Convert(each));
            native.LockedDoors = call.PutAll(LockedDoors, (on, each) => on.PutText(each));
            native.OpenDoors = call.PutAll(OpenDoors, (on, each) => on.PutText(each));
            native.LockedLinks = call.PutAll(LockedLinks, (on, each) => Native.Link.Of(each, on.Axes));
            native.BoxesHide = BoxesHide ? 1u : 0;
            native.Dig = Dig ? 1u : 0;
            native.SightCost = SightCost ?? native.SightCost;
            native.Blocked = Blocked != null ? Callbacks.Blocked : IntPtr.Zero;
            native.User = call.Pass(this);
            return call.Put(native);
        }
    }

    /// <summary>What to look for. Its fields are laid out as coverbake_wants is, up to the last two.</summary>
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
        public float WeightRate;
        Native.Items linesOfFire;
        IntPtr pathLength, rate;
        public float Patience, Waited;

        /// <summary>The search is round Center if this is set, and otherwise round the asker.</summary>
        public bool HasCenter;
        public Vec3 Center;

        /// <summary>A class such as "concrete". Null lets every class through.</summary>
        public string Surface
        {
            get => Texts.Read(surface);
            set => surface = value != null ? Texts.Lasting(value) : IntPtr.Zero;
        }

        static readonly int ManagedSize = Marshal.SizeOf(typeof(Wants)), NativeSize = OffsetOf(nameof(HasCenter));
        static readonly int CenterOffset = OffsetOf(nameof(center)), LinesOfFireOffset = OffsetOf(nameof(linesOfFire));
        static readonly int PathLengthOffset = OffsetOf(nameof(pathLength)), RateOffset = OffsetOf(nameof(rate));

        static int OffsetOf(string field) => Marshal.OffsetOf(typeof(Wants), field).ToInt32();

        Wants() { }

        public static Wants For(Tactic tactic) => Default((into, size) => Native.coverbake_default_wants(into, size, tactic));

        /// <summary>"Where would he be?", for an enemy who has walked at most this far since he was seen.</summary>
        public static Wants ForSearch(float metres) => Default((into, size) => Native.coverbake_default_search(into, size, metres));

        static Wants Default(Action<IntPtr, UIntPtr> fill)
        {
            using (Call call = Call.Begin(Axes.Godot))
            {
                var wants = new Wants();
                IntPtr memory = wants.CopyTo(call);
                fill(memory, (UIntPtr)NativeSize);
                Marshal.PtrToStructure(memory, (object)wants);
                return wants;
            }
        }

        IntPtr CopyTo(Call call)
        {
            IntPtr memory = call.Allocate(ManagedSize);
            Marshal.StructureToPtr((object)this, memory, false);
            return memory;
        }

        // Threads may share one Wants, so what belongs to this call goes only into the copy.
        internal IntPtr Write(Call call, Situation situation)
        {
            IntPtr memory = CopyTo(call);
            if (HasCenter) Marshal.WriteIntPtr(memory, CenterOffset, call.Put(call.Axes.Convert(Center)));
            if (situation.PathLength != null) Marshal.WriteIntPtr(memory, PathLengthOffset, Callbacks.PathLength);
            if (situation.Rate != null) Marshal.WriteIntPtr(memory, RateOffset, Callbacks.Rate);
            Blittable<Native.Items>.Write(memory + LinesOfFireOffset, call.PutAll(situation.LinesOfFire, (on, each) => on.Axes.Convert(each)));
            return memory;
        }
    }
}
