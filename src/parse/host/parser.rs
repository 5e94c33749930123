//! A grammar with its state, and the phases that input takes it through.

use std::fmt;
use std::future::poll_fn;
use std::mem::replace;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::parse::cursor::Cursor;
use crate::parse::error::{Error, ErrorKind, Parsed};
use crate::parse::input::{NotUtf8, Source};
use crate::parse::state::{DeepRivals, Limits, State, stack_address};

/// Lets a parser be `Sync` although what it holds is not.
type Exclusive<T> = sync_wrapper::SyncWrapper<Pin<Box<T>>>;

/// The input is read in pieces that end at multiples of this, so a large chunk is never copied whole.
const PIECE: u64 = 32 << 10;

/// A grammar `G` part of the way through its input.
///
/// It is a plain value, and is `Send` and `Sync` if the grammar and its items are `Send`. To keep one
/// in a field, make it a [`BoxedParser`].
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// async fn word(input: Cursor) -> Parsed<String> {
///     Ok(input.take_while(char::is_alphabetic).await)
/// }
///
/// let mut parser = Parser::new(word);
/// parser.push("pass")?;
/// parser.push("word")?;
/// assert_eq!(parser.finish()?, "password");
/// # Ok::<(), Error>(())
/// ```
///
/// # Panics
///
/// If the grammar waits for anything but its [`Cursor`]. A panic in the grammar passes on to the
/// host, and the parser panics if it is used again.
///
/// # Cancellation
///
/// It can be dropped at any time, which drops the grammar.
#[must_use = "a parser does nothing until its host calls `push` or `finish`"]
pub struct Parser<I: Source + ?Sized, Item, G: Future> {
    cursor: Cursor<I, Item>,
    state: Exclusive<State<I, Item>>,
    /// As of the last step.
    retained: usize,
    retained_inside: usize,
    has_told_error: bool,
    rest_in: Option<RestIn<G::Output, I::Unit>>,
    phase: Phase<G>,
}

/// A [`Parser`] whose type can be written down. [`Parser::boxed`] makes one.
pub type BoxedParser<I = str, Item = (), T = ()> =
    Parser<I, Item, Pin<Box<dyn Future<Output = Parsed<T>> + Send>>>;

/// Finds the rest in the value of a grammar [`with_rest`](Parser::with_rest).
type RestIn<Output, Unit> = fn(&mut Output) -> Option<&mut Vec<Unit>>;

enum Phase<G: Future> {
    /// It waits for the first token, which may be a byte order mark.
    Unstarted(Exclusive<G>),
    Running(Exclusive<G>),
    /// The grammar has returned. It waits for the end of the input, or for what an error has found.
    Returned(G::Output),
    /// The grammar has returned, and what still comes is its rest.
    Stopped(G::Output),
    Accepted(G::Output),
    Refused(Error),
    /// The value has been taken.
    Finished,
    Panicked,
}

impl<I: Source + ?Sized, Item, T, G: Future<Output = Parsed<T>>> Parser<I, Item, G> {
    /// Makes a parser with the default [`Limits`]. The grammar must read the whole input, unless
    /// the parser is one [`with_rest`](Self::with_rest).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let error = Parser::new(|input: Cursor| input.literal("a")).parse("ab").unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected end of input, found `b`");
    /// ```
    pub fn new(grammar: impl FnOnce(Cursor<I, Item>) -> G) -> Self {
        Self::with_limits(Limits::default(), grammar)
    }

    /// Makes a parser with these limits.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let flat = Limits::new().depth(0);
    /// let parser = Parser::with_limits(flat, |input: Cursor| input.nested(input.end()));
    /// assert_eq!(parser.parse("").unwrap_err().kind, ErrorKind::DepthLimit(0));
    /// ```
    pub fn with_limits(limits: Limits, grammar: impl FnOnce(Cursor<I, Item>) -> G) -> Self {
        let (cursor, mut state) = (Cursor::fresh(), State::new(limits));
        let grammar = cursor.lend(&mut state, || Box::pin(grammar(cursor)));
        let state = Exclusive::new(Box::pin(state));
        let phase = Phase::Unstarted(Exclusive::new(grammar));
        Self {
            cursor,
            state,
            retained: 0,
            retained_inside: 0,
            has_told_error: false,
            rest_in: None,
            phase,
        }
    }

