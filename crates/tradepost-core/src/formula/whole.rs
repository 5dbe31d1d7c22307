use super::expr::{Expr, Name};
use super::quick::{Memo, Quick, Reader, Shared};
use crate::fraction::Fraction;
use crate::id::Id;
use crate::number::Number;

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub(crate) text: String,
    /// Each name once, as first written.
    pub(crate) names: Vec<(Id, Name)>,
    /// Whether one pass of interval arithmetic can overshoot: it reads a name twice, or branches.
    pub(crate) is_tangled: bool,
    pub(super) root: Expr,
    quick: Quick,
}

impl Formula {
    pub(super) fn new(
        text: String,
        names: Vec<(Id, Name)>,
        root: Expr,
        shared: &mut Shared,
    ) -> Self {
        let (is_tangled, quick) = (root.readings() != Some(names.len()), Quick::new(&root, shared));
        Self { text, names, is_tangled, root, quick }
    }

    pub(crate) fn constant(number: Number) -> Self {
        Self::new(number.to_string(), Vec::new(), Expr::Number(number), &mut Shared::default())
    }

    /// Whether each unit traded can change its result.
    pub(crate) fn moves(&self) -> bool {
        self.names.iter().any(|(_, name)| {
            matches!(name, Name::Owned(_) | Name::Bought(_) | Name::Traded | Name::Taken)
        })
    }

    pub(crate) fn reads(&self, name: &Name) -> bool {
        self.names.iter().any(|(_, read)| read == name)
    }

    /// Its result, if it reads no name.
    pub(crate) fn fixed(&self) -> Option<Number> {
        self.evaluate(|_| None)
    }

    /// `None` if it divides by zero, or reads a name that has no value.
    pub(crate) fn evaluate(&self, read: impl Fn(&Name) -> Option<Number>) -> Option<Number> {
        self.root.evaluate(&read)
    }

    /// The same result, unless there is none or it takes more than machine words.
    #[inline(always)]
    pub(crate) fn quickly(&self, reader: &impl Reader, memo: &Memo) -> Option<Fraction> {
        self.quick.run(reader, memo)
    }
}
