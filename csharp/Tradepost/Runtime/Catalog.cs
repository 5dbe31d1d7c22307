using System;
using System.Collections.Generic;
using System.Linq;

namespace Tradepost
{
    /// <summary>A loaded shop file. It never changes, and any number of shops can share it.</summary>
    public sealed class Catalog : IDisposable
    {
        internal readonly CatalogHandle Handle;

        private Catalog(string name, string text, IReadOnlyDictionary<string, byte[]> tables, string[] settings)
        {
            using (var pins = new Pins())
            {
                var files = (tables ?? new Dictionary<string, byte[]>())
                    .Select(it => new Native.Table { Name = pins.Add(it.Key), Bytes = pins.Add(it.Value), Length = (IntPtr)it.Value.Length })
                    .ToArray();
                var source = new Native.Source
                {
                    Name = pins.Add(name),
                    Text = pins.Add(text),
                    Tables = pins.Add(files),
                    TableCount = (IntPtr)files.Length,
                    Settings = pins.Add(settings.Select(it => pins.Add(it)).ToArray()),
                    SettingCount = (IntPtr)settings.Length,
                };
                Native.tradepost_catalog_load(ref source, out var made).Check();
                Handle = new CatalogHandle(made);
            }
        }

        /// <summary>Reads a shop file and the tables beside it, or a bundled shop. Each setting is like <c>pricing.fraction=0.4</c>.</summary>
        /// <exception cref="ShopFileException">Everything that is wrong with it.</exception>
        public static Catalog Open(string path, params string[] settings) => new Catalog(path, null, null, settings);

        /// <summary>Reads a shop from memory, as from a TextAsset or a packed resource. Tables go by their <c>file</c>.</summary>
        /// <exception cref="ShopFileException">Everything that is wrong with it.</exception>
        public static Catalog Parse(string name, string text, IReadOnlyDictionary<string, byte[]> tables = null, params string[] settings) =>
            new Catalog(name, text ?? throw new ArgumentNullException(nameof(text)), tables, settings);

        /// <summary>Frees it. Shops that were made from it go on working.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
