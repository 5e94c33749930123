//! The world of a grammar: all that its cursor reaches during a step.

mod branch;
mod limits;
mod nesting;
mod role;
mod turns;
mod work;

use std::cell::{Cell, RefCell};
use std::mem::{replace, swap};
use std::task::{Poll, ready};

use self::branch::IDLE_MOVES;
pub(crate) use self::branch::{Branch, Commitment};
pub use self::limits::Limits;
pub(crate) use self::nesting::{NOT_STARTED, stack_address};
pub(crate) use self::role::{DeepRivals, RivalStatus, Role};
pub(crate) use self::turns::Turns;
use crate::parse::error::{END_OF_INPUT, Error, ErrorKind, Fail, Final, Furthest, Parsed};
use crate::parse::input::{Position, Source, Window};
use crate::raw::BoxPool;

/// A prime, because the sizes of rules are multiples of eight.
const BOX_POOLS: usize = 13;
const MOST_SPARES: usize = 256;

/// The closures that a grammar passes in run while this is shared, so that they can use the cursor.
/// What a move changes is in cells, so that it takes one borrow.
pub(crate) struct State<I: Source + ?Sized, Item> {
    pub(crate) window: Window<I>,
    /// The cursor of the branch being polled. It moves back only over what a `capture` has kept.
    pub(crate) at: Cell<u64>,
    /// That branch's moves left until the next look at whether it has left its checkpoint.
    moves: Cell<u32>,
    /// The rest of that branch. A choice swaps in that of each alternative.
    pub(crate) branch: RefCell<Box<Branch<I, Item>>>,
    #[expect(clippy::vec_box, reason = "they are swapped in as boxes")]
    spare_branches: Vec<Box<Branch<I, Item>>>,
    #[expect(clippy::vec_box, reason = "rules hold them as boxes")]
    spare_failures: Vec<Box<Furthest<I>>>,
    /// The boxes of choices and `nested` rules that have ended. Rules of two sizes may share a pool,
    /// which costs one of them an allocation.
    box_pools: [RefCell<BoxPool>; BOX_POOLS],
    pub(crate) limits: Limits,
    pub(crate) role: Role,
    pub(crate) deep_rivals: DeepRivals,
    /// Where each `nested` rule around the part being polled has started, outermost first.
    pub(crate) levels: Vec<u64>,
    /// The address of the stack where this step began.
    pub(crate) stack_base: usize,
    /// The oldest offset that anything pending has asked to keep in this step.
    pub(crate) keep: u64,
    /// Whether the branch being polled has come to wait for input.
    pub(crate) is_waiting: bool,
    /// What the two parsers inside a pipe retain.
    pub(crate) retained_inside: Cell<usize>,
}

// Nothing in it is ever pinned.
impl<I: Source + ?Sized, Item> Unpin for State<I, Item> {}

