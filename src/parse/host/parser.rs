//! The host's side: pushing input, and taking what comes out.

use std::fmt;
use std::future::poll_fn;
use std::mem::replace;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::parse::cursor::Cursor;
use crate::parse::error::{Error, ErrorKind, Parsed};
use crate::parse::input::{NotUtf8, Source};
use crate::parse::state::{DeepRivals, Limits, State, stack_address};
use crate::step::Exclusive;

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
    phase: Phase<G>,
}

/// A [`Parser`] whose type can be written down. [`Parser::boxed`] makes one.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// struct Connection {
///     greeting: BoxedParser<str, (), String>,
/// }
/// let connection = Connection { greeting: Parser::new(|input: Cursor| input.take(2)).boxed() };
/// ```
pub type BoxedParser<I = str, Item = (), T = ()> =
    Parser<I, Item, Pin<Box<dyn Future<Output = Parsed<T>> + Send>>>;

enum Phase<G: Future> {
    /// It waits for the first token, which may be a byte order mark.
    Unstarted(Exclusive<G>),
    Running(Exclusive<G>),
    /// The grammar has returned. It waits for the end of the input, or for what an error has found.
    Returned(G::Output),
    Accepted(G::Output),
    Refused(Error),
    /// The value has been taken, or the grammar has panicked.
    Spent,
}

