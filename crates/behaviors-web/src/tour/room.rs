//! The last of the scrolling to a target: what can only be seen once the browser has done its part.

use super::overlay::Overlay;
use super::view::View;
use crate::event::Cx;
use crate::geometry::{measure, panes, scrolling};

/// Pixels between the target and the top of the screen, or a bar.
const MARGIN: i32 = 12;
/// A smooth scroll takes a frame or two to begin.
const STILL_FRAMES: u32 = 3;

/// Makes room for the popover under the target, and gets the target out from under fixed bars.
pub(super) async fn make(cx: Cx, overlay: &Overlay, view: &View) -> Option<()> {
    let (mut last, mut still) = (None, 0);
    while still < STILL_FRAMES {
        cx.frame().await;
        let now = view.targets.find_main().as_ref().map(measure::bounds);
        still = if now == last { still + 1 } else { 0 };
        last = now;
    }
    let target = view.targets.find_main()?;
    let room_above = panes::visible_part(&target).top - MARGIN;
    scrolling::lift(&target, overlay.lack_of_room.get().min(room_above).max(0));

    let bar_at = |y| {
        let cover = measure::bounds(&scrolling::cover_of(&target, y)?);
        (cover.height() < measure::viewport().height() / 2).then_some(cover)
    };
    let visible = panes::visible_part(&target);
    if visible == measure::bounds(&target)
        && let Some(footer) = bar_at(visible.bottom - 1)
        && footer.bottom > measure::viewport().center().1
    {
        scrolling::lift(&target, visible.bottom + MARGIN - footer.top);
    }
    // A page may have one bar under another.
    for _ in 0..3 {
        let top = panes::visible_part(&target).top;
        let header = bar_at(top + 1).filter(|bar| bar.top < measure::viewport().center().1)?;
        scrolling::lift(&target, top - MARGIN - header.bottom);
    }
    Some(())
}
