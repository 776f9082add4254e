// A baked level. It never changes, and any thread may use it.
using System;
using System.Linq;

namespace Coverbake.Runtime
{
    public enum Visibility { Clear, Blocked, Unknown, SearchLimit, Invalid }

    public sealed class World : IDisposable
    {
        public readonly Axes Axes;
        internal readonly Handle Handle;

        internal World(IntPtr address, Axes axes)
        {
            Axes = axes;
            Handle = new Handle(address, Native.coverbake_free_world);
        }

        /// <summary>Reads the bytes of a .cover file. Throws an IOException that says what is wrong with them.</summary>
        public static World Load(byte[] bytes, Axes axes, Region? region = null)
        {
            Native.CheckVersion();
            using (Call call = Call.Begin(axes))
            {
                var error = new Error();
                IntPtr bounds = region.HasValue ? call.Put(axes.Convert(region.Value)) : IntPtr.Zero;
                IntPtr address = Native.coverbake_load_memory(bytes, (UIntPtr)bytes.Length, bounds, error.Text, error.Size);
                return address != IntPtr.Zero ? new World(address, axes) : throw error.ToException();
            }
        }

        public void Dispose() => Handle.Dispose();

        public bool IsWhole => Native.coverbake_is_whole(Handle);

        /// <summary>Gives the bytes of a .cover file.</summary>
        public byte[] Save()
        {
            var bytes = new byte[(int)Native.coverbake_save_world(Handle, null, UIntPtr.Zero)];
            Native.coverbake_save_world(Handle, bytes, (UIntPtr)bytes.Length);
            return bytes;
        }

        /// <summary>Gives -1 if there is no such body.</summary>
        public int FindBody(string name)
        {
            using (Call call = Call.Begin(Axes)) return Native.coverbake_find_body(Handle, call.PutText(name));
        }

        /// <summary>Gives the tag's bit, or 0.</summary>
        public ulong FindTag(string name)
        {
            using (Call call = Call.Begin(Axes)) return Native.coverbake_find_tag(Handle, call.PutText(name));
        }

        /// <summary>The links that were placed by hand.</summary>
        public Link[] GetLinks()
        {
            using (Call call = Call.Begin(Axes))
            {
                Native.Items links = call.Allocate<Native.Link>((int)Native.coverbake_get_links(Handle, IntPtr.Zero, UIntPtr.Zero));
                Native.coverbake_get_links(Handle, links.First, links.Count);
                return Enumerable.Range(0, links.Length).Select(i => links.Read<Native.Link>(i).In(Axes)).ToArray();
            }
        }

        /// <summary>Those, and then the drops, mantles and vaults that the bake found for one body.</summary>
        public LinkDetail[] DescribeLinks(uint body = 0)
        {
            using (Call call = Call.Begin(Axes))
            {
                call.Hold(Handle);
                Native.Items links = call.Allocate<Native.LinkDetail>((int)Native.coverbake_describe_links(Handle, body, IntPtr.Zero, UIntPtr.Zero));
                Native.coverbake_describe_links(Handle, body, links.First, links.Count);
                return Enumerable.Range(0, links.Length).Select(i => new LinkDetail(links.Read<Native.LinkDetail>(i), Axes)).ToArray();
            }
        }

        public Visibility TestSight(Vec3 from, Vec3 to, Situation situation = null)
        {
            using (Call call = Call.Begin(Axes))
                return Native.coverbake_test_sight(Handle, situation?.Write(call) ?? IntPtr.Zero, Axes.Convert(from), Axes.Convert(to));
        }

        /// <summary>Calls `line` with the two ends of each line, and a colour as 0xRRGGBB.</summary>
        public void Draw(Vec3 center, float radius, Action<Vec3, Vec3, uint> line, uint body = 0, uint layers = 0)
        {
            using (Call call = Call.Begin(Axes))
            {
                Native.coverbake_draw(Handle, Axes.Convert(center), radius, body, layers, Callbacks.Line, call.Pass(line));
                call.Rethrow();
            }
        }
    }
}
