//! Services, components, weight and undo.

use crate::support::Stage;

fn forge() -> Stage {
    let mut stage = Stage::new("forge", &["player.pack={iron=4}"]).sized(1280, 720);
    stage.script("give sword durability=4 charm=none; give sword durability=7 charm=fiery");
    stage
}

#[test]
fn two_copies_differ_at_a_glance_and_each_has_its_own_services() {
    let shot = forge().at(3000.0);
    let said = [
        "Durability 4 · Level 0",
        "Fiery · Durability 7 · Level 0",
        "Durability 4 → 10",
        "Durability 7 → 10",
    ];
    assert_eq!(said.map(|text| shot.says(text).min(1)), [1; 4]);
    assert!(
        shot.says("Weight 20 / 90") > 0
            && shot.texts().iter().any(|it| it.1.text.starts_with("Uses your 2 Short Sword"))
    );
}

#[test]
fn a_service_is_paid_for_and_taken_back() {
    let mut stage = forge();
    let labels = stage.labels("REPAIR");
    let worn = labels.iter().position(|it| it.contains("4 → 10")).unwrap();
    assert!(labels[worn].contains("24"), "{labels:?}");
    assert_eq!(stage.click("REPAIR", worn).money(), 876);
    assert!(stage.at(3000.0).says("Nothing to mend.") > 0);
    assert_eq!(stage.keys("u").money(), 900);
}
