//! Events that wait for a busy body.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::{Leaf, Mail, Mailbox};
use crate::opaque::opaque_debug;
use crate::step::Lazy;

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs the future that `body` makes, and meanwhile keeps what `pick` finds in events, in their
    /// order, until the body takes it with [`Inbox::next`].
    ///
    /// A frozen inbox keeps what it has and, like any wait, hears nothing. To go on collecting during
    /// an interruption, put the inbox around it. What is left when the body ends is dropped, so those
    /// who [`ask`](crate::StageHandle::ask)ed get `None`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// let mut baker = Behavior::<char, String, _>::new(|cx| {
    ///     cx.inbox(|order| Some(*order), move |orders| {
    ///         forever(move || async move {
    ///             let order = orders.next().await;
    ///             cx.sleep(Duration::from_secs(1)).await;
    ///             cx.with(|baked| baked.push(order));
    ///         })
    ///     })
    /// });
    /// let mut baked = String::new();
    /// "abc".chars().for_each(|order| _ = baker.feed(&order, &mut baked));
    /// baker.tick(Duration::from_secs(3), &mut baked);
    /// assert_eq!(baked, "abc");
    /// ```
    ///
    /// # Panics
    ///
    /// If an item comes while 500,000 are waiting.
    #[doc(alias("mailbox", "queue"))]
    #[inline]
    #[track_caller]
    pub fn inbox<T, K, M, F>(self, pick: K, body: M) -> WithInbox<E, W, T, K, M, F::IntoFuture>
    where
        T: 'static,
        K: Fn(&E) -> Option<T>,
        M: FnOnce(Inbox<T>) -> F,
        F: IntoFuture,
    {
        WithInbox { body: Lazy::new(body), mailbox: Mailbox::new(self.scope), pick }
    }
}

/// The way to the items of a [`Cx::inbox`], which has an example. It is `Copy`, and works only inside
/// the body that it was given to.
pub struct Inbox<T>(Mail<T>);

opaque_debug!(Inbox<T>);

impl<T> Clone for Inbox<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Inbox<T> {}

impl<T> Inbox<T> {
    /// Ends with the oldest item, at once if there is one. If it is cancelled first, it takes none.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut pair = Behavior::<char, (), _>::new(|cx| {
    ///     cx.inbox(|c| c.to_digit(10), |digits| async move { digits.next().await + digits.next().await })
    /// });
    /// pair.feed(&'3', &mut ());
    /// assert_eq!(pair.feed(&'4', &mut ()), Status::Done(7));
    /// ```
    #[inline]
    #[track_caller]
    pub fn next(self) -> Next<T> {
        Next { mail: self.0, leaf: Leaf::new(()) }
    }
}

/// The future of [`Inbox::next`].
#[must_use = "this does nothing unless it is awaited"]
pub struct Next<T> {
    mail: Mail<T>,
    leaf: Leaf<()>,
}

opaque_debug!(Next<T>);

impl<T: 'static> Future for Next<T> {
    type Output = T;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        let Self { mail, leaf } = self.get_mut();
        mail.poll_next(leaf, context)
    }
}

pin_project! {
    /// The future of [`Cx::inbox`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct WithInbox<E: ?Sized, W: ?Sized, T, K, M, F> {
        #[pin]
        body: Lazy<M, F>,
        mailbox: Mailbox<E, W, T>,
        pick: K,
    }
}

opaque_debug!(WithInbox<E: ?Sized, W: ?Sized, T, K, M, F>);

impl<E: ?Sized + 'static, W: ?Sized, T: 'static, K, M, F> Future
    for WithInbox<E, W, T, K, M, F::IntoFuture>
where
    K: Fn(&E) -> Option<T>,
    M: FnOnce(Inbox<T>) -> F,
    F: IntoFuture,
{
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let call = |make: M, mail| make(Inbox(mail)).into_future();
        let result = this.mailbox.poll(this.pick, this.body, call, context);
        if result.is_ready() {
            this.mailbox.clear();
        }
        result
    }
}
