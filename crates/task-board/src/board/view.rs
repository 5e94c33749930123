//! Turns tasks into the page's cards, and back.

use wasm_bindgen::prelude::*;
use web_sys::{Document, Element};

use super::tasks::{Task, Tasks};

pub fn show(tasks: &Tasks) -> Result<(), JsValue> {
    for (column, tasks) in [("todo", &tasks.todo), ("doing", &tasks.doing), ("done", &tasks.done)] {
        let list = list_of(column);
        list.set_text_content(None);
        for task in tasks {
            list.append_with_node_1(&*card_for(task)?)?;
        }
    }
    Ok(())
}

pub fn shown() -> Tasks {
    let tasks = |column| cards_in(&list_of(column)).map(|card| task_on(&card)).collect();
    Tasks { todo: tasks("todo"), doing: tasks("doing"), done: tasks("done") }
}

/// An empty `message` hides the line.
pub fn warn(message: &str) {
    find("#trouble").set_text_content(Some(message));
}

pub fn list_of(column: &str) -> Element {
    find(&format!("#{column} .cards"))
}

fn cards_in(list: &Element) -> impl Iterator<Item = Element> + use<> {
    std::iter::successors(list.first_element_child(), Element::next_element_sibling)
}

pub fn card_for(task: &Task) -> Result<Element, JsValue> {
    let card = document().create_element("li")?;
    card.set_id(&format!("card-{}", task.id));
    card.set_class_name("card");
    card.set_attribute("tabindex", "0")?;
    card.set_attribute("aria-describedby", "how-to-move")?;
    if let Some(tag) = &task.tag {
        card.set_attribute("data-tag", tag)?;
    }
    card.set_text_content(Some(&task.text));
    Ok(card)
}

fn task_on(card: &Element) -> Task {
    Task {
        id: card.id().trim_start_matches("card-").parse().unwrap_throw(),
        text: card.text_content().unwrap_or_default(),
        tag: card.get_attribute("data-tag"),
    }
}

fn find(selector: &str) -> Element {
    document().query_selector(selector).ok().flatten().expect_throw(selector)
}

fn document() -> Document {
    web_sys::window().and_then(|window| window.document()).unwrap_throw()
}
