//! A state that is a value in the world.

use std::fmt::Debug;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::node::{Latest, NamedState, Reversible, Undo};
use crate::opaque::opaque_debug;
use crate::state::Name;
use crate::step::{self, Label};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Keeps `value` in `field` for as long as `body` runs, and puts back what was there when it ends
    /// or freezes. So states nest, and the rest of the game reads a plain enum.
    ///
    /// Trees, traces and faults show it as a state named by `value`'s `Debug`.
    ///
    /// A field holds one state, so give branches that run side by side a field each. Two on one field
    /// would put back each other's values.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// #[derive(Clone, Debug, PartialEq)]
    /// enum Doing { Nothing, Work, Talk }
    ///
    /// let mut smith = Behavior::<str, Doing>::new(|cx| {
    ///     cx.in_state(|doing| doing, Doing::Work, async move {
    ///         cx.event("hello").await;
    ///         cx.in_state(|doing| doing, Doing::Talk, cx.event("bye")).await;
    ///         cx.event("dusk").await;
    ///     })
    /// });
    /// let mut doing = Doing::Nothing;
    /// for (event, then) in [("hello", Doing::Talk), ("bye", Doing::Work), ("dusk", Doing::Nothing)] {
    ///     smith.feed(event, &mut doing);
    ///     assert_eq!(doing, then);
    /// }
    /// ```
    #[inline]
    #[track_caller]
    pub fn in_state<S, L, F>(
        self,
        field: L,
        value: S,
        body: F,
    ) -> InState<E, W, S, L, F::IntoFuture>
    where
        S: Clone + Debug,
        L: Fn(&mut W) -> &mut S,
        F: IntoFuture,
    {
        InState {
            body: NamedState::new(body.into_future()),
            state: Reversible::new(self.scope, Replace { field, value, outer: None }),
            read: Latest::default(),
        }
    }
}

struct Replace<S, L> {
    field: L,
    value: S,
    /// What the field held when the state was last set.
    outer: Option<S>,
}

impl<W: ?Sized, S: Clone, L: Fn(&mut W) -> &mut S> Undo<W> for Replace<S, L> {
    #[inline]
    fn undo(&self, world: &mut W) {
        if let Some(outer) = &self.outer {
            (self.field)(world).clone_from(outer);
        }
    }
}

impl<S: Debug, L> Label for Replace<S, L> {
    fn name(&self) -> Name {
        format!("{:?}", self.value).into()
    }
}

pin_project! {
    /// The future of [`Cx::in_state`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct InState<E: ?Sized, W: ?Sized, S, L, F>
    where
        S: Clone,
        S: Debug,
        L: Fn(&mut W) -> &mut S,
    {
        // Fields drop in order, which exits the body before the state around it.
        #[pin]
        body: NamedState<F>,
        state: Reversible<E, W, Replace<S, L>>,
        read: Latest,
    }

    impl<E: ?Sized, W: ?Sized, S, L, F> PinnedDrop for InState<E, W, S, L, F>
    where
        S: Clone,
        S: Debug,
        L: Fn(&mut W) -> &mut S,
    {
        fn drop(this: Pin<&mut Self>) {
            let this = this.project();
            this.body.exit(&this.state.change);
        }
    }
}

opaque_debug!(InState<E: ?Sized, W: ?Sized, S, L, F> where S: Clone + Debug, L: Fn(&mut W) -> &mut S);

impl<E: ?Sized + 'static, W: ?Sized + 'static, S, L, F> Future for InState<E, W, S, L, F>
where
    S: Clone + Debug,
    L: Fn(&mut W) -> &mut S,
    F: Future,
{
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let state = this.state;
        if !state.is_set() && (state.change.outer.is_none() || !step::is_freezing()) {
            let field = |world: &mut W| (state.change.field)(world).clone();
            if let Some(outer) = state.scope.get_anew((this.read, state.site), field) {
                state.change.outer = Some(outer);
            }
        }
        state.poll(
            |change, world| (change.field)(world).clone_from(&change.value),
            context,
            |state, context| this.body.poll(&state.change, context),
        )
    }
}
