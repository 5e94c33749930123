//! A name that is written out only when a tree or a fault shows it.

use std::fmt::Debug;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::node::NamedState;
use crate::state::Name;
use crate::step::Label;

/// [`named`](crate::BehaviorExt::named) by the `Debug` of `value`.
#[inline]
#[track_caller]
pub fn named_by<F: IntoFuture>(value: impl Debug, body: F) -> impl Future<Output = F::Output> {
    NamedBy { state: NamedState::new(body.into_future()), name: ByDebug(value) }
}

struct ByDebug<T>(T);

impl<T: Debug> Label for ByDebug<T> {
    fn name(&self) -> Name {
        format!("{:?}", self.0).into()
    }
}

pin_project! {
    struct NamedBy<F, T: Debug> {
        #[pin]
        state: NamedState<F>,
        name: ByDebug<T>,
    }

    impl<F, T: Debug> PinnedDrop for NamedBy<F, T> {
        fn drop(this: Pin<&mut Self>) {
            let this = this.project();
            this.state.exit(this.name);
        }
    }
}

impl<F: Future, T: Debug> Future for NamedBy<F, T> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        this.state.poll(this.name, context)
    }
}
