// What the runtime says of cover. Each is a copy in the world's axes, which lasts until the game has it filled again.
// coverbake.h says what each member means.
using System;

namespace Coverbake.Runtime
{
    /// <summary>Left and right are the character's own, in any axes.</summary>
    public enum Side { Left, Right, Over, None }
    public enum Refuge { Cover, Partial, Open, None }
    public enum LineEndKind { Open, Height, Inner, Ledge }
    public enum Rejection { Kind, Position, Destroyed, Weak, Claimed, Occupied, Exposed, NoShot, Criterion, Unreachable, UnsafeRoute, Endangered }

    public sealed class Point
    {
        public ulong Id { get; private set; }
        public ulong Line { get; private set; }
        public ulong Tags { get; private set; }
        public string Object { get; private set; }
        public string Material { get; private set; }
        public string Surface { get; private set; }
        public Vec3 Position { get; private set; }
        public Vec3 Facing { get; private set; }
        /// <summary>By Side. Null where there is no way to fire.</summary>
        public readonly Vec3?[] Muzzles = new Vec3?[3];
        /// <summary>Left, then right.</summary>
        public readonly ulong[] Neighbours = new ulong[2];
        /// <summary>Left, right, standing and crouched.</summary>
        public readonly float[] Openness = new float[4];
        public CoverType Type { get; private set; }
        public uint Body { get; private set; }
        public uint Island { get; private set; }
        public uint Actions { get; private set; }
        public float Height { get; private set; }
        public float Thickness { get; private set; }
        public float Protection { get; private set; }
        public float Health { get; private set; }
        public float Drop { get; private set; }
        public float Favour { get; private set; }
        public float Shelter { get; private set; }
        public float Width { get; private set; }
        public float ArcRight { get; private set; }
        public float ArcLeft { get; private set; }

        internal Point Fill(IntPtr address, Axes axes)
        {
            Native.Point p = Blittable<Native.Point>.Read(address);
            Id = p.Id; Line = p.Line; Tags = p.Tags; Neighbours[0] = p.LeftNeighbour; Neighbours[1] = p.RightNeighbour;
            Object = Texts.Read(p.Object); Material = Texts.Read(p.Material); Surface = Texts.Read(p.Surface);
            Position = axes.Convert(p.Position); Facing = axes.Convert(p.Facing);
            Muzzles[(int)Side.Left] = axes.Convert(p.LeftMuzzle);
            Muzzles[(int)Side.Right] = axes.Convert(p.RightMuzzle);
            Muzzles[(int)Side.Over] = axes.Convert(p.OverMuzzle);
            for (int side = 0; side < Muzzles.Length; ++side)
                if ((p.Sides >> side & 1) == 0) Muzzles[side] = null;
            Openness[0] = p.OpenLeft; Openness[1] = p.OpenRight; Openness[2] = p.OpenStanding; Openness[3] = p.OpenCrouched;
            Type = p.Type; Body = p.Body; Island = p.Island; Actions = p.Actions;
            Height = p.Height; Thickness = p.Thickness; Protection = p.Protection; Health = p.Health; Drop = p.Drop;
            Favour = p.Favour; Shelter = p.Shelter; Width = p.Width; ArcRight = p.ArcRight; ArcLeft = p.ArcLeft;
            return this;
        }
    }

    /// <summary>One part of a score.</summary>
    public struct Term
    {
        public string Name;
        public float Score;
    }

    /// <summary>A stance: where to stand, which way to face, and where to fire from.</summary>
    public sealed class Pick
    {
        /// <summary>Null for a position in the open, and for a member of a squad who got nothing.</summary>
        public Point Point { get; private set; }
        public Vec3 Position { get; private set; }
        public Vec3 Facing { get; private set; }
        public Vec3 Muzzle { get; private set; }
        public Side Side { get; private set; }
        public Refuge Refuge { get; private set; }
        public uint Action => Choice.Action;
        public uint Target => Choice.Target;
        public bool Confirmed { get; private set; }
        public bool Compromised { get; private set; }
        public float Score => Choice.Score;
        public float PathLength => Choice.PathLength;
        public float Protection => Choice.Protection;
        public float Health => Choice.Health;
        public float Hidden { get; private set; }
        public float Shot { get; private set; }
        public float Exposed { get; private set; }
        public readonly Results<Term> Terms = new Results<Term>();
        internal Native.Choice Choice;
        readonly Point point = new Point();

