using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Tradepost;

// Plays the cases of hosts/conformance/cases.rs.
class Wallet : IPlayer
{
    readonly Dictionary<string, long> counts = new Dictionary<string, long>();
    readonly Dictionary<string, Action<PlayerState>> facts = new Dictionary<string, Action<PlayerState>>();
    string fault;
    long number;

    public void Describe(PlayerState state)
    {
        foreach (var fact in facts.Values) fact(state);
        if (fault == "twin") state.Instance($"{{\"id\":{number},\"item\":\"twin\"}}");
    }

    public bool Fits(IReadOnlyList<Change> changes) => fault != "full";

    public void Apply(Change change)
    {
        if (fault == "none" || number-- != 0) Add(change.Kind, change.Instance == null ? change.Id : "@" + change.Instance, change.Amount, change.Record);
        else if (fault == "throws") throw new IOException("the bag is locked");
    }

    void Add(ChangeKind kind, string id, long amount, string record = null)
    {
        var count = counts[id] = counts.GetValueOrDefault(id) + amount;
        if (kind == ChangeKind.Money) facts[id] = state => state.Balance(count, id);
        else if (kind == ChangeKind.Items) facts[id] = state => state.Count(id, count);
        else if (count > 0) facts[id] = state => state.Instance(record);
        else facts.Remove(id);
    }

    string Try(Shop shop, string[] fields)
    {
        fault = fields[1];
        number = long.Parse(fields[2]);
        string result;
        try { result = shop.Execute(Command.FromJson(fields[3]))?.Code ?? "ok"; } catch (SystemException) { result = "error"; }
        fault = null;
        return result + "\t" + string.Join(" ", counts.Where(it => it.Value != 0).Select(it => $"{it.Key}={it.Value}").OrderBy(it => it, StringComparer.Ordinal));
    }

    public static int Play(string cases)
    {
        Wallet wallet = null;
        Shop shop = null;
        foreach (var line in File.ReadAllLines(cases))
        {
            var fields = line.Split('\t');
            if (fields[0] == "shop") shop = new Shop(Catalog.Open(fields[1]), ulong.Parse(fields[2]), wallet = new Wallet());
            if (fields[0] == "money" || fields[0] == "items") wallet.Add(fields[0] == "money" ? ChangeKind.Money : ChangeKind.Items, fields[1], long.Parse(fields[2]));
            if (fields[0] == "copy") wallet.Add(ChangeKind.Store, fields[1], 1, fields[2]);
            if (fields[0] == "set") wallet.facts["set " + fields[1]] = state => state.Variable(fields[1], decimal.Parse(fields[2], CultureInfo.InvariantCulture));
            if (fields[0] == "allow") wallet.facts[line] = state => state.AlsoBuys(fields[1], fields[2]);
            shop.Sync();
            var found = fields[0] == "try" ? wallet.Try(shop, fields) : fields[0] == "save" ? shop.Save() : "";
            if (!line.EndsWith(found == "" ? "" : "\t" + found, StringComparison.Ordinal)) throw new Exception($"{line}\ngave {found}");
        }
        return shop == null ? 1 : 0;
    }
}
