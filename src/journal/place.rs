//! Where in the behavior's task a wait lives, which tells apart branches that share a helper.

use std::ops::Range;

/// The task's size and an offset in it, unless the wait is on the heap. It depends on the build, so no
/// file holds it, and it does not count when snapshots are compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place(Option<(u32, u32)>);

impl Place {
    pub(super) fn of(address: usize, home: &Range<usize>) -> Self {
        Self(home.contains(&address).then(|| (home.len() as u32, (address - home.start) as u32)))
    }

    pub(super) fn may_be(self, other: Self) -> bool {
        // The same future lies elsewhere in a task that a larger closure makes.
        self.0 == other.0 || self.0.zip(other.0).is_some_and(|(own, other)| own.0 != other.0)
    }
}

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
