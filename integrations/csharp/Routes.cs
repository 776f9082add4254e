// What the runtime says of ways over the ground, in the world's axes.
using System;

namespace Coverbake.Runtime
{
    public enum CrossingKind { Door, Dig, Link }

    public sealed class LinkDetail
    {
        public readonly Link Link;
        /// <summary>It can be taken with both ends moved by up to this much, either way.</summary>
        public readonly Vec3 HalfWidth;
        public readonly string Kind;

        internal LinkDetail(Native.LinkDetail detail, Axes axes)
        {
            Link = detail.Link.In(axes); HalfWidth = axes.Convert(detail.HalfWidth); Kind = Texts.Read(detail.Kind);
        }
    }

    /// <summary>A stretch of a route that takes more than walking.</summary>
    public sealed class Crossing
    {
        public CrossingKind Kind { get; private set; }
        /// <summary>The index of Enter among the corners.</summary>
        public uint Corner { get; private set; }
        public Vec3 Enter { get; private set; }
        public Vec3 Exit { get; private set; }
        /// <summary>The door, what must be dug, or the kind of the link.</summary>
        public string Object { get; private set; }
        /// <summary>For a link, this is what Situation.LockedLinks takes.</summary>
        public Link Link { get; private set; }

        internal Crossing Fill(Native.Crossing c, Native.Link link, Axes axes)
        {
            Kind = c.Kind; Corner = c.Corner; Enter = axes.Convert(c.Enter); Exit = axes.Convert(c.Exit);
            Object = Texts.Read(c.Object); Link = link.In(axes);
            return this;
        }
    }

    public sealed class Route
    {
        /// <summary>"reached", or why not.</summary>
        public string Status { get; private set; }
        public readonly Results<Vec3> Corners = new Results<Vec3>();
        public readonly Results<Crossing> Crossings = new Results<Crossing>();
        public float Length { get; private set; }
        public float Exposed { get; private set; }
        public bool Reached { get; private set; }
        public bool Limited { get; private set; }
        public uint Steps { get; private set; }

        internal Route Fill(IntPtr address, Axes axes)
        {
            Native.Route r = Blittable<Native.Route>.Read(address);
            Status = Texts.Read(r.Status); Length = r.Length; Exposed = r.Exposed;
            Reached = r.Reached != 0; Limited = r.Limited != 0; Steps = r.Steps;
            r.Corners.CopyTo(Corners, axes);
            var links = new Native.Items { First = r.Links, Count = r.Crossings.Count };
            Crossing[] crossings = Crossings.Resize(links.Length);
            for (int i = 0; i < links.Length; ++i)
                crossings[i] = (crossings[i] ?? new Crossing()).Fill(r.Crossings.Read<Native.Crossing>(i), links.Read<Native.Link>(i), axes);
            return this;
        }
    }
}
