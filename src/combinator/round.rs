//! The current round of a loop: what `repeat`, `forever` and `interrupted_by` share.

use std::pin::Pin;

use pin_project_lite::pin_project;

use crate::step::journal::Lap;

pin_project! {
    pub(super) struct Round<F> {
        #[pin]
        pub(super) current: Option<F>,
        lap: Lap,
    }

    impl<F> PinnedDrop for Round<F> {
        fn drop(this: Pin<&mut Self>) {
            let mut this = this.project();
            if this.lap.is_journalled() {
                // The round's exit actions are forgotten along with it.
                this.lap.inside(|| this.current.set(None));
            }
        }
    }
}

impl<F> Round<F> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { current: None, lap: Lap::NEW }
    }

    #[inline(always)]
    pub(super) fn split(self: Pin<&mut Self>) -> (Pin<&mut Option<F>>, &mut Lap) {
        let this = self.project();
        (this.current, this.lap)
    }
}
