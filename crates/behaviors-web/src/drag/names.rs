//! What screen readers are to call an item or a target.

use wasm_bindgen::JsCast;
use web_sys::{Element, Node};

use crate::js::{Any, any};
use crate::{dom, tree};

const HEADINGS: &str = "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption, summary";
/// A text that is longer than this many words is content, and only its start is a name.
const MOST_WORDS: usize = 12;

/// Its label, or else its heading or its text. The `items` inside it lend it neither.
pub(super) fn of(element: &Element, items: &str) -> Option<String> {
    let words = |text: String, most| {
        let words: Vec<&str> = text.split_whitespace().take(most).collect();
        (!words.is_empty()).then(|| words.join(" "))
    };
    let heading = || {
        let is_own = |heading: &Element| {
            let mut between =
                tree::self_and_ancestors(heading).into_iter().take_while(|at| at != element);
            !between.any(|at| dom::matches(&at, items))
        };
        let mut inside = tree::self_and_descendants(element).into_iter();
        inside.find(|at| dom::matches(at, HEADINGS) && is_own(at))
    };
    let label = |text: Option<String>| words(text?, usize::MAX);
    label(labelled_by(element))
        .or_else(|| label(element.get_attribute("aria-label")))
        .or_else(|| words(own_text(&heading()?, items), MOST_WORDS))
        .or_else(|| label(element.get_attribute("title")))
        .or_else(|| words(own_text(element, items), MOST_WORDS))
}

fn labelled_by(element: &Element) -> Option<String> {
    let ids = element.get_attribute("aria-labelledby")?;
    let with_ids = dom::find_all(&any(element).root_node(), "[id]");
    let text_of = |id| with_ids.iter().find(|label| label.id() == id)?.text_content();
    Some(ids.split_ascii_whitespace().filter_map(text_of).collect::<Vec<_>>().join(" "))
}

fn own_text(element: &Element, items: &str) -> String {
    let text_of = |node: Any| {
        let node: Node = node.unchecked_into();
        if node.node_type() == Node::TEXT_NODE {
            return node.text_content();
        }
        let child = (node.node_type() == Node::ELEMENT_NODE).then(|| node.unchecked_into());
        let child = child.filter(|child| !dom::matches(child, items))?;
        match &*dom::style(&child, "display") {
            "none" => None,
            "inline" => Some(own_text(&child, items)),
            _ => Some(format!(" {} ", own_text(&child, items))),
        }
    };
    tree::child_nodes(element).items().filter_map(text_of).collect()
}
