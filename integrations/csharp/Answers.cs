// What the runtime gives. Each is a copy in the world's axes, which lasts as long as the game keeps it.
using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Coverbake.Runtime
{
    /// <summary>Left and right are the character's own, in any axes.</summary>
    public enum Side { Left, Right, Over, None }
    public enum Refuge { Cover, Partial, Open, None }
    public enum Visibility { Clear, Blocked, Unknown, SearchLimit, Invalid }
    public enum LineEndKind { Open, Height, Inner, Ledge }
    public enum CrossingKind { Door, Dig, Link }

    public sealed class Point
    {
        public readonly ulong Id, Line, Tags;
        public readonly string Object, Material, Surface;
        public readonly Vec3 Position, Facing;
        /// <summary>By Side. Null where there is no way to fire.</summary>
        public readonly Vec3?[] Muzzles;
        /// <summary>Left, then right.</summary>
        public readonly ulong[] Neighbours;
        public readonly CoverType Type;
        public readonly uint Body, Island, Actions;
        public readonly float Height, Thickness, Protection, Health, Drop, Favour, Shelter, Width, ArcRight, ArcLeft;

        internal Point(IntPtr address, Axes axes)
        {
            var p = Marshal.PtrToStructure<Native.Point>(address);
            Id = p.Id; Line = p.Line; Tags = p.Tags; Neighbours = p.Neighbours;
            Object = Native.Text(p.Object); Material = Native.Text(p.Material); Surface = Native.Text(p.Surface);
            Position = axes.Convert(p.Position); Facing = axes.Convert(p.Facing);
            Muzzles = p.Muzzles.Select((muzzle, side) => (p.Sides >> side & 1) != 0 ? axes.Convert(muzzle) : (Vec3?)null).ToArray();
            Type = p.Type; Body = p.Body; Island = p.Island; Actions = p.Actions;
            Height = p.Height; Thickness = p.Thickness; Protection = p.Protection; Health = p.Health; Drop = p.Drop;
            Favour = p.Favour; Shelter = p.Shelter; Width = p.Width; ArcRight = p.ArcRight; ArcLeft = p.ArcLeft;
        }
    }

    public sealed class Pick
    {
        /// <summary>Null for a position in the open, and for a member of a squad who got nothing.</summary>
        public readonly Point Point;
        public readonly Vec3 Position, Facing, Muzzle;
        public readonly Side Side;
        public readonly Refuge Refuge;
        public readonly uint Action, Target;
        public readonly bool Confirmed, Compromised;
        public readonly float Score, PathLength, Protection, Health, Hidden, Shot, Exposed;
        internal readonly Native.Choice Choice;

        internal Pick(IntPtr address, Axes axes)
        {
            var p = Marshal.PtrToStructure<Native.Pick>(address);
            Choice = p.Choice;
            Point = p.Point != IntPtr.Zero ? new Point(p.Point, axes) : null;
            Position = axes.Convert(Choice.Position); Facing = axes.Convert(Choice.Facing); Muzzle = axes.Convert(Choice.Muzzle);
            Side = p.Side; Refuge = p.Refuge; Action = Choice.Action; Target = Choice.Target;
            Confirmed = p.Confirmed; Compromised = p.Compromised;
            Score = Choice.Score; PathLength = Choice.PathLength; Protection = Choice.Protection; Health = Choice.Health;
            Hidden = p.Hidden; Shot = p.Shot; Exposed = p.Exposed;
        }
    }

    public sealed class Answer
    {
        /// <summary>"found", or why not.</summary>
        public readonly string Status;
        public readonly Pick[] Picks;
        public readonly bool Limited;
        public readonly uint Steps;
        public Pick Best => Picks.FirstOrDefault();

        internal Answer(IntPtr address, Axes axes)
        {
            var a = Marshal.PtrToStructure<Native.Answer>(address);
            Status = Native.Text(a.Status); Limited = a.Limited; Steps = a.Steps;
            Picks = a.Picks.Read<IntPtr>().Select(pick => new Pick(pick, axes)).ToArray();
        }
    }

    public sealed class LinkDetail
    {
        public readonly Link Link;
        /// <summary>It can be taken with both ends moved by up to this much, either way.</summary>
        public readonly Vec3 HalfWidth;
        public readonly string Kind;

        internal LinkDetail(Native.LinkDetail d, Axes axes)
        {
            Link = axes.Convert(d.Link); HalfWidth = axes.Convert(d.HalfWidth); Kind = Native.Text(d.Kind);
        }
    }

    public sealed class Crossing
    {
        public readonly CrossingKind Kind;
        public readonly uint Corner;
        public readonly Vec3 Enter, Exit;
        /// <summary>The door, what must be dug, or the kind of the link.</summary>
        public readonly string Object;
        /// <summary>For a link, this is what Situation.LockedLinks takes.</summary>
        public readonly Link Link;

        internal Crossing(Native.Crossing c, Link link, Axes axes)
        {
            Link = axes.Convert(link);
            Kind = c.Kind; Corner = c.Corner; Enter = axes.Convert(c.Enter); Exit = axes.Convert(c.Exit);
            Object = Native.Text(c.Object);
        }
    }

    public sealed class Route
    {
        /// <summary>"reached", or why not.</summary>
        public readonly string Status;
        public readonly Vec3[] Corners;
        public readonly Crossing[] Crossings;
        public readonly float Length, Exposed;
        public readonly bool Reached, Limited;
        public readonly uint Steps;

        internal Route(IntPtr address, Axes axes)
        {
            var r = Marshal.PtrToStructure<Native.Route>(address);
            Status = Native.Text(r.Status); Length = r.Length; Exposed = r.Exposed;
            Reached = r.Reached; Limited = r.Limited; Steps = r.Steps;
            Corners = r.Corners.Read<Vec3>().Select(corner => axes.Convert(corner)).ToArray();
            Link[] links = new Native.Items { First = r.Links, Count = r.Crossings.Count }.Read<Link>();
            Crossings = r.Crossings.Read<Native.Crossing>().Select((each, i) => new Crossing(each, links[i], axes)).ToArray();
        }
    }

    public sealed class LinePlace
    {
        public readonly ulong Line;
        public readonly Vec3 Position, Facing;
        public readonly float Along, Length, Height;
        /// <summary>The end of the line that the place is at, or None.</summary>
        public readonly Side End;
        public readonly CoverType Type;
        public readonly bool Closed;
        /// <summary>These two are for the left end, and then the right.</summary>
        public readonly ulong[] Next;
        public readonly LineEndKind[] EndKinds;

        internal LinePlace(IntPtr address, Axes axes)
        {
            var p = Marshal.PtrToStructure<Native.LinePlace>(address);
            Line = p.Line; Position = axes.Convert(p.Position); Facing = axes.Convert(p.Facing);
            Along = p.Along; Length = p.Length; Height = p.Height; End = p.End; Type = p.Type; Closed = p.Closed;
            Next = new[] { p.NextLeft, p.NextRight };
            EndKinds = new[] { p.LeftKind, p.RightKind };
        }
    }
}
