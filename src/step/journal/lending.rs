//! A task's journal, and how the hooks reach it during that task's steps.

use std::any::Any;
use std::cell::RefCell;
use std::mem::ManuallyDrop;

use super::book::{Book, Unsavable};
use super::entry::{Op, SavedEntry};
use super::pass::Passes;
use super::replay::{Divergence, Replay};
use super::shelf::{Places, Shelf};
use crate::step::ledger::Mode;
use crate::step::record::ledger;

/// Every loan is returned, so there is nothing to drop. A destructor would cost a test at each use.
type Lent<T> = ManuallyDrop<RefCell<Option<Box<T>>>>;

thread_local! {
    static BOOK: Lent<Book> = const { ManuallyDrop::new(RefCell::new(None)) };
    /// Apart from the book, because cloning is user code.
    static SHELVES: Lent<dyn Any> = const { ManuallyDrop::new(RefCell::new(None)) };
}

pub(super) struct Shelves<E: ?Sized, W: ?Sized> {
    pub(super) events: Shelf<E>,
    pub(super) worlds: Shelf<W>,
}

/// A journal between steps. It is `Send` if the event and the world are.
pub(crate) struct Recording<E: ?Sized, W: ?Sized> {
    // Both are `None` only while they are lent.
    book: Option<Box<Book>>,
    shelves: Option<Box<Shelves<E, W>>>,
    pub(crate) version: u64,
    pub(crate) digest: Option<fn(&W) -> u64>,
}

/// Entries, and the events and worlds that they refer to in turn.
pub(crate) type Pages<E, W> = (Vec<SavedEntry>, Vec<E>, Vec<W>);

impl<E: Clone, W: Clone> Recording<E, W> {
    pub(crate) fn new(limit: usize, version: u64, digest: Option<fn(&W) -> u64>) -> Self {
        let shelves = Shelves { events: Shelf::of(&[]), worlds: Shelf::of(&[]) };
        Self {
            book: Some(Box::new(Book::new(limit))),
            shelves: Some(Box::new(shelves)),
            version,
            digest,
        }
    }

    /// Readies a new recording to replay what `pages` gave. Returns whether the parts fit together.
    pub(crate) fn begin_replay(
        &mut self,
        entries: &[SavedEntry],
        events: &[E],
        worlds: &[W],
    ) -> bool {
        let (mut next_event, mut next_world) = (0.., 0..);
        let in_turn = entries.iter().all(|entry| match entry.op {
            Op::With { world } | Op::Get { world } => next_world.next() == Some(world),
            Op::End { outcome: super::Outcome::Event(event), .. } => {
                next_event.next() == Some(event)
            }
            _ => true,
        });
        if !in_turn || (next_event.start, next_world.start) != (events.len(), worlds.len()) {
            return false;
        }
        let book = self.book_mut();
        (book.events, book.worlds) =
            (Places::all_taken(events.len()), Places::all_taken(worlds.len()));
        book.replay = Some(Replay::of(entries));
        self.shelves =
            Some(Box::new(Shelves { events: Shelf::of(events), worlds: Shelf::of(worlds) }));
        true
    }

    /// Copies the live entries, renumbered so that equal histories give equal pages.
    pub(crate) fn pages(&self) -> Result<Pages<E, W>, Unsavable> {
        let (Some(book), Some(shelves)) = (&self.book, &self.shelves) else {
            unreachable!("not in a step")
        };
        if let Some(why) = book.unsavable() {
            return Err(why.clone());
        }
        let (live, mut events, mut worlds) = (book.entries(), Vec::new(), Vec::new());
        let mut earlier = &Passes::default();
        let saved = live.iter().map(|entry| {
            let mut op = entry.op.clone();
            if let Some(owner) = op.owner() {
                *owner = live.partition_point(|it| it.number < *owner) as u64;
            }
            copy_out(op.event(), &shelves.events, &mut events);
            copy_out(op.world(), &shelves.worlds, &mut worlds);
            let new_pass = entry.passes.begun_since(std::mem::replace(&mut earlier, &entry.passes));
            SavedEntry { line: entry.site.line(), new_pass, op }
        });
        Ok((saved.collect(), events, worlds))
    }
}

fn copy_out<T: Clone>(index: Option<&mut usize>, shelf: &Shelf<T>, copies: &mut Vec<T>) {
    if let Some(index) = index {
        copies.push(shelf.get(*index).clone());
        *index = copies.len() - 1;
    }
}

impl<E: ?Sized, W: ?Sized> Recording<E, W> {
    fn book_mut(&mut self) -> &mut Book {
        self.book.as_mut().expect("not in a step")
    }

    /// How far the replay has come, if it has further to go.
    pub(crate) fn replay_position(&mut self) -> Option<u64> {
        let book = self.book_mut();
        book.has_more_to_replay().then_some(book.next)
    }

