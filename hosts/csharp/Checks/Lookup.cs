using System.Runtime.InteropServices;

static class TradepostLibrary
{
    public static void LoadFrom(string path) =>
        NativeLibrary.SetDllImportResolver(typeof(Tradepost.Shop).Assembly, (name, assembly, where) => NativeLibrary.Load(path));
}
