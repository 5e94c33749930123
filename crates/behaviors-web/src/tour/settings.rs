//! What a `Guide` was told.

use std::rc::Rc;

use super::boxed::Boxed;
use super::bullets::AddBullets;
use super::labels::Labels;
use super::milestone::Milestone;
use super::options::Backdrop;
use super::outcome::{Notice, Reason};
use super::store::Store;
use crate::event::Cx;

#[derive(Clone)]
pub(super) struct Settings {
    pub(super) store: Store,
    pub(super) length: usize,
    pub(super) labels: Rc<Labels>,
    pub(super) bullets: Option<AddBullets>,
    pub(super) backdrop: Backdrop,
    pub(super) has_arrow_keys: bool,
    pub(super) may_quit: Option<Rc<dyn Fn(Reason) -> bool>>,
    pub(super) confirm_quit: Option<Rc<Confirmation>>,
    pub(super) on_step: Option<Rc<StepObserver>>,
    pub(super) on_milestone: Option<Rc<MilestoneObserver>>,
    pub(super) on_notice: Option<Rc<dyn Fn(Notice)>>,
}

impl Settings {
    pub(super) fn allows_quitting(&self, reason: Reason) -> bool {
        self.may_quit.as_ref().is_none_or(|allows| allows(reason))
    }
}

type Confirmation = dyn Fn(Cx, Reason) -> Boxed<'static, bool>;
type StepObserver = dyn Fn(&str);
type MilestoneObserver = dyn Fn(Milestone<'_>);
