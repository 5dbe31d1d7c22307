using System;
using System.Collections.Generic;
using Tradepost;

class Hero : IPlayer
{
    public long Gold = 50;
    public readonly Dictionary<string, long> Bag = new Dictionary<string, long> { ["rope"] = 1 };

    public void Describe(PlayerState state)
    {
        state.Balance(Gold);
        foreach (var stack in Bag) state.Count(stack.Key, stack.Value);
    }

    public bool Fits(IReadOnlyList<Change> changes) => true;

    public void Apply(Change change)
    {
        if (change.Kind == ChangeKind.Money) Gold += change.Amount;
        else Bag[change.Id] = Bag.GetValueOrDefault(change.Id) + change.Amount;
    }

    public void GoShopping()
    {
        using (var catalog = Catalog.Open("market"))
        using (var shop = new Shop(catalog, seed: 7, player: this))
        {
            shop.Happened += it => Console.WriteLine($"{it.Kind} {it.Id}");
            shop.Execute(Command.Visit("chandler"));
            foreach (var offer in shop.Offers()) Console.WriteLine($"{offer.Name}: {offer.Ask}");
            Refusal refusal = shop.Execute(Command.Buy("rope", 2));
            Console.WriteLine(refusal?.Message ?? $"{Gold} left");
        }
    }
}

class Knight : IPlayer
{
    public long Gold = 100;
    public readonly Dictionary<ulong, string> Gear = new Dictionary<ulong, string>
    {
        [7001] = @"{""id"": 7001, ""item"": ""sword"", ""traits"": [{""name"": ""durability"", ""value"": 0.75}],
                    ""on_roster"": true, ""data"": {""name"": ""Biter""}}",
    };

    public void Describe(PlayerState state)
    {
        state.Balance(Gold);
        foreach (var record in Gear.Values) state.Instance(record);
    }

    public bool Fits(IReadOnlyList<Change> changes) => true;

    public void Apply(Change change)
    {
        if (change.Kind == ChangeKind.Money) Gold += change.Amount;
        if (change.Kind == ChangeKind.Discard) Gear.Remove(change.Instance.Value);
        if (change.Kind == ChangeKind.Store) Gear[change.Instance.Value] = change.Record;
    }
}
