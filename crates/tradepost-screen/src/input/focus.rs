//! Pointing, focus and scrolling, written once for mouse, keyboard and pad.

use crate::draw::geometry::{Point, Rect, point};
use crate::input::control::{Control, Direction, List, Pane, Target};

#[derive(Debug, Default)]
pub(crate) struct Focus {
    pub(crate) targets: Vec<Target>,
    pub(crate) panes: Vec<Pane>,
    pub(crate) focused: Option<Target>,
    /// Whether the keyboard was used last, and so the focus shows.
    pub(crate) keyboard: bool,
    pub(crate) pointer: Option<Point>,
    /// The pointer's or the keyboard's control, and since when.
    pub(crate) hot: Option<(Control, f64)>,
    /// Controls that were hot lately, from when and until when.
    pub(crate) cooling: Vec<(Control, f64, f64)>,
    pub(crate) offsets: [f32; 3],
    /// The control to focus in the next layout.
    pub(crate) wanted: Option<Control>,
    scrolled: bool,
}

impl Focus {
    pub(crate) fn find(&self, control: Control) -> Option<Target> {
        self.targets.iter().find(|target| target.control == control).copied()
    }

    fn pane(&self, list: Option<List>) -> Option<Pane> {
        self.panes.iter().find(|pane| Some(pane.list) == list).copied()
    }

    fn shown(&self, target: &Target) -> Rect {
        self.pane(target.list).map_or(target.rect, |pane| target.rect.within(pane.rect))
    }

    pub(crate) fn under(&self, at: Point) -> Option<Target> {
        self.targets.iter().rev().find(|target| self.shown(target).contains(at)).copied()
    }

    /// Takes a new layout. A focus whose control has gone, or been scrolled away, passes to the nearest.
    pub(crate) fn lay_out(&mut self, targets: Vec<Target>, panes: Vec<Pane>) {
        (self.targets, self.panes) = (targets, panes);
        self.focused = self.focused.and_then(|old| {
            let distance = |target: &Target| {
                let leaving = if target.list == old.list { 0.0 } else { 1_000.0 };
                (target.rect.center() - old.rect.center()).length() + leaving
            };
            let kept =
                self.find(old.control).filter(|target| !self.scrolled || self.is_in_view(target));
            kept.or_else(|| self.best(|target| self.is_in_view(target).then(|| distance(target))))
        });
        self.scrolled = false;
        let wanted = self.wanted.take().and_then(|control| self.find(control));
        self.focused = wanted.or(self.focused).or_else(|| self.first().filter(|_| self.keyboard));
        // A list that has grown can have pushed it out of sight.
        self.go_to(self.focused.filter(|target| self.keyboard && !self.is_in_view(target)));
    }

    fn is_in_view(&self, target: &Target) -> bool {
        self.shown(target).h > target.rect.h / 2.0
    }

    fn best(&self, cost: impl Fn(&Target) -> Option<f32>) -> Option<Target> {
        let costs = self.targets.iter().filter_map(|target| Some((cost(target)?, *target)));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| target)
    }

    /// Brings `hot` up to date, and returns a control that has just become it.
    pub(crate) fn warm(&mut self, now: f64) -> Option<Target> {
        let target =
            if self.keyboard { self.focused } else { self.pointer.and_then(|at| self.under(at)) };
        if target.map(|target| target.control) == self.hot.map(|(control, _)| control) {
            return None;
        }
        self.cooling.retain(|&(_, _, until)| now - until < 2_000.0);
        self.cooling.extend(self.hot.map(|(control, since)| (control, since, now)));
        self.hot = target.map(|target| (target.control, now));
        target
    }

    /// Gives the keyboard's focus to a control, and scrolls to it.
    pub(crate) fn go_to(&mut self, target: Option<Target>) {
        let Some(target) = target else { return };
        (self.focused, self.keyboard) = (Some(target), true);
        if let Some(pane) = self.pane(target.list) {
            // The margin brings a heading, a price tag or the next row into view as well.
            let wanted = target.rect.inset(0.0, -56.0);
            self.shift(
                pane,
                (wanted.bottom() - pane.rect.bottom()).max(0.0).min(wanted.y - pane.rect.y),
            );
        }
    }

    fn first(&self) -> Option<Target> {
        self.targets.iter().find(|target| !self.shown(target).is_empty()).copied()
    }

    pub(crate) fn step(&mut self, forward: bool) {
        let count = self.targets.len();
        let at = self
            .focused
            .and_then(|old| self.targets.iter().position(|target| target.control == old.control));
        self.go_to(match at {
            Some(at) => Some(self.targets[(at + if forward { 1 } else { count - 1 }) % count]),
            None if forward => self.first(),
            None => self.targets.last().copied(),
        });
    }

    pub(crate) fn move_toward(&mut self, direction: Direction) {
        let Some(from) = self.focused else { return self.go_to(self.first()) };
        let ahead = match direction {
            Direction::Up => point(0.0, -1.0),
            Direction::Down => point(0.0, 1.0),
            Direction::Left => point(-1.0, 0.0),
            Direction::Right => point(1.0, 0.0),
        };
        let cost = |target: &Target| {
            let (a, b) = (from.rect, target.rect);
            let step = b.center() - a.center();
            let gap = point(step.x.abs() - (a.w + b.w) / 2.0, step.y.abs() - (a.h + b.h) / 2.0);
            let (along, aside) = if ahead.x == 0.0 { (gap.y, gap.x) } else { (gap.x, gap.y) };
            let same_list = target.list == from.list;
            let reachable = step.dot(ahead) > 0.0
                && along > -1.0
                && (same_list || !self.shown(target).is_empty());
            // A list is followed to its end before the focus leaves it.
            let leaving = if same_list || ahead.y == 0.0 { 0.0 } else { 200.0 };
            reachable.then(|| {
                along + 4.0 * aside.max(0.0) + 0.05 * step.dot(ahead.across()).abs() + leaving
            })
        };
        self.go_to(self.best(cost).or(Some(from)));
    }

    pub(crate) fn scroll(&mut self, by: f32) {
        let pointed = self
            .pointer
            .filter(|_| !self.keyboard)
            .and_then(|at| self.panes.iter().find(|pane| pane.rect.contains(at)));
        let pane = pointed
            .copied()
            .or_else(|| self.pane(self.focused?.list))
            .or(self.panes.first().copied());
        if let Some(pane) = pane.filter(|_| by.is_finite()) {
            self.shift(pane, by);
            self.scrolled = true;
        }
    }

    /// Jumps to the place that a click on a scroll bar points at. False if it was on none.
    pub(crate) fn click_bar(&mut self, at: Point) -> bool {
        let on_bar =
            |pane: &&Pane| pane.height > pane.rect.h && { pane.rect }.cut_right(12.0).contains(at);
        let Some(&pane) = self.panes.iter().find(on_bar) else { return false };
        self.offsets[pane.list as usize] =
            pane.limit((at.y - pane.rect.y) / pane.rect.h * pane.height - pane.rect.h / 2.0);
        true
    }

    fn shift(&mut self, pane: Pane, by: f32) {
        let offset = &mut self.offsets[pane.list as usize];
        *offset = pane.limit(pane.limit(*offset) + by);
    }
}
