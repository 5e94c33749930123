//! Keeps a tour's layer above the page's own dialogs and popovers, and inside the one that counts.

use std::cell::{Cell, RefCell};

use web_sys::Element;

use crate::event::Event;
use crate::js::any;
use crate::{dom, top_layer, tree};

/// Tooltips come and go with the pointer, and the inert one is the ghost of a drag.
const IGNORED: &str = ".behaviors-tour, [inert], [popover=hint], [role=tooltip]";

#[derive(Default)]
pub(super) struct Stacking {
    /// The page's popovers, in the order in which they opened as far as that is known.
    popovers: RefCell<Vec<Element>>,
    /// Those of them that were open before the step began.
    older: RefCell<Vec<Element>>,
    /// The modal as it was when the layer was last raised.
    modal: RefCell<Option<Element>>,
    is_buried: Cell<bool>,
}

impl Stacking {
    pub(super) fn begin_step(&self) {
        self.update(&tree::find_all(":popover-open"));
        self.older.replace(self.popovers.borrow().clone());
    }

    pub(super) fn note(&self, toggle: &Event) {
        self.update(toggle.innermost().as_slice());
    }

    /// Forgets the popovers that have closed, and adds those of `toggled` that are open.
    fn update(&self, toggled: &[Element]) {
        let mut popovers = self.popovers.borrow_mut();
        dom::keep(&mut popovers, &is_open);
        dom::keep(&mut self.older.borrow_mut(), &is_open);
        for popover in toggled.iter().filter(|popover| is_open(popover)) {
            self.is_buried.set(true);
            // A `toggle` comes late, so it may be that of a popover which the step began with.
            if !popovers.contains(popover) {
                popovers.push(popover.clone());
            }
        }
    }

    /// The popovers that have opened during the step, such as the target's menu. They stay usable.
    pub(super) fn opened(&self) -> Vec<Element> {
        let (mut opened, older) = (self.popovers.borrow().clone(), self.older.borrow());
        let is_usable = |it: &Element| is_open(it) && !dom::has_style(it, "pointer-events", "none");
        dom::keep(&mut opened, &|it| !older.contains(it) && is_usable(it));
        opened
    }

    /// Whether Escape, or a press outside it, would close some popover.
    pub(super) fn has_menu(&self) -> bool {
        self.popovers.borrow().iter().any(is_menu)
    }

    pub(super) fn is_in_place(&self, layer: &Element) -> bool {
        let modal = top_layer::modal();
        !self.is_buried.get()
            && modal == *self.modal.borrow()
            && top_layer::is_child_of(layer, &self.container(modal))
    }

    pub(super) fn raise(&self, layer: &Element) {
        let modal = top_layer::modal();
        self.is_buried.set(false);
        self.modal.replace(modal.clone());
        top_layer::raise(layer, &self.container(modal));
    }

    /// Whether the layer is drawn but inert, beside a fullscreen element that takes no children.
    pub(super) fn is_shut_out(&self, layer: &Element) -> bool {
        self.modal.borrow().as_ref().is_some_and(|modal| !tree::is_inside(layer, modal))
    }

    /// No listener can keep a press outside a menu from closing it, so the layer goes inside.
    fn container(&self, modal: Option<Element>) -> Element {
        let is_live = |menu: &Element| modal.as_ref().is_none_or(|it| tree::is_inside(menu, it));
        let mut menus = self.popovers.borrow().clone();
        dom::keep(&mut menus, &|it| is_menu(it) && is_live(it));
        top_layer::way_into(menus.pop().or(modal))
    }
}

fn is_open(popover: &Element) -> bool {
    dom::matches(popover, ":popover-open") && tree::closest(popover, IGNORED).is_none()
}

fn is_menu(popover: &Element) -> bool {
    any(popover).has("popover", "auto") && is_open(popover) && dom::is_rendered(popover)
}
