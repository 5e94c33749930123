//! The layer that a tour keeps over the page, and how it follows the target.

use std::cell::{Cell, RefCell};

use behaviors::BehaviorExt;
use web_sys::Element;

use super::styles::Styles;
use super::view::View;
use super::{arrow, part, shade, shield};
use crate::event::{Cx, Event};
use crate::geometry::Rect;
use crate::host::Listener;
use crate::page::Page;
use crate::{dom, js};

pub(super) struct Overlay {
    root: Element,
    shade: Element,
    /// An unpainted box around all that is lit, to which the popover is anchored.
    spotlight: Element,
    pub(super) styles: Styles,
    hint: RefCell<Option<Element>>,
    focus_before: RefCell<Option<Element>>,
    shield: Cell<Option<Listener>>,
    is_claimed: Cell<bool>,
}

/// Everything that the drawing depends on.
#[derive(PartialEq)]
struct Scene {
    is_in_place: bool,
    viewport: Rect,
    lit: Vec<Rect>,
    popover: Rect,
}

/// Gives the page back when a step is over. If the next one comes at once, nothing flickers.
pub(super) struct Shown<'a>(&'a Overlay);

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        self.0.is_claimed.set(false);
        for attribute in ["data-step", "data-dimmed", "data-inert"] {
            dom::flag(&self.0.root, attribute, false);
        }
    }
}

impl Overlay {
    pub(super) fn new() -> Self {
        let root = js::create_element("div");
        let (shade, spotlight) =
            (part::add(&root, "div", "shade"), part::add(&root, "div", "spotlight"));
        Self {
            shield: Cell::new(Some(shield::around(&root))),
            root,
            shade,
            spotlight,
            styles: Styles::new(),
            hint: RefCell::default(),
            focus_before: RefCell::default(),
            is_claimed: Cell::new(false),
        }
    }

    /// Shows a step's card, with the line that hints go to, or else its beacon.
    pub(super) fn show(&self, id: &str, view: &View, popover: &Element, hint: Option<&Element>) {
        let is_card = hint.is_some();
        self.hint.replace(hint.cloned());
        if is_card && self.focus_before.borrow().is_none() {
            self.focus_before.replace(dom::focused());
        }
        self.styles.adopt(true);
        dom::set(&self.root, "class", &format!("behaviors-tour {}", view.class));
        dom::set(&self.root, "data-step", id);
        dom::flag(&self.root, "data-dimmed", is_card && view.is_dimmed);
        dom::flag(&self.root, "data-inert", is_card && view.is_inert);
        dom::flag(&self.root, "data-gliding", true);
        dom::append(&self.root, popover);
        self.draw(view, popover);
    }

    pub(super) fn hint(&self, text: &str) {
        if let Some(line) = &*self.hint.borrow() {
            line.set_text_content(Some(text));
        }
    }

    /// Gives `None` if another step has the overlay.
    pub(super) fn claim(&self) -> Option<Shown<'_>> {
        (!self.is_claimed.replace(true)).then(|| Shown(self))
    }

    /// A user who finished by working in the page keeps the focus where they put it.
    pub(super) fn close(&self) {
        self.root.remove();
        self.shield.take();
        self.styles.adopt(false);
        if dom::focused().is_none() {
            self.return_focus();
        }
    }

    pub(super) fn return_focus(&self) {
        if let Some(element) = &*self.focus_before.borrow() {
            dom::focus(element);
        }
    }

    pub(super) fn is_backdrop_of(&self, press: &Event) -> bool {
        press.passes(&self.shade)
    }

    /// Takes frames while things move, and otherwise sleeps until the page changes. Never ends.
    pub(super) async fn follow<T>(&self, cx: Cx, view: &View, popover: &Element) -> T {
        let mut drawn = self.scene(view, popover);
        loop {
            cx.frame().await;
            let has_changed = |(): &()| self.scene(view, popover) != drawn;
            // The host does not see what happens inside an `iframe`.
            let is_in_sight =
                view.targets.find_main().as_ref().and_then(dom::frame_around).is_none();
            if is_in_sight && !has_changed(&()) {
                let animation = cx.on("transitionrun animationstart");
                if animation.unless(cx.until(has_changed)).await.is_some() {
                    // Nothing has moved yet in the frame in which an animation begins.
                    cx.frame().await;
                }
            }
            self.redraw(view, popover, &mut drawn);
        }
    }

    fn redraw(&self, view: &View, popover: &Element, drawn: &mut Scene) {
        let scene = self.scene(view, popover);
        // A glide would trail behind a target that scrolls.
        if scene.lit != drawn.lit {
            dom::flag(&self.root, "data-gliding", false);
        }
        if scene != *drawn {
            self.draw(view, popover);
            *drawn = self.scene(view, popover);
        }
    }

    fn scene(&self, view: &View, popover: &Element) -> Scene {
        Scene {
            is_in_place: self.is_in_place(),
            viewport: Rect::viewport(),
            lit: view.targets.find_all().iter().map(Rect::visible_part_of).collect(),
            popover: Rect::of(popover),
        }
    }

    fn is_in_place(&self) -> bool {
        dom::parent(&self.root).is_some_and(|parent| parent == dom::live_container())
    }

    fn draw(&self, view: &View, popover: &Element) {
        if !self.is_in_place() {
            dom::raise(&self.root, &dom::live_container());
        }
        let Scene { viewport, mut lit, .. } = self.scene(view, popover);
        let [top, right, bottom, left] = pixels(&self.spotlight, "scroll-margin");
        for hole in lit.iter_mut().filter(|hole| !hole.is_empty()) {
            *hole = hole.moved(Rect { left: -left, top: -top, right, bottom }).within(viewport);
        }
        let around = lit.iter().copied().reduce(Rect::union);
        dom::flag(&self.root, "data-anchored", around.is_some());

        let (x, y) = viewport.center();
        let around = around.unwrap_or(Rect { left: x, top: y, right: x, bottom: y });
        if lit.is_empty() {
            lit.push(around);
        }
        around.place(&self.root, ["--_left", "--_top", "--_width", "--_height"]);
        dom::flag(&self.root, "data-low", around.center().1 > y);
        shade::cut(&self.shade, &lit, pixels(&self.spotlight, "border-radius"));
        arrow::point(popover, lit[0]);
    }
}

/// The four values of a shorthand such as `margin`. The style sheet puts the theme's lengths into
/// such properties so that the browser turns them to pixels.
fn pixels(element: &Element, property: &str) -> [i32; 4] {
    let shorthand = js::computed_style(element).text(property).unwrap_or_default();
    let values: Vec<i32> =
        shorthand.split(' ').map(|value| js::parse_float(value) as i32).collect();
    match values[..] {
        [all] => [all; 4],
        [first, second] => [first, second, first, second],
        [first, second, third] => [first, second, third, second],
        [first, second, third, fourth] => [first, second, third, fourth],
        _ => [0; 4],
    }
}
