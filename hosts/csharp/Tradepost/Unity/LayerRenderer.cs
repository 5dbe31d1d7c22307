using System.Collections.Generic;
using Tradepost.Hosting;
using UnityEngine;

namespace Tradepost.Unity
{
    // A canvas renderer has one texture, so each layer gets a hidden child of its own.
    internal sealed class LayerRenderer
    {
        private readonly List<CanvasRenderer> renderers = new List<CanvasRenderer>();
        private readonly List<Mesh> meshes = new List<Mesh>();
        private readonly Dictionary<int, Texture2D> textures = new Dictionary<int, Texture2D>();
        private readonly List<Vector3> places = new List<Vector3>();
        private readonly List<Vector2> uvs = new List<Vector2>();
        private readonly List<Color32> colors = new List<Color32>();

        public void Show(Layers layers, RectTransform parent, Vector2 pixels, Material material)
        {
            for (var at = 0; at < layers.Pages.Count; at++)
                if (layers.Pages[at].HasChanged || !textures.ContainsKey(at)) Upload(at, layers.Pages[at]);
            while (renderers.Count < layers.Count)
            {
                var child = new GameObject("Layer", typeof(RectTransform)) { hideFlags = HideFlags.HideInHierarchy, layer = parent.gameObject.layer };
                child.transform.SetParent(parent, false);
                renderers.Add(child.AddComponent<CanvasRenderer>());
                meshes.Add(new Mesh());
            }
            for (var at = layers.Count; at < renderers.Count; at++) renderers[at].Clear();
            for (var at = 0; at < layers.Count; at++)
            {
                Fill(meshes[at], layers[at], parent.rect, pixels);
                renderers[at].transform.localPosition = Vector3.zero;
                renderers[at].SetMesh(meshes[at]);
                renderers[at].SetMaterial(material, textures[layers[at].Texture]);
            }
        }

        public void Clear()
        {
            foreach (var renderer in renderers) if (renderer) Object.Destroy(renderer.gameObject);
            foreach (var mesh in meshes) Object.Destroy(mesh);
            foreach (var texture in textures.Values) Object.Destroy(texture);
            renderers.Clear();
            meshes.Clear();
            textures.Clear();
        }

        private void Upload(int at, Page page)
        {
            if (!textures.TryGetValue(at, out var texture) || texture.width != page.Width || texture.height != page.Height)
            {
                if (texture) Object.Destroy(texture);
                textures[at] = texture = new Texture2D(page.Width, page.Height, TextureFormat.RGBA32, false) { wrapMode = TextureWrapMode.Clamp };
            }
            texture.LoadRawTextureData(page.Pixels);
            texture.Apply();
        }

        private void Fill(Mesh mesh, Layer layer, Rect box, Vector2 pixels)
        {
            places.Clear();
            uvs.Clear();
            colors.Clear();
            foreach (var it in layer.Corners)
            {
                places.Add(new Vector3(box.xMin + it.X / pixels.x * box.width, box.yMax - it.Y / pixels.y * box.height));
                uvs.Add(new Vector2(it.U, it.V));
                colors.Add(new Color32(it.Color.R, it.Color.G, it.Color.B, it.Color.A));
            }
            mesh.Clear();
            mesh.SetVertices(places);
            mesh.SetUVs(0, uvs);
            mesh.SetColors(colors);
            mesh.SetTriangles(layer.Indices, 0);
        }
    }
}