    pub(crate) fn end_replay(
        &mut self,
        has_ended: bool,
        has_panicked: bool,
    ) -> Result<(), Divergence> {
        self.book_mut().end_replay(has_ended, has_panicked)
    }
}

impl<E: ?Sized + 'static, W: ?Sized + 'static> Recording<E, W> {
    /// Lends the journal to the hooks while `step` runs.
    pub(crate) fn lend<R>(&mut self, step: impl FnOnce() -> R) -> R {
        struct Return<'a, E: ?Sized + 'static, W: ?Sized + 'static> {
            recording: &'a mut Recording<E, W>,
            outer_book: Option<Box<Book>>,
            outer_shelves: Option<Box<dyn Any>>,
            outer_mode: Mode,
        }

        impl<E: ?Sized, W: ?Sized> Drop for Return<'_, E, W> {
            fn drop(&mut self) {
                self.recording.book = BOOK.with(|it| it.replace(self.outer_book.take()));
                let shelves = SHELVES.with(|it| it.replace(self.outer_shelves.take()));
                self.recording.shelves = shelves.and_then(|shelves| shelves.downcast().ok());
                // The ledger outlasts the step, and our combinators also run on plain executors.
                ledger(|ledger| ledger.mode.set(self.outer_mode));
            }
        }

        let outer_book = BOOK.with(|it| it.replace(self.book.take()));
        let shelves = self.shelves.take().map(|shelves| shelves as _);
        let outer_shelves = SHELVES.with(|it| it.replace(shelves));
        let outer_mode = ledger(|ledger| ledger.mode.get());
        let _return = Return { recording: self, outer_book, outer_shelves, outer_mode };
        step()
    }
}

/// `None` if no recorded behavior is stepping.
#[inline(always)]
pub(super) fn with_book<R>(access: impl FnOnce(&mut Book) -> R) -> Option<R> {
    BOOK.try_with(|book| book.borrow_mut().as_deref_mut().map(access)).ok()?
}

#[inline(always)]
pub(super) fn with_shelves<E: ?Sized + 'static, W: ?Sized + 'static, R>(
    access: impl FnOnce(&mut Shelves<E, W>) -> R,
) -> Option<R> {
    SHELVES.try_with(|shelves| shelves.borrow_mut().as_mut()?.downcast_mut().map(access)).ok()?
}

#[inline(always)]
pub(super) fn is_recorded() -> bool {
    ledger(|ledger| ledger.mode.get().has(Mode::RECORDED))
}

#[inline(always)]
pub(crate) fn is_replaying() -> bool {
    ledger(|ledger| ledger.mode.get().has(Mode::REPLAYING))
}

/// Something has cloned or woken the step's waker, which only foreign futures do.
pub(crate) fn note_foreign() {
    if is_recorded() {
        with_book(|book| book.give_up(book.current, Unsavable::Foreign { after: book.last_site }));
    }
}

/// Runs a callback, and notes meanwhile whether a replay will run it too. Only then is what it does
/// with its `Cx` written down.
#[inline(always)]
pub(super) fn callback<R>(will_be_repeated: bool, run: impl FnOnce() -> R) -> R {
    struct Restore(bool);

    impl Drop for Restore {
        #[inline(always)]
        fn drop(&mut self) {
            set_repeated(self.0);
        }
    }

    let _restore = Restore(is_repeated());
    set_repeated(will_be_repeated);
    run()
}

#[inline(always)]
pub(super) fn is_repeated() -> bool {
    ledger(|ledger| ledger.mode.get().has(Mode::REPEATED))
}

#[inline(always)]
fn set_repeated(is_repeated: bool) {
    let flag = if is_repeated { Mode::REPEATED } else { Mode::NONE };
    ledger(|ledger| ledger.mode.update(|mode| (mode - Mode::REPEATED) | flag));
}

/// Runs a callback that a replay will skip.
#[inline]
pub(crate) fn unrepeated<R>(run: impl FnOnce() -> R) -> R {
    if is_recorded() { callback(false, run) } else { run() }
}

pub(crate) fn keep_event<E: ?Sized + 'static, W: ?Sized + 'static>(event: &E) -> Option<usize> {
    let index = with_book(|book| book.events.take())?;
    with_shelves(|shelves: &mut Shelves<E, W>| shelves.events.put(index, event));
    Some(index)
}

pub(crate) fn with_kept_event<E: ?Sized + 'static, W: ?Sized + 'static, R>(
    index: usize,
    pick: impl FnOnce(&E) -> Option<R>,
) -> Option<R> {
    // A copy, because `pick` may reach the shelves itself.
    pick(&*with_shelves(|shelves: &mut Shelves<E, W>| shelves.events.copy_of(index))?)
}
