using System;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;

namespace Tradepost
{
    // The mirror of tradepost.h. Every struct is blittable and nothing calls back, as IL2CPP prefers.
    #pragma warning disable 649
    internal static class Native
    {
    #if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
    #else
        private const string Library = "tradepost_ffi";
    #endif

        internal enum Status { Ok, Refused, Empty, NullPointer, BadHandle, BadUtf8, BadArgument, BadFile, BadSave, Panic }

        internal struct Text
        {
            internal IntPtr Data, Length;

            public override unsafe string ToString() =>
                Length == IntPtr.Zero ? "" : Encoding.UTF8.GetString((byte*)Data, checked((int)Length));

            internal string OrNull() => Length == IntPtr.Zero ? null : ToString();
        }

        internal struct Table { internal Text Name; internal IntPtr Bytes, Length; }

        internal struct Source { internal Text Name, Text; internal IntPtr Tables, TableCount, Settings, SettingCount; }

        internal struct Command
        {
            internal uint Kind, Flags;
            internal Text Id, Detail;
            internal long Quantity;
            internal ulong Number;
            internal long Total;
            internal IntPtr Instances, Lines, Count;
        }

        internal struct Change { internal ChangeKind Kind; internal Text Id; internal long Amount; internal ulong Instance; internal Text Record; }

        internal struct Detail { internal Text Id, Pick; internal long Number; }

        internal struct Offer
        {
            internal ulong Number;
            internal Text Shelf, Item, Name, Description, Rarity;
            internal long Ask, Stock;
            internal IntPtr Traits, TraitCount, Costs, CostCount;
            internal uint Slot;
            internal byte OnSale, Locked;
        }

        internal struct Holding { internal Text Item, Name; internal ulong Instance; internal long Count, Bid; }

        internal struct Quote { internal long Amount; internal Text Shown, Breakdown; }

        internal struct Event { internal Text Kind, Vendor, Shelf, Id, Rarity, Json; internal long Quantity, Amount; internal ulong Instance; }

        internal struct Intent { internal uint Kind; internal float X, Y; internal ulong Node; }

        internal struct Draw
        {
            internal DrawKind Kind;
            internal Box Clip;
            internal uint FirstIndex, IndexCount;
            internal Box Rect;
            internal Matrix3x2 Transform;
            internal Rgba Color;
            internal float Size, Tracking;
            internal uint Weight, Lines;
            internal byte Align, Monospace, Shrinks;
            internal Text Text;
        }

        internal struct Node { internal ulong Id; internal Text Label; internal Box Rect; internal Role Role; internal byte Disabled, Focused; }

        internal struct Sound { internal double AtMs; internal Text Name; internal IntPtr Samples, SampleCount; }

        internal struct Frame
        {
            internal IntPtr Draws, DrawCount, Vertices, VertexCount, Indices, IndexCount, Nodes, NodeCount, Sounds, SoundCount;
            internal Text Settings;
            internal Box Visible;
            internal float RepaintInMs;
            internal byte PointsAtControl, HasRequests;
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Text tradepost_message();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Text tradepost_refusal();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_catalog_load(ref Source source, out IntPtr catalog);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_catalog_free(IntPtr catalog);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_shop_new(CatalogHandle catalog, ulong seed, uint standIn, out IntPtr shop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_shop_free(IntPtr shop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_save(ShopHandle shop, out Text save);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_restore(ShopHandle shop, Text save, out Text warnings);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_run(ShopHandle shop, Text script, out Text json);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_clear_player(ShopHandle shop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_set_balance(ShopHandle shop, Text currency, long amount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_set_count(ShopHandle shop, Text item, long count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_set_instance(ShopHandle shop, Text record);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_set_var(ShopHandle shop, Text name, long millionths);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_set_also_buys(ShopHandle shop, Text vendor, Text item, uint takes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_held(ShopHandle shop, Text id, out long amount);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_plan(ShopHandle shop, ref Command command, out IntPtr changes, out IntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_commit(ShopHandle shop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_decline(ShopHandle shop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_offers(ShopHandle shop, out IntPtr offers, out IntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_sellable(ShopHandle shop, out IntPtr holdings, out IntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_quote(ShopHandle shop, uint side, Text id, out Quote quote);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_events(ShopHandle shop, out IntPtr events, out IntPtr count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_screen_open(ShopHandle shop, Text settings, uint sampleRate);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_screen_close(ShopHandle shop);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_screen_input(ShopHandle shop, ref Intent intent, double nowMs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_screen_frame(ShopHandle shop, float width, float height, double nowMs, out Frame frame);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern Status tradepost_screen_plan(ShopHandle shop, out IntPtr changes, out IntPtr count);
    }
}
