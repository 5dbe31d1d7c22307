//! The screen inside egui: found by role and label as a screen reader would, and as pixels.

use egui::Key;
use egui::accesskit::Role;
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tradepost::screen::{Play, Settings, Theme};
use tradepost::{Loader, Session};
use tradepost_egui::{Camera, Picture, Surface};

fn play(shop: &str, settings: &[&str], language: &str) -> Play {
    let file = settings.iter().copied().fold(Loader::new(), Loader::set).open(shop).unwrap();
    let (mut session, mut preferences) = (Session::new(file.catalog(), 0), Settings::default());
    session.begin().unwrap();
    preferences.language = language.into();
    Play::new(session, Theme::of(&file).unwrap(), preferences, 0.0)
}

fn market() -> Harness<'static, Play> {
    let mut surface = None;
    let pass = move |ui: &mut egui::Ui, play: &mut Play| {
        let (surface, now) = (
            surface.get_or_insert_with(|| Surface::new(ui.ctx())),
            ui.input(|input| input.time) * 1000.0,
        );
        surface.intents(ui).into_iter().for_each(|intent| play.input(intent, now));
        surface.show(ui, &play.frame(Surface::viewport(ui), now));
    };
    Harness::builder()
        .with_size([960.0, 600.0])
        .with_pixels_per_point(1.5)
        .with_max_steps(20)
        .build_ui_state(pass, play("market", &[], "en"))
}

#[test]
fn a_screen_reader_finds_works_and_hears_the_shop() {
    let mut harness = market();
    harness.get_by_label_contains("Buy 1 Hemp Rope for 7").click_accesskit();
    harness.run();
    let status = harness.get_by_role(Role::Status).accesskit_node();
    assert_eq!(status.label().unwrap(), "Bought 1 Hemp Rope for 7. You have 233 Crowns.");
    assert_eq!(status.live(), egui::accesskit::Live::Polite);
    assert!(
        harness
            .get_by_label_contains("Herring. This vendor does not buy")
            .accesskit_node()
            .is_disabled()
    );
}

#[test]
fn the_keyboard_moves_the_readers_focus_and_the_mouse_hits_a_scaled_screen() {
    let mut harness = market();
    for key in [Key::Tab, Key::Tab, Key::ArrowDown, Key::Enter] {
        harness.key_press(key);
        harness.run();
    }
    assert!(harness.get_by_label_contains("Buy 1 Lamp Oil").is_focused());
    assert_eq!(harness.state().session().counter().money(), 230);
    harness.get_by_role_and_label(Role::CheckBox, "Mother Pell").click();
    harness.run();
    harness.get_by_role_and_label(Role::Heading, "Larder");
}

fn take(mut play: Play) -> Picture {
    let mut camera = Camera::new(1280, 720);
    camera.take(&play.frame(camera.viewport(), 2000.0))
}

fn region(picture: &Picture, [x, y, w, h]: [usize; 4]) -> Vec<[u8; 4]> {
    (y..y + h).flat_map(|row| &picture.pixels[row * 1280 + x..][..w]).copied().collect()
}

#[test]
fn a_picture_has_the_themes_colours_and_text_stays_in_its_box() {
    let picture = |name: &str| {
        take(play(
            "tower",
            &[
                "vendor.shop.shelf.goods={items=['arc'],slots=6,rarities={blue=1}}",
                &format!("item.arc.name={name}"),
            ],
            "en",
        ))
    };
    let (short, long) = (picture("Arc"), picture(&"Interminable ".repeat(9)));
    assert_eq!(region(&short, [325, 200, 1, 1]), [[0x60, 0xA5, 0xFA, 255]]);
    assert_ne!(region(&short, [375, 107, 138, 40]), region(&long, [375, 107, 138, 40]));
    for outside in [[325, 150, 198, 214], [515, 100, 30, 50]] {
        assert_eq!(region(&short, outside), region(&long, outside));
    }
}

#[test]
fn an_items_image_replaces_its_emblem() {
    let mut square = Camera::new(8, 8).take(&Default::default());
    square.pixels.fill([255, 0, 255, 255]);
    let loader = Loader::new().set("item.rope.image=rope.png").file("rope.png", square.to_png());
    let file = loader.open("market").unwrap();
    let mut session = Session::new(file.catalog(), 0);
    session.begin().unwrap();
    let play = Play::new(session, Theme::of(&file).unwrap(), Settings::default(), 0.0);
    assert_eq!(region(&take(play), [328, 150, 1, 1]), [[255, 0, 255, 255]]);
}

#[test]
#[ignore = "needs a Chinese font on the system"]
fn chinese_letters_are_drawn_and_differ() {
    let title = |name| {
        region(
            &take(play("tower", &[&format!("vendor.shop.name={name}")], "zh-CN")),
            [38, 24, 100, 36],
        )
    };
    assert_ne!(title("商店"), title("市场"));
}

#[test]
fn a_window_above_the_shop_and_a_text_field_keep_their_own_input() {
    let (mut surface, mut name) = (None, String::new());
    let pass = move |ui: &mut egui::Ui, (play, is_open): &mut (Play, bool)| {
        let surface = surface.get_or_insert_with(|| Surface::new(ui.ctx()));
        let now = ui.input(|input| input.time) * 1000.0;
        surface.intents(ui).into_iter().for_each(|intent| play.input(intent, now));
        surface.show(ui, &play.frame(Surface::viewport(ui), now));
        egui::Window::new("Host").open(is_open).fixed_pos([600.0, 60.0]).show(ui.ctx(), |ui| {
            let label = ui.label("Name");
            ui.text_edit_singleline(&mut name).labelled_by(label.id);
            ui.allocate_space([300.0, 300.0].into());
        });
    };
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_max_steps(40);
    let mut harness = builder.build_ui_state(pass, (play("market", &[], "en"), false));
    let font = egui::FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
    let family = InsertFontFamily {
        family: egui::FontFamily::Proportional,
        priority: FontPriority::Highest,
    };
    harness.ctx.add_font(FontInsert::new("host", font, vec![family]));
    harness.state_mut().1 = true;
    harness.run();
    let money = |harness: &Harness<(Play, bool)>| harness.state().0.session().counter().money();
    let click = |harness: &mut Harness<(Play, bool)>| {
        let at = egui::pos2(780.0, 215.0);
        harness.hover_at(at);
        harness.drag_at(at);
        harness.drop_at(at);
        harness.run();
    };
    harness.key_press(Key::Tab);
    click(&mut harness);
    harness.get_by_role(Role::TextInput).click();
    harness.run();
    for key in [Key::Space, Key::Space, Key::Escape] {
        assert!(harness.get_by_role(Role::TextInput).is_focused());
        harness.key_press(key);
        harness.run();
    }
    assert!(money(&harness) == 240 && harness.state().0.session().counter().vendor().is_some());
    harness.state_mut().1 = false;
    harness.run();
    click(&mut harness);
    assert!(money(&harness) < 240);
}
