use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::context::Context;
use crate::base::dice::{Dice, hash};
use crate::catalog::{Demand, Vendor};

/// What a vendor wants more and less of in one week.
#[derive(Debug, Default)]
pub(crate) struct Week {
    pub(crate) wanted: SmallVec<[usize; 8]>,
    pub(crate) glut: Option<usize>,
}

impl Demand {
    /// Weeks count from 0.
    pub(crate) fn week_of(&self, day: i64) -> i64 {
        (day - 1) / self.days
    }

    pub(crate) fn draw(
        &self,
        now: &Context,
        vendor: &Vendor,
        week: i64,
        forced: &BTreeMap<usize, i64>,
    ) -> Week {
        let key =
            Dice::new(now.seed()).with(const { hash("demand") }).with(self.seed).with(vendor.key);
        let mut dice = now.seal(key.with(week.unsigned_abs()), vendor.shared);
        let mut wanted = SmallVec::<[usize; 8]>::new();
        while wanted.len() <= self.wants
            && let Some(item) = dice.choose(&vendor.wantable, |item| !wanted.contains(&item))
        {
            wanted.push(item);
        }
        let mut glut = if wanted.len() > self.wants { wanted.pop() } else { None };
        for (&item, _) in forced.iter().filter(|&(_, &forced_in)| forced_in == week) {
            glut = glut.filter(|&glut| glut != item);
            if !wanted.contains(&item) {
                wanted.push(item);
            }
        }
        Week { wanted, glut }
    }
}
