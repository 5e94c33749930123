//! A journal's copies of events and worlds, which the hooks reach without knowing their types.

use std::any::Any;

use super::copies::Copies;
use crate::raw::{Scope, StandIn};
use crate::state::Site;

/// Apart from the journal, because cloning is user code.
pub(super) struct Kept<E, W> {
    pub(super) events: Copies<E>,
    pub(super) worlds: Copies<W>,
    /// The behavior's own scope, from its first step on.
    pub(super) root: Option<Scope<E, W>>,
}

impl<E: Clone, W: Clone> Kept<E, W> {
    pub(super) fn of(events: &[E], worlds: &[W]) -> Box<Self> {
        Box::new(Self { events: Copies::of(events), worlds: Copies::of(worlds), root: None })
    }
}

pub(super) trait AnyKept: Any {
    fn keep_world(&mut self, index: usize, site: Site) -> Option<()>;

    fn keep_again(&mut self, index: usize, earlier: usize) -> Option<()>;

    fn keep_event(&mut self, index: usize, site: Site) -> Option<()>;

    fn world(&self, index: usize) -> Option<StandIn>;

    /// A `Box<E>`, since only that can be asked for where `E` may have no size.
    fn event(&self, index: usize) -> Box<dyn Any>;
}

impl<E: Clone + 'static, W: Clone + 'static> AnyKept for Kept<E, W> {
    fn keep_world(&mut self, index: usize, site: Site) -> Option<()> {
        self.root.map(|root| root.read(site, |world| self.worlds.put(index, world)))
    }

    fn keep_again(&mut self, index: usize, earlier: usize) -> Option<()> {
        let world = self.worlds.get(earlier).clone();
        self.worlds.put(index, &world);
        Some(())
    }

    fn keep_event(&mut self, index: usize, site: Site) -> Option<()> {
        self.root?.with_event(&site, |event| {
            self.events.put(index, event);
            Some(())
        })
    }

    fn world(&self, index: usize) -> Option<StandIn> {
        Some(StandIn::new(self.root?, self.worlds.get(index).clone()))
    }

    fn event(&self, index: usize) -> Box<dyn Any> {
        Box::new(Box::new(self.events.get(index).clone()))
    }
}
