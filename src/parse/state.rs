//! The world of a grammar: all that its cursor reaches during a step.

use std::cell::{Cell, RefCell};
use std::task::{Poll, ready};

use super::error::{END_OF_INPUT, Final};
use super::role::{DeepRivals, Role};
use super::strand::{IDLE_MOVES, Strand};
use super::window::Window;
use super::{Error, ErrorKind, Fail, Limits, Parsed, Source};
use crate::step::Shelf;

/// A prime, because the sizes of rules are multiples of eight.
const SHELVES: usize = 13;

/// The closures that a grammar passes in run while this is shared, so that they can use the cursor.
/// What a move changes is in cells, so that it takes one borrow.
pub(super) struct State<I: Source + ?Sized, Item> {
    pub(super) window: Window<I>,
    /// The cursor of the strand being polled. It moves back only over what a `capture` has kept.
    pub(super) at: Cell<u64>,
    /// That strand's moves left until the next look at whether it has left its checkpoint.
    moves: Cell<u32>,
    /// The rest of that strand. A choice swaps in that of each alternative.
    pub(super) strand: RefCell<Box<Strand<I, Item>>>,
    #[expect(clippy::vec_box, reason = "they are swapped in as boxes")]
    spare_strands: Vec<Box<Strand<I, Item>>>,
    /// The boxes of `nested` rules that have ended. Rules of two sizes may share a shelf, which costs
    /// one of them an allocation.
    shelves: [Shelf; SHELVES],
    pub(super) limits: Limits,
    pub(super) role: Role,
    pub(super) deep_rivals: DeepRivals,
    /// Where each `nested` rule around the part being polled has started, outermost first.
    pub(super) levels: Vec<u64>,
    /// The address of the stack where this step began.
    pub(super) stack_base: usize,
    /// The oldest offset that anything pending has asked to keep in this step.
    pub(super) keep: u64,
    /// Whether the strand being polled has come to wait for input.
    pub(super) is_waiting: bool,
}

// Nothing in it is ever pinned.
impl<I: Source + ?Sized, Item> Unpin for State<I, Item> {}

impl<I: Source + ?Sized, Item> State<I, Item> {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            window: Window::new(),
            at: Cell::new(0),
            moves: Cell::new(IDLE_MOVES),
            strand: RefCell::new(Strand::new()),
            spare_strands: Vec::new(),
            shelves: Default::default(),
            limits,
            role: Role::Leader,
            deep_rivals: DeepRivals::default(),
            levels: Vec::new(),
            stack_base: 0,
            keep: 0,
            is_waiting: false,
        }
    }

    /// A strand for an alternative that starts at the cursor.
    #[inline]
    pub(super) fn branch(&mut self) -> Box<Strand<I, Item>> {
        let mut strand = self.spare_strands.pop().unwrap_or_else(Strand::new);
        strand.restart(self.at.get());
        strand
    }

    /// Parks the strand being polled in `other`, and takes up the one that was there.
    #[inline]
    pub(super) fn switch(&mut self, other: &mut Box<Strand<I, Item>>) {
        let strand = self.strand.get_mut();
        (strand.at, strand.moves) = (self.at.replace(other.at), self.moves.replace(other.moves));
        std::mem::swap(strand, other);
    }

    pub(super) fn emit(&self, output: Result<Item, Error>) {
        self.strand.borrow_mut().put_out(self.at.get(), output);
    }

    #[inline]
    pub(super) fn recycle(&mut self, mut strand: Box<Strand<I, Item>>) {
        const MOST_SPARES: usize = 256;
        if self.spare_strands.len() < MOST_SPARES {
            strand.clear();
            self.spare_strands.push(strand);
        }
    }

    #[inline(always)]
    pub(super) fn shelf(&mut self, size: usize) -> &mut Shelf {
        &mut self.shelves[size % SHELVES]
    }

    #[inline(always)]
    pub(super) fn keep_from(&mut self, offset: u64) {
        self.keep = self.keep.min(offset);
    }

    /// Notes that the strand waits for the input at its cursor.
    #[inline(always)]
    pub(super) fn suspend(&mut self) {
        self.keep_from(self.at.get());
        self.is_waiting = true;
    }

    /// Checks a strand whose future is pending.
    #[inline]
    #[track_caller]
    pub(super) fn assert_waiting(&self) {
        assert!(
            self.is_waiting || self.strand.borrow().abort.is_some(),
            "a grammar awaited something other than its cursor. Emit an item, and let the host wait"
        );
    }

    /// Counts a finished move. False if that has shown an endless loop, and aborted the strand.
    #[inline(always)]
    pub(super) fn count_move(&self) -> bool {
        self.count_quickly() || self.has_advanced()
    }

    /// Counts a finished move, unless it is the one that must look for an endless loop.
    #[inline(always)]
    pub(super) fn count_quickly(&self) -> bool {
        let left = self.moves.get() - 1;
        if left != 0 {
            self.moves.set(left);
        }
        left != 0
    }

    #[cold]
    #[inline(never)]
    fn has_advanced(&self) -> bool {
        let at = self.at.get();
        self.moves.set(IDLE_MOVES);
        let has_advanced = self.strand.borrow_mut().checkpoint.replace(at) != Some(at);
        if !has_advanced {
            self.abort(at, ErrorKind::NoProgress);
        }
        has_advanced
    }

    #[cold]
    pub(super) fn error_at(&self, offset: u64, kind: ErrorKind) -> Error {
        Error { position: self.window.locate(offset), kind }
    }

    /// Ends the strand for good. The caller returns `Pending`.
    #[cold]
    #[inline(never)]
    pub(super) fn abort(&self, offset: u64, kind: ErrorKind) {
        self.strand.borrow_mut().abort = Some(self.error_at(offset, kind));
    }

    #[inline]
    pub(super) fn expected(&self, at: u64, label: &'static str) -> Fail {
        self.strand.borrow_mut().furthest.note_label(at, label);
        Fail::MISMATCH
    }

    #[inline]
    pub(super) fn poll_end(&self) -> Poll<Parsed> {
        let next = ready!(self.window.token_at(self.at.get()));
        Poll::Ready(next.map_or(Ok(()), |_| Err(self.expected(self.at.get(), END_OF_INPUT))))
    }

    /// Turns a failure into its error, and moves the cursor `at` up to the furthest failure.
    #[cold]
    #[inline(never)]
    pub(super) fn poll_error(&self, fail: &Fail, at: &mut u64) -> Poll<Error> {
        let mut strand = self.strand.borrow_mut();
        strand.furthest.reach(*at, *at);
        *at = strand.furthest.offset();
        let error = match fail.0.as_deref() {
            Some(Final::Rejected(rejection)) => rejection.clone(),
            _ => self.error_at(*at, ready!(strand.furthest.describe(&self.window))),
        };
        strand.furthest.forget_reported();
        Poll::Ready(error)
    }
}
