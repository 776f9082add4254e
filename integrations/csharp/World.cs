// Worlds, streams of them, and the claims and damage in one. Any thread may use any of these.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Coverbake.Runtime
{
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
            using (var call = new Call(axes))
            {
                var error = new Error();
                IntPtr bounds = region.HasValue ? call.Put(axes.Convert(region.Value)) : IntPtr.Zero;
                IntPtr address = Native.coverbake_load_memory(bytes, (UIntPtr)bytes.Length, bounds, error.Text, error.Size);
                return address != IntPtr.Zero ? new World(address, axes) : throw error.ToException();
            }
        }

        public void Dispose() => Handle.Dispose();

        public bool IsWhole => Native.coverbake_is_whole(Handle);

        /// <summary>Gives -1 if there is no such body.</summary>
        public int FindBody(string name) => Native.coverbake_find_body(Handle, Native.Utf8(name));

        /// <summary>Gives the tag's bit, or 0.</summary>
        public ulong FindTag(string name) => Native.coverbake_find_tag(Handle, Native.Utf8(name));

        /// <summary>The links that were placed by hand.</summary>
        public Link[] GetLinks()
        {
            var links = new Link[(int)Native.coverbake_get_links(Handle, null, UIntPtr.Zero)];
            Native.coverbake_get_links(Handle, links, (UIntPtr)links.Length);
            return links.Select(link => Axes.Convert(link)).ToArray();
        }

        /// <summary>Those, and then the drops, mantles and vaults that the bake found for one body.</summary>
        public LinkDetail[] DescribeLinks(uint body = 0)
        {
            using (var call = new Call(Axes))
            {
                call.Hold(Handle);
                var links = new Native.LinkDetail[(int)Native.coverbake_describe_links(Handle, body, null, UIntPtr.Zero)];
                Native.coverbake_describe_links(Handle, body, links, (UIntPtr)links.Length);
                return links.Select(link => new LinkDetail(link, Axes)).ToArray();
            }
        }

        public Visibility TestSight(Vec3 from, Vec3 to, Situation situation = null)
        {
            using (var call = new Call(Axes))
                return Native.coverbake_test_sight(Handle, situation?.Write(call) ?? IntPtr.Zero, Axes.Convert(from), Axes.Convert(to));
        }

        /// <summary>Calls `line` with the two ends of each line, and a colour as 0xRRGGBB.</summary>
        public void Draw(Vec3 center, float radius, Action<Vec3, Vec3, uint> line, uint body = 0, uint layers = 0)
        {
            var lines = new List<Tuple<Vec3, Vec3, uint>>();
            using (var call = new Call(Axes))
                Native.coverbake_draw(Handle, Axes.Convert(center), radius, body, layers, Callbacks.Line, call.Pass(lines));
            foreach (var each in lines) line(Axes.Convert(each.Item1), Axes.Convert(each.Item2), each.Item3);
        }
    }

    /// <summary>One world that is made of the loaded tiles of any number of files.</summary>
    public sealed class WorldStream : IDisposable
    {
        readonly Axes axes;
        readonly Handle handle;
        readonly Dictionary<long, GCHandle> files = new Dictionary<long, GCHandle>();

        public WorldStream(Axes axes)
        {
            Native.CheckVersion();
            this.axes = axes;
            handle = new Handle(Native.coverbake_new_stream(), Native.coverbake_free_stream);
        }

        public void Dispose()
        {
            lock (files)
                foreach (long subLevel in files.Keys.ToArray()) Close(subLevel);
            handle.Dispose();
        }

        /// <summary>Adds a sub-level, and gives its number. The file must be able to seek, and stay open until Close.</summary>
        public long Open(Stream file)
        {
            var error = new Error();
            var size = (ulong)file.Length;
            GCHandle kept = GCHandle.Alloc(file);
            long subLevel = Native.coverbake_stream_open(handle, size, Callbacks.Read, (IntPtr)kept, error.Text, error.Size);
            if (subLevel < 0)
            {
                kept.Free();
                throw error.ToException();
            }
            lock (files) files.Add(subLevel, kept);
            return subLevel;
        }

        public void Close(long subLevel)
        {
            Native.coverbake_stream_close(handle, subLevel);
            lock (files)
                if (files.TryGetValue(subLevel, out GCHandle kept) && files.Remove(subLevel)) kept.Free();
        }

        /// <summary>Loads what the regions touch, and drops the rest. Gives how many tiles are still to load.</summary>
        public long Update(IEnumerable<Region> regions, uint maxSteps = 0)
        {
            var error = new Error();
            Region[] wanted = regions.Select(region => axes.Convert(region)).ToArray();
            long pending = Native.coverbake_stream_update(handle, wanted, (UIntPtr)wanted.Length, maxSteps, error.Text, error.Size);
            return pending >= 0 ? pending : throw error.ToException();
        }

        public World GetWorld() => new World(Native.coverbake_stream_world(handle), axes);
    }

    /// <summary>The claims and the damage in one level.</summary>
    public sealed class Battle : IDisposable
    {
        readonly Axes axes;
        internal readonly Handle Handle;

        public Battle(World world)
        {
            axes = world.Axes;
            Handle = new Handle(Native.coverbake_new_battle(world.Handle), Native.coverbake_free_battle);
        }

        public void Dispose() => Handle.Dispose();

        /// <summary>Moves to another state of the same level, and keeps the claims and the damage.</summary>
        public void SetWorld(World world) => Native.coverbake_set_battle_world(Handle, world.Handle);

        /// <summary>Gives false if another NPC got there first.</summary>
        public bool Claim(ulong npc, Pick pick)
        {
            Native.Choice choice = pick.Choice;
            return Native.coverbake_claim(Handle, npc, ref choice);
        }

        public void Release(ulong npc) => Native.coverbake_release(Handle, npc);
        public ulong Held(ulong npc) => Native.coverbake_held(Handle, npc);

        /// <summary>Releases the claims whose points are gone, disabled or under a box, and gives their NPCs.</summary>
        public List<ulong> ReleaseVoid(params Box[] boxes)
        {
            var lost = new List<ulong>();
            Box[] converted = boxes.Select(box => axes.Convert(box)).ToArray();
            using (var call = new Call(axes))
                Native.coverbake_release_void(Handle, converted, (UIntPtr)converted.Length, Callbacks.Lost, call.Pass(lost));
            return lost;
        }

        /// <summary>Gives the health that is left, and adds to `lost` the NPCs whose cover this destroyed.</summary>
        public float Damage(string name, float amount, List<ulong> lost = null)
        {
            using (var call = new Call(axes))
                return Native.coverbake_damage(Handle, Native.Utf8(name), amount, Callbacks.Lost, call.Pass(lost ?? new List<ulong>()));
        }

        public void Repair(string name) => Native.coverbake_repair(Handle, Native.Utf8(name));

        public byte[] SaveDamage()
        {
            // Another thread may change the damage between two calls.
            for (var bytes = new byte[0]; ;)
            {
                var size = (int)Native.coverbake_save_damage(Handle, bytes, (UIntPtr)bytes.Length);
                if (size == bytes.Length) return bytes;
                bytes = new byte[size];
            }
        }

        /// <summary>Gives false, and changes nothing, if the bytes are not a saved state.</summary>
        public bool LoadDamage(byte[] bytes) => Native.coverbake_load_damage(Handle, bytes, (UIntPtr)bytes.Length);
    }
}