    /// Hides the grammar's type, at the cost of one virtual call for each chunk.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let yes = Parser::new(|input: Cursor| input.literal("yes")).boxed();
    /// let any = Parser::new(|input: Cursor| async move { input.take(3).await.map(drop) }).boxed();
    /// for parser in [yes, any] {
    ///     assert_eq!(parser.parse("yes"), Ok(()));
    /// }
    /// ```
    pub fn boxed(self) -> BoxedParser<I, Item, T>
    where
        G: Send + 'static,
    {
        let hide = |mut grammar: Exclusive<G>| {
            Box::pin(poll_fn(move |context| grammar.get_mut().as_mut().poll(context)))
                as Pin<Box<dyn Future<Output = _> + Send>>
        };
        let rest_in = self.rest_in;
        self.map(hide, |parsed| parsed, rest_in)
    }

    /// Lets the grammar return before the input ends, and adds all that follows to its value. This is
    /// for a connection that changes its protocol, or a file with a header.
    ///
    /// Once the grammar has returned, the parser [`is_done`](Self::is_done), no reader or stream is
    /// read any further, and `finish` gives the value and the rest. Chunks that are still pushed
    /// join the rest, and are refused once that has passed [`Limits::retained`].
    ///
    /// # Examples
    ///
    /// ```
    /// # use {behaviors::parse::*, std::io::Read};
    /// let mut socket = &b"STARTTLS\r\n\x16\x03"[..];
    /// let parser = Parser::new(|input: Cursor| input.take_until("\r\n")).with_rest();
    /// let (line, rest) = parser.read(&mut socket).finish()?;
    /// let mut handshake = Vec::new();
    /// rest.chain(socket).read_to_end(&mut handshake)?;
    /// assert_eq!((&*line, &*handshake), ("STARTTLS", &b"\x16\x03"[..]));
    /// # std::io::Result::Ok(())
    /// ```
    #[doc(alias("upgrade", "prefix", "remainder", "leftover"))]
    #[expect(clippy::type_complexity, reason = "an alias cannot hide the future")]
    pub fn with_rest(self) -> Parser<I, Item, impl Future<Output = Parsed<(T, Vec<I::Unit>)>>> {
        let add_rest = |parsed: Parsed<T>| parsed.map(|value| (value, Vec::new()));
        let wrap = |mut grammar: Exclusive<G>| {
            poll_fn(move |context| grammar.get_mut().as_mut().poll(context).map(add_rest))
        };
        let mut parser = self.map(wrap, add_rest, Some(|it| Some(&mut it.as_mut().ok()?.1)));
        if matches!(parser.phase, Phase::Returned(_)) {
            parser.advance(Ok(()), DeepRivals::default());
        }
        parser
    }

