//! Futures that a body starts and stops as it goes.

use std::cell::RefCell;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::dropped::will_drop_output_of;
use crate::node::{Brood, ChildId, DropOutput, Fork, Forked, Requests};
use crate::opaque::opaque_debug;
use crate::raw::{Loan, Scope};
use crate::state::{ForkKind, Site};
use crate::step::{self, Lazy};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs the future that `body` makes, and beside it the children that it spawns.
    ///
    /// They share its events, its clock and its freezes, and they end with it. Each input goes to the body
    /// and then to the children, in spawn order. Among many, it costs in proportion to those that it concerns.
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::prelude::*, std::time::Duration};
    /// async fn haste(cx: Cx<str, u32>) {
    ///     cx.during(|speed| *speed += 1, |speed| *speed -= 1, cx.sleep(Duration::from_secs(5))).await;
    /// }
    ///
    /// let mut drinker = Behavior::<str, u32, _>::new(|cx| {
    ///     cx.children(move |buffs| cx.each(move |_, _| _ = buffs.spawn(haste(cx))))
    /// });
    /// let mut speed = 0;
    /// for speed_then in [1, 2, 2] {
    ///     drinker.tick(Duration::from_secs(3), &mut speed);
    ///     drinker.feed("potion", &mut speed);
    ///     assert_eq!(speed, speed_then);
    /// }
    /// ```
    ///
    /// # Cancellation
    ///
    /// The body exits first, and then the children in spawn order.
    #[doc(alias("nursery", "scope", "task_group"))]
    #[inline]
    #[track_caller]
    pub fn children<M, F>(self, body: M) -> WithChildren<E, W, Children, M, F::IntoFuture>
    where
        M: FnOnce(Children) -> F,
        F: IntoFuture,
    {
        WithChildren::new(self, body)
    }

    /// Like [`children`](Self::children), for futures that are not `Send`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut stage = Stage::<str>::new();
    /// let handle = stage.handle();
    /// stage.spawn(move |cx| {
    ///     cx.local_children(move |children| async move {
    ///         children.spawn(async move { handle.post("done") });
    ///         cx.event("done").await;
    ///     })
    /// });
    /// stage.start(&mut ());
    /// assert!(stage.is_empty());
    /// ```
    #[inline]
    #[track_caller]
    pub fn local_children<M, F>(
        self,
        body: M,
    ) -> WithChildren<E, W, LocalChildren, M, F::IntoFuture>
    where
        M: FnOnce(LocalChildren) -> F,
        F: IntoFuture,
    {
        WithChildren::new(self, body)
    }
}

/// What differs between the two handles. Other crates cannot name it.
pub trait Handle: Copy {
    type Child: ?Sized + Future<Output = ()>;

    fn of(line: Line<Self::Child>) -> Self;
}

/// Leads from a handle to its children.
pub struct Line<B: ?Sized>(Loan<RefCell<Requests<B>>>);

opaque_debug!(Line<B: ?Sized>);

