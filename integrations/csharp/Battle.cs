// Claims and damage. Any thread may use a battle.
using System;
using System.Collections.Generic;

namespace Coverbake.Runtime
{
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
        public bool Claim(ulong npc, Pick pick) => Native.coverbake_claim(Handle, npc, ref pick.Choice);

        public void Release(ulong npc) => Native.coverbake_release(Handle, npc);
        public ulong Held(ulong npc) => Native.coverbake_held(Handle, npc);

        /// <summary>Releases the claims whose points are gone, disabled or under a box, and gives their NPCs.</summary>
        public List<ulong> ReleaseVoid(params Box[] boxes)
        {
            var lost = new List<ulong>();
            ReleaseVoid(boxes, lost);
            return lost;
        }

        /// <summary>Does the same, and adds the NPCs to `lost`.</summary>
        public void ReleaseVoid(IList<Box> boxes, List<ulong> lost)
        {
            using (Call call = Call.Begin(axes))
            {
                Native.Items converted = call.PutAll(boxes, (on, each) => on.Axes.Convert(each));
                Native.coverbake_release_void(Handle, converted.First, converted.Count, Callbacks.Lost, call.Pass(lost));
            }
        }

        /// <summary>Gives the health that is left, and adds to `lost` the NPCs whose cover this destroyed.</summary>
        public float Damage(string name, float amount, List<ulong> lost = null)
        {
            using (Call call = Call.Begin(axes))
                return Native.coverbake_damage(Handle, call.PutText(name), amount, Callbacks.Lost, call.Pass(lost));
        }

        public void Repair(string name)
        {
            using (Call call = Call.Begin(axes)) Native.coverbake_repair(Handle, call.PutText(name));
        }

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