    /// Whether it has no use for more input: that has ended, or an error has ended the parse, or a
    /// grammar [`with_rest`](Self::with_rest) has returned. Items may be left to take.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut parser = Parser::new(|input: Cursor| input.literal("OK")).with_rest();
    /// parser.push("O")?;
    /// assert!(!parser.is_done());
    /// parser.push("K…")?;
    /// assert!(parser.is_done());
    /// assert_eq!(parser.finish()?, ((), "…".into()));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn is_done(&self) -> bool {
        !matches!(self.phase, Phase::Unstarted(_) | Phase::Running(_) | Phase::Returned(_))
    }

    /// How many bytes or tokens are being kept because something may still go on from them. For a
    /// [`pipe`](Self::pipe), it is the sum of both.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut parser = Parser::new(|input: Cursor| async move {
    ///     input.literal("name=").await?;
    ///     Ok(input.take_while(|_| true).await)
    /// });
    /// parser.push("name=Mi")?;
    /// assert_eq!(parser.retained(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn retained(&self) -> usize {
        self.retained + self.retained_inside
    }

    fn map<H: Future>(
        self,
        wrap: impl FnOnce(Exclusive<G>) -> H,
        convert: impl FnOnce(Parsed<T>) -> H::Output,
        rest_in: Option<RestIn<H::Output, I::Unit>>,
    ) -> Parser<I, Item, H> {
        let wrap = |grammar| Exclusive::new(Box::pin(wrap(grammar)));
        let phase = match self.phase {
            Phase::Unstarted(grammar) => Phase::Unstarted(wrap(grammar)),
            Phase::Running(grammar) => Phase::Running(wrap(grammar)),
            Phase::Returned(parsed) => Phase::Returned(convert(parsed)),
            Phase::Stopped(parsed) => Phase::Stopped(convert(parsed)),
            Phase::Accepted(parsed) => Phase::Accepted(convert(parsed)),
            Phase::Refused(error) => Phase::Refused(error),
            Phase::Finished => Phase::Finished,
            Phase::Panicked => Phase::Panicked,
        };
        let Self { cursor, state, retained, retained_inside, has_told_error, .. } = self;
        Parser { cursor, state, retained, retained_inside, has_told_error, rest_in, phase }
    }

    /// Reads a chunk. One that is refused without ending the parse has not been touched.
    #[track_caller]
    pub(super) fn accept(&mut self, mut chunk: &[I::Unit]) -> Result<(), Error> {
        let limit = self.state().limits.retained;
        if self.has_stopped() && self.retained > limit && !chunk.is_empty() {
            let state = self.state();
            return Err(state.error_at(state.at.get(), ErrorKind::RetainedLimit(limit)));
        }
        loop {
            self.check()?;
            if chunk.is_empty() {
                return Ok(());
            }
            if let Phase::Stopped(parsed) = &mut self.phase
                && let Some(rest) = self.rest_in.and_then(|rest_in| rest_in(parsed))
            {
                rest.extend_from_slice(chunk);
                self.retained = rest.len();
                return Ok(());
            }
            if matches!(self.phase, Phase::Accepted(_) | Phase::Finished) {
                let end = self.state().window.end();
                return Err(self.state().error_at(end, ErrorKind::AfterEnd));
            }
            // Whatever the cut, a piece ends where the limit could first be passed and where a
            // sweep is due, so that both happen at the same places.
            let state = self.state.get_mut().as_mut().get_mut();
            let room = (limit - self.retained).saturating_add(1);
            let to_sweep = (PIECE - state.window.received() % PIECE) as usize;
            let (piece, rest) = chunk.split_at(chunk.len().min(room).min(to_sweep));
            let appended = state.window.append(piece);
            self.advance(appended, DeepRivals::default());
            if piece.len() == to_sweep || self.retained > limit {
                self.sweep();
            }
            if self.retained > limit {
                let keep = self.state().keep;
                self.refuse(keep, ErrorKind::RetainedLimit(limit));
            }
            chunk = rest;
        }
    }

    /// Ends the input, and leaves the value for `finish`.
    #[track_caller]
    pub(super) fn close(&mut self) -> Result<(), Error> {
        self.check()?;
        if self.is_done() {
            self.phase = match replace(&mut self.phase, Phase::Panicked) {
                Phase::Stopped(parsed) => Phase::Accepted(parsed),
                ended => ended,
            };
            return Ok(());
        }
        let closed = self.state().window.close();
        self.advance(closed, DeepRivals::default());
        self.close()
    }

    /// For a parser that has been closed without an error.
    pub(super) fn take_value(&mut self) -> Result<T, Error> {
        match replace(&mut self.phase, Phase::Finished) {
            Phase::Accepted(Ok(value)) => Ok(value),
            _ => {
                let state = self.state();
                Err(state.error_at(state.window.end(), ErrorKind::Finished))
            }
        }
    }

    pub(super) fn next_item(&mut self) -> Option<Result<Item, Error>> {
        self.state().branch.get_mut().output.pop_front()
    }

    /// Whether the error at hand is news to the host. One that has ended the parse is so only once.
    pub(super) fn tell_error(&mut self) -> bool {
        !matches!(self.phase, Phase::Refused(_)) || !replace(&mut self.has_told_error, true)
    }

    pub(super) fn has_stopped(&self) -> bool {
        matches!(self.phase, Phase::Stopped(_))
    }

    #[inline]
    #[track_caller]
    pub(super) fn assert_unfinished(&self) {
        assert!(
            !matches!(self.phase, Phase::Finished),
            "this parser has already returned its value. Make a new one for more input"
        );
    }

    #[inline]
    #[track_caller]
    fn check(&self) -> Result<(), Error> {
        match &self.phase {
            Phase::Refused(error) => Err(error.clone()),
            Phase::Panicked => panic!(
                "this parser cannot go on, because its grammar has panicked. \
                 Make a new one for more input"
            ),
            _ => Ok(()),
        }
    }

    /// Ends the parse, unless it has ended or stopped before this.
    #[cold]
    fn refuse(&mut self, offset: u64, kind: ErrorKind) {
        if !self.is_done() {
            self.phase = Phase::Refused(self.state().error_at(offset, kind));
        }
    }

    pub(super) fn state(&mut self) -> &mut State<I, Item> {
        self.state.get_mut().as_mut().get_mut()
    }

    /// Starts alternatives that wait for their turn, so that they can drop out and free their input.
    #[cold]
    fn sweep(&mut self) {
        if matches!(self.phase, Phase::Running(_)) && self.state().deep_rivals.any_waits() {
            // The last step has also counted rivals that ended in it, which depends on the cut.
            self.advance(Ok(()), DeepRivals::default());
            let allowance = self.state().deep_rivals.sweep();
            self.advance(Ok(()), allowance);
        }
    }

    /// Lets the grammar read all that has arrived, and frees what it no longer needs.
    #[track_caller]
    fn advance(&mut self, arrived: Result<(), NotUtf8>, deep_rivals: DeepRivals) {
        let state = self.state.get_mut().as_mut().get_mut();
        (state.keep, state.deep_rivals) = (state.window.end(), deep_rivals);
        let mut phase = replace(&mut self.phase, Phase::Panicked);
        self.phase = loop {
            phase = match phase {
                Phase::Unstarted(grammar) => {
                    let Poll::Ready(start) = state.window.skip_bom() else {
                        break Phase::Unstarted(grammar);
                    };
                    state.at.set(start);
                    state.branch.get_mut().restart(start);
                    Phase::Running(grammar)
                }
                Phase::Running(mut grammar) => {
                    (state.is_waiting, state.stack_base) = (false, stack_address());
                    let mut context = Context::from_waker(Waker::noop());
                    match self.cursor.lend(state, || grammar.get_mut().as_mut().poll(&mut context))
                    {
                        Poll::Ready(parsed) => Phase::Returned(parsed),
                        Poll::Pending => {
                            state.assert_waiting();
                            let abort = state.branch.get_mut().abort.take();
                            break abort.map_or(Phase::Running(grammar), Phase::Refused);
                        }
                    }
                }
                Phase::Returned(mut parsed @ Ok(_)) if let Some(rest_in) = self.rest_in => {
                    state.keep = state.at.get();
                    if let Some(rest) = rest_in(&mut parsed) {
                        *rest = state.window.rest(state.keep);
                    }
                    break Phase::Stopped(parsed);
                }
                Phase::Returned(Ok(value)) => match state.poll_end() {
                    Poll::Ready(Ok(())) => Phase::Accepted(Ok(value)),
                    Poll::Ready(Err(fail)) => Phase::Returned(Err(fail)),
                    Poll::Pending => break Phase::Returned(Ok(value)),
                },
                Phase::Returned(Err(fail)) => match state.poll_error(&fail, &mut state.at.get()) {
                    Poll::Ready(error) => Phase::Refused(error),
                    Poll::Pending => {
                        let found = state.branch.get_mut().furthest.offset();
                        state.keep_from(found);
                        break Phase::Returned(Err(fail));
                    }
                },
                ended => break ended,
            }
        };
        state.window.release(state.keep);
        self.retained = (state.window.received() - state.keep) as usize;
        self.retained_inside = state.retained_inside.get();
        if arrived.is_err() {
            let end = state.window.end();
            self.refuse(end, ErrorKind::InvalidUtf8);
        }
    }
}

impl<I: Source + ?Sized, Item, G: Future> fmt::Debug for Parser<I, Item, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("retained", &self.retained).finish_non_exhaustive()
    }
}
