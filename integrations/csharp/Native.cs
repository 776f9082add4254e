// The functions of coverbake.h. A bool is four bytes, which is how .NET passes one by default.
using System;
using System.Runtime.InteropServices;

namespace Coverbake.Runtime
{
    static partial class Native
    {
        const string Library = "coverbake_c";
        const CallingConvention Cdecl = CallingConvention.Cdecl;
        const uint Version = 3;

        public static void CheckVersion()
        {
            if (coverbake_version() < Version) throw new NotSupportedException(Library + " is older than these scripts.");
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
        public static extern UIntPtr coverbake_save_world(Handle world, [Out] byte[] bytes, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int coverbake_find_body(Handle world, IntPtr name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong coverbake_find_tag(Handle world, IntPtr name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr coverbake_get_links(Handle world, IntPtr links, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern UIntPtr coverbake_describe_links(Handle world, uint body, IntPtr links, UIntPtr capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_draw(Handle world, Vec3 center, float radius, uint body, uint layers, IntPtr line, IntPtr user);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_new_stream();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_free_stream(IntPtr stream);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long coverbake_stream_open(Handle stream, ulong size, IntPtr read, IntPtr user, [Out] byte[] error, UIntPtr errorSize);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_stream_close(Handle stream, long subLevel);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long coverbake_stream_update(Handle stream, IntPtr regions, UIntPtr count, uint maxSteps, [Out] byte[] error, UIntPtr errorSize);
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
        public static extern void coverbake_release_void(Handle battle, IntPtr boxes, UIntPtr count, IntPtr lost, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float coverbake_damage(Handle battle, IntPtr name, float amount, IntPtr lost, IntPtr user);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_repair(Handle battle, IntPtr name);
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
        public static extern IntPtr coverbake_assign_squad(Handle world, IntPtr situations, IntPtr wants, UIntPtr count, Handle battle, uint maxSteps, Handle workspace);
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

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_default_dig_settings(out DigSettings settings, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr coverbake_new_dig_loop(Handle world, ref DigSettings settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_free_dig_loop(IntPtr loop);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern DigState coverbake_update_dig_loop(Handle loop, float seconds, Vec3 position, Vec3 toward, out IntPtr name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void coverbake_reset_dig_loop(Handle loop);
    }
}
