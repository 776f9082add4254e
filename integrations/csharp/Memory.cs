// Copies structs and texts to and from the library's memory, with no unsafe code and no garbage.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Coverbake.Runtime
{
    /// <summary>T must be blittable. Marshal.PtrToStructure would do, but Mono boxes each struct that it reads.</summary>
    static class Blittable<T> where T : struct
    {
        public static readonly int Size = Marshal.SizeOf(typeof(T));
        [ThreadStatic] static T[] cell;
        [ThreadStatic] static byte[] bytes;

        public static T Read(IntPtr address)
        {
            GCHandle pinned = PinCell();
            Copy(address, pinned.AddrOfPinnedObject());
            pinned.Free();
            return cell[0];
        }

        public static void Write(IntPtr address, T value)
        {
            GCHandle pinned = PinCell();
            cell[0] = value;
            Copy(pinned.AddrOfPinnedObject(), address);
            pinned.Free();
        }

        static GCHandle PinCell()
        {
            cell = cell ?? new T[1];
            bytes = bytes ?? new byte[Size];
            return GCHandle.Alloc(cell, GCHandleType.Pinned);
        }

        static void Copy(IntPtr from, IntPtr to)
        {
            Marshal.Copy(from, bytes, 0, Size);
            Marshal.Copy(bytes, 0, to, Size);
        }
    }

    /// <summary>The library's texts are UTF-8, and end in a zero byte.</summary>
    static class Texts
    {
        // The library gives only the names in a level and a few words of its own, so each is decoded once.
        static readonly Dictionary<ulong, string> decoded = new Dictionary<ulong, string>();
        static readonly Dictionary<string, IntPtr> lasting = new Dictionary<string, IntPtr>();
        [ThreadStatic] static byte[] buffer;

        public static int RoomFor(string text) => Encoding.UTF8.GetMaxByteCount(text.Length) + 1;

        public static IntPtr Write(string text, IntPtr into)
        {
            byte[] bytes = Buffer(RoomFor(text));
            int length = Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0);
            bytes[length] = 0;
            Marshal.Copy(bytes, 0, into, length + 1);
            return into;
        }

        /// <summary>Gives a copy that is never freed, for one of the few names of a class of surface.</summary>
        public static IntPtr Lasting(string text)
        {
            lock (lasting)
            {
                if (!lasting.TryGetValue(text, out IntPtr copy))
                    lasting.Add(text, copy = Write(text, Marshal.AllocHGlobal(RoomFor(text))));
                return copy;
            }
        }

        public static string Read(IntPtr text)
        {
            const ulong FnvBasis = 0xcbf29ce484222325, FnvPrime = 0x100000001b3;
            if (text == IntPtr.Zero) return null;
            ulong hash = FnvBasis;
            int length = 0;
            for (byte next; (next = Marshal.ReadByte(text, length)) != 0; ++length) hash = unchecked((hash ^ next) * FnvPrime);
            lock (decoded)
            {
                if (decoded.TryGetValue(hash, out string known)) return known;
                Marshal.Copy(text, Buffer(length), 0, length);
                return decoded[hash] = Encoding.UTF8.GetString(buffer, 0, length);
            }
        }

        static byte[] Buffer(int size) => buffer != null && buffer.Length >= size ? buffer : buffer = new byte[2 * size];
    }
}
