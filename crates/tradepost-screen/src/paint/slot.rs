use std::borrow::Cow;

use crate::draw::canvas::Pen;
use crate::draw::geometry::{Point, Rect, Transform, rect};
use crate::input::control::{Control, Spot};
use crate::model::scene::Scene;
use crate::model::view::{Card, View};
use crate::theme::Bay;

/// The least width of a row's price and buy button.
pub(super) const ROW_BUTTON: f32 = 132.0;

/// An offer, and its place on the screen.
pub(super) struct Slot<'s> {
    pub(super) scene: &'s Scene,
    pub(super) view: &'s View,
    pub(super) bay: &'s Bay,
    pub(super) card: Cow<'s, Card>,
    pub(super) spot: Spot,
    /// Its place among those of its shelf that show.
    pub(super) place: usize,
    /// Where it rests on the screen.
    pub(super) cell: Rect,
    pub(super) zoom: f32,
    /// Its turn to enter, and its turn to leave.
    pub(super) turns: [usize; 2],
}

impl Slot<'_> {
    pub(super) fn control(&self) -> Control {
        Control::Offer(self.spot)
    }

    /// Its box in its own units.
    pub(super) fn local(&self) -> Rect {
        rect(0.0, 0.0, self.cell.w / self.zoom, self.cell.h / self.zoom)
    }

    pub(super) fn enter(&self, pen: &mut Pen) {
        let placed = Transform::shift(self.cell.at(0.0, 0.0)).after(Transform::scale(
            Point::default(),
            self.zoom,
            self.zoom,
        ));
        (pen.transform, pen.zoom) = (pen.transform.after(placed), pen.zoom * self.zoom);
    }
}
