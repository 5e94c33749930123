//! A lexer and a grammar of its tokens.

use std::fmt;
use std::ops::Range;

use behaviors::parse::{BoxedParser, Cursor, ErrorKind, Limits, Parsed, Parser, Position};
use fastrand::Rng;

use crate::support::seeds;
use crate::{Outcome, outcome};

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Word(String),
    Equals,
    LineEnd,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "the word `{word}`"),
            Self::Equals => f.write_str("an equals sign"),
            Self::LineEnd => f.write_str("the line's end"),
        }
    }
}

async fn lexer(input: Cursor<str, (Token, Range<Position>)>) -> Parsed {
    while let Some(next) = input.skip_while(|c| c == ' ').await {
        let token = input.spanned(async {
            match next {
                '=' => input.next().await.map(|_| Token::Equals),
                '\n' => input.next().await.map(|_| Token::LineEnd),
                _ if next.is_alphabetic() => {
                    Ok(Token::Word(input.take_while(char::is_alphabetic).await))
                }
                _ => Err(input.expected("a token")),
            }
        });
        if let Some(token) = input.recover(token, input.next()).await {
            if next == '\n' {
                input.emit(token.clone());
            }
            input.emit(token);
        }
    }
    Ok(())
}

type Tokens = Cursor<[Token], String>;

fn word(input: Tokens) -> impl Future<Output = Parsed<String>> {
    input.expect("a word", |token| if let Token::Word(word) = token { Some(word) } else { None })
}

async fn binding(input: Tokens) -> Parsed {
    let start = input.position();
    let (name, span) = input.spanned(word(input)).await?;
    assert_eq!(start, span.start);
    input.literal(Token::Equals).await?;
    let second = input.position();
    if word(input).await? == name {
        return Err(input.reject(second, "this is circular"));
    }
    input.emit(format!("{name} {}:{}-{}", start.line, start.column, span.end.column));
    Ok(())
}

async fn bindings(input: Tokens) -> Parsed {
    while input.skip_while(|token| token == Token::LineEnd).await.is_some() {
        input.recover(binding(input), input.skip_while(|token| token != Token::LineEnd)).await;
    }
    Ok(())
}

fn parser(limits: Limits) -> BoxedParser<[u8], String> {
    Parser::with_limits(limits, lexer).pipe(bindings).boxed()
}

/// What a host sees, which must be the same in chunks of any size.
fn lines(limits: Limits, text: impl AsRef<[u8]>) -> Vec<String> {
    let run = |size| outcome(parser(limits), text.as_ref().chunks(size));
    let whole = run(usize::MAX);
    (1..8).for_each(|size| assert_eq!(run(size), whole, "in chunks of {size}"));
    let Outcome { items, value } = whole;
    let all = items.into_iter().chain(value.err().map(Err));
    all.map(|item| item.unwrap_or_else(|error| error.to_string())).collect()
}

#[test]
fn errors_have_the_source_s_places_and_the_user_s_names() {
    assert_eq!(
        lines(Limits::new(), "\u{feff} zoë  = b\n\n  c d\ne =  e\nf = ? g\nh\ni =  "),
        [
            "zoë 1:2-5",
            "line 3, column 5 (offset 19): expected an equals sign, found the word `d`",
            "line 4, column 6 (offset 26): this is circular",
            "line 5, column 5 (offset 32): expected a token, found `?`",
            "f 5:1-2",
            "line 6, column 2 (offset 37): expected an equals sign, found the line's end",
            "line 7, column 6 (offset 43): expected a word, found end of input",
        ]
    );
}

#[test]
fn all_before_the_lexer_s_last_error_comes_out() {
    assert_eq!(
        lines(Limits::new(), b"a = b \xFF"),
        ["a 1:1-2", "line 1, column 7 (offset 6): invalid or incomplete UTF-8"]
    );
}

#[test]
fn the_grammar_s_error_comes_before_a_later_one_of_the_lexer() {
    let parser = Parser::new(lexer).pipe(|input: Tokens| input.literal(Token::Equals));
    let error = outcome(parser, [&b"= = \xFF"[..]]).error();
    assert_eq!(error.kind.to_string(), "expected end of input, found an equals sign");
}

#[test]
fn the_cut_changes_nothing_in_random_text_under_tight_limits() {
    let mut kinds = [0; 2];
    for seed in seeds(300) {
        let mut random = Rng::with_seed(seed);
        let limits = Limits::new().retained(random.usize(2..12));
        let pieces = ["a", "é", " ", "=", "\n", "?", "a = b"];
        let text: String = (0..20).filter_map(|_| random.choice(pieces)).collect();
        let is_refused = lines(limits, text).last().is_some_and(|it| it.contains("limit"));
        kinds[usize::from(is_refused)] += 1;
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

#[test]
fn endless_lines_are_answered_one_by_one_in_flat_memory() {
    let mut parser = parser(Limits::new().retained(8));
    for line in 1..5000 {
        assert_eq!(parser.feed(" na").count(), 0);
        assert!((2..5).contains(&parser.retained()));
        assert!(parser.feed("me = b\n").eq([Ok(format!("name {line}:2-6"))]));
    }
    let error = parser.push("interminable").unwrap_err();
    assert_eq!((error.kind, error.position.line), (ErrorKind::RetainedLimit(8), 5000));
}
