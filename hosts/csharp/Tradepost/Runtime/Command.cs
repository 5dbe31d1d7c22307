using System;
using System.Linq;
using Kind = Tradepost.Native.CommandKind;

namespace Tradepost
{
    /// <summary>What the player or the game wants to happen. It happens whole or not at all.</summary>
    public sealed class Command
    {
        private readonly Kind kind;
        private readonly string id;
        private readonly long quantity;
        private readonly ulong number;
        private uint flags;
        private long total;
        private string detail;
        private ulong[] instances = new ulong[0];
        private Command[] lines = new Command[0];

        private Command(Kind kind, string id = null, long quantity = 0, ulong number = 0)
        {
            this.kind = kind;
            this.id = id;
            this.quantity = quantity;
            this.number = number;
        }

        /// <summary>Go to a counter. <paramref name="number"/> counts visits upward.</summary>
        public static Command Visit(string vendor, ulong number = 0) =>
            new Command(Kind.Visit, vendor, number: number);

        /// <summary>Leave the counter.</summary>
        public static Command Leave() =>
            new Command(Kind.Leave);

        /// <summary>Buy all of the quantity or nothing, from the cheapest offers.</summary>
        public static Command Buy(string item, long quantity = 1) =>
            new Command(Kind.Buy, item, quantity);

        /// <summary>Buy the very offer that the player saw. Refused if it has been replaced.</summary>
        public static Command Buy(Offer offer, long quantity = 1) =>
            new Command(Kind.BuyOffer, quantity: quantity, number: offer.Number);

        /// <summary>Sell up to the quantity, newest first.</summary>
        public static Command Sell(string item, long quantity = 1) =>
            new Command(Kind.Sell, item, quantity);

        /// <summary>Sell all of these instances or none.</summary>
        public static Command SellInstances(params ulong[] instances) =>
            new Command(Kind.SellInstances) { instances = instances.ToArray() };

        /// <summary>Pay to draw a shelf again.</summary>
        public static Command Reroll(string shelf) =>
            new Command(Kind.Reroll, shelf);

        /// <summary>Use a recipe. Needs no vendor.</summary>
        public static Command Craft(string recipe, long times = 1) =>
            new Command(Kind.Craft, recipe, times);

        /// <summary>Build an assembly from these parts, and the newest loose ones for the rest.</summary>
        public static Command Assemble(string item, params ulong[] parts) =>
            new Command(Kind.Assemble, item) { instances = parts.ToArray() };

        /// <summary>Turn an assembly back into its parts.</summary>
        public static Command TakeApart(ulong assembly) =>
            new Command(Kind.TakeApart, number: assembly);

        /// <summary>Put an assembly on the roster, or take it off.</summary>
        public static Command Roster(ulong assembly, bool on = true) =>
            new Command(Kind.Roster, number: assembly) { flags = on ? 0 : Native.FlagOff };

        /// <summary>Reward the player with money, or with another currency. What passes the cap is lost.</summary>
        public static Command Earn(long amount, string currency = null) =>
            new Command(Kind.Earn, currency, amount);

        /// <summary>Undo a sale for what it paid. 1 is the latest.</summary>
        public static Command BuyBack(uint sale = 1) =>
            new Command(Kind.BuyBack, number: sale);

        /// <summary>Lock or unlock a slot, counting from 1; with 0, the whole shelf.</summary>
        public static Command Lock(string shelf, uint slot = 0, bool on = true) =>
            new Command(Kind.Lock, shelf, number: slot) { flags = on ? 0 : Native.FlagOff };

        /// <summary>Take copies from an item's pool, or return them if negative.</summary>
        public static Command Withdraw(string item, long copies) =>
            new Command(Kind.Withdraw, item, copies);

        /// <summary>Reward the player with items.</summary>
        public static Command Give(string item, long quantity = 1, string rarity = null) =>
            new Command(Kind.Give, item, quantity) { detail = rarity };

        /// <summary>Make a vendor want an item for the rest of the week.</summary>
        public static Command Want(string vendor, string item) =>
            new Command(Kind.Want, vendor) { detail = item };

        /// <summary>Make purchases and sales as one trade.</summary>
        public static Command Basket(params Command[] lines) =>
            new Command(Kind.Basket) { lines = lines.ToArray() };

        /// <summary>Keep one of the open choice, counting from 1; with 0, none.</summary>
        public static Command Choose(uint slot) =>
            FromJson(slot == 0 ? "{\"command\":\"choose\"}" : $"{{\"command\":\"choose\",\"slot\":{slot}}}");

        /// <summary>Any command, as JSON: <c>{"command": "leave"}</c>. Executing one with a misspelt id or field throws.</summary>
        public static Command FromJson(string json) =>
            new Command(Kind.Json, json);

        /// <summary>The same, but only if the money paid or received is the total that the player saw.</summary>
        public Command At(long seenTotal) => With(Native.FlagAtTotal, seenTotal);

        /// <summary>The same, accepting the loss of whatever part of a sale passes the cap.</summary>
        public Command Confirm() => With(Native.FlagConfirm, total);

        private Command With(uint flag, long seenTotal)
        {
            var copy = (Command)MemberwiseClone();
            copy.flags |= flag;
            copy.total = seenTotal;
            return copy;
        }

        internal Native.Command Pin(Pins pins) => new Native.Command
        {
            Kind = (uint)kind,
            Flags = flags,
            Id = pins.Add(id),
            Detail = pins.Add(detail),
            Quantity = quantity,
            Number = number,
            Total = total,
            Instances = pins.Add(instances),
            Lines = pins.Add(lines.Select(line => line.Pin(pins)).ToArray()),
            Count = (IntPtr)(instances.Length + lines.Length),
        };
    }
}
