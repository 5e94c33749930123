//! A future that is made in its first poll, where the code that makes it can use its `Cx`.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

pin_project! {
    #[project = Projection]
    pub(crate) enum Lazy<M, F> {
        Running { #[pin] future: F },
        // Without `make`, it has ended.
        Idle { make: Option<M> },
    }
}

impl<M, F> Lazy<M, F> {
    #[inline]
    pub(crate) fn new(make: M) -> Self {
        Self::Idle { make: Some(make) }
    }

    #[inline]
    pub(crate) fn is_running(&self) -> bool {
        matches!(self, Self::Running { .. })
    }

    /// Drops the future in place.
    #[inline]
    pub(crate) fn end(mut self: Pin<&mut Self>) {
        self.set(Self::Idle { make: None });
    }
}

impl<M, F: Future> Lazy<M, F> {
    #[inline(always)]
    pub(crate) fn poll(
        mut self: Pin<&mut Self>,
        call: impl Fn(M) -> F + Copy,
        context: &mut Context<'_>,
    ) -> Poll<F::Output> {
        loop {
            if let Projection::Running { future } = self.as_mut().project() {
                return future.poll(context);
            }
            self.as_mut().begin(call);
        }
    }

    #[cold]
    #[inline(never)]
    fn begin(mut self: Pin<&mut Self>, call: impl Fn(M) -> F) {
        let make = match self.as_mut().project() {
            Projection::Idle { make } => make.take(),
            Projection::Running { .. } => None,
        };
        self.set(Self::Running {
            future: call(make.expect("a future was polled after it had ended")),
        });
    }
}
