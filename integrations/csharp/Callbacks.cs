// What the library calls. IL2CPP lets it call only static methods that carry an attribute, so each finds its target
// through `user`. No exception may leave one.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using AOT;
#endif

namespace Coverbake.Runtime
{
#if !UNITY_5_3_OR_NEWER
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
#endif

    static class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate int BlockedCallback(IntPtr user, ref Vec3 from, ref Vec3 to);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate float PathLengthCallback(IntPtr user, ref Vec3 from, ref Vec3 to);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate float RateCallback(IntPtr user, IntPtr pick);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void LostCallback(IntPtr user, ulong npc);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void LineCallback(IntPtr user, ref Vec3 from, ref Vec3 to, uint layer, uint color);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate int ReadCallback(IntPtr user, ulong offset, IntPtr into, UIntPtr count);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate IntPtr TraceCallback(IntPtr user, ref Vec3 from, ref Vec3 to);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void DigCallback(IntPtr user, IntPtr name);

        // A pointer lasts only as long as its delegate does.
        static readonly List<Delegate> kept = new List<Delegate>();

        public static readonly IntPtr Blocked = PointerTo(new BlockedCallback(OnBlocked));
        public static readonly IntPtr PathLength = PointerTo(new PathLengthCallback(OnPathLength));
        public static readonly IntPtr Rate = PointerTo(new RateCallback(OnRate));
        public static readonly IntPtr Lost = PointerTo(new LostCallback(OnLost));
        public static readonly IntPtr Line = PointerTo(new LineCallback(OnLine));
        public static readonly IntPtr Read = PointerTo(new ReadCallback(OnRead));
        public static readonly IntPtr Trace = PointerTo(new TraceCallback(OnTrace));
        public static readonly IntPtr Dig = PointerTo(new DigCallback(OnDig));

        static IntPtr PointerTo(Delegate callback)
        {
            kept.Add(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        static T Target<T>(IntPtr user, out Call call)
        {
            var listener = (Listener)GCHandle.FromIntPtr(user).Target;
            call = listener.Call;
            return (T)listener.Target;
        }

        [MonoPInvokeCallback(typeof(BlockedCallback))]
        static int OnBlocked(IntPtr user, ref Vec3 from, ref Vec3 to)
        {
            var situation = Target<Situation>(user, out Call call);
            try { return situation.Blocked(call.Axes.Convert(from), call.Axes.Convert(to)) ? 1 : 0; }
            catch (Exception exception) { call.Keep(exception); }
            return 0;
        }

        [MonoPInvokeCallback(typeof(PathLengthCallback))]
        static float OnPathLength(IntPtr user, ref Vec3 from, ref Vec3 to)
        {
            var situation = Target<Situation>(user, out Call call);
            try { return situation.PathLength(call.Axes.Convert(from), call.Axes.Convert(to)); }
            catch (Exception exception) { call.Keep(exception); }
            return -1;
        }

        [MonoPInvokeCallback(typeof(RateCallback))]
        static float OnRate(IntPtr user, IntPtr pick)
        {
            var situation = Target<Situation>(user, out Call call);
            try { return situation.Rate(call.Rated.Fill(pick, call.Axes)); }
            catch (Exception exception) { call.Keep(exception); }
            return -1;
        }

        [MonoPInvokeCallback(typeof(LostCallback))]
        static void OnLost(IntPtr user, ulong npc) => Target<List<ulong>>(user, out _)?.Add(npc);

        [MonoPInvokeCallback(typeof(LineCallback))]
        static void OnLine(IntPtr user, ref Vec3 from, ref Vec3 to, uint layer, uint color)
        {
            var line = Target<Action<Vec3, Vec3, uint>>(user, out Call call);
            try { line(call.Axes.Convert(from), call.Axes.Convert(to), color); }
            catch (Exception exception) { call.Keep(exception); }
        }

        [MonoPInvokeCallback(typeof(ReadCallback))]
        static int OnRead(IntPtr user, ulong offset, IntPtr into, UIntPtr count)
        {
            try
            {
                var file = Target<Stream>(user, out _);
                file.Position = (long)offset;
                byte[] bytes = new BinaryReader(file).ReadBytes((int)count);
                Marshal.Copy(bytes, 0, into, bytes.Length);
                return bytes.Length == (int)count ? 1 : 0;
            }
            catch (Exception)
            {
                return 0; // The library reports the read that failed.
            }
        }

        [MonoPInvokeCallback(typeof(TraceCallback))]
        static IntPtr OnTrace(IntPtr user, ref Vec3 from, ref Vec3 to)
        {
            var digger = Target<IDigger>(user, out Call call);
            try
            {
                string name = digger.Trace(call.Axes.Convert(from), call.Axes.Convert(to));
                if (name != null) return call.PutText(name);
            }
            catch (Exception exception) { call.Keep(exception); }
            return IntPtr.Zero;
        }

        [MonoPInvokeCallback(typeof(DigCallback))]
        static void OnDig(IntPtr user, IntPtr name)
        {
            var digger = Target<IDigger>(user, out Call call);
            try { digger.Dig(Texts.Read(name)); }
            catch (Exception exception) { call.Keep(exception); }
        }
    }
}
