using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;

namespace Tradepost
{
    /// <summary>One player's shop for one run. Use it from one thread at a time.</summary>
    public sealed class Shop : IDisposable
    {
        internal readonly ShopHandle Handle;
        internal ShopScreen Screen;
        private readonly IPlayer player;
        private readonly Mirror mirror = new Mirror();
        // Whether the game's own code is running in the middle of a command.
        private bool isBusy;

        /// <summary>A shop that nobody has visited. Without a <paramref name="player"/> it keeps the money and items itself, as the file's <c>[player]</c> says.</summary>
        public Shop(Catalog catalog, ulong seed, IPlayer player = null)
        {
            Native.tradepost_shop_new(catalog.Handle, seed, player == null ? 1u : 0u, out var made).Check();
            Handle = new ShopHandle(made);
            this.player = player;
        }

        /// <summary>Raised for each thing that happens, once the player's changes have been applied.</summary>
        public event Action<ShopEvent> Happened;

        // Anything that a screen shows may be different.
        internal event Action Changed;

        internal int FactsSent => mirror.Sent;

        /// <summary>Carries out a command whole. Gives null, or why nothing happened.</summary>
        public Refusal Execute(Command command)
        {
            CheckFree();
            Sync();
            using (var pins = new Pins())
            {
                var native = command.Pin(pins);
                return Native.tradepost_plan(Handle, ref native, out var changes, out var count).Answer() ?? Settle(changes, count);
            }
        }

        /// <summary>Every offer at the counter, sold ones too.</summary>
        public IReadOnlyList<Offer> Offers()
        {
            Sync();
            Native.tradepost_offers(Handle, out var offers, out var count).Check();
            Native.tradepost_terms(Handle, out var terms, out count).Check();
            return Read(() => Interop.Copy<Native.Offer>(offers, count).Zip(Interop.Copy<Native.Terms>(terms, count), (it, more) => new Offer(it, more)).ToArray());
        }

        /// <summary>Goes to the first counter: the run's first visit, or else the first vendor that is open.</summary>
        public Refusal Begin() => GoOn(1);

        /// <summary>Earns the reward of the file's <c>[run]</c>, and begins its next visit.</summary>
        public Refusal NextVisit() => GoOn(0);

        /// <summary>The vendor, any open choice, and what can be bought back.</summary>
        public ShopCounter Counter()
        {
            Sync();
            Native.tradepost_counter(Handle, out var counter).Check();
            return Read(() => new ShopCounter(counter));
        }

        /// <summary>The odds of a loot, or of a drawn shelf as <c>VENDOR/SHELF</c>.</summary>
        public IReadOnlyList<ShopChance> Odds(string of)
        {
            Sync();
            IntPtr first, count;
            using (var pins = new Pins()) Native.tradepost_odds(Handle, pins.Add(of), out first, out count).Check();
            return Read(() => Array.ConvertAll(Interop.Copy<Native.Chance>(first, count), it => new ShopChance(it)));
        }

        /// <summary>What in the pack the vendor takes.</summary>
        public IReadOnlyList<Holding> Sellable()
        {
            Sync();
            Native.tradepost_sellable(Handle, out var holdings, out var count).Check();
            return Read(() => Array.ConvertAll(Interop.Copy<Native.Holding>(holdings, count), it => new Holding(it)));
        }

        /// <summary>What an item costs; null if it has no price.</summary>
        public Quote Ask(string item) => Price(Native.Side.Ask, item);

        /// <summary>What an item fetches; null if the vendor does not take it.</summary>
        public Quote Bid(string item) => Price(Native.Side.Bid, item);

        /// <summary>What rerolling a shelf costs; null if it cannot be rerolled.</summary>
        public Quote RerollPrice(string shelf) => Price(Native.Side.Reroll, shelf);

        /// <summary>How much the player has of an item or a currency; with no id, of money.</summary>
        public long Held(string id = null)
        {
            Sync();
            long amount;
            using (var pins = new Pins()) Native.tradepost_held(Handle, pins.Add(id), out amount).Check();
            return amount;
        }

        /// <summary>The shop's state as one line of text, to keep inside the game's own save.</summary>
        public string Save()
        {
            Native.tradepost_save(Handle, out var save).Check();
            return Read(() => save.ToString());
        }

        /// <summary>Returns to a saved state, and tells what in it the catalog no longer has.</summary>
        /// <exception cref="SaveException">The save is newer, cut or damaged.</exception>
        public IReadOnlyList<string> Restore(string save)
        {
            CheckFree();
            Native.Text warnings;
            using (var pins = new Pins()) Native.tradepost_restore(Handle, pins.Add(save), out warnings).Check();
            Wake();
            return Read(() => warnings.ToString()).Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
        }

