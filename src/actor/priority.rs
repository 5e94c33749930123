//! The most urgent of a list of options.

use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::combinator::{Nil, Pair};
use crate::cx::Cx;
use crate::dropped::will_drop;
use crate::endless::{Endless, Never};
use crate::node::{Chooser, Choosing};
use crate::opaque::opaque_debug;
use crate::raw::Scope;
use crate::state::{ForkKind, Mode, Nanos, Site};
use crate::step;

/// Runs the most urgent option whose condition holds, and never ends.
///
/// After the `Cx` come `condition => behavior` from the most urgent down, and last `_ => behavior`. A
/// condition is a function of `&W`, looked at when [`until`](crate::Cx::until) would look. A behavior is
/// an expression that is evaluated each time its option starts, and its output is dropped. The macro
/// gives an [`Endless`] value to await, and takes up to 64 options.
///
/// - A condition only *starts* its option. That then runs until it ends, or until one above it starts.
/// - An option that is displaced is cancelled, and starts afresh. When one ends, all are considered again.
/// - An option that ends without waiting, or with an [`ask`](crate::StageHandle::ask) that is answered
///   at the instant it started, has *given up*. It is passed over until another option ends, or until its
///   own condition has been false. So make the last option one that ends now and then. If that one gives up
///   too, it is tried again at the first look after time has passed.
///
/// # Examples
///
/// ```
/// use behaviors::{prelude::*, priority};
/// # use std::time::Duration;
///
/// #[derive(Default)]
/// struct Deer { sees_wolf: bool, doing: Vec<&'static str> }
///
/// async fn spend_a_second(cx: Cx<(), Deer>, on: &'static str) {
///     cx.with(|deer| deer.doing.push(on));
///     cx.sleep(Duration::from_secs(1)).await;
/// }
///
/// async fn live(cx: Cx<(), Deer>) -> Never {
///     priority! { cx,
///         |deer| deer.sees_wolf => spend_a_second(cx, "flee"),
///         _ => spend_a_second(cx, "graze"),
///     }
///     .await
/// }
///
/// let (mut mind, mut deer) = (Behavior::new(live), Deer::default());
/// for sees_wolf in [false, true, false] {
///     deer.sees_wolf = sees_wolf;
///     mind.start(&mut deer);
/// }
/// assert_eq!(deer.doing, ["graze", "flee"]);
/// mind.tick(Duration::from_secs(1), &mut deer);
/// assert_eq!(deer.doing, ["graze", "flee", "graze"]);
/// ```
///
/// # Panics
///
/// If options displace one another a million times without waiting.
#[doc(alias("selector", "fallback", "reactive"))]
#[macro_export]
macro_rules! priority {
    ($cx:expr, $($options:tt)*) => {
        match $cx {
            cx => $crate::__private::priority(cx, $crate::__priority!(cx; $($options)*)),
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __priority {
    ($cx:ident; _ => $behavior:expr $(,)?) => {
        $crate::__private::option($cx, |_| true, || $behavior, $crate::__private::Nil)
    };
    ($cx:ident; $condition:expr => $behavior:expr, $($rest:tt)+) => {
        $crate::__private::option($cx, $condition, || $behavior, $crate::__priority!($cx; $($rest)+))
    };
    ($($unexpected:tt)*) => {
        ::core::compile_error!(
            "write each option of `priority!` as `condition => behavior,` and end with `_ => behavior`"
        )
    };
}

#[doc(hidden)]
#[inline]
#[track_caller]
pub fn option<E: ?Sized, W: ?Sized, C: Fn(&W) -> bool, M: Fn() -> F, F: IntoFuture, R>(
    _: Cx<E, W>,
    condition: C,
    behavior: M,
    lower: R,
) -> Pair<(C, M), R> {
    will_drop::<F::Output>();
    Pair { head: (condition, behavior), tail: lower }
}

#[doc(hidden)]
#[inline]
#[track_caller]
pub fn priority<E: ?Sized, W: ?Sized, O: Options<W>>(
    cx: Cx<E, W>,
    options: O,
) -> Endless<Priority<E, W, O, O::Running>> {
    const { assert!(O::COUNT <= 64, "`priority!` takes up to 64 options") };
    let chooser = ByRank { options, running: 0, passed_over: 0 };
    Endless(Priority { choosing: Choosing::new(cx.scope, chooser) })
}

/// A list of options. They are known by how many are left from there on, so the last has rank 1.
pub trait Options<W: ?Sized> {
    const COUNT: u8;
    type Running: Future<Output = ()>;

    /// The most urgent one above `rank` that may start, or else `rank`. An option whose condition is
    /// false is no longer passed over.
    fn best(&self, world: &W, rank: u8, passed_over: &mut u64) -> u8;

    /// Rank 0 does nothing.
    fn start(&self, rank: u8) -> Self::Running;
}

fn bit(rank: u8) -> u64 {
    1 << (rank - 1)
}

impl<W: ?Sized> Options<W> for Nil {
    const COUNT: u8 = 0;
    type Running = std::future::Pending<()>;

    #[inline]
    fn best(&self, _: &W, rank: u8, _: &mut u64) -> u8 {
        rank
    }

    fn start(&self, _: u8) -> Self::Running {
        std::future::pending()
    }
}

impl<W: ?Sized, C, M, F, R> Options<W> for Pair<(C, M), R>
where
    C: Fn(&W) -> bool,
    M: Fn() -> F,
    F: IntoFuture,
    R: Options<W>,
{
    const COUNT: u8 = R::COUNT + 1;
    type Running = OneOf<F::IntoFuture, R::Running>;

    #[inline]
    fn best(&self, world: &W, rank: u8, passed_over: &mut u64) -> u8 {
        if rank >= Self::COUNT {
            return rank;
        }
        if !self.head.0(world) {
            *passed_over &= !bit(Self::COUNT);
        } else if *passed_over & bit(Self::COUNT) == 0 {
            return Self::COUNT;
        }
        self.tail.best(world, rank, passed_over)
    }

    #[inline]
    fn start(&self, rank: u8) -> Self::Running {
        match rank == Self::COUNT {
            true => OneOf::This { future: self.head.1().into_future() },
            false => OneOf::Lower { future: self.tail.start(rank) },
        }
    }
}

pin_project! {
    #[project = Projection]
    pub enum OneOf<A, B> {
        This { #[pin] future: A },
        Lower { #[pin] future: B },
    }
}

opaque_debug!(OneOf<A, B>);

impl<A: Future, B: Future<Output = ()>> Future for OneOf<A, B> {
    type Output = ();

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        match self.project() {
            Projection::This { future } => future.poll(context).map(drop),
            Projection::Lower { future } => future.poll(context),
        }
    }
}

struct ByRank<O> {
    options: O,
    running: u8,
    passed_over: u64,
}

impl<E: ?Sized, W: ?Sized, O: Options<W>> Chooser<E, W> for ByRank<O> {
    const FORK: ForkKind = ForkKind::Priority;
    type Body = O::Running;

    #[inline]
    fn is_outdated(&mut self, world: &W, since: Nanos) -> bool {
        let mut passed_over = self.passed_over;
        // The default has no condition that could bring it back.
        if self.running == 0 && step::now() > since && !step::mode().contains(Mode::AUDITED) {
            passed_over &= !bit(1);
        }
        let best = self.options.best(world, self.running, &mut passed_over);
        if passed_over != self.passed_over && !step::mode().contains(Mode::AUDITED) {
            self.passed_over = passed_over;
        }
        best != self.running
    }

    fn choose(&mut self, world: &W) {
        self.running = self.options.best(world, 0, &mut self.passed_over);
    }

    fn start(&mut self, _: Scope<E, W>, _: Site) -> O::Running {
        self.options.start(self.running)
    }

    fn note_end(&mut self, is_at_once: bool) {
        self.passed_over = if is_at_once { self.passed_over | bit(self.running) } else { 0 };
    }

    fn to_words(&self) -> [u64; 2] {
        [self.running.into(), self.passed_over]
    }

    fn take_words(&mut self, [running, passed_over]: [u64; 2]) {
        (self.running, self.passed_over) = (running.min(O::COUNT.into()) as u8, passed_over);
    }
}

pin_project! {
    /// The future inside [`priority!`](crate::priority).
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Priority<E: ?Sized, W: ?Sized, O, F> {
        #[pin]
        choosing: Choosing<E, W, ByRank<O>, F>,
    }
}

opaque_debug!(Priority<E: ?Sized, W: ?Sized, O, F>);

impl<E: ?Sized, W: ?Sized, O: Options<W, Running = F>, F: Future> Future for Priority<E, W, O, F> {
    type Output = Never;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Never> {
        self.project().choosing.poll(context)
    }
}
