const SHOPS: [(&str, &str); 11] = [
    ("tower", include_str!("../shops/tower.toml")),
    ("cards", include_str!("../shops/cards.toml")),
    ("market", include_str!("../shops/market.toml")),
    ("spire", include_str!("../shops/spire.toml")),
    ("joker", include_str!("../shops/joker.toml")),
    ("tavern", include_str!("../shops/tavern.toml")),
    ("village", include_str!("../shops/village.toml")),
    ("caravan", include_str!("../shops/caravan.toml")),
    ("arcade", include_str!("../shops/arcade.toml")),
    ("forge", include_str!("../shops/forge.toml")),
    ("bazaar", include_str!("../shops/bazaar.toml")),
];

/// A small, commented shop file to start from.
pub const STARTER_SHOP: &str = include_str!("../shops/starter.toml");

/// The names of the shops that come with Tradepost.
pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    SHOPS.into_iter().map(|(name, _)| name)
}

/// The text of a bundled shop's file.
pub fn bundled(name: &str) -> Option<&'static str> {
    SHOPS.into_iter().find(|(known, _)| *known == name).map(|(_, text)| text)
}
