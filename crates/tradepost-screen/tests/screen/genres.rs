//! The genres' mechanics on the screen.

use crate::support::Stage;

#[test]
fn a_sale_a_pool_a_cost_and_credit_are_shown() {
    assert_eq!(Stage::new("spire", &[]).at(2000.0).says("SALE"), 1);
    assert!(Stage::new("tavern", &[]).node("Buy", 0).label.contains("in pool"));
    assert!(Stage::new("village", &[]).node("Buy", 0).label.contains("Costs 1 Emerald."));
    assert_eq!(Stage::new("joker", &[]).script("give bar_tab").at(900.0).says("20 on credit"), 1);
}

#[test]
fn a_locked_card_outlasts_a_reroll() {
    let mut stage = Stage::new("tavern", &[]);
    let lock = stage.node("Lock ", 1).label;
    assert_eq!(stage.click("Lock ", 1).click("REROLL", 0).node("Lock ", 1).label, lock);
    assert_eq!(stage.click("LOCK ALL", 0).click("REROLL", 0).money(), 10);
}

#[test]
fn a_basket_changes_nothing_until_it_is_settled_and_a_sale_can_be_bought_back() {
    let mut stage =
        Stage::new("market", &["vendor.chandler.buyback=3", "player={money=0,pack={amber=1}}"]);
    stage.click("BASKET", 0).click("Buy 1 Hemp Rope", 0).click("Buy 1 Hemp Rope", 0);
    assert!(stage.node("SETTLE (2)", 0).disabled && stage.at(0.0).says("IN BASKET ×2") == 1);
    assert_eq!(stage.click("Sell", 0).money(), 0);
    let left = stage.click("SETTLE (3)", 0).money();
    assert_eq!((left > 0, stage.script("earn 14").click("BUY BACK", 0).money()), (true, 0));
}

#[test]
fn a_moving_price_shows_the_true_total_of_several_units() {
    let mut stage = Stage::new("market", &["pricing.ask=price + traded"]);
    assert_eq!(stage.click("×5", 0).click("Buy 5 Hemp Rope for 40", 0).money(), 200);
    assert_eq!(
        stage.click("MAX", 0).click("Buy 12 Hemp Rope for 198", 0).click("CONFIRM", 0).money(),
        2
    );
}
