using Tradepost;
using Tradepost.Unity;
using UnityEngine;

// Put it beside a ShopView, and drag shop.toml onto it.
[RequireComponent(typeof(ShopView))]
public sealed class Smithy : MonoBehaviour
{
    public ShopAsset file;
    private Shop shop;

    private void Start()
    {
        using (var catalog = file.Load()) shop = new Shop(catalog, seed: 7);
        var view = GetComponent<ShopView>();
        view.Show(shop);
        // A game would play its next round here.
        view.ShowingChanged += isShowing => { if (!isShowing) shop.NextVisit(); };
        shop.Happened += it => Debug.Log($"{it.Kind} {it.Id}");
        shop.Begin();
    }

    private void OnDestroy() => shop?.Dispose();
}
