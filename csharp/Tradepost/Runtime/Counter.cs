using System;
using System.Collections.Generic;

namespace Tradepost
{
    /// <summary>One slot of a shelf.</summary>
    public sealed class Offer
    {
        internal Offer(Native.Offer it)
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
    }

    /// <summary>One of an offer's traits, or one of its other costs.</summary>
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
