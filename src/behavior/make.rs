//! From the closure that a user gives to the task that a driver steps.

use crate::cx::Cx;
use crate::step::{self, Task};

/// Hides what the closure returns, which would otherwise have to be `'static` along with its future.
pub(crate) trait Make<E: ?Sized, W: ?Sized> {
    type Future: Future;

    fn make(self, cx: Cx<E, W>) -> Self::Future;
}

impl<E: ?Sized + 'static, W: ?Sized + 'static, M, F> Make<E, W> for M
where
    M: FnOnce(Cx<E, W>) -> F,
    F: IntoFuture,
{
    type Future = F::IntoFuture;

    fn make(self, cx: Cx<E, W>) -> F::IntoFuture {
        self(cx).into_future()
    }
}

/// Recorded or not, the task has one type, so the user's future has one caller and inlines into it.
pub(crate) fn task<E: ?Sized + 'static, W: ?Sized + 'static, M: Make<E, W>>(
    make: M,
) -> impl Task<E, W, Output = <M::Future as Future>::Output> {
    step::task(move |scope| make.make(Cx { scope }))
}