macro_rules! handle {
    ($(#[$doc:meta])* $Handle:ident of $method:literal $(+ $Send:ident)?) => {
        $(#[$doc])*
        /// It is `Copy`, and works in the body that it was given to and in the children, also inside callbacks.
        #[derive(Clone, Copy)]
        pub struct $Handle(Loan<RefCell<Requests<dyn Future<Output = ()> $(+ $Send)?>>>);

        opaque_debug!($Handle);

        impl Handle for $Handle {
            type Child = dyn Future<Output = ()> $(+ $Send)?;

            fn of(line: Line<Self::Child>) -> Self {
                Self(line.0)
            }
        }

        impl $Handle {
            /// Adds a child, which starts once the caller waits. It does not see the event during which
            /// it was spawned, and its output is dropped.
            ///
            /// See [`cancel`](Self::cancel) for an example.
            #[track_caller]
            pub fn spawn(self, child: impl IntoFuture<IntoFuture: $($Send +)? 'static>) -> ChildId {
                let (site, child) = (Location::caller(), child.into_future());
                will_drop_output_of(&child);
                let child = Box::pin(DropOutput::new(child));
                self.0.with(&site, |requests| requests.borrow_mut().spawn(child, site)).0
            }

            /// Ends a child once the caller waits, before any other goes on, and runs its exit actions.
            ///
            /// ```
            /// # use behaviors::prelude::*;
            /// let mut mage = Behavior::<str, bool, _>::new(|cx| {
            #[doc = concat!("    cx.", $method, "(move |spells| async move {")]
            ///         let shield = spells.spawn(cx.during(|up| *up = true, |up| *up = false, never()));
            ///         cx.event("dispel").await;
            ///         spells.cancel(shield);
            ///         never().await
            ///     })
            /// });
            /// let mut is_shielded = false;
            /// mage.start(&mut is_shielded);
            /// assert!(is_shielded);
            /// mage.feed("dispel", &mut is_shielded);
            /// assert!(!is_shielded);
            /// ```
            #[track_caller]
            pub fn cancel(self, id: ChildId) {
                self.0.with(&Location::caller(), |requests| requests.borrow_mut().cancel(id));
            }
        }
    };
}

handle! {
    /// Spawns and cancels the children of a [`Cx::children`].
    Children of "children" + Send
}

handle! {
    /// Spawns and cancels the children of a [`Cx::local_children`].
    LocalChildren of "local_children"
}

pin_project! {
    /// The future of [`Cx::children`] and [`Cx::local_children`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct WithChildren<E: ?Sized, W: ?Sized, H: Handle, M, F> {
        #[pin]
        fork: Forked<Parent<E, W, H, M, F>>,
    }
}

opaque_debug!(WithChildren<E: ?Sized, W: ?Sized, H, M, F> where H: Handle);

pin_project! {
    struct Parent<E: ?Sized, W: ?Sized, H: Handle, M, F> {
        #[pin]
        body: Lazy<M, F>,
        brood: Brood<H::Child>,
        requests: RefCell<Requests<H::Child>>,
        loan: Loan<RefCell<Requests<H::Child>>>,
        scope: Scope<E, W>,
        site: Site,
    }

    impl<E: ?Sized, W: ?Sized, H: Handle, M, F> PinnedDrop for Parent<E, W, H, M, F> {
        fn drop(this: Pin<&mut Self>) {
            let this = this.project();
            // Exit actions may use the handle.
            if this.scope.can_lend() {
                this.scope.lend((*this.loan, this.site), this.requests, None, || {
                    this.body.end();
                    this.brood.clear();
                });
            }
        }
    }
}

impl<E: ?Sized, W: ?Sized, H: Handle, M, F> WithChildren<E, W, H, M, F> {
    #[track_caller]
    fn new(cx: Cx<E, W>, body: M) -> Self {
        let (body, brood, requests) = (Lazy::new(body), Brood::new(), Requests::new());
        let (loan, site) = (Loan::fresh(), Location::caller());
        Self { fork: Forked::new(Parent { body, brood, requests, loan, scope: cx.scope, site }) }
    }
}

impl<E: ?Sized, W: ?Sized, H: Handle, M, F> Future for WithChildren<E, W, H, M, F::IntoFuture>
where
    M: FnOnce(H) -> F,
    F: IntoFuture,
{
    type Output = F::Output;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        self.project().fork.poll(
            ForkKind::Children,
            #[inline(always)]
            |parent, fork| parent.poll(fork, context),
        )
    }
}

impl<E: ?Sized, W: ?Sized, H: Handle, M, F: Future> Parent<E, W, H, M, F> {
    #[inline(always)]
    fn poll<I>(self: Pin<&mut Self>, fork: Fork, context: &mut Context<'_>) -> Poll<F::Output>
    where
        M: FnOnce(H) -> I,
        I: IntoFuture<IntoFuture = F>,
    {
        let mut this = self.project();
        let (loan, requests, site) = (*this.loan, &*this.requests, &*this.site);
        let call = move |make: M| make(H::of(Line(loan))).into_future();
        let before = step::asked();
        this.scope.lend(
            (loan, site),
            requests,
            None,
            #[inline(always)]
            || {
                let mut body = |context: &mut Context<'_>| this.body.as_mut().poll(call, context);
                let mut result = fork.branch(0, context, &mut body);
                let mut is_over = result.is_ready() || !this.brood.poll(requests, fork, context);
                // Children that have come or gone need another poll, which is not for the input.
                while !is_over {
                    std::hint::cold_path();
                    step::spend(site);
                    step::withdraw(before);
                    fork.clear_branches();
                    is_over = step::hiding_input(true, || {
                        result = fork.branch(0, context, &mut body);
                        result.is_ready() || !this.brood.poll(requests, fork, context)
                    });
                }
                result
            },
        )
    }
}
