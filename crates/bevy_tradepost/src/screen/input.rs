use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy::window::{CursorIcon, PrimaryWindow, SystemCursorIcon};
use tradepost::screen::{Direction, Intent, Point};

use super::canvas::ShopCanvas;
use super::host::viewport;

const PAGE: f32 = 380.0;
const LINE: f32 = 50.0;
/// How far a stick goes before it moves the focus.
const TILT: f32 = 0.6;

const BUTTONS: [(GamepadButton, Intent); 8] = [
    (GamepadButton::DPadUp, Intent::Move(Direction::Up)),
    (GamepadButton::DPadDown, Intent::Move(Direction::Down)),
    (GamepadButton::DPadLeft, Intent::Move(Direction::Left)),
    (GamepadButton::DPadRight, Intent::Move(Direction::Right)),
    (GamepadButton::RightTrigger, Intent::Next),
    (GamepadButton::LeftTrigger, Intent::Previous),
    (GamepadButton::South, Intent::Confirm),
    (GamepadButton::East, Intent::Cancel),
];

/// What the player has done in this update.
#[derive(Resource, Default)]
pub(super) struct Intents(pub(super) Vec<Intent>);

pub(super) fn build(app: &mut App) {
    app.init_resource::<Intents>();
    if app.is_plugin_added::<bevy::input::InputPlugin>() {
        app.add_systems(PreUpdate, (pointer, keyboard, pads).chain().after(InputSystems));
        app.add_systems(PostUpdate, cursor);
    }
}

fn pointer(
    mut intents: ResMut<Intents>,
    mut before: Local<Option<Point>>,
    window: Query<&Window, With<PrimaryWindow>>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut wheel: MessageReader<MouseWheel>,
) {
    let (window, intents) = (window.single().ok(), &mut intents.0);
    let viewport = viewport(window);
    let at =
        window.and_then(Window::physical_cursor_position).map(|at| viewport.to_screen(at.x, at.y));
    intents.clear();
    intents.extend((std::mem::replace(&mut *before, at) != at).then_some(Intent::Point(at)));
    let presses =
        clicks.read().filter(|click| click.button == MouseButton::Left && click.state.is_pressed());
    intents.extend(presses.filter_map(|_| at.map(Intent::Click)));
    intents.extend(wheel.read().map(|turn| match turn.unit {
        MouseScrollUnit::Line => Intent::Scroll(-turn.y * LINE),
        MouseScrollUnit::Pixel => Intent::Scroll(-turn.y / viewport.scale()),
    }));
}

/// Shows a hand over controls, and afterwards the game's own cursor again.
fn cursor(
    mut commands: Commands,
    canvas: Res<ShopCanvas>,
    window: Single<(Entity, Option<&CursorIcon>), With<PrimaryWindow>>,
    mut theirs: Local<Option<CursorIcon>>,
) {
    let (window, icon) = *window;
    if canvas.frame.points_at_control && theirs.is_none() {
        *theirs = Some(icon.cloned().unwrap_or_default());
        commands.entity(window).insert(CursorIcon::System(SystemCursorIcon::Pointer));
    } else if let Some(icon) = theirs.take_if(|_| !canvas.frame.points_at_control) {
        commands.entity(window).insert(icon);
    }
}

fn keyboard(
    mut intents: ResMut<Intents>,
    mut keys: MessageReader<KeyboardInput>,
    mut is_shifted: Local<bool>,
) {
    for key in keys.read() {
        intents.0.push(match key.key_code {
            KeyCode::ShiftLeft | KeyCode::ShiftRight => {
                *is_shifted = key.state.is_pressed();
                continue;
            }
            _ if !key.state.is_pressed() => continue,
            KeyCode::Tab if *is_shifted => Intent::Previous,
            KeyCode::Tab => Intent::Next,
            KeyCode::ArrowUp => Intent::Move(Direction::Up),
            KeyCode::ArrowDown => Intent::Move(Direction::Down),
            KeyCode::ArrowLeft => Intent::Move(Direction::Left),
            KeyCode::ArrowRight => Intent::Move(Direction::Right),
            KeyCode::PageUp => Intent::Scroll(-PAGE),
            KeyCode::PageDown => Intent::Scroll(PAGE),
            // A key that is held down must not go on spending.
            KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space if !key.repeat => {
                Intent::Confirm
            }
            KeyCode::Escape if !key.repeat => Intent::Cancel,
            _ => continue,
        });
    }
}

fn pads(mut intents: ResMut<Intents>, pads: Query<&Gamepad>, mut before: Local<Option<Direction>>) {
    for pad in &pads {
        intents.0.extend(
            BUTTONS
                .iter()
                .filter(|(button, _)| pad.just_pressed(*button))
                .map(|(_, intent)| *intent),
        );
    }
    let tilted =
        pads.iter().map(Gamepad::left_stick).find(|stick| stick.abs().max_element() > TILT);
    let direction =
        tilted.map(|stick| match (stick.x.abs() > stick.y.abs(), stick.x > 0.0, stick.y > 0.0) {
            (true, true, _) => Direction::Right,
            (true, false, _) => Direction::Left,
            (false, _, true) => Direction::Up,
            (false, _, false) => Direction::Down,
        });
    if std::mem::replace(&mut *before, direction) != direction {
        intents.0.extend(direction.map(Intent::Move));
    }
}
