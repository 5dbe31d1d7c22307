using System.IO;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Tradepost.Unity
{
    [ScriptedImporter(1, "toml")]
    internal sealed class ShopImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            // Other TOML files, such as skins, have no `format`.
            var text = File.ReadAllText(FileUtil.GetPhysicalPath(context.assetPath));
            var made = Regex.IsMatch(text, @"^\s*format\s*=", RegexOptions.Multiline) ? (Object)Gather(context) : new TextAsset(text);
            context.AddObjectToAsset("main", made);
            context.SetMainObject(made);
        }

        private static ShopAsset Gather(AssetImportContext context)
        {
            var asset = ScriptableObject.CreateInstance<ShopAsset>();
            try
            {
                Catalog.Read(context.assetPath, path =>
                {
                    // Also one that is missing, so that adding it imports the shop again.
                    if (path != context.assetPath) context.DependsOnSourceAsset(path);
                    var place = FileUtil.GetPhysicalPath(path);
                    var bytes = File.Exists(place) ? File.ReadAllBytes(place) : null;
                    if (bytes != null) asset.Add(path, bytes);
                    else context.LogImportError($"There is no file `{path}`.");
                    return bytes;
                }).Dispose();
            }
            catch (ShopFileException problems)
            {
                context.LogImportError(problems.Message);
            }
            return asset;
        }
    }
}