        /// <summary>Runs lines of a script, for consoles and tests, and gives a line of JSON for each. Only for a shop that keeps the money itself.</summary>
        /// <exception cref="ShopFileException">A line cannot run, or an <c>expect</c> fails.</exception>
        public string Run(string script)
        {
            if (player != null) throw new InvalidOperationException("A script cannot change a game's own player.");
            Native.Text json;
            using (var pins = new Pins()) Native.tradepost_run(Handle, pins.Add(script), out json).Check();
            var lines = json.ToString();
            RaiseEvents();
            return lines;
        }

        /// <summary>Reads the player again. Commands and quotes do this by themselves; call it for an open screen to show a change of the game's own.</summary>
        public void Sync()
        {
            if (player != null && !isBusy && mirror.Become(Describe(), Handle)) Wake();
        }

        /// <summary>Frees it, and its screen.</summary>
        public void Dispose() => Handle.Dispose();

        internal void Wake() => Changed?.Invoke();

        // What the library hands out lasts only as long as the shop, so that must not be collected meanwhile.
        internal T Read<T>(Func<T> read)
        {
            var result = read();
            GC.KeepAlive(Handle);
            return result;
        }

        internal Refusal Settle(IntPtr first, IntPtr count)
        {
            var changes = Array.ConvertAll(Interop.Copy<Native.Change>(first, count), it => new Change(it));
            if (player != null && changes.Length > 0 && !Exchange(changes))
            {
                Native.tradepost_decline(Handle).Check();
                return new Refusal("no_room", "There is no room in your pack.");
            }
            var refusal = Native.tradepost_commit(Handle).Answer();
            if (refusal != null) return refusal;
            if (player != null) mirror.Follow(changes);
            RaiseEvents();
            return null;
        }

        // The game makes a command's changes first, and the shop follows only if they took. False if it has no room.
        private bool Exchange(Change[] changes)
        {
            isBusy = true;
            try
            {
                if (changes.Any(it => it.Kind != ChangeKind.Money) && !player.Fits(changes)) return false;
                var faults = new List<Exception>();
                Attempt(() => Array.ForEach(changes, player.Apply), faults);
                var holdings = "";
                Attempt(() => holdings = Describe().ToJson(changes), faults);
                IntPtr first, count;
                using (var pins = new Pins())
                {
                    if (Native.tradepost_review(Handle, pins.Add(holdings), out first, out count) != Native.Status.Ok)
                        faults.Add(new InvalidOperationException(Native.tradepost_message().ToString()));
                }
                if (faults.Count == 0) return true;
                foreach (var undo in Interop.Copy<Native.Change>(first, count).Select(it => new Change(it)).ToList())
                    Attempt(() => player.Apply(undo), faults);
                ExceptionDispatchInfo.Capture(faults[0]).Throw();
                return false;
            }
            finally
            {
                isBusy = false;
            }
        }

        private static void Attempt(Action step, List<Exception> faults)
        {
            try { step(); } catch (Exception fault) { faults.Add(fault); }
        }

        private PlayerState Describe()
        {
            var state = new PlayerState();
            player.Describe(state);
            return state;
        }

        private void CheckFree()
        {
            if (isBusy) throw new InvalidOperationException("The shop cannot be changed from within its player's methods. Use Happened.");
        }

        private Refusal GoOn(uint begins)
        {
            CheckFree();
            Sync();
            var refusal = Native.tradepost_way_on(Handle, begins, out var way).Answer();
            // The variables that the run has moved are the game's to set.
            mirror.Forget();
            return refusal ?? Read(() => way.ToString()).Split('\n').Select(it => Execute(Command.FromJson(it))).ToList().Last();
        }

        private void RaiseEvents()
        {
            Native.tradepost_events(Handle, out var first, out var count).Check();
            var events = Read(() => Array.ConvertAll(Interop.Copy<Native.Event>(first, count), it => new ShopEvent(it)));
            Wake();
            foreach (var happened in events) Happened?.Invoke(happened);
        }

        private Quote Price(Native.Side side, string id)
        {
            Sync();
            using (var pins = new Pins())
            {
                Native.Quote quote;
                return Native.tradepost_quote(Handle, (uint)side, pins.Add(id), out quote).Answer() == null ? Read(() => new Quote(quote)) : null;
            }
        }
    }
}
