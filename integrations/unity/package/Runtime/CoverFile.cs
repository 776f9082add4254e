// The asset that a .cover file becomes.
using UnityEngine;

namespace Coverbake.Runtime
{
    [PreferBinarySerialization]
    public sealed class CoverFile : ScriptableObject
    {
        [SerializeField, HideInInspector] byte[] bytes = new byte[0];
        World world;
        Battle battle;

        /// <summary>The whole level, in Unity's axes. It is loaded on first use, and freed with the asset.</summary>
        public World World => world ?? (world = Load());

        /// <summary>The claims and the damage that the level's NPCs share.</summary>
        public Battle Battle => battle ?? (battle = new Battle(World));

        /// <summary>Throws an IOException that says what is wrong, unless the bytes are those of a .cover file.</summary>
        public static CoverFile Create(byte[] bytes)
        {
            World.Load(bytes, Axes.Unity).Dispose();
            CoverFile file = CreateInstance<CoverFile>();
            file.bytes = bytes;
            return file;
        }

        /// <summary>Loads a world of the game's own, which it must dispose of.</summary>
        public World Load(Region? region = null) => World.Load(bytes, Axes.Unity, region);

        /// <summary>Forgets all claims and damage. Call it when the level starts again.</summary>
        public void Unload()
        {
            battle?.Dispose();
            world?.Dispose();
            battle = null;
            world = null;
        }

        void OnDisable() => Unload();
    }
}