impl<I: Source + ?Sized, Item, T, G: Future<Output = Parsed<T>>> Parser<I, Item, G> {
    /// Makes a parser with the default [`Limits`]. The grammar must read the whole input.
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
        Self { cursor, state, retained: 0, phase: Phase::Unstarted(Exclusive::new(grammar)) }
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
            let hidden = poll_fn(move |context| grammar.get().poll(context));
            Exclusive::new(Box::pin(Box::pin(hidden) as Pin<Box<dyn Future<Output = _> + Send>>))
        };
        let phase = match self.phase {
            Phase::Unstarted(grammar) => Phase::Unstarted(hide(grammar)),
            Phase::Running(grammar) => Phase::Running(hide(grammar)),
            Phase::Returned(parsed) => Phase::Returned(parsed),
            Phase::Accepted(parsed) => Phase::Accepted(parsed),
            Phase::Refused(error) => Phase::Refused(error),
            Phase::Spent => Phase::Spent,
        };
        Parser { cursor: self.cursor, state: self.state, retained: self.retained, phase }
    }

    /// Reads the next chunk of input, which may be cut anywhere.
    ///
    /// # Errors
    ///
    /// The error that has ended the parse, now or earlier. [`items`](Self::items) still has all
    /// that came before it.
    ///
    /// # Panics
    ///
    /// If [`finish`](Self::finish) has returned the grammar's value.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut parser = Parser::new(|input: Cursor| input.literal("é"));
    /// assert_eq!(parser.push([0xC3]), Ok(()));
    /// assert_eq!(parser.push([0xA9]), Ok(()));
    /// assert!(parser.push("!").is_err());
    /// ```
    #[doc(alias("feed", "write"))]
    #[track_caller]
    pub fn push(&mut self, chunk: impl AsRef<[I::Unit]>) -> Result<(), Error> {
        let mut chunk = chunk.as_ref();
        loop {
            self.check()?;
            if chunk.is_empty() {
                return Ok(());
            }
            if matches!(self.phase, Phase::Accepted(_)) {
                let end = self.state().window.end();
                return Err(self.state().error_at(end, ErrorKind::AfterEnd));
            }
            // Whatever the cut, a piece ends where the limit could first be passed and where a
            // sweep is due, so that both happen at the same places.
            let state = self.state.get().get_mut();
            let limit = state.limits.retained;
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

    /// Says that the input has ended, and returns the grammar's value. The last
    /// [`items`](Self::items) can be taken afterwards.
    ///
    /// # Errors
    ///
    /// The error that has ended the parse. Those that the grammar has
    /// [recovered](Cursor::recover) from are among the items.
    ///
    /// # Panics
    ///
    /// If it has returned the value before.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let error = Parser::new(|input: Cursor| input.next()).finish().unwrap_err();
    /// assert_eq!(error.kind.to_string(), "expected more input, found end of input");
    /// ```
    #[track_caller]
    pub fn finish(&mut self) -> Result<T, Error> {
        self.close()?;
        match replace(&mut self.phase, Phase::Spent) {
            Phase::Accepted(Ok(value)) => Ok(value),
            _ => unreachable!("nothing waits for input that has ended"),
        }
    }

    /// Takes the items that are ready, in order, with the errors that the grammar has recovered
    /// from between them. Those that are not taken stay.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// let mut parser = Parser::new(|input: Cursor<str, char>| async move {
    ///     while let Some(letter) = input.next_if(char::is_alphabetic).await {
    ///         input.emit(letter);
    ///     }
    ///     Ok(())
    /// });
    /// parser.push("ab")?;
    /// assert!(parser.items().eq([Ok('a'), Ok('b')]));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use = "items are taken only as this is iterated"]
    pub fn items(&mut self) -> impl Iterator<Item = Result<Item, Error>> {
        let output = &mut self.state().branch.get_mut().output;
        std::iter::from_fn(|| output.pop_front())
    }

    /// How many bytes or tokens are being kept because something may still go on from them.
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
        self.retained
    }

    /// Ends the input, and leaves the value for `finish`.
    #[track_caller]
    pub(crate) fn close(&mut self) -> Result<(), Error> {
        self.check()?;
        let closed = self.state().window.close();
        self.advance(closed, DeepRivals::default());
        if matches!(self.phase, Phase::Accepted(_)) { Ok(()) } else { self.check() }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn check(&self) -> Result<(), Error> {
        match &self.phase {
            Phase::Refused(error) => Err(error.clone()),
            Phase::Spent => panic!(
                "this parser has already returned its value, or its grammar has panicked. \
                 Make a new one for more input"
            ),
            _ => Ok(()),
        }
    }

    /// Ends the parse, unless an earlier error has.
    #[cold]
    fn refuse(&mut self, offset: u64, kind: ErrorKind) {
        if !matches!(self.phase, Phase::Refused(_)) {
            self.phase = Phase::Refused(self.state().error_at(offset, kind));
        }
    }

    fn state(&mut self) -> &mut State<I, Item> {
        self.state.get().get_mut()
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
        let state = self.state.get().get_mut();
        (state.keep, state.deep_rivals) = (state.window.end(), deep_rivals);
        let mut phase = replace(&mut self.phase, Phase::Spent);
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
                    match self.cursor.lend(state, || grammar.get().poll(&mut context)) {
                        Poll::Ready(parsed) => Phase::Returned(parsed),
                        Poll::Pending => {
                            state.assert_waiting();
                            let abort = state.branch.get_mut().abort.take();
                            break abort.map_or(Phase::Running(grammar), Phase::Refused);
                        }
                    }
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
        if arrived.is_err() {
            let end = state.window.end();
            self.refuse(end, ErrorKind::InvalidUtf8);
        }
    }
}

impl<I: Source + ?Sized, T, G: Future<Output = Parsed<T>>> Parser<I, (), G> {
    /// Reads input that is all there, and returns the grammar's value or the first error, even one
    /// that the grammar has recovered from.
    ///
    /// It is for a grammar without items. For one that emits some, use [`read`](Self::read).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// assert_eq!(Parser::new(|input: Cursor| input.take(2)).parse("ok"), Ok("ok".to_owned()));
    /// ```
    #[track_caller]
    pub fn parse(mut self, whole: impl AsRef<[I::Unit]>) -> Result<T, Error> {
        let value = self.push(whole).and_then(|()| self.finish());
        self.items().collect::<Result<(), _>>()?;
        value
    }
}

impl<I: Source + ?Sized, Item, G: Future> fmt::Debug for Parser<I, Item, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parser").field("retained", &self.retained).finish_non_exhaustive()
    }
}
