//! Pitches, lengths and volumes, measured from the samples.

use std::f32::consts::TAU;

use tradepost_screen::{Cue, Intent, Mixer};

use crate::support::{Stage, near, tower_of};

const RATE: u32 = 16_000;

fn hertz(midi: i32) -> f32 {
    440.0 * ((midi - 69) as f32 / 12.0).exp2()
}

fn strength(samples: &[f32], hertz: f32) -> f32 {
    let sum = |wave: fn(f32) -> f32| {
        samples
            .iter()
            .enumerate()
            .map(|(at, sample)| sample * wave(TAU * hertz * at as f32 / RATE as f32))
            .sum::<f32>()
    };
    sum(f32::sin).hypot(sum(f32::cos)) / samples.len() as f32
}

/// `notes` are MIDI numbers: 60 is C4.
#[track_caller]
fn assert_sound(cue: &Cue, ms: usize, volume: f32, notes: &[i32]) {
    let samples = cue.samples(RATE);
    assert_eq!(samples.len(), ms * RATE as usize / 1000);
    near(samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)), volume);
    let loudest = |note: &[f32]| {
        (30..100)
            .max_by(|&a, &b| strength(note, hertz(a)).total_cmp(&strength(note, hertz(b))))
            .unwrap()
    };
    assert_eq!(
        Vec::from_iter(samples.chunks(samples.len().div_ceil(notes.len())).map(loudest)),
        notes
    );
    assert!(samples[0].abs() < 0.02 && samples[samples.len() - 1].abs() < 0.02, "it clicks");
}

#[track_caller]
fn only(stage: &mut Stage) -> Cue {
    let sounds = stage.sounds();
    assert!(sounds.len() == 1 && sounds[0].0 == 0.0, "{sounds:?}");
    sounds[0].1.clone()
}

#[test]
fn the_tower_shop_opens_hovers_empties_and_closes_on_its_notes() {
    let mut stage = tower_of("white", 1000);
    assert_sound(&only(&mut stage), 200, 0.5, &[48, 55]);
    assert_sound(&only(stage.hover("Buy", 0)), 40, 0.3, &[72]);
    assert_sound(&only(tower_of("red", 0).hover("Buy", 0)), 60, 0.4, &[36]);
    (0..6).for_each(|slot| _ = stage.click("Buy", slot));
    let (delay, empty) = stage.sounds().pop().unwrap();
    assert_eq!(delay, 550.0);
    assert_sound(&empty, 400, 0.5, &[55]);
    assert_eq!(stage.script("earn 9999").sounds().len(), 1, "a reward's arpeggio, and no more");
    assert!(stage.script("earn 1").sounds().is_empty(), "the cap is silent");
    assert_sound(&only(stage.input(Intent::Cancel)), 150, 0.5, &[55, 48]);
}

#[test]
fn a_purchase_plays_its_raritys_arpeggio_and_a_sale_an_octave_down() {
    for (at, rarity) in ["white", "green", "blue", "purple", "red"].into_iter().enumerate() {
        let (mut stage, notes) = (tower_of(rarity, 5000), &[60, 64, 67, 72, 76, 79][..at + 2]);
        let purchase = only(stage.click("Buy", 0));
        assert_sound(&purchase, 80 + 40 * at, 0.7, notes);
        assert_eq!(
            strength(&purchase.samples(RATE)[..640], hertz(84)) > 0.03,
            at >= 3,
            "the overtone"
        );
        assert_sound(
            &only(stage.script("sell @1")),
            200,
            0.7,
            &Vec::from_iter(notes.iter().map(|note| note - 12)),
        );
    }
}

#[test]
fn the_card_shop_has_five_different_sounds() {
    let mut stage = Stage::new("cards", &["player.money=200"]);
    let cues = [
        only(stage.hover("Buy", 4)),
        only(stage.click("Buy", 4)),
        only(stage.click("SHUFFLE", 0)),
        only(stage.click("Buy", 8)),
        only(stage.click("EXECUTE", 0)),
    ];
    assert_eq!(cues.each_ref().map(Cue::name), ["hover", "purchase", "reroll", "deny", "leave"]);
    assert_eq!(cues.each_ref().map(|cue| cue.samples(1000).len()), [90, 300, 420, 200, 60]);
    let purchase = cues[1].samples(RATE);
    assert!(
        [43, 83].iter().all(|&note| strength(&purchase[..1200], hertz(note)) > 0.05),
        "a thump and a clink"
    );
    assert_sound(&cues[3], 200, 0.4, &[45, 41]);
}

#[test]
fn the_volume_scales_and_the_mixer_never_clips() {
    let mut stage = tower_of("red", 9000);
    stage.click("Settings", 0);
    (0..9).for_each(|_| _ = stage.click("Less Volume", 0));
    assert_eq!(stage.play.screen().settings().volume, 10);
    let cue = only(stage.input(Intent::Cancel).click("Buy", 0));
    assert_sound(&cue, 240, 0.07, &[60, 64, 67, 72, 76, 79]);
    let mut mixer = Mixer::new(RATE);
    (0..40).for_each(|_| mixer.play(&cue));
    let peak = (0..RATE).map(|_| mixer.next_sample().abs()).fold(0.0, f32::max);
    assert!((0.9..=1.0).contains(&peak) && mixer.next_sample() == 0.0);
}
