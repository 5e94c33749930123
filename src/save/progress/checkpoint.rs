//! A step that is remembered by name.

use std::borrow::Cow;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project_lite::pin_project;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cx::Cx;
use crate::keeper::{Slot, Text, Visit};
use crate::node::poll_then_drop;
use crate::opaque::opaque_debug;
use crate::state::{Name, Site};

/// Steps that a save game remembers, with the feature `save`.
impl<E: ?Sized, W: ?Sized> Cx<E, W> {
    /// Runs `body` and remembers its value under `name`. After a load, a checkpoint that had finished
    /// gives that value without running its body, and one that had not runs its body again.
    ///
    /// A name counts within the checkpoint around it, and one that is used again is numbered. A
    /// finished checkpoint forgets those inside it, and so does a finished round of
    /// [`forever`](crate::forever), [`switch`](Self::switch), [`priority!`](crate::priority) or an
    /// interruption. In a behavior that keeps no progress, and in [`children`](Self::children), this is just its body.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{prelude::*, save::Progress};
    /// async fn quest(cx: Cx<char, u32>) {
    ///     let prize = cx.checkpoint("choose", cx.wait(|key| key.to_digit(10))).await;
    ///     cx.checkpoint("reward", async { cx.with(|gold| *gold += prize) }).await;
    ///     cx.event('q').await;
    /// }
    ///
    /// let (mut gold, mut game) = (0, Behavior::resume(&Progress::default(), quest));
    /// game.feed(&'7', &mut gold);
    /// let (progress, mut gold) = game.save_progress(&gold)?;
    /// assert_eq!(Behavior::resume(&progress, quest).feed(&'q', &mut gold), Status::Done(()));
    /// assert_eq!(gold, 7);
    /// # Ok::<(), behaviors::save::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If another of the same name is open beside it, or is in another loop's round. Also if its stored value does not fit its type,
    /// unless that shows during [`try_start`](crate::Behavior::try_start).
    #[doc(alias("step", "once"))]
    #[inline]
    #[track_caller]
    pub fn checkpoint<F>(
        self,
        name: impl Into<Cow<'static, str>>,
        body: F,
    ) -> Checkpoint<F::IntoFuture>
    where
        F: IntoFuture<Output: Serialize + DeserializeOwned>,
    {
        Checkpoint {
            body: Some(body.into_future()),
            phase: Phase::New(name.into()),
            site: Location::caller(),
        }
    }
}

pin_project! {
    /// The future of [`Cx::checkpoint`].
    #[must_use = "this does nothing unless it is awaited"]
    pub struct Checkpoint<F> {
        #[pin]
        body: Option<F>,
        phase: Phase,
        site: Site,
    }
}

opaque_debug!(Checkpoint<F>);

enum Phase {
    New(Name),
    Open(Visit),
    /// The stored value does not fit, for this reason.
    Unfit(Box<(Visit, String)>),
    Plain,
}

impl Phase {
    /// Gives the stored value, if there is one.
    #[cold]
    fn begin<T: DeserializeOwned>(&mut self, site: Site) -> Option<T> {
        let Self::New(name) = std::mem::replace(self, Self::Plain) else { return None };
        let (mut visit, slot) = Visit::begin(&name, site)?;
        let Slot::Done(text) = slot else {
            visit.open();
            *self = Self::Open(visit);
            return None;
        };
        match text.read() {
            Ok(value) => {
                visit.end();
                return Some(value);
            }
            Err(reason) => *self = Self::Unfit(Box::new((visit, reason))),
        }
        None
    }

    #[cold]
    fn end<T: Serialize + DeserializeOwned>(&mut self, value: &T) {
        if let Self::Open(visit) = std::mem::replace(self, Self::Plain) {
            visit.put(Text::of(value).map_or_else(Slot::Unstorable, Slot::Done));
            visit.end();
        }
    }
}

impl<F: Future<Output: Serialize + DeserializeOwned>> Future for Checkpoint<F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let mut this = self.project();
        let stored =
            if let Phase::New(_) = this.phase { this.phase.begin(this.site) } else { None };
        let visit = match &*this.phase {
            Phase::Open(visit) => Some(visit),
            Phase::Unfit(unfit) => {
                unfit.0.refuse(&unfit.1, this.site);
                return Poll::Pending;
            }
            _ => None,
        };
        let poll = |body: Pin<&mut F>| stored.map_or_else(|| body.poll(context), Poll::Ready);
        let value =
            ready!(Visit::around(visit, || poll_then_drop(this.body.as_mut(), this.site, poll)));
        this.phase.end(&value);
        Poll::Ready(value)
    }
}
