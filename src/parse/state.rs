//! The world of a grammar: all that its cursor reaches during a step.

use std::task::{Poll, ready};

use super::error::{END_OF_INPUT, Severity};
use super::furthest::Expected;
use super::strand::{IDLE_MOVES, Strand};
use super::window::Window;
use super::{Error, ErrorKind, Fail, Limits, Parsed, Source};

pub(super) struct State<I: Source + ?Sized, Item> {
    pub(super) window: Window<I>,
    /// The cursor of the strand being polled. It never moves back.
    pub(super) at: u64,
    /// That strand's moves left until the next look at whether it has left its checkpoint.
    moves: u32,
    /// The rest of that strand. A choice swaps in that of each alternative.
    pub(super) strand: Box<Strand<I, Item>>,
    #[expect(clippy::vec_box, reason = "they are swapped in as boxes")]
    spare_strands: Vec<Box<Strand<I, Item>>>,
    pub(super) limits: Limits,
    pub(super) role: Role,
    /// Where each `nested` rule around the part being polled has started, outermost first.
    pub(super) levels: Vec<u64>,
    /// The address of the stack where this step began.
    pub(super) stack_base: usize,
    /// The oldest offset that anything pending has asked to keep in this step.
    pub(super) keep: u64,
    /// Whether the strand being polled has come to wait for input.
    pub(super) is_waiting: bool,
}

/// How much the part being polled matters so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Every alternative written before it has ended. A backtracking parser would be here.
    Leader,
    /// It runs ahead of need, beside an earlier alternative, and is this many choices inside it.
    Rival(u8),
    /// It is deep inside a rival. Its own alternatives take turns, or their number would double
    /// with each level.
    DeepRival,
}

impl Role {
    const DEEPEST_RIVAL_CHOICE: u8 = 4;

    /// The role of a choice's alternative that has `rank` unsettled ones before it.
    #[inline]
    pub(super) fn of_alternative(self, rank: usize) -> Self {
        match self {
            Self::Leader if rank == 0 => Self::Leader,
            Self::Leader => Self::Rival(0),
            Self::Rival(depth) if depth + 1 < Self::DEEPEST_RIVAL_CHOICE => Self::Rival(depth + 1),
            Self::Rival(_) | Self::DeepRival => Self::DeepRival,
        }
    }
}

impl<I: Source + ?Sized, Item> State<I, Item> {
    pub(super) fn new(limits: Limits) -> Self {
        Self {
            window: Window::new(),
            at: 0,
            moves: IDLE_MOVES,
            strand: Strand::new(),
            spare_strands: Vec::new(),
            limits,
            role: Role::Leader,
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
        strand.restart(self.at);
        strand
    }

    /// Parks the strand being polled in `other`, and takes up the one that was there.
    #[inline]
    pub(super) fn switch(&mut self, other: &mut Box<Strand<I, Item>>) {
        (self.strand.at, self.strand.moves) = (self.at, self.moves);
        std::mem::swap(&mut self.strand, other);
        (self.at, self.moves) = (self.strand.at, self.strand.moves);
    }

    pub(super) fn emit(&mut self, output: Result<Item, Error>) {
        self.strand.put_out(self.at, output);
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
    pub(super) fn keep_from(&mut self, offset: u64) {
        self.keep = self.keep.min(offset);
    }

    /// Notes that the strand waits for the input at its cursor.
    #[inline(always)]
    pub(super) fn suspend(&mut self) {
        self.keep_from(self.at);
        self.is_waiting = true;
    }

    /// Checks a strand whose future is pending.
    #[inline]
    pub(super) fn assert_waiting(&self) {
        assert!(
            self.is_waiting || self.strand.abort.is_some(),
            "a grammar awaited something other than its cursor. Emit an item, and let the host wait"
        );
    }

    /// Counts a finished move. False if that has shown an endless loop, and aborted the strand.
    #[inline(always)]
    pub(super) fn count_move(&mut self) -> bool {
        self.moves -= 1;
        self.moves != 0 || self.has_advanced()
    }

    /// Makes and counts a move by `shortcut`, unless it declines or `count_move` has work to do.
    #[inline(always)]
    pub(super) fn shortcut<T>(
        &mut self,
        shortcut: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let moves = Some(self.moves - 1).filter(|&moves| moves != 0)?;
        let value = shortcut(self)?;
        self.moves = moves;
        Some(value)
    }

    #[cold]
    #[inline(never)]
    fn has_advanced(&mut self) -> bool {
        let at = self.at;
        self.moves = IDLE_MOVES;
        let has_advanced = self.strand.checkpoint.replace(at) != Some(at);
        if !has_advanced {
            self.abort(at, ErrorKind::NoProgress);
        }
        has_advanced
    }

    #[cold]
    pub(super) fn error_at(&mut self, offset: u64, kind: ErrorKind) -> Error {
        Error { position: self.window.locate(offset), kind }
    }

    /// Ends the strand for good. The caller returns `Pending`.
    #[cold]
    #[inline(never)]
    pub(super) fn abort(&mut self, offset: u64, kind: ErrorKind) {
        self.strand.abort = Some(self.error_at(offset, kind));
    }

    #[inline]
    pub(super) fn expected(&mut self, label: &'static str) -> Fail {
        let at = self.at;
        self.strand.furthest.note(at, at, Expected::Label(label));
        Fail(Severity::Mismatch)
    }

    #[inline]
    pub(super) fn poll_end(&mut self) -> Poll<Parsed> {
        let next = ready!(self.window.token_at(self.at));
        Poll::Ready(next.map_or(Ok(()), |_| Err(self.expected(END_OF_INPUT))))
    }

    /// Turns a failure into its error, and moves the cursor up to the furthest failure.
    #[cold]
    #[inline(never)]
    pub(super) fn poll_error(&mut self, fail: &Fail) -> Poll<Error> {
        let strand = &mut *self.strand;
        strand.furthest.reach(self.at, self.at);
        let at = strand.furthest.offset();
        self.at = at;
        let error = match strand.rejection.take() {
            Some(rejection) if fail.0 == Severity::Rejected => rejection,
            _ => {
                let kind = ready!(strand.furthest.describe(&self.window));
                self.error_at(at, kind)
            }
        };
        self.strand.furthest.restart(at);
        Poll::Ready(error)
    }
}
