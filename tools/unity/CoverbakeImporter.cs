// Imports each .coverpoints file as a prefab. Written by `coverbake export --format unity`, which replaces any edit.
#if UNITY_EDITOR
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Coverbake
{
    [ScriptedImporter(1, "coverpoints")]
    public class CoverbakeImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var points = CoverbakeLevel.Parse(File.ReadAllText(context.assetPath));
            var root = new GameObject(Path.GetFileNameWithoutExtension(context.assetPath));
            root.AddComponent<CoverbakeLevel>().points = points;
            context.AddObjectToAsset("cover", root);
            context.SetMainObject(root);
        }
    }
}
#endif