impl<I: Source + ?Sized, Item> State<I, Item> {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            window: Window::new(),
            at: Cell::new(0),
            moves: Cell::new(IDLE_MOVES),
            branch: RefCell::new(Branch::new()),
            spare_branches: Vec::new(),
            spare_failures: Vec::new(),
            box_pools: Default::default(),
            limits,
            role: Role::Leader,
            deep_rivals: DeepRivals::default(),
            levels: Vec::new(),
            stack_base: 0,
            keep: 0,
            is_waiting: false,
            retained_inside: Cell::new(0),
        }
    }

    /// A branch for an alternative that starts at the cursor.
    #[inline]
    pub(crate) fn new_branch(&mut self) -> Box<Branch<I, Item>> {
        let mut branch = self.spare_branches.pop().unwrap_or_else(Branch::new);
        branch.restart(self.at.get());
        branch
    }

    /// Parks the branch being polled in `other`, and takes up the one that was there.
    #[inline]
    pub(crate) fn switch(&mut self, other: &mut Box<Branch<I, Item>>) {
        let branch = self.branch.get_mut();
        (branch.at, branch.moves) = (self.at.replace(other.at), self.moves.replace(other.moves));
        swap(branch, other);
    }

    /// Takes out the failures so far, so that those of a rule that starts here can be told apart.
    #[inline]
    pub(crate) fn set_failures_aside(&mut self) -> Box<Furthest<I>> {
        let mut older = self.spare_failures.pop().unwrap_or_else(|| Box::new(Furthest::new()));
        older.forget();
        let branch = &mut **self.branch.get_mut();
        swap(&mut *older, &mut branch.furthest);
        older.lend(&mut branch.furthest, branch.start, self.at.get());
        older
    }

    /// Puts them back, before any that the rule has added.
    #[inline]
    pub(crate) fn put_failures_back(&mut self, mut older: Box<Furthest<I>>) {
        let furthest = &mut self.branch.get_mut().furthest;
        swap(&mut *older, furthest);
        furthest.take_back(&mut older);
        if self.spare_failures.len() < MOST_SPARES {
            self.spare_failures.push(older);
        }
    }

    pub(crate) fn emit(&self, output: Result<Item, Error>) {
        self.branch.borrow_mut().emit(self.at.get(), output);
    }

    #[inline]
    pub(crate) fn recycle(&mut self, mut branch: Box<Branch<I, Item>>) {
        if self.spare_branches.len() < MOST_SPARES {
            branch.drop_output_from(0);
            self.spare_branches.push(branch);
        }
    }

    #[inline]
    pub(crate) fn box_pool<R>(&self) -> &RefCell<BoxPool> {
        &self.box_pools[size_of::<R>() % BOX_POOLS]
    }

    #[inline]
    pub(crate) fn box_pool_mut<R>(&mut self) -> &mut BoxPool {
        self.box_pools[size_of::<R>() % BOX_POOLS].get_mut()
    }

    #[inline]
    pub(crate) fn keep_from(&mut self, offset: u64) {
        self.keep = self.keep.min(offset);
    }

    /// Notes that the branch waits for the input at its cursor.
    #[inline]
    pub(crate) fn suspend(&mut self) {
        self.keep_from(self.at.get());
        self.is_waiting = true;
    }

    /// Checks a branch whose future is pending.
    #[inline]
    #[track_caller]
    pub(crate) fn assert_waiting(&self) {
        assert!(
            self.is_waiting || self.branch.borrow().abort.is_some(),
            "a grammar awaited something other than its cursor. Emit an item, and let the host wait"
        );
    }

    /// Counts a finished move. False if that has shown an endless loop, and aborted the branch.
    #[inline]
    pub(crate) fn count_move(&self) -> bool {
        self.count_quickly() || self.has_advanced()
    }

    /// Counts a finished move, unless it is the one that must look for an endless loop.
    #[inline]
    pub(crate) fn count_quickly(&self) -> bool {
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
        let has_advanced = replace(&mut self.branch.borrow_mut().checkpoint, at) != at;
        if !has_advanced {
            self.abort(at, ErrorKind::NoProgress);
        }
        has_advanced
    }

    #[cold]
    pub(crate) fn error_at(&self, offset: u64, kind: ErrorKind) -> Error {
        self.error(self.window.locate(offset), kind)
    }

    /// A failure that no other alternative mends, but that `recover` catches.
    #[cold]
    pub(crate) fn reject(&self, offset: u64, kind: ErrorKind) -> Fail {
        Fail::rejected(self.error_at(offset, kind))
    }

    pub(crate) fn error(&self, position: Position, kind: ErrorKind) -> Error {
        Error { position, kind, has_lines: self.window.has_lines }
    }

    /// Ends the branch for good. The caller returns `Pending`.
    #[cold]
    #[inline(never)]
    pub(crate) fn abort(&self, offset: u64, kind: ErrorKind) {
        self.branch.borrow_mut().abort = Some(self.error_at(offset, kind));
    }

    #[inline]
    pub(crate) fn expected(&self, at: u64, label: &'static str) -> Fail {
        self.branch.borrow_mut().furthest.note_label(at, label);
        Fail::MISMATCH
    }

    /// Lends the input from the cursor `at` to `end`, if there is any, and reads it.
    #[inline]
    pub(crate) fn pass_on(&self, at: &mut u64, end: u64, receive: &mut impl FnMut(&I)) {
        if *at < end {
            receive(self.window.slice(*at..end));
            *at = end;
        }
    }

    #[inline]
    pub(crate) fn poll_end(&self) -> Poll<Parsed> {
        let next = ready!(self.window.token_at(self.at.get()));
        Poll::Ready(next.map_or(Ok(()), |_| Err(self.expected(self.at.get(), END_OF_INPUT))))
    }

    /// Turns a failure into its error. A mismatch moves the cursor `at` up to where that stands.
    #[cold]
    #[inline(never)]
    pub(crate) fn poll_error(&self, fail: &Fail, at: &mut u64) -> Poll<Error> {
        if let Some(Final::Rejected(rejection)) = fail.0.as_deref() {
            return Poll::Ready(rejection.clone());
        }
        let furthest = &mut self.branch.borrow_mut().furthest;
        furthest.move_up(*at, *at);
        *at = furthest.offset();
        furthest.describe(&self.window).map(|kind| self.error_at(*at, kind))
    }
}
