//! The hooks for waits, and for combinators with a clock of their own.

use std::num::NonZeroU64;
use std::task::{Context, Poll, Waker};

use super::book::Book;
use super::entry::{Number, Op, Outcome};
use super::lending::{callback, is_recorded, is_replaying, with_book};
use super::{Kind, Wait};
use crate::step::Site;

/// Which `Begin` entry is a part's own. It has none before its first poll, or if nothing is recorded.
pub(crate) struct Ticket(Option<NonZeroU64>);

#[derive(Clone, Copy)]
pub(crate) struct Operation {
    pub(crate) kind: Kind,
    pub(crate) argument: u64,
    pub(crate) site: Site,
}

impl Book {
    /// Writes a `Begin`, or in a replay takes it.
    pub(super) fn begin(
        &mut self,
        Operation { kind, argument, site }: Operation,
    ) -> Option<Number> {
        let (op, number) = (Op::begin(kind, argument), self.next);
        if self.replay.is_none() {
            return Some(self.write(site, op));
        }
        self.take(site, &op, |head| match *head {
            Op::Begin { kind: saved, argument: given, .. } => {
                ((saved, given) == (kind, argument)).then_some(number)
            }
            _ => None,
        })
    }

    fn take_end(&mut self, number: Number, is_first_poll: bool) -> Option<Outcome> {
        let site = self.find(number)?.site;
        self.take_if_due(site, |head| match *head {
            Op::End { of, in_first_poll, outcome }
                if of == number && in_first_poll == is_first_poll =>
            {
                Some(outcome)
            }
            _ => None,
        })
    }
}

impl Ticket {
    pub(crate) const NEW: Self = Self(None);

    fn number(&self) -> Option<Number> {
        self.0.map(|number| number.get() - 1)
    }

    /// Call this at the top of every poll. Returns whether it is a recorded part's first.
    #[inline(always)]
    pub(crate) fn begin(&mut self, kind: Kind, site: Site) -> bool {
        is_recorded() && self.0.is_none() && self.issue(Operation { kind, argument: 0, site })
    }

    #[cold]
    fn issue(&mut self, operation: Operation) -> bool {
        let number = with_book(|book| book.begin(operation)).flatten();
        self.0 = number.and_then(|number| NonZeroU64::new(number + 1));
        self.0.is_some()
    }

    /// Notes that the part's body begins now. In a replay, returns whether its time has come.
    #[inline(always)]
    pub(crate) fn open(&self, is_first_poll: bool) -> bool {
        !is_recorded() || self.open_recorded(is_first_poll).is_some()
    }

    #[cold]
    fn open_recorded(&self, in_first_poll: bool) -> Option<()> {
        let of = self.number()?;
        with_book(|book| {
            if book.replay.is_some() {
                return book.take_end(of, in_first_poll).map(drop);
            }
            if let Some(site) = book.find(of).map(|entry| entry.site) {
                book.write(site, Op::End { of, in_first_poll, outcome: Outcome::Nothing });
            }
            Some(())
        })?
    }

    /// Keeps the part's latest state in its entry.
    #[inline(always)]
    pub(crate) fn store<const N: usize>(&self, words: impl FnOnce() -> [u64; N]) {
        if self.0.is_some() {
            self.store_words(&words());
        }
    }

    #[cold]
    fn store_words(&self, words: &[u64]) {
        self.with_state(|state| {
            state.clear();
            state.extend_from_slice(words);
        });
    }

    /// The state that was stored last, padded with zeros.
    pub(crate) fn load<const N: usize>(&self) -> [u64; N] {
        let mut words = [0; N];
        self.with_state(|state| {
            words.iter_mut().zip(&*state).for_each(|(word, saved)| *word = *saved)
        });
        words
    }

    fn with_state(&self, access: impl FnOnce(&mut smallvec::SmallVec<[u64; 2]>)) {
        with_book(|book| {
            if let Op::Begin { state, .. } = &mut book.find(self.number()?)?.op {
                access(state);
            }
            Some(())
        });
    }
}

