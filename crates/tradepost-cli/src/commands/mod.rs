pub(crate) mod check;
pub(crate) mod play;
pub(crate) mod render;
pub(crate) mod run;
