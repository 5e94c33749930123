//! Noticing whether a body has written to the world that it was lent.

use std::pin::Pin;
use std::task::{Context, Poll};

use behaviors::__private::writes;
use pin_project_lite::pin_project;

/// Calls `react` after each poll in which `body` wrote, and after a drop in which its exit actions did.
/// That may be during a panic.
pub(crate) fn on_write<F: Future>(react: impl Fn(), body: F) -> impl Future<Output = F::Output> {
    OnWrite { body: Some(body), react }
}

pin_project! {
    struct OnWrite<F, R>
    where
        R: Fn(),
    {
        #[pin]
        body: Option<F>,
        react: R,
    }

    impl<F, R> PinnedDrop for OnWrite<F, R>
    where
        R: Fn(),
    {
        fn drop(this: Pin<&mut Self>) {
            let mut this = this.project();
            let _watch = Watch(writes(), this.react);
            this.body.set(None);
        }
    }
}

impl<F: Future, R: Fn()> Future for OnWrite<F, R> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let _watch = Watch(writes(), this.react);
        this.body.as_pin_mut().expect("only the drop takes it").poll(context)
    }
}

struct Watch<'a, R: Fn()>(u64, &'a R);

impl<R: Fn()> Drop for Watch<'_, R> {
    fn drop(&mut self) {
        if self.0 != writes() {
            self.1();
        }
    }
}
