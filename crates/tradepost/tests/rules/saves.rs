use tradepost::{Command, Pack, SaveError, SaveWarning, Session, read_save, write_atomically};

use crate::support::{bundled, catalog, offers, play, session};

fn midway() -> Session {
    let mut session = bundled("tower", 3, &["player.money=5000"]);
    play(
        &mut session,
        "next; buy goods/2; give arc; give helix; give vault; assemble tower; roster @5",
    );
    session
}

#[test]
fn a_save_carries_the_seed_the_shelves_and_the_player() {
    let (mut saved, mut loaded) = (midway(), bundled("tower", 99, &[]));
    let offer = saved.counter().offers().next().unwrap().id();
    assert_eq!(loaded.restore(&saved.save()), Ok(vec![]));
    for session in [&mut saved, &mut loaded] {
        session.execute(Command::buy_offer(offer, 1)).unwrap();
        play(session, "buy goods/2; expect refused sold_out; next; buy goods/1");
    }
    assert_eq!(loaded.save(), saved.save());
}

#[test]
fn a_newer_cut_or_damaged_save_is_refused_and_changes_nothing() {
    let (save, mut session) = (midway().save(), bundled("tower", 1, &[]));
    play(&mut session, "next");
    let before = session.save();
    assert_eq!(session.restore(&save.replacen(":2,", ":3,", 1)), Err(SaveError::Newer(3)));
    assert_eq!(session.restore("format = 1"), Err(SaveError::NotASave));
    for at in 0..save.len() {
        assert_eq!(session.restore(&save[..at]), Err(SaveError::Cut), "cut at {at}");
        let mut bytes = save.clone().into_bytes();
        bytes[at] ^= 1;
        assert!(session.restore(&String::from_utf8(bytes).unwrap()).is_err(), "flipped at {at}");
    }
    assert_eq!(session.save(), before);
}

#[test]
fn what_has_left_the_catalog_gives_a_warning_and_stays_with_the_player() {
    let shelf = "[vendor.v.shelf.s]\nitems = ['*']\nstock = 2\n[item.rope]\nprice = 5\n";
    let old = format!(
        "{shelf}[item.axe]\nprice = 9\n[item.gem]\nprice = 1\n[trait.cut]\non = ['gem']\nroll = [1, 9]"
    );
    let (mut before, mut after) = (session(&old), session(shelf));
    play(&mut before, "earn 99; visit v; buy axe; buy gem; buy rope");
    let gone = ["axe", "gem"].map(|item| SaveWarning::Item(item.into()));
    assert_eq!(after.restore(&before.save()), Ok(gone.to_vec()));
    play(
        &mut after,
        "expect has axe 1; sell axe; expect refused not_bought; sell @1; expect refused not_bought",
    );
    play(&mut after, "buy axe; expect refused not_offered; buy s/1 2; expect refused sold_out");
    let mut again = session(&old);
    again.restore(&after.save()).unwrap();
    assert_eq!(
        (again.player.count("axe"), again.player.instances()),
        (1, before.player.instances())
    );
}

#[test]
fn a_shelf_added_by_a_patch_is_stocked_on_loading() {
    let text = "[item.rope]\nprice = 5\n[vendor.v.shelf.s]\nitems = ['rope']\n";
    let mut before = session(text);
    play(&mut before, "visit v");
    let mut after =
        Session::new(&catalog(&format!("{text}[vendor.v.shelf.t]\nitems = ['rope']")), 0);
    after.restore(&before.save()).unwrap();
    assert_eq!(offers(&after).len(), 2);
}

#[test]
fn a_file_is_replaced_whole_or_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.save");
    write_atomically(&path, "a long first save").unwrap();
    write_atomically(&path, "second").unwrap();
    assert!(write_atomically(folder.path(), "over a folder").is_err());
    assert!(write_atomically(path.join("below"), "under a file").is_err());
    assert_eq!(read_save(&path).unwrap(), "second");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_save_with_a_true_checksum_but_impossible_contents_is_refused() {
    let save = midway().save();
    let state = save.split_once(r#""state":"#).unwrap().1.strip_suffix('}').unwrap();
    for (from, to, expected) in [
        ("", "", Ok(vec![])),
        // Two parts with one id.
        (r#""id":3"#, r#""id":4"#, Err(SaveError::Damaged)),
        (r#""taken":1"#, r#""taken":-1"#, Err(SaveError::Damaged)),
        (r#""slot":2"#, r#""slot":1"#, Err(SaveError::Damaged)),
    ] {
        let state = state.replacen(from, to, 1);
        let sum = state.bytes().fold(0xCBF2_9CE4_8422_2325_u64, |sum, byte| {
            (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
        });
        assert_eq!(
            midway().restore(&format!(
                r#"{{"tradepost_save":2,"checksum":"{sum:016x}","state":{state}}}"#
            )),
            expected,
            "{to}"
        );
    }
}

#[test]
fn a_patch_can_move_an_item_between_barter_and_money() {
    let shop = |terms| {
        session(&format!(
            "[item]\nw.price = 1\na = {{ {terms} }}\n[vendor.v.shelf.s]\nitems = ['a']"
        ))
    };
    let (mut barter, mut priced) = (shop("cost.w = 1"), shop("price = 50"));
    play(&mut barter, "visit v");
    play(&mut priced, "visit v");
    let saves = [barter.save(), priced.save()];
    barter.restore(&saves[1]).unwrap();
    play(&mut barter, "expect ask a 0");
    priced.restore(&saves[0]).unwrap();
    play(&mut priced, "expect ask a 50; expect bid a 25");
}

#[test]
fn what_a_game_holds_survives_a_binary_format() {
    let mut player = midway().player;
    player.set("standing", tradepost::Number::from_millionths(1_500_000));
    assert!(player.instances().iter().any(|held| !held.parts.is_empty()));
    let bytes = postcard::to_allocvec(&player).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(player));
}
