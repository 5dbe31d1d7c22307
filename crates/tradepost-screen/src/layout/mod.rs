//! Where a counter's parts go on a surface of any size.

mod compact;
pub(crate) mod page;
mod wide;

use crate::model::view::View;
use crate::theme::{Keys, Layout};
use page::Page;

/// The boxes for a page, with `bays` only if they are used.
pub(crate) fn fit(theme: &Keys, page: &Page, view: Option<&View>) -> Layout {
    if page.is_compact { compact::fit(theme, page, view) } else { wide::fit(theme, page, view) }
}
