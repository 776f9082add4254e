// Imports each .cover file as a CoverFile.
using System.IO;
using Coverbake.Runtime;
using UnityEditor.AssetImporters;

namespace Coverbake.Editor
{
    [ScriptedImporter(1, "cover")]
    public sealed class CoverFileImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            try
            {
                CoverFile file = CoverFile.Create(File.ReadAllBytes(context.assetPath));
                context.AddObjectToAsset("cover", file);
                context.SetMainObject(file);
            }
            catch (IOException error)
            {
                context.LogImportError(context.assetPath + ": " + error.Message, null);
            }
        }
    }
}
