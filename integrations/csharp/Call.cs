// The memory and the handles that one call into the library needs. None of it is garbage.
using System;
using System.Collections.Generic;
using System.IO;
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

    /// <summary>What a callback's `user` pointer stands for.</summary>
    sealed class Listener
    {
        public Call Call;
        public object Target;
    }

    /// <summary>Owns what is passed to the library, until it is disposed of. Each thread uses its calls again.</summary>
    sealed class Call : IDisposable
    {
        // A callback may call the library, so a thread can have several under way.
        [ThreadStatic] static Stack<Call> idle;

        public Axes Axes { get; private set; }
        /// <summary>The pick that a criterion is shown.</summary>
        public readonly Pick Rated = new Pick();

        readonly List<IntPtr> blocks = new List<IntPtr>();
        readonly List<Handle> held = new List<Handle>();
        readonly List<GCHandle> passed = new List<GCHandle>();
        readonly List<Listener> listeners = new List<Listener>();
        ExceptionDispatchInfo thrown;

        public static Call Begin(Axes axes)
        {
            if (idle == null) idle = new Stack<Call>();
            Call call = idle.Count > 0 ? idle.Pop() : new Call();
            call.Axes = axes;
            return call;
        }

        public void Dispose()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
            foreach (Handle handle in held) handle.DangerousRelease();
            foreach (GCHandle kept in passed) kept.Free();
            foreach (Listener listener in listeners) listener.Target = null;
            blocks.Clear();
            held.Clear();
            passed.Clear();
            thrown = null;
            idle.Push(this);
        }

        public IntPtr Allocate(int bytes)
        {
            IntPtr block = Marshal.AllocHGlobal(bytes);
            blocks.Add(block);
            return block;
        }

        public Native.Items Allocate<T>(int count) where T : struct =>
            new Native.Items { First = count > 0 ? Allocate(count * Blittable<T>.Size) : IntPtr.Zero, Count = (UIntPtr)(uint)count };

        public IntPtr Put<T>(T value) where T : struct
        {
            IntPtr address = Allocate(Blittable<T>.Size);
            Blittable<T>.Write(address, value);
            return address;
        }

        /// <summary>`convert` must capture nothing, so that the compiler makes it only once.</summary>
        public Native.Items PutAll<T, TNative>(IList<T> values, Func<Call, T, TNative> convert) where TNative : struct
        {
            Native.Items items = Allocate<TNative>(values.Count);
            for (int i = 0; i < values.Count; ++i) items.Write(i, convert(this, values[i]));
            return items;
        }

        public IntPtr PutText(string text) => Texts.Write(text, Allocate(Texts.RoomFor(text)));

        /// <summary>Gives a `user` pointer from which a callback gets the object back.</summary>
        public IntPtr Pass(object target)
        {
            if (listeners.Count == passed.Count) listeners.Add(new Listener { Call = this });
            Listener listener = listeners[passed.Count];
            listener.Target = target;
            GCHandle kept = GCHandle.Alloc(listener);
            passed.Add(kept);
            return GCHandle.ToIntPtr(kept);
        }

        /// <summary>Keeps the handle alive until the results that point into it have been copied.</summary>
        public IntPtr Hold(Handle handle)
        {
            if (handle == null) return IntPtr.Zero;
            bool added = false;
            handle.DangerousAddRef(ref added);
            held.Add(handle);
            return handle.DangerousGetHandle();
        }

        /// <summary>No exception may pass through the library, so the first one waits here until the call is over.</summary>
        public void Keep(Exception exception) => thrown = thrown ?? ExceptionDispatchInfo.Capture(exception);

        public void Rethrow() => thrown?.Throw();
    }
}
