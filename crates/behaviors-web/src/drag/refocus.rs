//! Gives the focus back to a dropped item, which loses it when the page moves it.

use std::time::Duration;

use behaviors::BehaviorExt;
use web_sys::Element;

use crate::event::Cx;
use crate::geometry::scrolling;
use crate::host::Host;
use crate::js::{self, any};
use crate::page::Page;
use crate::{dom, tree};

/// How long a framework, or a server, may take to move the item.
const PATIENCE: Duration = Duration::from_secs(2);

/// It has a host of its own because the item is moved only after `Drag::next` has returned.
pub(super) fn after_the_move(item: &Element, grip: &str) {
    let Some(focused) = tree::focused().filter(|it| tree::is_inside(it, item)) else { return };
    let (item, grip) = (item.clone(), grip.to_owned());
    let restore = async move |cx: Cx| {
        let orphan = || match tree::focused() {
            Some(_) => None,
            None if focused.is_connected() => Some(focused.clone()),
            None => grip_of_twin(&item, &grip),
        };
        let lost = cx.until(|()| orphan().is_some()).unless(cx.on("pointerdown"));
        cx.timeout(PATIENCE, lost).await??;
        let orphan = orphan()?;
        any(&orphan).focus_with(&js::options(r#"{"preventScroll":true}"#));
        scrolling::scroll_into_view(&orphan, "nearest");
        Some(())
    };
    Host::start(|cx| async move { restore(cx).await }).detach();
}

/// A framework may render the item anew in its new place.
fn grip_of_twin(item: &Element, grip: &str) -> Option<Element> {
    let id = Some(item.id()).filter(|id| !id.is_empty())?;
    let twin = tree::find_all("[id]").into_iter().find(|element| element.id() == id)?;
    tree::self_and_descendants(&twin).into_iter().find(|part| dom::matches(part, grip))
}
