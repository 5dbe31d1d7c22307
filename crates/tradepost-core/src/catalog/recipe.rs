use crate::base::id::Id;

/// Turns items into other items.
#[derive(Debug)]
pub struct Recipe {
    pub(crate) id: Id,
    pub(crate) inputs: Vec<(Id, i64)>,
    pub(crate) outputs: Vec<(Id, i64)>,
    pub(crate) fee: i64,
}

impl Recipe {
    /// Its id.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The items that it uses up, and how many.
    pub fn inputs(&self) -> &[(Id, i64)] {
        &self.inputs
    }

    /// The items that it makes, and how many.
    pub fn outputs(&self) -> &[(Id, i64)] {
        &self.outputs
    }

    /// The money that it costs.
    pub fn fee(&self) -> i64 {
        self.fee
    }
}
