//! Shops at which several players can do more than one.

use tradepost::{Purse, Session};

use crate::support::{play, shop, verdict};

fn lines(script: &str) -> Vec<String> {
    script.split(';').map(str::to_owned).collect()
}

/// Buying a bell turns `mood` and `mine` together, so for one player they never differ.
fn bells(shared: bool) -> String {
    format!(
        "[player]\nmoney = 100\n[counter]
        mood = {{ shared = {shared}, on = ['bell'], min = 0, max = 1, after.buy = '1 - mood', after.sell = 'mood' }}
        mine = {{ on = ['bell'], min = 0, max = 1, after.buy = '1 - mine' }}
        [item]\nbell = {{ price = 3, gives.gold = '9 * (mood != mine)' }}\n[vendor.v.shelf.s]\nitems = ['bell']"
    )
}

#[test]
fn a_gain_that_takes_two_players_is_not_called_safe() {
    assert_eq!(verdict(&bells(false)), "safe");
    let mut session = Session::new(shop(&bells(true)).catalog(), 0);
    assert!(play(&mut session, &lines("as ann;visit v;buy bell;as bob;visit v;buy bell 10")));
    assert_eq!(session.player.balance("gold"), 160);
    assert_ne!(verdict(&bells(true)), "safe");
}

#[test]
fn one_player_can_move_a_price_for_another() {
    let pump = "[counter.hype]\nshared = true\non = ['horn']\nmin = 0\nmax = 30\nafter.buy = 'hype + 1'
        [item]\nhorn = { price = 1, gives = {} }\nore.price = 20\n[vendor.mine]\nbuys = []\nshelf.s.items = ['*']
        [vendor.port]\nbuys = ['ore']\npricing.bid = 'value / 2 + hype * (bought.horn == 0)'";
    assert_ne!(verdict(pump), "safe");
    assert_eq!(verdict(&pump.replace("max = 30", "max = 9")), "safe");
}

#[test]
fn a_limit_makes_a_route_of_a_loop_unless_the_player_can_raise_it() {
    let gift = "[item.gift]\nprice = 1\ngives.gold = 9\n[vendor.v]\nshared = true\nshelf.s = { items = ['*'], limit = 2, restock = 1 }";
    assert_eq!(verdict(gift), "safe route");
    assert_eq!(verdict(&gift.replace("limit = 2", "limit = '1 + bought'")), "exploit loop");
}
