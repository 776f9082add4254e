// Streams the tiles of a large level in and out. Any thread may use a stream.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Coverbake.Runtime
{
    /// <summary>One world that is made of the loaded tiles of any number of files.</summary>
    public sealed class WorldStream : IDisposable
    {
        readonly Axes axes;
        readonly Handle handle;
        readonly Error updateError = new Error();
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
            GCHandle kept = GCHandle.Alloc(new Listener { Target = file });
            long subLevel = Native.coverbake_stream_open(handle, size, Callbacks.Read, GCHandle.ToIntPtr(kept), error.Text, error.Size);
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
            using (Call call = Call.Begin(axes))
                lock (updateError)
                {
                    Native.Items wanted = call.PutAll(regions as IList<Region> ?? regions.ToArray(), (on, each) => on.Axes.Convert(each));
                    long pending = Native.coverbake_stream_update(handle, wanted.First, wanted.Count, maxSteps, updateError.Text, updateError.Size);
                    return pending >= 0 ? pending : throw updateError.ToException();
                }
        }

        public World GetWorld() => new World(Native.coverbake_stream_world(handle), axes);
    }
}
