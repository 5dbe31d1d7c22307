pub(crate) mod audit;
pub(crate) mod check;
pub(crate) mod new;
pub(crate) mod play;
pub(crate) mod prices;
pub(crate) mod render;
pub(crate) mod run;
pub(crate) mod schema;
