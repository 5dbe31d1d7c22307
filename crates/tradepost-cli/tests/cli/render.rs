use std::io::Cursor;

use crate::support::Folder;

#[test]
fn a_png_is_the_same_each_time_and_shows_its_instant() {
    let folder = Folder::new();
    let png = |at| {
        folder.run(&["render", "tower", "--at", at, "--out", "a.png"], "").ok();
        folder.read("a.png")
    };
    let early = png("300");
    assert_eq!((&early[1..4], &early[16..24]), (&b"PNG"[..], &[0, 0, 5, 0, 0, 0, 2, 208][..]));
    assert!(early == png("300") && early != png("900"));
}

#[test]
fn a_gif_and_a_wav_record_the_whole_script() {
    let (folder, script) = (Folder::new(), "earn 5000\nvisit shop\nbuy goods/1");
    folder
        .run(&["render", "tower", "-", "--at", "600", "--size", "160x90", "--out", "a.gif"], script)
        .ok();
    let frames = gif::Decoder::new(Cursor::new(folder.read("a.gif"))).unwrap().into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).sum::<u16>(), 164);

    folder.run(&["render", "tower", "-", "--at", "600", "--out", "a.wav"], script).ok();
    let wav = hound::WavReader::new(Cursor::new(folder.read("a.wav"))).unwrap();
    assert_eq!((wav.spec().bits_per_sample, wav.duration()), (16, 70_560));
    let samples = Vec::from_iter(wav.into_samples::<i16>().map(Result::unwrap));
    let sounds_at = |ms: usize| samples[ms * 44..][..200].iter().any(|sample| sample.abs() > 500);
    assert_eq!([50, 400, 610, 1040, 1500].map(sounds_at), [true, false, true, true, false]);
}

#[test]
fn bad_requests_are_refused_with_a_fix() {
    for (args, fix) in [
        (&["--out", "a.jpg"][..], ".png, .gif, .wav or .json"),
        (&["--out", "a.gif", "--at", "999999"], "shorten"),
        (&["--out", "a.png", "--size", "99999x1"], "1280x720"),
        (&["--out", "a.png", "--set", "item.arc.image=none.png"], "generated emblem"),
    ] {
        let ran = Folder::new().run(&[&["render", "tower"], args].concat(), "");
        assert!(ran.status == 2 && ran.err.contains(fix), "{ran:?}");
    }
}
