//! What the player does.

use crate::draw::geometry::Point;

/// What the player does, whatever the device.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Intent {
    /// The pointer or the finger moved here, or left the screen.
    Point(Option<Point>),
    /// A press and its release in one, for a host that has no drags.
    Click(Point),
    /// Scroll the list under the pointer, or else the focused one, this far down.
    Scroll(f32),
    /// Move the focus, as with an arrow key.
    Move(Direction),
    /// Focus the next control, as with Tab.
    Next,
    /// Focus the control before.
    Previous,
    /// Focus the [`Node`](crate::Node) with this id, as a screen reader does.
    Focus(u64),
    /// Work the focused control, as with Enter.
    Confirm,
    /// Close the open panel, else take back a line of the basket, else leave, as with Escape.
    Cancel,
    /// The mouse's button went down here.
    Press(Point),
    /// A finger came down here.
    Touch(Point),
    /// The button or the finger came up here.
    Release(Point),
    /// A pad's button went down, or came up. The screen repeats what is held.
    Pad(PadButton, bool),
    /// Go to the top of the list.
    Home,
    /// Go to its end.
    End,
    /// A character was typed, for the search or else as a shortcut. Backspace is `'\u{8}'`.
    Type(char),
}

/// Where to move the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// A pad's button, by its place. A tilted stick counts as the direction's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
}

impl PadButton {
    /// In the order that C and Godot number them.
    #[doc(hidden)]
    pub const ALL: [Self; 12] = {
        use PadButton::*;
        [
            Up,
            Down,
            Left,
            Right,
            South,
            East,
            West,
            North,
            LeftBumper,
            RightBumper,
            LeftTrigger,
            RightTrigger,
        ]
    };

    /// What a keyboard would do for it.
    pub(crate) fn as_key(self) -> Intent {
        match self {
            Self::Up => Intent::Move(Direction::Up),
            Self::Down => Intent::Move(Direction::Down),
            Self::Left => Intent::Move(Direction::Left),
            Self::Right => Intent::Move(Direction::Right),
            Self::South => Intent::Confirm,
            Self::East => Intent::Cancel,
            Self::West => Intent::Type('i'),
            Self::North => Intent::Type('?'),
            Self::LeftBumper => Intent::Type('['),
            Self::RightBumper => Intent::Type(']'),
            Self::LeftTrigger => Intent::Type('-'),
            Self::RightTrigger => Intent::Type('+'),
        }
    }
}
