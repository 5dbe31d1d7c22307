using System.IO;
using Tradepost;

static class Packed
{
    public static Catalog Load(string shop) => Catalog.Read(shop, path =>
    {
        // On Windows, a resource's name has backslashes.
        var assembly = typeof(Packed).Assembly;
        var name = System.Array.Find(assembly.GetManifestResourceNames(), it => it.Replace('\\', '/') == path);
        if (name == null) return null;
        using (var reader = new BinaryReader(assembly.GetManifestResourceStream(name)))
            return reader.ReadBytes((int)reader.BaseStream.Length);
    });
}
