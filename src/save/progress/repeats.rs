//! The test for work that a load would do again.

use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use crate::cx::Cx;
use crate::keeper::{self, RepeatKind};
use crate::node::poll_then_drop;
use crate::opaque::opaque_debug;
use crate::state::{Mode, Site};
use crate::step;

/// Runs `play`, and lists by source line what a load would do again, had the game been saved at any moment.
///
/// `play` makes and drives behaviors that keep progress, alone or on a stage, on this thread. States, tweens
/// and the writes of `each` and `each_frame` are no repeats, and nor is anything in [`Cx::repeatable`].
/// A behavior that has ended is not loaded, so neither is what it did in its last step.
///
/// # Examples
///
/// ```
/// # use behaviors::{prelude::*, save::{Progress, RepeatKind, find_repeats}};
/// async fn quest(cx: Cx<char, u32>) {
///     cx.checkpoint("wolf", cx.event('w')).await;
///     cx.with(|gold| *gold += 100);
///     cx.checkpoint("home", cx.event('h')).await;
/// }
///
/// let repeats = find_repeats(|| {
///     let mut game = Behavior::resume(&Progress::default(), quest);
///     "wh".chars().for_each(|key| _ = game.feed(&key, &mut 0));
/// });
/// assert_eq!(repeats.len(), 1);
/// assert_eq!((repeats[0].kind, repeats[0].location.line()), (RepeatKind::Write, line!() - 9));
/// ```
///
/// # Panics
///
/// If `play` steps no behavior that keeps progress, since an empty list would then prove nothing.
#[track_caller]
pub fn find_repeats(play: impl FnOnce()) -> Vec<RepeatedWork> {
    let found = keeper::tracing(play).expect(
        "`find_repeats` saw no behavior that keeps progress: make it with `resume` or `spawn_as`, and drive it",
    );
    found.into_iter().map(|(location, kind)| RepeatedWork { location, kind }).collect()
}

/// One finding of [`find_repeats`], which has an example. `Display` says what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RepeatedWork {
    /// Where it is in the source.
    pub location: &'static Location<'static>,
    /// What a load would do again.
    pub kind: RepeatKind,
}

impl fmt::Display for RepeatedWork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.kind {
            RepeatKind::Write => "make this change again",
            RepeatKind::Event => "wait for this event again",
            RepeatKind::Race => "run this race again, and it could go the other way",
        };
        write!(
            f,
            "{}: a load would {what}. Put it in a `checkpoint` that ends with it, or in `repeatable`",
            self.location
        )
    }
}

/// Marks for tests of save games, with the feature `save`.
impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs `body`, and tells [`find_repeats`] that it does no harm if a load does this again.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::{Progress, find_repeats}};
    /// async fn idle(cx: Cx<(), f32>) {
    ///     cx.repeatable(async { cx.with(|speed| *speed = 0.0) }).await;
    ///     never().await;
    /// }
    ///
    /// assert_eq!(find_repeats(|| _ = Behavior::resume(&Progress::default(), idle).start(&mut 1.0)), []);
    /// ```
    #[inline]
    #[track_caller]
    pub fn repeatable<F: IntoFuture>(self, body: F) -> Repeatable<F::IntoFuture> {
        Repeatable { body: Some(body.into_future()), site: Location::caller() }
    }
}

pin_project! {
    /// The future of [`Cx::repeatable`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Repeatable<F> {
        #[pin]
        body: Option<F>,
        site: Site,
    }

    impl<F> PinnedDrop for Repeatable<F> {
        fn drop(this: Pin<&mut Self>) {
            step::with_flags(Mode::TRACED, Mode::empty(), || this.project().body.set(None));
        }
    }
}

opaque_debug!(Repeatable<F>);

impl<F: Future> Future for Repeatable<F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let poll = || poll_then_drop(this.body, this.site, |body| body.poll(context));
        step::with_flags(Mode::TRACED, Mode::empty(), poll)
    }
}
