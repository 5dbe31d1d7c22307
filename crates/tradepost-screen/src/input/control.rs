//! What the player can do, and what they can do it to.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use tradepost_core::InstanceId;

use crate::draw::geometry::{Point, Rect};
use crate::draw::mirror::mirrored;

/// What the player does, whatever the device.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Intent {
    /// The pointer moved here, or left the screen.
    Point(Option<Point>),
    /// The pointer was pressed here.
    Click(Point),
    /// Scroll the list under the pointer, or else the focused one, this far down.
    Scroll(f32),
    /// Move the focus, as with an arrow key or a pad.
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
}

impl Intent {
    /// What it is on a screen that is laid out from left to right, and then flipped.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Point(at) => Self::Point(at.map(mirrored)),
            Self::Click(at) => Self::Click(mirrored(at)),
            Self::Move(Direction::Left) => Self::Move(Direction::Right),
            Self::Move(Direction::Right) => Self::Move(Direction::Left),
            _ => self,
        }
    }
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

/// An offer's shelf, and its place on it.
pub(crate) type Spot = (usize, usize);

/// Something in the pack: a stack, by its item's place in the catalog, or an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Held {
    Stack(usize),
    Copy(InstanceId),
}

/// Names a control by its place, so that the focus outlives a purchase or a reroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Control {
    Offer(Spot),
    Reroll(usize),
    Lock(Spot),
    LockShelf(usize),
    Basket,
    /// Takes back the basket's last line, or else closes it.
    Undo,
    Settle,
    Leave,
    Vendor(usize),
    Var {
        at: usize,
        up: bool,
    },
    Quantity(i64),
    Sell(Held),
    Pick(InstanceId),
    SellPicked,
    Roster(InstanceId),
    TakeApart(InstanceId),
    Job(usize),
    /// One of the open choice, from 1, or none.
    Keep(Option<usize>),
    /// Puts away what a loot has given.
    Dismiss,
    GoBack,
    NextVisit,
    Restart,
    Close,
    Shop(usize),
    Open(Panel),
    ClosePanel,
    /// By its place among the theme's.
    Language(usize),
    TextSize {
        up: bool,
    },
    ReducedMotion,
    Volume {
        up: bool,
    },
    Mute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Panel {
    Pack,
    Settings,
}

/// A list that can scroll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    Shelves,
    Side,
    Pack,
}

/// A node's id.
pub(crate) fn id_of(key: impl Hash) -> u64 {
    FixedState::default().hash_one(key)
}

/// A control as it was last laid out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub(crate) control: Control,
    /// Where it rests, whatever its motion.
    pub(crate) rect: Rect,
    /// The part of that which a click works.
    pub(crate) trigger: Rect,
    pub(crate) list: Option<List>,
    pub(crate) enabled: bool,
    /// Whether coming to it makes a sound.
    pub(crate) sounds: bool,
}

/// A list as it was last laid out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pane {
    pub(crate) list: List,
    pub(crate) rect: Rect,
    pub(crate) height: f32,
}

impl Pane {
    pub(crate) fn limit(self, offset: f32) -> f32 {
        offset.min(self.height - self.rect.h).max(0.0)
    }
}
