//! How each wait is written down and played back.

use std::borrow::Borrow;
use std::time::Duration;

use super::event::Listener;
use super::{Each, EachFrame, Event, EventIf, Frame, Pending, Sleep, Tween, Until, Wait};
use crate::endless::Never;
use crate::step::journal::{self, Kind, Operation, Outcome, Replayable, Ticket};
use crate::step::{self, Stamp};

impl<E: ?Sized + 'static, W: ?Sized + 'static> Listener<E, W> {
    fn operation(&self, kind: Kind) -> Operation {
        Operation { kind, argument: 0, site: self.site }
    }

    fn keep_event(&self) -> Outcome {
        let index = self.scope.pick(&self.site, true, journal::keep_event::<E, W>);
        index.map_or(Outcome::Nothing, Outcome::Event)
    }

    fn pick_again<T>(&self, outcome: Outcome, pick: impl FnOnce(&E) -> Option<T>) -> Option<T> {
        let Outcome::Event(index) = outcome else { return None };
        journal::with_kept_event::<E, W, T>(index, pick)
    }
}

/// The methods that every wait with a `listener` has in common.
macro_rules! listens_as {
    ($kind:expr) => {
        fn ticket(&mut self) -> &mut Ticket {
            &mut self.listener.ticket
        }

        fn operation(&self) -> Operation {
            self.listener.operation($kind)
        }

        fn resume(&mut self, _: u64) {
            self.listener.stamp = Stamp::BEGUN;
        }

        fn outcome(&self, _: &Self::Output) -> Outcome {
            self.listener.keep_event()
        }
    };
}

impl<E: ?Sized + 'static, W: ?Sized + 'static, T, F: Fn(&E) -> Option<T>> Replayable
    for Wait<E, W, F>
{
    const REPEATS_CALLBACK: bool = true;

    listens_as!(Kind::Wait);

    fn replay(&self, outcome: Outcome) -> Option<T> {
        self.listener.pick_again(outcome, &self.pick)
    }
}

impl<E: ?Sized + PartialEq + 'static, W: ?Sized + 'static, B: Borrow<E>> Replayable
    for Event<E, W, B>
{
    listens_as!(Kind::Event);

    fn replay(&self, outcome: Outcome) -> Option<()> {
        self.listener.pick_again(outcome, |fed| (fed == self.event.borrow()).then_some(()))
    }
}

impl<E, W, B, F> Replayable for EventIf<E, W, B, F>
where
    E: ?Sized + PartialEq + 'static,
    W: ?Sized + 'static,
    B: Borrow<E>,
    F: Fn(&W) -> bool,
{
    listens_as!(Kind::EventIf);

    fn replay(&self, outcome: Outcome) -> Option<()> {
        self.listener.pick_again(outcome, |fed| (fed == self.event.borrow()).then_some(()))
    }
}

impl<E: ?Sized + 'static, W: ?Sized + 'static, F: Fn(&E, &mut W)> Replayable for Each<E, W, F> {
    listens_as!(Kind::Each);

    fn replay(&self, _: Outcome) -> Option<Never> {
        None
    }
}

/// The methods of a wait that holds its own `ticket` and `site`.
macro_rules! begins_as {
    ($kind:expr $(, with $argument:ident)?) => {
        fn ticket(&mut self) -> &mut Ticket {
            &mut self.ticket
        }

        fn operation(&self) -> Operation {
            Operation { kind: $kind, argument: 0 $(+ self.$argument)?, site: self.site }
        }
    };
}

fn plain_end(outcome: Outcome) -> Option<()> {
    (outcome == Outcome::Nothing).then_some(())
}

impl<E: ?Sized, W: ?Sized, F: Fn(&W) -> bool> Replayable for Until<E, W, F> {
    begins_as!(Kind::Until);

    fn replay(&self, outcome: Outcome) -> Option<()> {
        plain_end(outcome)
    }
}

impl Replayable for Pending {
    begins_as!(Kind::Never);

    fn replay(&self, _: Outcome) -> Option<Never> {
        None
    }
}

impl<E: ?Sized, W: ?Sized> Replayable for Sleep<E, W> {
    begins_as!(Kind::Sleep, with time);

    fn state(&self) -> Option<u64> {
        Some(self.time)
    }

    fn resume(&mut self, deadline: u64) {
        (self.time, self.has_begun) = (deadline, true);
    }

    fn replay(&self, outcome: Outcome) -> Option<()> {
        plain_end(outcome)
    }
}

impl<E: ?Sized, W: ?Sized, F: Fn(&mut W, f32)> Replayable for Tween<E, W, F> {
    begins_as!(Kind::Tween, with length);

    fn state(&self) -> Option<u64> {
        Some(self.start)
    }

    fn resume(&mut self, start: u64) {
        (self.start, self.stamp) = (start, Stamp::BEGUN);
    }

    fn replay(&self, outcome: Outcome) -> Option<()> {
        plain_end(outcome)
    }
}

impl<E: ?Sized, W: ?Sized> Replayable for Frame<E, W> {
    begins_as!(Kind::Frame);

    fn state(&self) -> Option<u64> {
        Some(self.since)
    }

    fn resume(&mut self, since: u64) {
        (self.since, self.stamp) = (since, Stamp::BEGUN);
    }

    fn outcome(&self, elapsed: &Duration) -> Outcome {
        Outcome::Elapsed(step::nanos(*elapsed))
    }

    fn replay(&self, outcome: Outcome) -> Option<Duration> {
        let Outcome::Elapsed(elapsed) = outcome else { return None };
        Some(Duration::from_nanos(elapsed))
    }
}

impl<E: ?Sized, W: ?Sized, F: Fn(Duration, &mut W)> Replayable for EachFrame<E, W, F> {
    fn ticket(&mut self) -> &mut Ticket {
        self.frame.ticket()
    }

    fn operation(&self) -> Operation {
        Operation { kind: Kind::EachFrame, ..self.frame.operation() }
    }

    fn state(&self) -> Option<u64> {
        self.frame.state()
    }

    fn resume(&mut self, since: u64) {
        self.frame.resume(since);
    }

    fn replay(&self, _: Outcome) -> Option<Never> {
        None
    }
}
