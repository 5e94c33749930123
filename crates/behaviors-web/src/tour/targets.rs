//! The elements that a step points at.

use std::rc::Rc;

use web_sys::Element;

use crate::dom;
use crate::js::{self, any};

#[derive(Default)]
pub(super) struct Targets {
    pub(super) main: Option<Rc<dyn Fn() -> Option<Element>>>,
    pub(super) is_by_selector: bool,
    pub(super) others: Vec<String>,
}

impl Targets {
    pub(super) fn is_empty(&self) -> bool {
        self.main.is_none() && self.others.is_empty()
    }

    pub(super) fn find_main(&self) -> Option<Element> {
        self.main.as_ref()?()
    }

    pub(super) fn is_main_missing(&self) -> bool {
        self.main.is_some() && self.find_main().is_none()
    }

    /// Whether a target that is missing could turn up in an `iframe`.
    pub(super) fn may_be_framed(&self) -> bool {
        !self.is_by_selector && any(&js::window()).number("length") > 0.0
    }

    /// The main one, and then whatever else the step lights up.
    pub(super) fn find_all(&self) -> Vec<Element> {
        let others = self.others.iter().flat_map(|selector| dom::find_all(&dom::root(), selector));
        self.find_main().into_iter().chain(others.filter(dom::is_visible)).collect()
    }
}
