using System;
using System.Collections.Generic;

namespace Tradepost
{
    /// <summary>A game's own money and inventory.</summary>
    public interface IPlayer
    {
        /// <summary>Tells the shop all that the player holds, and the game's variables.</summary>
        void Describe(PlayerState state);

        /// <summary>Whether there is room for all of these changes together.</summary>
        bool Fits(IReadOnlyList<Change> changes);

        /// <summary>Makes one change. The shop has made every check and has committed, so this must not throw.</summary>
        void Apply(Change change);
    }

    /// <summary>What a shop is told of the player. Whatever is not set is 0, or has its starting value.</summary>
    public sealed class PlayerState
    {
        private readonly ShopHandle shop;

        internal PlayerState(ShopHandle shop) { this.shop = shop; }

        /// <summary>Sets the money, or the amount of another currency, in its smallest part.</summary>
        public void Balance(long amount, string currency = null)
        {
            using (var pins = new Pins()) Native.tradepost_set_balance(shop, pins.Add(currency), amount).Check();
        }

        /// <summary>Sets how many plain copies of an item are held.</summary>
        public void Count(string item, long count)
        {
            using (var pins = new Pins()) Native.tradepost_set_count(shop, pins.Add(item), count).Check();
        }

        /// <summary>Adds an instance, from the <see cref="Change.Record"/> that stored it.</summary>
        public void Instance(string record)
        {
            using (var pins = new Pins()) Native.tradepost_set_instance(shop, pins.Add(record)).Check();
        }

        /// <summary>Sets <c>standing</c>, <c>day</c> or another variable, to six decimal places.</summary>
        public void Variable(string name, decimal value)
        {
            using (var pins = new Pins()) Native.tradepost_set_var(shop, pins.Add(name), (long)Math.Round(value * 1000000m)).Check();
        }

        /// <summary>Lets a vendor take an item of its <c>may_buy</c> list.</summary>
        public void AlsoBuys(string vendor, string item)
        {
            using (var pins = new Pins()) Native.tradepost_set_also_buys(shop, pins.Add(vendor), pins.Add(item), 1).Check();
        }
    }

    /// <summary>One change to the player's purse or pack.</summary>
    public sealed class Change
    {
        internal Change(Native.Change it)
        {
            Kind = it.Kind;
            Id = it.Id.ToString();
            Amount = it.Amount;
            Instance = it.Instance == 0 ? (ulong?)null : it.Instance;
            Record = it.Record.OrNull();
        }

        /// <summary>What it does.</summary>
        public ChangeKind Kind { get; }

        /// <summary>The currency or the item.</summary>
        public string Id { get; }

        /// <summary>How much is added: 1 or -1 for an instance.</summary>
        public long Amount { get; }

        /// <summary>The instance's id, unless it is about plain copies or money.</summary>
        public ulong? Instance { get; }

        /// <summary>The instance as JSON, with its rarity, traits and parts; else null.</summary>
        public string Record { get; }
    }
}
