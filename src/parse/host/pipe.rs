//! A lexer and a grammar of its tokens, as one parser.

use std::fmt::{Debug, Display};
use std::ops::Range;
use std::task::Poll;

use super::parser::Parser;
use crate::parse::cursor::Cursor;
use crate::parse::error::{Error, Fail, Parsed};
use crate::parse::input::{Places, Position, Source};

type Lexer<I, Token, L> = Parser<I, (Token, Range<Position>), L>;

impl<I, Token, L> Lexer<I, Token, L>
where
    I: Source + ?Sized,
    [I::Unit]: Source<Unit = I::Unit>,
    Token: Clone + PartialEq + Debug + Display + 'static,
    L: Future<Output = Parsed>,
{
    /// Joins this lexer to a `grammar` of its tokens. The lexer emits each token with its span, as
    /// [`spanned`](Cursor::spanned) gives them. Its [`Limits`](crate::parse::Limits) apply to each of the two.
    ///
    /// In `grammar`, positions are those of the source, and errors name a token as it displays. The
    /// errors that the lexer recovers from stand in order among the items.
    ///
    /// `grammar` gets each token once the next is known, because the [`position`](Cursor::position)
    /// after one token is the start of the next. For a line to be answered as soon as it is typed,
    /// emit its end twice.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn words(input: Cursor<str, (String, std::ops::Range<Position>)>) -> Parsed {
    ///     while input.skip_while(char::is_whitespace).await.is_some() {
    ///         let word = async { Ok(input.take_while(|c| !c.is_whitespace()).await) };
    ///         input.emit(input.spanned(word).await?);
    ///     }
    ///     Ok(())
    /// }
    /// let order = |words: Cursor<[String]>| words.literal(["go", "north"].map(String::from));
    /// let error = Parser::new(words).pipe(order).parse("\n  stay").unwrap_err();
    /// assert_eq!(error.to_string(), "line 2, column 3 (offset 3): expected go north, found stay");
    /// ```
    #[doc(alias("lexer", "tokenize", "then"))]
    pub fn pipe<Item, T, G: Future<Output = Parsed<T>>>(
        mut self,
        grammar: impl FnOnce(Cursor<[Token], Item>) -> G,
    ) -> Parser<[I::Unit], Item, impl Future<Output = Parsed<T>>> {
        let (limits, has_lines) = (self.state().limits, self.state().window.has_lines);
        let mut parser = Parser::with_limits(limits, |tokens: Cursor<[Token], Item>| {
            let places = Box::new(Places::new(Token::to_string));
            tokens.with(|state| state.window.places = Some(places));
            grammar(tokens)
        });
        parser.state().window.has_lines = has_lines;
        let mut pipe = Pipe { lexer: self, parser, tokens: Vec::new() };

        // The lexer gets the units as they are, so that it alone decodes them.
        let mut both = Parser::with_limits(limits, |input: Cursor<[I::Unit], Item>| {
            input.attempt(move |state, at| {
                let chunk = state.window.units_from(*at);
                *at = state.window.end();
                let is_last = state.window.token_at(*at).is_ready();
                let polled = pipe.poll(chunk, is_last, &mut |item| state.emit(item));
                state.retained_inside.set(pipe.lexer.retained() + pipe.parser.retained());
                polled.map_err(Fail::rejected)
            })
        });
        both.state().window.has_lines = has_lines;
        both
    }
}

struct Pipe<I: Source + ?Sized, Token, L: Future, Item, G: Future>
where
    Token: Clone + PartialEq + Debug + 'static,
{
    lexer: Lexer<I, Token, L>,
    parser: Parser<[Token], Item, G>,
    /// Those that the parser has the places of, and has not been given.
    tokens: Vec<Token>,
}

impl<I, Token, L, Item, T, G> Pipe<I, Token, L, Item, G>
where
    I: Source + ?Sized,
    Token: Clone + PartialEq + Debug + 'static,
    L: Future<Output = Parsed>,
    G: Future<Output = Parsed<T>>,
{
    fn poll(
        &mut self,
        chunk: &[I::Unit],
        is_last: bool,
        emit: &mut impl FnMut(Result<Item, Error>),
    ) -> Poll<Result<T, Error>> {
        let lexed = self.lexer.push(chunk);
        let lexed = if is_last { self.lexer.finish() } else { lexed };
        while let Some(item) = self.lexer.next_item() {
            match item {
                Ok((token, span)) => {
                    self.places().push(span);
                    self.tokens.push(token);
                }
                Err(error) => {
                    self.pass_all_before(error.position, emit)?;
                    emit(Err(error));
                }
            }
        }
        if let Err(error) = lexed {
            self.pass_all_before(error.position, emit)?;
            return Poll::Ready(Err(error));
        }
        if !is_last {
            self.pass(self.tokens.len().saturating_sub(1), emit)?;
            return Poll::Pending;
        }
        let source = &self.lexer.state().window;
        let end = source.locate(source.end());
        self.pass_all_before(end, emit)?;
        let value = self.parser.finish();
        self.parser.items().for_each(emit);
        Poll::Ready(value)
    }

    fn pass_all_before(
        &mut self,
        position: Position,
        emit: &mut impl FnMut(Result<Item, Error>),
    ) -> Result<(), Error> {
        self.places().end_gap_at(position);
        self.pass(self.tokens.len(), emit)
    }

    fn pass(
        &mut self,
        count: usize,
        emit: &mut impl FnMut(Result<Item, Error>),
    ) -> Result<(), Error> {
        let pushed = self.parser.push(self.tokens.drain(..count));
        self.parser.items().for_each(emit);
        pushed
    }

    fn places(&mut self) -> &mut Places<Token> {
        self.parser.state().window.places.as_mut().expect("`pipe` has set them")
    }
}
