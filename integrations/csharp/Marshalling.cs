// The memory, handles and callbacks that one call into the library needs.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Coverbake.Runtime
{
    sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> free;

        public Handle(IntPtr address, Action<IntPtr> free) : base(IntPtr.Zero, true)
        {
            this.free = free;
            SetHandle(address);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    /// <summary>Room for the library to say why it failed.</summary>
    sealed class Error
    {
        public readonly byte[] Text = new byte[512];
        public UIntPtr Size => (UIntPtr)Text.Length;
        public IOException ToException() => new IOException(Encoding.UTF8.GetString(Text, 0, Array.IndexOf(Text, (byte)0)));
    }

    /// <summary>Owns what is passed to the library, until it is disposed of.</summary>
    sealed class Call : IDisposable
    {
        public readonly Axes Axes;
        readonly List<Action> cleanUps = new List<Action>();
        ExceptionDispatchInfo thrown;

        public Call(Axes axes) { Axes = axes; }

        public void Dispose() => cleanUps.ForEach(cleanUp => cleanUp());

        public IntPtr Put<T>(T value) => PutAll(new[] { value }).First;

        public Native.Items PutAll<T>(IEnumerable<T> values)
        {
            T[] items = values.ToArray();
            if (items.Length == 0) return new Native.Items();
            int size = Marshal.SizeOf<T>();
            IntPtr first = Marshal.AllocHGlobal(size * items.Length);
            cleanUps.Add(() => Marshal.FreeHGlobal(first));
            for (int i = 0; i < items.Length; ++i) Marshal.StructureToPtr(items[i], first + i * size, false);
            return new Native.Items { First = first, Count = (UIntPtr)items.Length };
        }

        public IntPtr PutText(string text) => PutAll(Native.Utf8(text)).First;

        /// <summary>Gives a `user` pointer from which a callback gets the object back.</summary>
        public IntPtr Pass(object target)
        {
            GCHandle kept = GCHandle.Alloc(target);
            cleanUps.Add(() => kept.Free());
            return (IntPtr)kept;
        }

        public IntPtr Hold(Handle handle)
        {
            if (handle == null) return IntPtr.Zero;
            bool held = false;
            handle.DangerousAddRef(ref held);
            cleanUps.Add(handle.DangerousRelease);
            return handle.DangerousGetHandle();
        }

        /// <summary>No exception may pass through the library, so the first one waits for Rethrow.</summary>
        public Func<A, B, bool> Guard<A, B>(Func<A, B, bool> callback) => (a, b) =>
        {
            try
            {
                return thrown == null && callback(a, b);
            }
            catch (Exception exception)
            {
                thrown = ExceptionDispatchInfo.Capture(exception);
                return false;
            }
        };

        public void Rethrow() => thrown?.Throw();
    }

    /// <summary>Compilers that work ahead of time, such as IL2CPP, know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    /// <summary>The library can call only static methods there, so each finds its target through `user`.</summary>
    static class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate bool BlockedCallback(IntPtr user, ref Vec3 from, ref Vec3 to);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void LostCallback(IntPtr user, ulong npc);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void LineCallback(IntPtr user, ref Vec3 from, ref Vec3 to, uint layer, uint color);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate bool ReadCallback(IntPtr user, ulong offset, IntPtr into, UIntPtr count);

        public static readonly BlockedCallback Blocked = OnBlocked;
        public static readonly LostCallback Lost = OnLost;
        public static readonly LineCallback Line = OnLine;
        public static readonly ReadCallback Read = OnRead;

        static T Target<T>(IntPtr user) => (T)((GCHandle)user).Target;

        [MonoPInvokeCallback(typeof(BlockedCallback))]
        static bool OnBlocked(IntPtr user, ref Vec3 from, ref Vec3 to) => Target<Func<Vec3, Vec3, bool>>(user)(from, to);

        [MonoPInvokeCallback(typeof(LostCallback))]
        static void OnLost(IntPtr user, ulong npc) => Target<List<ulong>>(user).Add(npc);

        [MonoPInvokeCallback(typeof(LineCallback))]
        static void OnLine(IntPtr user, ref Vec3 from, ref Vec3 to, uint layer, uint color) =>
            Target<List<Tuple<Vec3, Vec3, uint>>>(user).Add(Tuple.Create(from, to, color));

        [MonoPInvokeCallback(typeof(ReadCallback))]
        static bool OnRead(IntPtr user, ulong offset, IntPtr into, UIntPtr count)
        {
            try
            {
                var file = Target<Stream>(user);
                file.Position = (long)offset;
                byte[] bytes = new BinaryReader(file).ReadBytes((int)count);
                Marshal.Copy(bytes, 0, into, bytes.Length);
                return bytes.Length == (int)count;
            }
            catch (Exception)
            {
                return false; // The library reports the read that failed.
            }
        }
    }
}
