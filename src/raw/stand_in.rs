//! Seeing a copy of a behavior's event or world as one of its views would. The numbered rules are in
//! the parent module.

use std::any::Any;
use std::ptr::NonNull;

use super::layers::{self, Content, ForJournal};
use super::record::Erased;
use super::scope::Scope;
use crate::state::BehaviorId;

/// A copy of a behavior's world, without its type.
pub(crate) struct StandIn {
    root: BehaviorId,
    world: Box<dyn World>,
}

trait World {
    fn erased(&mut self) -> Erased;
}

impl<W> World for W {
    fn erased(&mut self) -> Erased {
        Erased::new(Some(NonNull::from(self)))
    }
}

impl StandIn {
    pub(crate) fn new<E, W: 'static>(root: Scope<E, W>, world: W) -> Self {
        Self { root: root.id(), world: Box::new(world) }
    }

    /// The part of it that `scope` would see. `None` if that is gone, or if `scope` is not lent now.
    pub(crate) fn part<E: ?Sized, P: ?Sized>(&mut self, scope: Scope<E, P>) -> Option<&mut P> {
        let part = layers::with_path(scope.id(), |path| {
            let path = Vec::from_iter(path);
            (path.last().map_or(scope.id(), |outermost| outermost.base) == self.root)
                .then_some(())?;
            let whole = World::erased(&mut *self.world);
            path.iter().rev().try_fold(whole, |whole, layer| match layer.content {
                Content::Lens(lens) => lens(whole),
                _ => Some(whole),
            })
        })??;
        // SAFETY: the lenses lead from the root's type to that of `scope` (rule 1), and what they give
        // lives as long as the copy is borrowed.
        unsafe { part.get::<P>().map(|mut part| part.as_mut()) }
    }
}

/// What the layers from the root to `id` make of a boxed copy of the root's event.
pub(crate) fn retell(id: BehaviorId, event: Box<dyn Any>) -> Option<Box<dyn Any>> {
    layers::with_path(id, |path| {
        let path = Vec::from_iter(path.filter_map(|layer| layer.for_journal));
        path.into_iter().rev().try_fold(event, |event, layer| match layer {
            ForJournal::Events(retell) => retell(event),
            ForJournal::Part(_) => Some(event),
        })
    })?
}

/// What the focus that gives `id` its world has for a journal, if that is a `T`.
pub(crate) fn about_part<T: Copy + 'static>(id: BehaviorId) -> Option<T> {
    id.is_view().then_some(())?;
    layers::with_path(id, |path| {
        let mut lenses = path.filter(|layer| matches!(layer.content, Content::Lens(_)));
        let ForJournal::Part(about) = lenses.next()?.for_journal? else { return None };
        about().downcast_ref().copied()
    })?
}
