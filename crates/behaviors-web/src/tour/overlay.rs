//! The layer that a tour keeps over the page, and how it follows the target.

use std::cell::{Cell, RefCell};

use behaviors::{Never, first};
use js_sys::Array;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{CssStyleSheet, Element};

use super::showing::lit_elements;
use super::{Step, card, focus, shade};
use crate::geometry::Rect;
use crate::host::Listener;
use crate::{Event, Page, dom};

pub(super) struct Overlay {
    root: Element,
    shade: Element,
    /// An unpainted box around all that is lit, to which the popover is anchored.
    spotlight: Element,
    styles: CssStyleSheet,
    hint: RefCell<Option<Element>>,
    focus_before: RefCell<Option<Element>>,
    shield: Cell<Option<Listener>>,
}

/// Everything that the drawing depends on.
#[derive(PartialEq)]
struct Scene {
    container: Option<Element>,
    viewport: Rect,
    lit: Vec<Rect>,
    popover: Rect,
}

impl Overlay {
    pub(super) fn new() -> Self {
        let root = dom::create("div");
        let (shade, spotlight) =
            (card::add(&root, "div", "shade"), card::add(&root, "div", "spotlight"));
        // Unlike a `style` element, a constructed sheet needs no `unsafe-inline`.
        let styles = CssStyleSheet::new().unwrap_throw();
        let _ = styles.replace_sync(include_str!("tour.css"));
        Self {
            shield: Cell::new(Some(focus::shield(&root))),
            root,
            shade,
            spotlight,
            styles,
            hint: RefCell::default(),
            focus_before: RefCell::default(),
        }
    }

    /// Shows a step's card, with the line that hints go to, or else its beacon.
    pub(super) fn show(&self, step: &Step<'_>, popover: &Element, hint: Option<&Element>) {
        let is_card = hint.is_some();
        self.hint.replace(hint.cloned());
        if is_card && self.focus_before.borrow().is_none() {
            self.focus_before.replace(dom::focused());
        }
        self.adopt_styles(true);
        dom::set(&self.root, "class", &format!("behaviors-tour {}", step.class));
        dom::set(&self.root, "data-step", &step.id);
        dom::flag(&self.root, "data-dimmed", is_card && step.is_dimmed);
        dom::flag(&self.root, "data-inert", is_card && step.is_inert);
        dom::flag(&self.root, "data-gliding", true);
        dom::append(&self.root, popover);
        self.draw(step, popover);
    }

    pub(super) fn hint(&self, text: &str) {
        if let Some(line) = &*self.hint.borrow() {
            line.set_text_content(Some(text));
        }
    }

    /// Gives the page back between steps. If the next one comes at once, nothing flickers.
    pub(super) fn hide(&self) {
        for attribute in ["data-step", "data-dimmed", "data-inert"] {
            dom::flag(&self.root, attribute, false);
        }
    }

    /// A user who finished by working in the page keeps the focus where they put it.
    pub(super) fn close(&self) {
        self.root.remove();
        self.shield.take();
        self.adopt_styles(false);
        if dom::focused().is_none() {
            self.return_focus();
        }
    }

    pub(super) fn return_focus(&self) {
        if let Some(element) = self.focus_before.take() {
            dom::focus(&element);
        }
    }

    pub(super) fn is_backdrop_of(&self, press: &Event) -> bool {
        press.passes(&self.shade)
    }

    /// Takes frames while things move, and otherwise sleeps until the page changes.
    pub(super) async fn follow(&self, step: &Step<'_>, popover: &Element) -> Never {
        let cx = step.session.cx;
        let mut drawn = self.scene(step, popover);
        loop {
            cx.frame().await;
            let mut scene = self.scene(step, popover);
            if scene == drawn {
                first! {
                    () = cx.until(|()| self.scene(step, popover) != drawn) => {}
                    // Nothing has moved yet in the frame in which an animation begins.
                    _ = cx.on("transitionrun animationstart") => drop(cx.frame().await),
                }
                scene = self.scene(step, popover);
            }
            // A glide would trail behind a target that scrolls.
            if scene.lit != drawn.lit {
                dom::flag(&self.root, "data-gliding", false);
            }
            if scene != drawn {
                self.draw(step, popover);
                drawn = self.scene(step, popover);
            }
        }
    }

    fn scene(&self, step: &Step<'_>, popover: &Element) -> Scene {
        Scene {
            container: self.root.is_connected().then(dom::live_container),
            viewport: Rect::viewport(),
            lit: lit_elements(step).iter().map(Rect::visible_part_of).collect(),
            popover: Rect::of(popover),
        }
    }

    fn draw(&self, step: &Step<'_>, popover: &Element) {
        let container = dom::live_container();
        if !self.root.is_connected() || self.root.parent_element().as_ref() != Some(&container) {
            dom::raise(&self.root, &container);
        }
        let Scene { viewport, mut lit, .. } = self.scene(step, popover);
        let padding = pixels(&self.spotlight, "column-gap");
        for hole in lit.iter_mut().filter(|hole| !hole.is_empty()) {
            *hole = hole.grown(padding).within(viewport);
        }
        let around = lit.iter().copied().reduce(Rect::union);
        dom::flag(&self.root, "data-anchored", around.is_some());

        let (x, y) = viewport.center();
        let around = around.unwrap_or(Rect { left: x, top: y, right: x, bottom: y });
        if lit.is_empty() {
            lit.push(around);
        }
        around.place(&self.spotlight);
        shade::cut(&self.shade, &lit, pixels(&self.spotlight, "border-top-left-radius"));
        point_arrow(popover, lit[0]);
    }

    fn adopt_styles(&self, is_wanted: bool) {
        let document = dom::document();
        let sheets = Array::from(&document.adopted_style_sheets());
        match (u32::try_from(sheets.index_of(&self.styles, 0)), is_wanted) {
            (Err(_), true) => drop(sheets.push(&self.styles)),
            (Ok(index), false) => drop(sheets.splice_many(index, 1, &[])),
            _ => return,
        }
        document.set_adopted_style_sheets(&sheets);
    }
}

/// The style sheet puts the theme's lengths into properties so that the browser turns them to pixels.
fn pixels(element: &Element, property: &str) -> i32 {
    js_sys::parse_float(&dom::style(element, property)) as i32
}

/// Gives the popover an arrow on the edge that faces `target`, if the two are side by side.
fn point_arrow(popover: &Element, target: Rect) {
    let card = Rect::of(popover);
    let (x, y) = target.within(card.grown(-CORNER)).center();
    let (x, y) = (x - card.left, y - card.top);
    let is_level = target.top < card.bottom && card.top < target.bottom;
    let is_in_line = target.left < card.right && card.left < target.right;
    let is_near = !target.within(card.grown(REACH)).is_empty();
    let (edge, offset) = match (is_in_line && is_near, is_level && is_near) {
        (true, false) if target.bottom <= card.top => ("top", x),
        (true, false) => ("bottom", x),
        (false, true) if target.right <= card.left => ("left", y),
        (false, true) => ("right", y),
        _ => ("none", 0),
    };
    dom::set(popover, "data-arrow", edge);
    dom::set_pixels(popover, "--_arrow", offset);
}

/// How many pixels an arrow keeps from the popover's corners.
const CORNER: i32 = 20;
/// From how many pixels away an arrow still points at the target and not at something between.
const REACH: i32 = 48;
