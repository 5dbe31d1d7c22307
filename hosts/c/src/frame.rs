//! One instant of the screen. Every place in it is in the screen's units: 1280 x 720, y downward.

use tradepost::screen::{Frame, Node, Rect, Role, Settings, Viewport};

use crate::memory::{Kept, TradepostText};

/// A box.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TradepostRect {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

/// What a node is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TradepostRole {
    /// Only informs.
    Label = 1,
    /// Does something.
    Button,
    /// A switch that is off.
    ToggleOff,
    /// A switch that is on.
    ToggleOn,
    /// Titles what follows.
    Heading,
    /// News, to be read out whenever it changes.
    Status,
}

/// Something on the screen that has a meaning, for screen readers and tests.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostNode {
    /// The same from frame to frame.
    pub id: u64,
    /// What a screen reader says.
    pub label: TradepostText,
    /// Where it rests.
    pub rect: TradepostRect,
    /// What it is.
    pub role: TradepostRole,
    /// 1 if working it would be refused.
    pub disabled: u8,
    /// 1 if it has the focus.
    pub focused: u8,
}

/// A sound to play once.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostSound {
    /// When it begins, on the screen's clock. That can be a little later than the frame.
    pub at_ms: f64,
    /// Its name in the theme, for a game that has sounds of its own.
    pub name: TradepostText,
    /// Mono samples from -1 to 1, at the rate that the screen was opened with.
    pub samples: *const f32,
    /// How many there are.
    pub sample_count: usize,
}

/// One instant. `tradepost_screen_paint` turns it into textured triangles.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TradepostFrame {
    /// Not used.
    pub reserved: usize,
    /// 1 if anything is drawn. Nothing is once the player has left and all has faded.
    pub is_showing: usize,
    /// Not used.
    pub reserved_2: TradepostText,
    /// Not used.
    pub reserved_3: TradepostText,
    /// What is on the screen, in reading order.
    pub nodes: *const TradepostNode,
    /// How many there are.
    pub node_count: usize,
    /// Sounds that are new since the frame before.
    pub sounds: *const TradepostSound,
    /// How many there are.
    pub sound_count: usize,
    /// The player's preferences as JSON, to open the next screen with.
    pub settings: TradepostText,
    /// The part of the screen's plane that fills the host's surface.
    pub visible: TradepostRect,
    /// When the picture next changes by itself: 0 while anything moves, -1 when all is still.
    pub repaint_in_ms: f32,
    /// 1 if the pointer is on something that a click would work.
    pub points_at_control: u8,
    /// 1 if the player has asked for something, which `tradepost_screen_plan` gives.
    pub has_requests: u8,
    /// 1 if the search has the focus, so that letters are for it.
    pub wants_text: u8,
}

impl From<Rect> for TradepostRect {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { x, y, width: w, height: h }
    }
}

impl TradepostNode {
    fn new(node: &Node, kept: &mut Kept) -> Self {
        let role = match node.role {
            Role::Button => TradepostRole::Button,
            Role::Toggle(false) => TradepostRole::ToggleOff,
            Role::Toggle(true) => TradepostRole::ToggleOn,
            Role::Heading => TradepostRole::Heading,
            Role::Status => TradepostRole::Status,
            _ => TradepostRole::Label,
        };
        Self {
            id: node.id,
            label: kept.text(&node.label),
            rect: node.rect.into(),
            role,
            disabled: node.disabled.into(),
            focused: node.focused.into(),
        }
    }
}

impl TradepostFrame {
    pub(crate) fn new(
        frame: &Frame,
        viewport: Viewport,
        settings: &Settings,
        rate: u32,
        kept: &mut Kept,
    ) -> Self {
        let nodes = Vec::from_iter(frame.nodes.iter().map(|node| TradepostNode::new(node, kept)));
        let sounds = Vec::from_iter(frame.sounds.iter().map(|cue| {
            let (samples, sample_count) =
                kept.list(if rate > 0 { cue.samples(rate) } else { Vec::new() });
            TradepostSound {
                at_ms: cue.at_ms(),
                name: kept.text(cue.name()),
                samples,
                sample_count,
            }
        }));
        let ((nodes, node_count), (sounds, sound_count)) = (kept.list(nodes), kept.list(sounds));
        Self {
            reserved: 0,
            is_showing: frame.is_showing().into(),
            reserved_2: <_>::default(),
            reserved_3: <_>::default(),
            nodes,
            node_count,
            sounds,
            sound_count,
            settings: kept.text(&serde_json::to_string(settings).unwrap_or_default()),
            visible: viewport.visible().into(),
            repaint_in_ms: frame.repaint_in_ms.unwrap_or(-1.0),
            points_at_control: frame.points_at_control.into(),
            wants_text: frame.wants_text.into(),
            has_requests: frame.commands().next().is_some().into(),
        }
    }
}
