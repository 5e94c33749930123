//! The app, which knows nothing of its tutorial.

use behaviors_web::drag::Dropped;
use behaviors_web::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventInit, HtmlElement, HtmlInputElement};

pub async fn run(cx: Cx) {
    first((move_cards(cx), add_cards(cx))).await.unwrap_throw();
}

async fn move_cards(cx: Cx) -> Result<(), JsValue> {
    let drag = Drag::new(".card", ".column");
    loop {
        let Ok(Dropped { item, target, point, .. }) = drag.next(cx).await else { continue };
        let list = target.query_selector(".cards")?.unwrap_throw();
        let below = point.and_then(|(_, y)| card_below(&list, y));
        list.insert_before(&item, below.as_deref())?;
        // Moving an element takes the focus off it.
        item.unchecked_ref::<HtmlElement>().focus()?;
        announce(&item, "card-moved")?;
    }
}

fn card_below(list: &Element, y: f64) -> Option<Element> {
    std::iter::successors(list.first_element_child(), Element::next_element_sibling).find(|card| {
        let bounds = card.get_bounding_client_rect();
        y < bounds.top() + bounds.height() / 2.0
    })
}

async fn add_cards(cx: Cx) -> Result<(), JsValue> {
    let field: HtmlInputElement = cx.element("#new-card input").await.unchecked_into();
    let list = cx.element("#todo .cards").await;
    loop {
        cx.on("submit").at("#new-card").await.prevent_default();
        let card = list.owner_document().unwrap_throw().create_element("li")?;
        card.set_class_name("card");
        card.set_attribute("tabindex", "0")?;
        card.set_attribute("aria-describedby", "how-to-move")?;
        card.set_text_content(Some(field.value().trim()));
        field.set_value("");
        list.append_child(&card)?;
        announce(&card, "card-added")?;
    }
}

fn announce(card: &Element, what: &str) -> Result<bool, JsValue> {
    let options = EventInit::new();
    options.set_bubbles(true);
    card.dispatch_event(&Event::new_with_event_init_dict(what, &options)?)
}
