using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using Tradepost;
using Tradepost.Hosting;

static partial class Checks
{
    static double AreaOf(Corner a, Corner b, Corner c) => Math.Abs((b.X - a.X) * (c.Y - a.Y) - (c.X - a.X) * (b.Y - a.Y)) / 2;

    static bool Covers(Corner a, Corner b, Corner c, float x, float y)
    {
        var sides = new[] { (b.X - a.X) * (y - a.Y) - (x - a.X) * (b.Y - a.Y), (c.X - b.X) * (y - b.Y) - (x - b.X) * (c.Y - b.Y), (a.X - c.X) * (y - c.Y) - (x - c.X) * (a.Y - c.Y) };
        return AreaOf(a, b, c) > 1e-4 && (sides.All(it => it > 0) || sides.All(it => it < 0));
    }

    static void LayersCoverWhatClippedBatchesDo()
    {
        using (var catalog = Catalog.Open("cards"))
        using (var shop = new Shop(catalog, 0))
        using (var screen = new ShopScreen(shop))
        {
            var layers = new Layers();
            shop.Begin();
            screen.Tick(390, 700, 0);
            layers.Take(screen.Paint());
            screen.Tick(390, 700, 3000);
            var drawing = screen.Paint();
            layers.Take(drawing);
            Check(layers.Count == 1 && drawing.Batches.Count > 2 && drawing.Uploads.Any(it => !it.IsNew) && layers.Pages[0].HasChanged);
            var upload = drawing.Uploads.Last();
            var start = 4 * (int)(upload.Area.Y * layers.Pages[0].Width + upload.Area.X);
            Check(layers.Pages[0].Pixels.Skip(start).Take(4 * (int)upload.Area.Width).SequenceEqual(upload.Pixels.Take(4 * (int)upload.Area.Width)));
            for (var y = 3.317f; y < 700; y += 13)
            {
                const float x = 101.713f;
                var expected = drawing.Batches.Where(it => y > it.Clip.Y && y < it.Clip.Y + it.Clip.Height && x > it.Clip.X && x < it.Clip.X + it.Clip.Width).Sum(batch =>
                {
                    Func<int, Corner> of = at => drawing.Corners.Array[batch.FirstCorner + drawing.Indices.Array[batch.FirstIndex + at]];
                    return Enumerable.Range(0, (int)batch.IndexCount / 3).Count(at => Covers(of(3 * at), of(3 * at + 1), of(3 * at + 2), x, y));
                });
                Func<int, Corner> corner = at => layers[0].Corners[layers[0].Indices[at]];
                Check(expected > 0 && expected == Enumerable.Range(0, layers[0].Indices.Count / 3).Count(at => Covers(corner(3 * at), corner(3 * at + 1), corner(3 * at + 2), x, y)));
            }
        }
    }

    static void AHostPassesInputAndDrawsOnlyWhenNeeded()
    {
        var hero = new Hero();
        using (var catalog = Catalog.Open("market"))
        using (var shop = new Shop(catalog, 0, hero))
        using (var host = new ScreenHost(shop, "{\"reduced_motion\": true}"))
        {
            var now = 0.0;
            Func<double, bool> tick = by => host.Tick(new Vector2(2560, 1440), 2, default(Vector4), now += by);
            Action settle = () => { for (var turn = 0; turn < 6; turn++) tick(1000); };
            settle();
            Check(!host.IsShowing && shop.Begin() == null);
            settle();
            Check(host.IsShowing && host.NextSound(now).Name == "open" && !tick(1000));
            hero.Gold = 100;
            Check(tick(1000));
            var row = host.Frame.Nodes.First(it => it.Label.StartsWith("Buy 1 Hemp Rope")).Rect;
            var at = 2 * new Vector2(row.X + row.Width - 20, row.Y + row.Height / 2);
            host.Press(at, false, now);
            host.Release(at, now);
            settle();
            Check(hero.Gold == 93);

            // The engine reports a pad's button as navigation too, and it must count once.
            host.Navigate(Intent.Confirm, now);
            settle();
            var held = new bool[12];
            held[(int)PadButton.South] = true;
            // What is held as the screen gets the pad is no press.
            foreach (var buttons in new[] { held, new bool[12], held }) host.Pad(buttons, now);
            host.Navigate(Intent.Confirm, now);
            host.Pad(new bool[12], now);
            settle();
            Check(hero.Gold == 86 && hero.Bag["rope"] == 3);
            host.Navigate(Intent.Cancel, now);
            settle();
            Check(!host.IsShowing && shop.Begin() == null);
            settle();
            shop.Happened += _ => shop.Dispose();
            host.Navigate(Intent.Cancel, now);
            settle();
            host.Navigate(Intent.Cancel, now);
            Check(!host.IsShowing);
        }
    }

