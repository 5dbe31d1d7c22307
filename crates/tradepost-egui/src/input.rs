use egui::{Event, Key, PointerButton, Pos2};
use tradepost_screen::{Direction, Intent, Point};

const PAGE: f32 = 380.0;

pub(crate) fn pointer(event: &Event, to_screen: impl Fn(Pos2) -> Point) -> Option<Intent> {
    Some(match *event {
        Event::PointerMoved(at) => Intent::Point(Some(to_screen(at))),
        Event::PointerGone => Intent::Point(None),
        Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
            Intent::Click(to_screen(pos))
        }
        _ => return None,
    })
}

pub(crate) fn key(event: &Event) -> Option<Intent> {
    Some(match *event {
        Event::Key { key, pressed: true, repeat, modifiers, .. } => match key {
            Key::Tab if modifiers.shift => Intent::Previous,
            Key::Tab => Intent::Next,
            Key::ArrowUp => Intent::Move(Direction::Up),
            Key::ArrowDown => Intent::Move(Direction::Down),
            Key::ArrowLeft => Intent::Move(Direction::Left),
            Key::ArrowRight => Intent::Move(Direction::Right),
            Key::PageUp => Intent::Scroll(-PAGE),
            Key::PageDown => Intent::Scroll(PAGE),
            // A key that is held down must not go on spending.
            Key::Enter | Key::Space if !repeat => Intent::Confirm,
            Key::Escape if !repeat => Intent::Cancel,
            _ => return None,
        },
        _ => return None,
    })
}
