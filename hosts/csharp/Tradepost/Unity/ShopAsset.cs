using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tradepost.Unity
{
    /// <summary>A shop file with the tables, art, fonts and sounds that it names. The editor makes one of each in the project.</summary>
    public sealed class ShopAsset : ScriptableObject
    {
        [Serializable]
        private sealed class Entry
        {
            public string path;
            public byte[] bytes;
        }

        // The shop file is the first.
        [SerializeField, HideInInspector] private List<Entry> files = new List<Entry>();

        /// <summary>Loads it. The caller disposes of the result.</summary>
        public Catalog Load() => Catalog.Read(files[0].path, path => files.Find(it => it.path == path)?.bytes);

        /// <summary>For the importer.</summary>
        public void Add(string path, byte[] bytes) => files.Add(new Entry { path = path, bytes = bytes });
    }
}
