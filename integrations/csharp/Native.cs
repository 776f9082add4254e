// The structs and functions of coverbake.h. A bool is four bytes, which is how .NET passes one by default.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Coverbake.Runtime
{
    static class Native
    {
        const string Library = "coverbake_c";
        const CallingConvention Cdecl = CallingConvention.Cdecl;
        const uint Version = 3;

        public static void CheckVersion()
        {
            if (coverbake_version() < Version) throw new NotSupportedException(Library + " is older than these scripts.");
        }

        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(IntPtr utf8)
        {
            var bytes = new List<byte>();
            for (byte next; (next = Marshal.ReadByte(utf8, bytes.Count)) != 0;) bytes.Add(next);
            return Encoding.UTF8.GetString(bytes.ToArray());
        }

        /// <summary>A pointer and a count, which is how every struct holds an array.</summary>
        [StructLayout(LayoutKind.Sequential)]
        public struct Items
        {
            public IntPtr First;
            public UIntPtr Count;

            public T[] Read<T>()
            {
                var items = new T[(int)Count];
                for (int i = 0; i < items.Length; ++i) items[i] = Marshal.PtrToStructure<T>(First + i * Marshal.SizeOf<T>());
                return items;
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Situation
        {
            public uint Size, Body;
            public ulong Npc;
            public Vec3 From;
            public uint MaxSteps;
            public IntPtr Battle;
            public Items Threats, Boxes, Capsules, Dangers, LockedDoors, LockedLinks;
            public bool BoxesHide, Dig;
            public float SightCost;
            public IntPtr Blocked, User;
            public Items OpenDoors;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Point
        {
            public ulong Id, Line, Tags;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)]
            public ulong[] Neighbours;
            public IntPtr Object, Material, Surface;
            public Vec3 Position, Facing;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)]
            public Vec3[] Muzzles;
            public uint Sides;
            public CoverType Type;
            public uint Body, Island, Actions;
            public float Height, Thickness, Protection, Health, Drop, Favour, Shelter, Width, ArcRight, ArcLeft;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Choice
        {
            public ulong Id;
            public Vec3 Position, Facing, Muzzle;
            public uint Action, Actions, Target;
            public ulong Tags;
            public uint High, Body;
            public float Score, PathLength, Protection, Health;
            public IntPtr Object;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Pick
        {
            public Choice Choice;
            public IntPtr Point;
            public Items Terms;
            public Refuge Refuge;
            public Side Side;
            public bool Confirmed, Compromised;
            public float Hidden, Shot, Exposed;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Answer
        {
            public IntPtr Status;
            public Items Picks, Rejected;
            public bool Limited;
            public uint Steps;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Crossing
        {
            public CrossingKind Kind;
            public uint Corner;
            public Vec3 Enter, Exit;
            public IntPtr Object;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Route
        {
            public IntPtr Status;
            public float Length;
            public Items Corners, Crossings;
            public float Exposed;
            public bool Reached, Limited;
            public uint Steps;
            public IntPtr Links;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LinkDetail
        {
            public Link Link;
            public Vec3 HalfWidth;
            public IntPtr Kind;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct LinePlace
        {
            public ulong Line, NextLeft, NextRight;
            public IntPtr Vertices, Heights;
            public UIntPtr VertexCount;
            public Vec3 Position, Facing;
            public float Along, Length, Height;
            public Side End;
            public CoverType Type;
            public bool Closed;
            public LineEndKind LeftKind, RightKind;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint coverbake_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_load_memory(byte[] bytes, UIntPtr size, IntPtr region, [Out] byte[] error, UIntPtr errorSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_free_world(IntPtr world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern bool coverbake_is_whole(Handle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int coverbake_find_body(Handle world, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong coverbake_find_tag(Handle world, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr coverbake_get_links(Handle world, [Out] Link[] links, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr coverbake_describe_links(Handle world, uint body, [Out] LinkDetail[] links, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_draw(Handle world, Vec3 center, float radius, uint body, uint layers, Callbacks.LineCallback line, IntPtr user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_new_stream();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_free_stream(IntPtr stream);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long coverbake_stream_open(Handle stream, ulong size, Callbacks.ReadCallback read, IntPtr user, [Out] byte[] error, UIntPtr errorSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_stream_close(Handle stream, long subLevel);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long coverbake_stream_update(Handle stream, Region[] regions, UIntPtr count, uint maxSteps, [Out] byte[] error, UIntPtr errorSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_stream_world(Handle stream);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_new_battle(Handle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_free_battle(IntPtr battle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_set_battle_world(Handle battle, Handle world);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern bool coverbake_claim(Handle battle, ulong npc, ref Choice choice);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_release(Handle battle, ulong npc);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong coverbake_held(Handle battle, ulong npc);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_release_void(Handle battle, Box[] boxes, UIntPtr count, Callbacks.LostCallback lost, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float coverbake_damage(Handle battle, byte[] name, float amount, Callbacks.LostCallback lost, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_repair(Handle battle, byte[] name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr coverbake_save_damage(Handle battle, [Out] byte[] bytes, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern bool coverbake_load_damage(Handle battle, byte[] bytes, UIntPtr size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_new_workspace();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_free_workspace(IntPtr workspace);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_set_cancelled(Handle workspace, bool cancelled);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_default_situation(out Situation situation, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_default_wants(IntPtr wants, UIntPtr size, Tactic tactic);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_default_search(IntPtr wants, UIntPtr size, float metres);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_choose_cover(Handle world, IntPtr situation, IntPtr wants, Handle workspace);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_assign_squad(Handle world, IntPtr[] situations, IntPtr[] wants, UIntPtr count, Handle battle, uint maxSteps, Handle workspace);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_check_cover(Handle world, IntPtr situation, ulong point, Stance stance, bool slide, Handle workspace);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_find_point(Handle world, ulong id, Handle workspace);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_points_within(Handle world, Vec3 place, float radius, uint body, Handle workspace, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_slide(Handle world, Vec3 place, float radius, uint body, ulong line, float leftward, Handle workspace);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Visibility coverbake_test_sight(Handle world, IntPtr situation, Vec3 from, Vec3 to);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_find_route(Handle world, IntPtr situation, Vec3 to, Handle workspace);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_resume_route(Handle workspace, uint maxSteps);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern bool coverbake_nearest_ground(Handle world, Vec3 place, float radius, uint body, Handle workspace, out Vec3 ground);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_walk_straight(Handle world, IntPtr situation, Vec3 to, Handle workspace, out Vec3 end);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_random_reachable(Handle world, IntPtr situation, float metres, ulong seed, Handle workspace, out Vec3 end);
    }
}
