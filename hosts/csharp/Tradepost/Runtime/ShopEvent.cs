using System;

namespace Tradepost
{
    /// <summary>What an event tells of.</summary>
    public enum EventKind
    {
        /// <summary>A kind that a later library has added.</summary>
        Unknown = 0,
        /// <summary>The player came to a counter.</summary>
        Entered,
        /// <summary>The player left it.</summary>
        Left,
        /// <summary>A shelf was stocked while the player stood at the counter.</summary>
        Stocked,
        /// <summary>Units of an offer were bought.</summary>
        Bought,
        /// <summary>The vendor has nothing left.</summary>
        SoldOut,
        /// <summary>Goods were sold.</summary>
        Sold,
        /// <summary>A sale was undone.</summary>
        BoughtBack,
        /// <summary>A slot has a new offer.</summary>
        Refilled,
        /// <summary>An offer was locked or unlocked.</summary>
        Locked,
        /// <summary>Copies left or rejoined a pool.</summary>
        Withdrawn,
        /// <summary>A shelf was drawn again.</summary>
        Rerolled,
        /// <summary>A recipe was used.</summary>
        Crafted,
        /// <summary>Parts became an assembly.</summary>
        Assembled,
        /// <summary>An assembly became parts.</summary>
        TakenApart,
        /// <summary>An assembly went on or off the roster.</summary>
        Rostered,
        /// <summary>The game gave money.</summary>
        Earned,
        /// <summary>The game gave items.</summary>
        Given,
        /// <summary>A vendor was made to want an item.</summary>
        Wanted,
        /// <summary>Money passed the cap.</summary>
        MoneyLost,
        /// <summary>A loot was drawn. It gave nothing if there is no id.</summary>
        Drawn,
        /// <summary>A choice has opened.</summary>
        Offered,
    }

    /// <summary>Something that happened. What its kind lacks is null or 0.</summary>
    public sealed class ShopEvent
    {
        internal ShopEvent(Native.Event it)
        {
            Kind = Enum.TryParse(it.Kind.ToString().Replace("_", ""), true, out EventKind kind) ? kind : EventKind.Unknown;
            Vendor = it.Vendor.OrNull();
            if (Kind == EventKind.Drawn || Kind == EventKind.Offered) Loot = it.Shelf.OrNull();
            else Shelf = it.Shelf.OrNull();
            Id = it.Id.OrNull();
            Rarity = it.Rarity.OrNull();
            Quantity = it.Quantity;
            Amount = it.Amount;
            Instance = it.Instance == 0 ? (ulong?)null : it.Instance;
            Json = it.Json.ToString();
        }

        /// <summary>What happened.</summary>
        public EventKind Kind { get; }

        /// <summary>The vendor's id.</summary>
        public string Vendor { get; }

        /// <summary>The shelf's id.</summary>
        public string Shelf { get; }

        /// <summary>The loot's id.</summary>
        public string Loot { get; }

        /// <summary>The item, recipe or currency.</summary>
        public string Id { get; }

        /// <summary>The rarity's id.</summary>
        public string Rarity { get; }

        /// <summary>How many.</summary>
        public long Quantity { get; }

        /// <summary>The money.</summary>
        public long Amount { get; }

        /// <summary>The instance's id, unless it is about plain copies or money.</summary>
        public ulong? Instance { get; }

        /// <summary>The whole event.</summary>
        public string Json { get; }
    }
}