/// What the journal needs to know of a wait.
pub(crate) trait Replayable: Wait {
    /// Whether `replay` runs the user's callback again.
    const REPEATS_CALLBACK: bool = false;

    fn ticket(&mut self) -> &mut Ticket;

    /// Asked before the first poll.
    fn operation(&self) -> Operation;

    /// What it must remember of the clock while it waits.
    fn state(&self) -> Option<u64> {
        None
    }

    /// Makes it a wait that has begun.
    fn resume(&mut self, _state: u64) {}

    /// Asked in the step that ended it.
    fn outcome(&self, _output: &Self::Output) -> Outcome {
        Outcome::Nothing
    }

    /// `None` if this wait could not have ended so.
    fn replay(&self, outcome: Outcome) -> Option<Self::Output>;
}

#[inline(always)]
pub(crate) fn poll_wait<W: Replayable>(wait: &mut W, context: &Context<'_>) -> Poll<W::Output> {
    if !is_recorded() {
        return wait.advance(context);
    }
    // Through memory, because a small result that is returned gets packed into one register, and
    // the compiler then packs the usual path's result too.
    let mut output = None;
    poll_recorded_into(wait, context.waker(), &mut output);
    output.map_or(Poll::Pending, Poll::Ready)
}

#[cold]
#[inline(never)]
fn poll_recorded_into<W: Replayable>(wait: &mut W, waker: &Waker, output: &mut Option<W::Output>) {
    if let Poll::Ready(value) = poll_recorded(wait, &Context::from_waker(waker)) {
        *output = Some(value);
    }
}

#[inline]
fn poll_recorded<W: Replayable>(wait: &mut W, context: &Context<'_>) -> Poll<W::Output> {
    let is_first_poll = wait.ticket().0.is_none() && {
        let operation = wait.operation();
        wait.ticket().issue(operation)
    };
    match (wait.ticket().number(), is_replaying()) {
        (Some(number), false) => record(wait, context, number, is_first_poll),
        (Some(number), true) => replay(wait, number, is_first_poll),
        (None, false) => wait.advance(context),
        (None, true) => Poll::Pending,
    }
}

fn record<W: Replayable>(
    wait: &mut W,
    context: &Context<'_>,
    of: Number,
    in_first_poll: bool,
) -> Poll<W::Output> {
    let state = wait.state();
    // The end comes before whatever the picker does, because a replay runs the picker at the end.
    let reserved = W::REPEATS_CALLBACK.then(|| with_book(Book::take_number)).flatten();
    let result = match reserved {
        Some(_) => callback(true, || wait.advance(context)),
        None => wait.advance(context),
    };
    if let Poll::Ready(output) = &result {
        let op = Op::End { of, in_first_poll, outcome: wait.outcome(output) };
        with_book(|book| {
            let number = reserved.unwrap_or_else(|| book.take_number());
            book.insert(number, wait.operation().site, op);
        });
        return result;
    }
    if let Some(reserved) = reserved {
        // A picker that declined the event is not run again, so what it did is not kept.
        with_book(|book| (book.next > reserved + 1).then(|| book.forget(book.current, reserved)));
    }
    if let Some(word) = wait.state().filter(|&word| in_first_poll || Some(word) != state) {
        wait.ticket().store_words(&[word]);
    }
    result
}

fn replay<W: Replayable>(wait: &mut W, number: Number, is_first_poll: bool) -> Poll<W::Output> {
    if is_first_poll {
        let [state] = wait.ticket().load();
        wait.resume(state);
    }
    let Some(outcome) = with_book(|book| book.take_end(number, is_first_poll)).flatten() else {
        return Poll::Pending;
    };
    if let Some(output) = callback(true, || wait.replay(outcome)) {
        return Poll::Ready(output);
    }
    let site = wait.operation().site;
    with_book(|book| {
        book.diverge(Some(site), "this wait does not accept what ended the saved one")
    });
    Poll::Pending
}
