using System;
using System.Collections.Generic;
using System.Linq;

namespace Tradepost
{
    /// <summary>One slot of a shelf.</summary>
    public sealed class Offer
    {
        internal Offer(Native.Offer it, Native.Terms terms)
        {
            Number = it.Number;
            Shelf = it.Shelf.ToString();
            Slot = (int)it.Slot;
            Item = it.Item.ToString();
            Name = it.Name.ToString();
            Description = it.Description.ToString();
            Rarity = it.Rarity.OrNull();
            Ask = it.Ask < 0 ? (long?)null : it.Ask;
            Stock = it.Stock < 0 ? (long?)null : it.Stock;
            Traits = Array.ConvertAll(Interop.Copy<Native.Detail>(it.Traits, it.TraitCount), each => new Detail(each));
            Costs = Array.ConvertAll(Interop.Copy<Native.Detail>(it.Costs, it.CostCount), each => new Detail(each));
            OnSale = it.OnSale != 0;
            Locked = it.Locked != 0;
            Gives = Array.ConvertAll(Interop.Copy<Native.Detail>(terms.Gives, terms.GiveCount), each => new Detail(each));
            Available = terms.Available != 0;
            Hint = terms.Hint.OrNull();
            Allowance = terms.Allowance < 0 ? (long?)null : terms.Allowance;
        }

        internal ulong Number { get; }

        /// <summary>The shelf's id.</summary>
        public string Shelf { get; }

        /// <summary>Its place on the shelf, from 1.</summary>
        public int Slot { get; }

        /// <summary>The item's id.</summary>
        public string Item { get; }

        /// <summary>What players call it.</summary>
        public string Name { get; }

        /// <summary>A line or two about it.</summary>
        public string Description { get; }

        /// <summary>Its rarity's id, or null.</summary>
        public string Rarity { get; }

        /// <summary>What one unit costs; null if no price can be worked out.</summary>
        public long? Ask { get; }

        /// <summary>The units left; null if unlimited.</summary>
        public long? Stock { get; }

        /// <summary>What was rolled for it.</summary>
        public IReadOnlyList<Detail> Traits { get; }

        /// <summary>What it costs besides money.</summary>
        public IReadOnlyList<Detail> Costs { get; }

        /// <summary>Whether it is the vendor's sale.</summary>
        public bool OnSale { get; }

        /// <summary>Whether it keeps its place and price.</summary>
        public bool Locked { get; }

        /// <summary>The items, currencies and loot that one unit gives in place of itself.</summary>
        public IReadOnlyList<Detail> Gives { get; }

        /// <summary>False while a <c>when</c> keeps it from being bought.</summary>
        public bool Available { get; }

        /// <summary>What to tell the player meanwhile, or null.</summary>
        public string Hint { get; }

        /// <summary>How many more its conditions allow; null if they do not count.</summary>
        public long? Allowance { get; }
    }

    /// <summary>What the shop file says of an item.</summary>
    public sealed class ShopItem
    {
        internal ShopItem(Native.Item it)
        {
            Name = it.Name.ToString();
            Description = it.Description.ToString();
            LowestPrice = it.LowestPrice < 0 ? (long?)null : it.LowestPrice;
            HighestPrice = it.HighestPrice < 0 ? (long?)null : it.HighestPrice;
            Data = Interop.Copy<Native.Column>(it.Columns, it.ColumnCount).ToDictionary(each => each.Name.ToString(), each => each.Value.ToString());
        }

        /// <summary>What players call it.</summary>
        public string Name { get; }

        /// <summary>A line or two about it.</summary>
        public string Description { get; }

        /// <summary>Its lowest base price, before any formula; null if it has none of its own.</summary>
        public long? LowestPrice { get; }

        /// <summary>Its highest.</summary>
        public long? HighestPrice { get; }

        /// <summary>The game's own columns. Parse a number with the invariant culture.</summary>
        public IReadOnlyDictionary<string, string> Data { get; }
    }

