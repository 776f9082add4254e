// Imports each .coverpoints file as a prefab. Written by `coverbake export --format unity`, which replaces any edit.
#if UNITY_EDITOR
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Coverbake
{
    [ScriptedImporter(2, "coverpoints")]
    public class CoverbakeImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var text = File.ReadAllText(context.assetPath);
            var points = CoverbakeLevel.Parse(text);
            var root = new GameObject(Path.GetFileNameWithoutExtension(context.assetPath));
            var level = root.AddComponent<CoverbakeLevel>();
            level.points = points;
            level.lines = CoverbakeLevel.ParseLines(text);
            context.AddObjectToAsset("cover", root);
            context.SetMainObject(root);
        }
    }
}
#endif
