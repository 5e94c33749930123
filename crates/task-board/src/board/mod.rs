//! The app, which knows nothing of its tutorial.

mod storage;
mod tasks;
mod view;

use behaviors_web::drag::Dropped;
use behaviors_web::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventInit, HtmlInputElement};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use tasks::{Task, Tasks};

pub async fn run(cx: Cx) {
    first((follow_storage(cx), move_cards(cx), add_cards(cx))).await.unwrap_throw();
}

/// Another tab may change the board, and so may a later page before the user comes back.
async fn follow_storage(cx: Cx) -> Result<(), JsValue> {
    view::show(&load().unwrap_or_else(Tasks::sample))?;
    loop {
        cx.on("storage pageshow").await;
        if let Some(stored) = load().filter(|stored| *stored != view::shown()) {
            view::show(&stored)?;
        }
    }
}

async fn move_cards(cx: Cx) -> Result<(), JsValue> {
    let drag = Drag::new(".card", ".column");
    loop {
        let Ok(Dropped { item, target, point, .. }) = drag.next(cx).await else { continue };
        let has_changed_column = !target.contains(Some(&item));
        let list = view::list_of(&target.id());
        match point {
            Some((_, y)) => _ = list.insert_before(&item, card_below(&list, y).as_deref())?,
            None if has_changed_column => list.prepend_with_node_1(&item)?,
            None => {}
        }
        save();
        if has_changed_column {
            announce(&item, "card-moved")?;
        }
    }
}

fn card_below(list: &Element, y: f64) -> Option<Element> {
    view::cards_in(list).find(|card| {
        let bounds = card.get_bounding_client_rect();
        y < bounds.top() + bounds.height() / 2.0
    })
}

async fn add_cards(cx: Cx) -> Result<(), JsValue> {
    let field: HtmlInputElement = cx.element("#new-card input").await.unchecked_into();
    let no_further_than_needed = ScrollIntoViewOptions::new();
    no_further_than_needed.set_block(ScrollLogicalPosition::Nearest);
    loop {
        cx.on("submit").at("#new-card").await.prevent_default();
        let (id, text) = (view::shown().unused_id(), field.value().trim().into());
        let card = view::card_for(&Task { id, text, tag: None })?;
        field.set_value("");
        view::list_of("todo").prepend_with_node_1(&card)?;
        card.scroll_into_view_with_scroll_into_view_options(&no_further_than_needed);
        save();
        announce(&card, "card-added")?;
    }
}

fn load() -> Option<Tasks> {
    storage::load().inspect_err(|trouble| view::warn(&trouble.to_string())).ok()?
}

fn save() {
    let trouble = storage::save(&view::shown()).err();
    view::warn(&trouble.map(|trouble| trouble.to_string()).unwrap_or_default());
}

fn announce(card: &Element, what: &str) -> Result<bool, JsValue> {
    let options = EventInit::new();
    options.set_bubbles(true);
    card.dispatch_event(&Event::new_with_event_init_dict(what, &options)?)
}