        internal Pick Fill(IntPtr address, Axes axes)
        {
            Native.Pick p = Blittable<Native.Pick>.Read(address);
            Choice = p.Choice;
            Point = p.Point != IntPtr.Zero ? point.Fill(p.Point, axes) : null;
            Position = axes.Convert(Choice.Position); Facing = axes.Convert(Choice.Facing); Muzzle = axes.Convert(Choice.Muzzle);
            Side = p.Side; Refuge = p.Refuge; Confirmed = p.Confirmed != 0; Compromised = p.Compromised != 0;
            Hidden = p.Hidden; Shot = p.Shot; Exposed = p.Exposed;
            Term[] terms = Terms.Resize(p.Terms.Length);
            for (int i = 0; i < Terms.Length; ++i)
            {
                var term = p.Terms.Read<Native.Term>(i);
                terms[i] = new Term { Name = Texts.Read(term.Name), Score = term.Score };
            }
            return this;
        }
    }

    public sealed class Answer
    {
        /// <summary>"found", or why not.</summary>
        public string Status { get; private set; }
        public readonly Results<Pick> Picks = new Results<Pick>();
        public Pick Best => Picks.Length > 0 ? Picks[0] : null;
        public bool Limited { get; private set; }
        public uint Steps { get; private set; }
        readonly Results<uint> rejected = new Results<uint>();

        /// <summary>How many points were left out for a reason. It is whole only if there is no pick.</summary>
        public uint Rejected(Rejection reason) => (int)reason < rejected.Length ? rejected[(int)reason] : 0;

        internal Answer Fill(IntPtr address, Axes axes)
        {
            Native.Answer a = Blittable<Native.Answer>.Read(address);
            Status = Texts.Read(a.Status); Limited = a.Limited != 0; Steps = a.Steps;
            Pick[] picks = Picks.Resize(a.Picks.Length);
            for (int i = 0; i < Picks.Length; ++i) picks[i] = (picks[i] ?? new Pick()).Fill(a.Picks.Read<IntPtr>(i), axes);
            a.Rejected.CopyTo(rejected);
            return this;
        }
    }

    /// <summary>A place on a cover line, and that line.</summary>
    public sealed class LinePlace
    {
        public ulong Line { get; private set; }
        public Vec3 Position { get; private set; }
        public Vec3 Facing { get; private set; }
        public float Along { get; private set; }
        public float Length { get; private set; }
        public float Height { get; private set; }
        /// <summary>The end of the line that the place is at, or None.</summary>
        public Side End { get; private set; }
        public CoverType Type { get; private set; }
        public bool Closed { get; private set; }
        /// <summary>These two are for the left end, and then the right.</summary>
        public readonly ulong[] Next = new ulong[2];
        public readonly LineEndKind[] EndKinds = new LineEndKind[2];
        /// <summary>These two run from the left to the right.</summary>
        public readonly Results<Vec3> Vertices = new Results<Vec3>();
        public readonly Results<float> Heights = new Results<float>();

        internal LinePlace Fill(IntPtr address, Axes axes)
        {
            Native.LinePlace p = Blittable<Native.LinePlace>.Read(address);
            Line = p.Line; Position = axes.Convert(p.Position); Facing = axes.Convert(p.Facing);
            Along = p.Along; Length = p.Length; Height = p.Height; End = p.End; Type = p.Type; Closed = p.Closed != 0;
            Next[0] = p.NextLeft; Next[1] = p.NextRight; EndKinds[0] = p.LeftKind; EndKinds[1] = p.RightKind;
            new Native.Items { First = p.Vertices, Count = p.VertexCount }.CopyTo(Vertices, axes);
            new Native.Items { First = p.Heights, Count = p.VertexCount }.CopyTo(Heights);
            return this;
        }
    }
}