    static void AShopIsReadWithAllThatItNames()
    {
        var asked = new List<string>();
        Func<string, byte[]> read = path => { asked.Add(path); return File.Exists(path) ? File.ReadAllBytes(path) : null; };
        Catalog.Read("examples/emberdeep/shop.toml", read).Dispose();
        Check(asked.Contains("examples/emberdeep/art/ui.png") && asked.Contains("examples/emberdeep/sounds/door.ogg") && asked.Distinct().Count() == asked.Count);
        Check(Thrown<ShopFileException>(() => Catalog.Read("hosts/csharp/Tradepost/Samples~/Smithy/shop.toml", path => path.EndsWith(".csv") ? null : read(path))).Contains("items.csv"));
        using (var catalog = Packed.Load("shop/shop.toml"))
        using (var shop = new Shop(catalog, 7))
            Check(shop.Begin() == null && shop.Offers().Count == 3 && shop.NextVisit() == null && shop.Held() == 210);
    }

    static void ATradeSendsNoneOfTheInventory()
    {
        var hero = new Hero();
        for (var at = 0; at < 500; at++) hero.Bag["thing" + at] = 1;
        using (var catalog = Catalog.Open("market"))
        using (var shop = new Shop(catalog, 0, hero))
        {
            var changes = 0;
            shop.Begin();
            shop.Sync();
            var before = shop.FactsSent;
            shop.Happened += _ => changes++;
            Check(shop.Execute(Command.Buy("rope", 2)) == null && shop.Execute(Command.Sell("rope")) == null && shop.Held("rope") == 2);
            Check(changes == 2 && shop.Held() == hero.Gold && shop.FactsSent - before == 4);
            hero.Bag.Remove("rope");
            Check(shop.Execute(Command.Sell("rope")).Code == "not_held");
        }
    }

    static void LootChoicesAndLimitsAreTyped()
    {
        using (var catalog = Catalog.Open("arcade"))
        using (var shop = new Shop(catalog, 1))
        {
            var events = new List<ShopEvent>();
            shop.Happened += events.Add;
            shop.Run("visit prizes\nbuy fizz 3\nbuy one_wish\nbuy sticker_pack");
            Check(events.Any(it => it.Kind == EventKind.Drawn && it.Loot == "wish" && it.Id != null) && events.Last().Kind == EventKind.Offered);
            var fizz = shop.Offers().First(it => it.Item == "fizz");
            Check(!fizz.Available && fizz.Allowance == 0 && fizz.Hint == "That is all for this week.");
            Check(shop.Offers().First(it => it.Item == "ten_wishes").Gives.Single().Number == 10);
            var kept = shop.Counter().Choices[1];
            Check(shop.Execute(Command.Buy("gift")).Code == "choice_open" && shop.Counter().Currency == "tickets");
            Check(shop.Execute(Command.Choose((uint)kept.Number)) == null && shop.Held(kept.Id) == 1 && shop.Execute(Command.Choose(0)).Code == "no_choice");
            var comet = shop.Odds("wish").Single(it => it.Item == "comet");
            Check(Math.Abs(comet.Now - 0.006) < 1e-9 && Math.Abs(comet.LongRun.Value - 0.016052) < 1e-6);
        }
    }
}
