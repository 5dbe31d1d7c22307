//! The card shop: its pixel map, and each of its animations.

use tradepost_screen::{Intent, Rect};

use crate::support::{Stage, assert_box, near};

fn cards(money: i64) -> Stage {
    Stage::new("cards", &[&format!("player.money={money}")])
}

#[test]
fn the_pixel_map_holds() {
    let mut stage = cards(999);
    let shot = stage.at(2000.0);
    assert_box(shot.shape("backdrop").rect, [0, 0, 1280, 720]);
    assert_box(shot.shape("case").rect, [40, 80, 900, 620]);
    let (icon, (label, label_box)) = (shot.shape("money.icon").rect, shot.text("money"));
    assert_box(Rect { x: icon.center().x - 20.0, w: 40.0, ..icon }, [40, 25, 40, 40]);
    assert_box(label_box, [90, 25, 150, 40]);
    assert_eq!((label.size, label.color.0), (28.0, [255, 215, 0, 255]));
    let (cards, prices) = (shot.shapes("card"), shot.shapes("price"));
    for (row, y) in [100, 400].into_iter().enumerate() {
        for (column, x) in [80, 296, 512, 728].into_iter().enumerate() {
            assert_box(cards[row * 4 + column].rect, [x, y, 180, 260]);
            let price = &prices[2 + row * 4 + column];
            assert_box(price.rect, [x + 55, y + 265, 70, 30]);
            assert!(price.depth > cards[9].depth);
        }
    }
    assert_box(cards[8].rect, [950, 262, 140, 80]);
    assert_box(cards[9].rect, [1100, 262, 140, 80]);
    assert!(shot.shape("backdrop").depth == 0 && shot.shape("case").depth < cards[0].depth);
    assert_box(shot.shape("panel").rect, [1100, 25, 140, 40]);
    for (label, place) in [
        ("SHUFFLE (150), Premium, FREE!", [950, 200, 200, 50]),
        ("SHUFFLE (75), Common, FREE!", [950, 500, 200, 50]),
        ("SHUFFLE (150), Totems, FREE!", [950, 350, 200, 50]),
        ("EXECUTE STRATEGY", [950, 645, 200, 50]),
        ("Deck", [1180, 645, 60, 50]),
    ] {
        let rect = stage.node(label, 0).rect;
        assert_box(rect, place);
        assert_box(shot.shape_at("button", rect).rect, place);
    }
}

#[test]
fn the_background_and_the_case_move() {
    let mut stage = cards(0);
    let colors = |stage: &mut Stage, ms| {
        Vec::from_iter(stage.at(ms).0.list.vertices.iter().take(900).map(|vertex| vertex.color))
    };
    assert_ne!(colors(&mut stage, 2000.0), colors(&mut stage, 3000.0));
    assert_ne!(
        stage.at(2000.0).shape("case.lights").color,
        stage.at(2150.0).shape("case.lights").color
    );
}

#[test]
fn rare_glows_gold_and_uncommon_purple_and_the_odds_are_shown() {
    for (rarity, glow) in [("rare", Some(0xFFC83D)), ("uncommon", Some(0xB36BFF)), ("common", None)]
    {
        let shot =
            Stage::new("cards", &[&format!("vendor.shop.shelf.premium.rarities={{{rarity}=1}}")])
                .at(2000.0);
        let first =
            shot.shapes("card.glow").into_iter().find(|part| part.depth < shot.shape("card").depth);
        assert_eq!(first.map(|part| part.rgb()), glow);
    }
    let shot = cards(0).at(2000.0);
    assert_eq!(["65%", "35%", "85%", "15%"].map(|odds| shot.says(odds)), [1; 4]);
}

#[test]
fn a_reroll_button_is_free_affordable_unaffordable_or_hovered() {
    let mut stage = cards(100);
    assert_eq!(stage.at(2000.0).says("FREE!"), 3);
    let (shot, common) = (stage.at(2000.0), stage.node("SHUFFLE (75)", 0).rect);
    assert_eq!(["SHUFFLE (150)", "SHUFFLE (75)"].map(|label| shot.says(label)), [2, 1]);
    let strike = shot.shape_at("strike", common).rect;
    assert!(strike.within(common).w > 20.0 && strike.x > common.center().x);
    let shot = stage.click("SHUFFLE", 2).input(Intent::Point(None)).at(2000.0);
    assert_eq!((shot.says("FREE!"), shot.text("reroll_cost").0.text.as_str()), (0, "Shuffle cost"));
    let looks = |label: &str, stage: &mut Stage| {
        let ink = shot
            .texts()
            .into_iter()
            .find(|(_, text, _)| label.starts_with(&text.text) && text.text.len() > 9)
            .unwrap()
            .1
            .color
            .0;
        (
            shot.shape_at("button.border", stage.node(label, 0).rect).rgb(),
            ink,
            stage.node(label, 0).disabled,
        )
    };
    assert_eq!(looks("SHUFFLE (75)", &mut stage), (0xFFD700, [255; 4], false));
    assert_eq!(looks("SHUFFLE (150)", &mut stage), (0x7A2A30, [0xB2, 0x3A, 0x40, 255], true));
    let (rest, hovered) =
        (stage.node("SHUFFLE (75)", 0).rect, stage.hover("SHUFFLE (75)", 0).at(100.0));
    near(hovered.shape_at("button", rest).rect.w / rest.w, 1.05);
    assert!(!hovered.shape_at("button.glow", rest).rect.within(rest).is_empty());
}

