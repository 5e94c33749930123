//! The app, which knows nothing of its tutorial.

mod storage;
mod tasks;
mod view;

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
    let drag = Drag::new(".card", ".cards");
    loop {
        let Ok(sorted) = drag.next_sorted(cx).await else { continue };
        let has_changed_column = !sorted.to.container.contains(Some(&sorted.item));
        sorted.apply();
        save();
        if has_changed_column {
            announce(&sorted.item, "card-moved")?;
        }
    }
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
