//! The loop that carries a value and forgets its finished rounds.

use std::ops::ControlFlow;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::combinator::{Repeat, repeat};
use crate::journal::Serialized;
use crate::opaque::opaque_debug;

/// Like [`repeat`], but the journal keeps the carried state and forgets finished rounds.
///
/// `repeat` can forget them only if its state has no size.
///
/// # Examples
///
/// ```
/// # use behaviors::{prelude::*, save::{Options, repeat_saved}};
/// use std::ops::ControlFlow::{Break, Continue};
///
/// fn collect_coins(cx: Cx<char>) -> impl Future<Output = ()> {
///     repeat_saved(0u32, move |coins| async move {
///         cx.event('$').await;
///         if coins < 9_999 { Continue(coins + 1) } else { Break(()) }
///     })
/// }
///
/// let mut quest = Behavior::recorded(Options::new(), collect_coins);
/// (0..5_000).for_each(|_| _ = quest.feed(&'$', &mut ()));
/// assert!(quest.snapshot(&())?.to_bytes()?.len() < 100);
/// # Ok::<(), behaviors::save::Error>(())
/// ```
///
/// # Panics
///
/// If a million rounds in a row end without waiting.
#[inline]
#[track_caller]
pub fn repeat_saved<S, T, M, F>(state: S, round: M) -> RepeatSaved<S, M, F::IntoFuture>
where
    S: Serialize + DeserializeOwned,
    M: Fn(S) -> F,
    F: IntoFuture<Output = ControlFlow<T, S>>,
{
    RepeatSaved { repeat: repeat(state, round) }
}

pin_project! {
    /// The future of [`repeat_saved`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct RepeatSaved<S, M, F> {
        #[pin]
        repeat: Repeat<S, M, F>,
    }
}

opaque_debug!(RepeatSaved<S, M, F>);

impl<S, T, M, F> Future for RepeatSaved<S, M, F::IntoFuture>
where
    S: Serialize + DeserializeOwned,
    M: Fn(S) -> F,
    F: IntoFuture<Output = ControlFlow<T, S>>,
{
    type Output = T;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        self.project().repeat.poll_carrying::<Serialized, T, F>(context)
    }
}