    /// <summary>Where the player stands.</summary>
    public sealed class ShopCounter
    {
        internal ShopCounter(Native.Counter it)
        {
            Vendor = it.Vendor.OrNull();
            Currency = it.Currency.ToString();
            Closed = it.Closed != 0;
            Choices = Array.ConvertAll(Interop.Copy<Native.Detail>(it.Choices, it.ChoiceCount), each => new Detail(each));
            Sales = Array.ConvertAll(Interop.Copy<Native.Holding>(it.Sales, it.SaleCount), each => new Holding(each));
        }

        /// <summary>The vendor's id, or null.</summary>
        public string Vendor { get; }

        /// <summary>The currency that it deals in.</summary>
        public string Currency { get; }

        /// <summary>Whether it has closed since the player came.</summary>
        public bool Closed { get; }

        /// <summary>The items of the open choice, each with any rarity as its <c>Pick</c>, and its slot as its <c>Number</c>.</summary>
        public IReadOnlyList<Detail> Choices { get; }

        /// <summary>The sales that can be bought back, the latest first. Each <c>Bid</c> is the whole sale's.</summary>
        public IReadOnlyList<Holding> Sales { get; }
    }

    /// <summary>One outcome of a draw. One with neither an item nor a rarity is that it gives nothing.</summary>
    public sealed class ShopChance
    {
        internal ShopChance(Native.Chance it)
        {
            Item = it.Item.OrNull();
            Rarity = it.Rarity.OrNull();
            Now = it.Now;
            LongRun = it.LongRun < 0 ? (double?)null : it.LongRun;
        }

        /// <summary>The item's id, or null.</summary>
        public string Item { get; }

        /// <summary>The id of a rarity, for all of its items together; or null.</summary>
        public string Rarity { get; }

        /// <summary>Its share of the next draw, from 0 to 1.</summary>
        public double Now { get; }

        /// <summary>Its share in the long run, if that can be worked out.</summary>
        public double? LongRun { get; }
    }

    /// <summary>An id with a number or a word: a trait, a cost, a gift or a choice.</summary>
    public sealed class Detail
    {
        internal Detail(Native.Detail it)
        {
            Id = it.Id.ToString();
            Pick = it.Pick.OrNull();
            Number = it.Number;
        }

        /// <summary>The trait, or the item or currency that it costs.</summary>
        public string Id { get; }

        /// <summary>What was picked, for a trait that picks; else null.</summary>
        public string Pick { get; }

        /// <summary>The number that was rolled, or how many it costs.</summary>
        public long Number { get; }
    }

    /// <summary>Something in the pack that the vendor takes.</summary>
    public sealed class Holding
    {
        internal Holding(Native.Holding it)
        {
            Item = it.Item.ToString();
            Name = it.Name.ToString();
            Instance = it.Instance == 0 ? (ulong?)null : it.Instance;
            Count = it.Count;
            Bid = it.Bid;
        }

        /// <summary>The item's id.</summary>
        public string Item { get; }

        /// <summary>What players call it.</summary>
        public string Name { get; }

        /// <summary>The instance's id, unless it is about plain copies or money.</summary>
        public ulong? Instance { get; }

        /// <summary>How many.</summary>
        public long Count { get; }

        /// <summary>What one fetches.</summary>
        public long Bid { get; }
    }

    /// <summary>A price with its breakdown.</summary>
    public sealed class Quote
    {
        internal Quote(Native.Quote it)
        {
            Amount = it.Amount;
            Shown = it.Shown.ToString();
            Breakdown = it.Breakdown.ToString().Split('\n');
        }

        /// <summary>The price of one unit, in the currency's smallest part.</summary>
        public long Amount { get; }

        /// <summary>The same for a player to read.</summary>
        public string Shown { get; }

        /// <summary>How it came about, step by step.</summary>
        public IReadOnlyList<string> Breakdown { get; }
    }
}