#[test]
fn the_shuffle_cost_is_the_focused_shelfs_or_else_the_cheapest() {
    let mut stage = cards(999);
    let cost = |stage: &mut Stage| {
        stage
            .at(900.0)
            .texts()
            .iter()
            .filter(|found| found.0 == "reroll_cost")
            .nth(1)
            .unwrap()
            .1
            .text
            .clone()
    };
    assert_eq!(cost(stage.click("SHUFFLE", 0).input(Intent::Point(None))), "75");
    assert_eq!(cost(stage.hover("Buy", 0)), "150");
}

#[test]
fn a_reroll_flips_each_card_in_place_within_half_a_second() {
    let mut stage = cards(999);
    let (old, rest) =
        (stage.at(2000.0).text("card.name").0.text.clone(), stage.at(2000.0).shapes("card"));
    stage.click("SHUFFLE", 0);
    assert_ne!(stage.at(15.0).shape("card").rect.x, rest[0].rect.x);
    for (at, rest) in rest.iter().take(4).enumerate() {
        for (ms, degrees) in [(50.0, 0.0_f32), (150.0, 60.0), (250.0, 60.0), (350.0, 0.0)] {
            let card = stage.at(ms + 50.0 * at as f64).shape_at("card", rest.rect);
            near(card.rect.w / 180.0, degrees.to_radians().cos());
            near(card.opacity(), 1.0 - degrees / 90.0);
            near(card.rect.center().x, rest.rect.center().x);
        }
    }
    assert_eq!(
        [150.0, 250.0].map(|ms| stage.at(ms).text("card.name").0.text == old),
        [true, false]
    );
    assert_eq!(
        [250.0, 500.0].map(|ms| stage.at(ms).shapes("card.border.lit").is_empty()),
        [false, true]
    );
    assert_eq!(
        stage.at(200.0).shape_at("card", rest[5].rect).rect,
        rest[5].rect,
        "other shelves stay"
    );
}

#[test]
fn a_bought_card_grows_bursts_and_flies_to_the_deck_and_the_capital_bounces() {
    let mut stage = cards(999);
    let deck = stage.node("Deck", 0).rect;
    let flying = |stage: &mut Stage, ms| stage.at(ms).shapes("card").pop().unwrap().rect;
    near(flying(stage.click("Buy", 0), 100.0).w / 180.0, 1.1);
    assert!(stage.at(100.0).shapes("particle.trade").len() >= 10);
    let landed = flying(&mut stage, 299.9);
    assert!(landed.within(deck) == landed && stage.at(300.0).shapes("card").len() == 9);
    assert_eq!(stage.at(400.0).says("SOLD OUT"), 1);

    let (peak, rest) = (stage.at(62.5), stage.at(250.0));
    near(peak.text("money").1.w / 150.0, 1.2);
    near(peak.text("money").1.x, 90.0);
    assert_ne!(peak.text("money").0.color, rest.text("money").0.color);
    assert!(stage.at(187.0).text("money").1.w < 150.0);
    assert_box(rest.text("money").1, [90, 25, 150, 40]);
}

#[test]
fn too_little_capital_shakes_and_flashes_red() {
    let mut stage = cards(0);
    let (shot, after) = (stage.click("Buy", 0).at(40.0), stage.at(200.0));
    near(shot.shape("card").rect.x, 73.0);
    assert!(shot.shape("card.flash").opacity() > 0.3 && shot.shape("card.flash").rgb() == 0xFF5C5C);
    assert_eq!(shot.text("money").0.color.0, [0xFF, 0x5C, 0x5C, 255]);
    assert!(
        after.shapes("card.flash").is_empty()
            && after.text("money").0.color.0 == [255, 215, 0, 255]
    );
    near(after.shape("card").rect.x, 80.0);
}

#[test]
fn a_hovered_card_lifts_five_pixels() {
    let mut stage = cards(999);
    let (rest, shot) = (stage.at(2000.0), stage.hover("Buy", 0).at(100.0));
    near(shot.shape("card").rect.y, 95.0);
    assert!(shot.shape("card.shadow").opacity() > rest.shape("card.shadow").opacity());
    assert!(shot.shape("card.glow").opacity() > rest.shape("card.glow").opacity());
}

#[test]
fn the_exit_button_breathes_once_a_second() {
    let mut stage = cards(0);
    let exit = stage.node("EXECUTE", 0).rect;
    let [rest, full, again] =
        [2000.0, 2500.0, 3000.0].map(|ms| stage.at(ms).shape_at("button", exit).rect.w);
    assert!(full > rest + 5.0 && again == rest);
}

#[test]
fn the_last_card_of_a_shelf_or_unit_of_an_offer_is_low_stock() {
    let mut stage = cards(9999);
    assert_eq!(
        [0, 1, 2, 3].map(|slot| stage.click("Buy", slot).at(900.0).says("LOW STOCK")),
        [0, 0, 1, 0]
    );
    let mut stage =
        Stage::new("cards", &["vendor.shop.shelf.premium.stock=2", "player.money=9999"]);
    assert_eq!([0, 0].map(|slot| stage.click("Buy", slot).at(900.0).says("LOW STOCK")), [1, 0]);
}
