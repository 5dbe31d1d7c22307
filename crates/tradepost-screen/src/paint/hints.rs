//! What the keys or the pad's buttons do.

use crate::draw::geometry::{Rect, rect};
use crate::draw::lettering::Type;
use crate::input::control::Control;
use crate::input::focus::Device;
use crate::model::scene::Scene;
use crate::model::view::View;
use crate::ui::Ui;

pub(super) fn at_counter(ui: &mut Ui, scene: &Scene, view: &View) {
    let (words, focus, place, now) = (ui.words, &ui.state.focus, ui.layout.hints, ui.now);
    if place.is_empty() || ui.pen.opacity <= 0.0 {
        return;
    }
    let is_untouched = focus.device == Device::Mouse && focus.pointer.is_none();
    if focus.device == Device::Finger || is_untouched && ui.page.is_compact {
        let (style, ink) = (Type::body(12.0).centered().shrinking(), ui.theme.color.soft);
        return ui.part("hint").text(place, words.get("hint-tap"), style, ink);
    }
    let enter = match focus.hot {
        None | Some((Control::Offer(_), _)) => "hint-buy",
        Some((Control::Sell(_), _)) => "hint-sell",
        Some(_) => "hint-choose",
    };
    let has = |key: char| scene.shortcut(key, focus, now).filter(|_| !focus.is_on(Control::Search));
    let extra =
        has('?').map(|it| if matches!(it, Control::Junk(_)) { "junk" } else { "odds-title" });
    let is_pad = focus.device == Device::Pad;
    let has_dials = view.world.as_ref().is_some_and(|world| !world.dials.is_empty());
    let all = [
        ("key-tab", "", Some("hint-move")),
        ("key-enter", "pad-south", Some(enter)),
        ("key-escape", "pad-east", Some("hint-leave")),
        ("?", "pad-north", extra),
        ("[ ]", "pad-bumpers", (!scene.listing.tab_names.is_empty()).then_some("hint-tabs")),
        ("− +", "pad-triggers", has('+').and(Some("quantity"))),
        ("/", "", scene.listing.has_tools.then_some("search")),
        ("I", "pad-west", (!ui.layout.pack_button.is_empty()).then_some("pack")),
        ("U", "", view.undo().and(has('u')).and(Some("hint-undo"))),
        ("D", "", has_dials.then_some("hint-dials")),
    ];
    let shown = all.into_iter().filter_map(|(key, button, action)| {
        let (cap, action) =
            (Some(if is_pad { button } else { key }).filter(|it| !it.is_empty())?, action?);
        Some((if cap.contains('-') { words.get(cap) } else { cap.to_owned() }, action))
    });
    hints(ui, place, shown);
}

/// Caps and the messages of what they do, centred in a box, as far as it has room.
pub(crate) fn hints<'a>(
    ui: &mut Ui,
    within: Rect,
    hints: impl IntoIterator<Item = (String, &'a str)>,
) {
    let (color, cap_style, style) =
        (&ui.theme.color, Type::bold(11.0).centered(), Type::body(12.0));
    let radius =
        if ui.state.focus.device == Device::Pad { 9.0 } else { ui.theme.layout.radius.min(4.0) };
    let (mut total, mut shown) = (0.0, Vec::new());
    for (cap, action) in hints {
        let action = ui.words.get(action);
        let widths = [ui.width(&cap, cap_style) + 12.0, ui.width(&action, style) + 22.0];
        if total + widths[0] + widths[1] <= within.w + 16.0 {
            total += widths[0] + widths[1];
            shown.push((widths, cap, action));
        }
    }
    let mut row = rect(within.center().x - total / 2.0 + 8.0, within.center().y - 9.0, total, 18.0);
    for ([cap_width, width], cap, action) in shown {
        let place = row.cut_left(cap_width);
        ui.part("hint").block(place, radius, color.line.faded(0.7));
        ui.text(place, cap, cap_style, color.soft.lit(0.3));
        ui.text(row.cut_left(width).moved(6.0, 0.0), action, style, color.soft);
    }
}
