//! The layer that a tour keeps over the page, and how it follows the target.

use std::cell::{Cell, RefCell};

use behaviors::BehaviorExt;
use web_sys::Element;

use super::labels::Labels;
use super::mover::Mover;
use super::placement::Layout;
use super::stacking::Stacking;
use super::styles::Styles;
use super::view::View;
use super::{arrow, fitting, part, shade, shield};
use crate::event::{Cx, Event};
use crate::geometry::{Rect, measure, panes};
use crate::host::Listener;
use crate::page::Page;
use crate::{dom, js, tree};

pub(super) struct Overlay {
    pub(super) root: Element,
    shade: Element,
    /// An unpainted box around the step's targets.
    spotlight: Element,
    pub(super) mover: Mover,
    pub(super) styles: Styles,
    pub(super) stacking: Stacking,
    /// How far up the target would have to scroll for the popover to fit under it at full size.
    pub(super) lack_of_room: Cell<i32>,
    hint: RefCell<Option<Element>>,
    focus_before: RefCell<Option<Element>>,
    shield: Cell<Vec<Listener>>,
}

/// Everything that the drawing depends on.
#[derive(PartialEq)]
struct Scene {
    is_in_place: bool,
    viewport: Rect,
    targets: Vec<Rect>,
    /// The page's popovers that have opened during the step.
    opened: Vec<Rect>,
    popover: Rect,
}

impl Overlay {
    pub(super) fn new(labels: &Labels) -> Self {
        let root = js::create_element("div");
        let (shade, spotlight) =
            (part::add(&root, "div", "shade"), part::add(&root, "div", "spotlight"));
        Self {
            shield: Cell::new(shield::around(&root)),
            root,
            shade,
            spotlight,
            mover: Mover::new(&labels.move_aside),
            styles: Styles::new(),
            stacking: Stacking::default(),
            lack_of_room: Cell::new(0),
            hint: RefCell::default(),
            focus_before: RefCell::default(),
        }
    }

    /// Shows a step's card, with the line that hints go to, or else its beacon.
    pub(super) fn show(&self, id: &str, view: &View, popover: &Element, hint: Option<&Element>) {
        let is_card = hint.is_some();
        self.hint.replace(hint.cloned());
        if is_card && self.focus_before.borrow().is_none() {
            self.focus_before.replace(tree::focused());
        }
        dom::set(&self.root, "class", &format!("behaviors-tour {}", view.class));
        dom::set(&self.root, "data-step", id);
        dom::flag(&self.root, "data-dimmed", is_card && view.is_dimmed);
        dom::flag(&self.root, "data-inert", is_card && view.is_inert);
        dom::flag(&self.root, "data-gliding", true);
        dom::append(&self.root, popover);
        self.stacking.begin_step();
        // The page may have replaced all of its adopted sheets.
        self.styles.sheet.apply_to(&self.root);
        self.draw(view, popover);
    }

    pub(super) fn hint(&self, text: &str) {
        if let Some(line) = &*self.hint.borrow() {
            line.set_text_content(Some(text));
        }
    }

    /// Gives the page back when a step is over. If the next one comes at once, nothing flickers.
    pub(super) fn clear(&self) {
        for attribute in ["data-step", "data-dimmed", "data-inert"] {
            dom::flag(&self.root, attribute, false);
        }
    }

    /// A user who finished by working in the page keeps the focus where they put it.
    pub(super) fn close(&self) {
        self.root.remove();
        self.shield.take();
        self.styles.sheet.withdraw();
        if tree::focused().is_none() {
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

    /// Never ends. It runs beside [`follow`](Self::follow).
    pub(super) async fn note_popovers<T>(&self, cx: Cx) -> T {
        loop {
            self.stacking.note(&cx.on("toggle").in_any_tree().await);
        }
    }

    /// Never ends. Takes frames while things move, and otherwise sleeps until the page changes.
    pub(super) async fn follow<T>(&self, cx: Cx, view: &View, popover: &Element) -> T {
        let mut drawn = self.scene(view, popover);
        loop {
            cx.frame().await;
            let has_changed = |(): &()| self.scene(view, popover) != drawn;
            if !view.targets.is_main_unwatched() && !has_changed(&()) {
                let motion = cx.on("transitionrun animationstart toggle").in_any_tree();
                if motion.unless(cx.until(has_changed)).await.is_some() {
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
        if scene.targets != drawn.targets {
            dom::flag(&self.root, "data-gliding", false);
        }
        if scene != *drawn {
            self.draw(view, popover);
            *drawn = self.scene(view, popover);
        }
    }

    fn scene(&self, view: &View, popover: &Element) -> Scene {
        Scene {
            is_in_place: self.stacking.is_in_place(&self.root),
            viewport: measure::viewport(),
            targets: view.targets.visible_parts(),
            opened: panes::visible_parts(&self.stacking.opened()),
            popover: measure::bounds(popover),
        }
    }

    fn draw(&self, view: &View, popover: &Element) {
        if !self.stacking.is_in_place(&self.root) {
            self.stacking.raise(&self.root);
            self.styles.sheet.apply_to(&self.root);
        }
        dom::set_number(&self.root, "--_zoom", measure::undo_zoom(&self.root));

        let Scene { viewport, targets: mut lit, mut opened, .. } = self.scene(view, popover);
        let [top, right, bottom, left] = pixels(&self.spotlight, "scroll-margin");
        for hole in lit.iter_mut().filter(|hole| !hole.is_empty()) {
            *hole = hole.moved(Rect { left: -left, top: -top, right, bottom }).within(viewport);
        }
        dom::flag(&self.root, "data-anchored", !lit.is_empty());
        if lit.is_empty() {
            lit.push(Rect::new(viewport.center(), (0, 0)));
        }
        let around = Rect::around(&lit);
        lit.append(&mut opened);
        measure::place(&self.root, around, ["--_left", "--_top", "--_width", "--_height"]);
        shade::cut(&self.shade, &lit, pixels(&self.spotlight, "border-radius"));

        let layout = Layout {
            viewport,
            target: lit[0],
            others: &lit[1..],
            anchors: &[around, Rect::around(&lit), lit[0]],
            side: view.side,
            align: view.align,
            is_right_to_left: dom::is_right_to_left(popover),
            gap: pixels(&self.spotlight, "scroll-padding")[0],
        };
        self.lack_of_room.set(fitting::fit(popover, &layout, &self.mover));
        fitting::let_keys_scroll(popover);
        arrow::point(popover, lit[0]);
    }
}

/// The four values of a shorthand such as `margin`. The style sheet puts the theme's lengths into
/// such properties so that the browser turns them to pixels.
fn pixels(element: &Element, property: &str) -> [i32; 4] {
    let shorthand = dom::style(element, property);
    let mut values = shorthand.split(' ');
    let mut next_or = |absent| values.next().map_or(absent, |it| js::parse_float(it) as i32);
    let first = next_or(0);
    let second = next_or(first);
    [first, second, next_or(first), next_or(second)]
}
