//! A body for each value of a choice.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::dropped::will_drop;
use crate::endless::{Endless, Never};
use crate::node::{Chooser, Choosing};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{ForkKind, Nanos, Site};

impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs the `body` of what `choose` gives, and never ends. When the choice changes, the old body
    /// exits and then the new one starts. When a body ends, it chooses again.
    ///
    /// `choose` is a condition, and is looked at when [`until`](Self::until) would look. On a tie with
    /// an input, the change of choice comes first.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// struct Street { is_night: bool, lamps: Vec<&'static str> }
    ///
    /// async fn light(cx: Cx<(), Street>, is_night: bool) {
    ///     cx.with(|street| street.lamps.push(if is_night { "on" } else { "off" }));
    ///     never().await;
    /// }
    ///
    /// let mut lamps = Behavior::new(|cx: Cx<(), Street>| {
    ///     cx.switch(|street| street.is_night, move |is_night| light(cx, is_night))
    /// });
    /// let mut street = Street { is_night: false, lamps: Vec::new() };
    /// lamps.start(&mut street);
    /// street.is_night = true;
    /// lamps.start(&mut street);
    /// assert_eq!(street.lamps, ["off", "on"]);
    /// ```
    ///
    /// # Panics
    ///
    /// If a million bodies in a row end or are replaced without waiting.
    #[doc(alias("utility", "picker"))]
    #[inline]
    #[track_caller]
    pub fn switch<K, C, M, F>(
        self,
        choose: C,
        body: M,
    ) -> Endless<Switch<E, W, K, C, M, F::IntoFuture>>
    where
        K: Clone + PartialEq,
        C: Fn(&W) -> K,
        M: Fn(K) -> F,
        F: IntoFuture,
    {
        will_drop::<F::Output>();
        Endless(Switch {
            choosing: Choosing::new(self.scope, ByValue { chosen: None, choose, body }),
        })
    }
}

pin_project! {
    /// The future inside [`Cx::switch`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Switch<E: ?Sized, W: ?Sized, K, C, M, F> {
        #[pin]
        choosing: Choosing<E, W, ByValue<K, C, M>, F>,
    }
}

opaque_debug!(Switch<E: ?Sized, W: ?Sized, K, C, M, F>);

struct ByValue<K, C, M> {
    chosen: Option<K>,
    choose: C,
    body: M,
}

impl<E: ?Sized + 'static, W: ?Sized + 'static, K, C, M, F> Chooser<E, W> for ByValue<K, C, M>
where
    K: Clone + PartialEq,
    C: Fn(&W) -> K,
    M: Fn(K) -> F,
    F: IntoFuture,
{
    const FORK: ForkKind = ForkKind::Switch;
    type Body = F::IntoFuture;

    #[inline]
    fn is_outdated(&mut self, world: &W, _: Nanos) -> bool {
        self.chosen.as_ref() != Some(&(self.choose)(world))
    }

    #[inline]
    fn start(&mut self, scope: Scope<E, W>, site: Site) -> F::IntoFuture {
        (self.body)(self.chosen.insert(scope.get(site, &self.choose)).clone()).into_future()
    }
}

impl<E: ?Sized + 'static, W: ?Sized + 'static, K, C, M, F> Future
    for Switch<E, W, K, C, M, F::IntoFuture>
where
    K: Clone + PartialEq,
    C: Fn(&W) -> K,
    M: Fn(K) -> F,
    F: IntoFuture,
{
    type Output = Never;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        self.project().choosing.poll(context)
    }
}
