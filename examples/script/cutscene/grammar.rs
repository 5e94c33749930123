//! The cutscene language. Each rule reads the spaces after it, but never a line break.

use behaviors::parse::{Operator, Parsed};
use unicode_ident::{is_xid_continue, is_xid_start};

use super::layout::{self, Braces, Input, spaces};
use super::syntax::Binary::*;
use super::syntax::{Block, Command, Formula, Part, Statement, Term, Unary};

/// What is around a statement.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// That of its line.
    margin: &'a str,
    braces: Braces,
}

/// Emits each statement as soon as its line has ended, or a line has ended its indented block.
pub async fn script(input: Input) -> Parsed {
    let mut margin = input.take_while(layout::is_space).await;
    while layout::next_statement(input, &mut margin).await.is_some() {
        let place = Place { margin: &margin, braces: Braces::None };
        if let Some(statement) = input.recover(statement(input, place), skip(input, place)).await {
            input.emit(statement);
        }
    }
    Ok(())
}

#[derive(PartialEq)]
enum Style {
    Braced,
    Indented,
}

/// Boxed, so that a debug build has no copies of it on the stack at each level.
fn block(input: Input, place: Place<'_>) -> impl Future<Output = Parsed<(Block, Style)>> {
    Box::pin(async move {
        if symbol(input, "{").await.is_ok() {
            Ok((braced(input, place.margin.to_owned()).await?, Style::Braced))
        } else {
            Ok((indented(input, place).await?, Style::Indented))
        }
    })
}

async fn braced(input: Input, mut margin: String) -> Parsed<Block> {
    let mut body = Block::new();
    while layout::next_statement(input, &mut margin).await.is_some_and(|next| next != '}') {
        body.extend(inner_statement(input, Place { margin: &margin, braces: Braces::Open }).await);
    }
    symbol(input, "}").await.map(|()| body)
}

/// A `:`, and the lines under its own. The first of them sets the margin for all.
async fn indented(input: Input, outer: Place<'_>) -> Parsed<Block> {
    let colon = input.position();
    symbol(input, ":").await?;
    let (mut body, mut first) = (Block::new(), None);
    // Tabs under spaces count as inside, so that they are reported and do not end the block unnoticed.
    let is_inside = |margin: &str| !outer.margin.starts_with(margin);
    while let Some(margin) = layout::next_line_if(input, is_inside).await {
        let place = Place { margin: &margin, ..outer };
        if !margin.starts_with(outer.margin) || *first.get_or_insert(margin.clone()) != margin {
            input.report(input.position(), "this line's tabs and spaces differ from its block's");
            layout::skip_statement(input, None, outer.braces).await;
        }
        while layout::has_statement(input).await {
            body.extend(inner_statement(input, place).await);
        }
    }
    first.map(|_| body).ok_or_else(|| input.reject(colon, "an indented line must follow this `:`"))
}

fn inner_statement(input: Input, place: Place<'_>) -> impl Future<Output = Option<Statement>> {
    input.recover(input.nested(statement(input, place)), skip(input, place))
}

fn skip(input: Input, Place { margin, braces }: Place<'_>) -> impl Future<Output = ()> {
    let starts_line = input.position().column == 1 + margin.chars().count() as u64;
    layout::skip_statement(input, starts_line.then_some(margin), braces)
}

async fn statement(input: Input, place: Place<'_>) -> Parsed<Statement> {
    let position = input.position();
    let command = input.label("a statement", command(input, place)).await?;
    match input.peek().await {
        None | Some('\n' | '\r' | ';' | '#' | '}') => Ok(Statement { position, command }),
        Some(_) => Err(input.expected("end of line")),
    }
}

/// A plain `fn`, so that the alternatives are not built in the frame of each nested statement.
fn command(input: Input, place: Place<'_>) -> impl Future<Output = Parsed<Command>> {
    input.choice((
        say(input),
        wait(input),
        movement(input),
        set(input),
        conditional(input, place),
        repeat(input, place),
        group(input, place, "do", Command::Do),
        group(input, place, "together", Command::Together),
        group(input, place, "race", Command::Race),
        stray_else(input),
    ))
}

async fn say(input: Input) -> Parsed<Command> {
    opening(input, "say").await?;
    let speaker = input.optional(async {
        let speaker = name(input).await?;
        symbol(input, ":").await.map(|()| speaker)
    });
    let speaker = speaker.await?;
    let part = || {
        let value = async { formula(input).await.map(Part::Value) };
        input.choice((async { text(input).await.map(Part::Text) }, value))
    };
    let parts = input.separated(part, || symbol(input, ",")).await?;
    if parts.is_empty() {
        return Err(input.expected("a string"));
    }
    Ok(Command::Say { speaker, parts })
}

async fn wait(input: Input) -> Parsed<Command> {
    opening(input, "wait").await?;
    Ok(Command::Wait { seconds: formula(input).await? })
}

async fn movement(input: Input) -> Parsed<Command> {
    opening(input, "move").await?;
    let actor = name(input).await?;
    word(input, "to").await?;
    let x = formula(input).await?;
    symbol(input, ",").await?;
    let y = formula(input).await?;
    let seconds = match word(input, "in").await {
        Ok(()) => Some(formula(input).await?),
        Err(_) => None,
    };
    Ok(Command::Move { actor, x, y, seconds })
}

async fn set(input: Input) -> Parsed<Command> {
    opening(input, "set").await?;
    let variable = name(input).await?;
    symbol(input, "=").await?;
    Ok(Command::Set { variable, value: formula(input).await? })
}

async fn conditional(input: Input, place: Place<'_>) -> Parsed<Command> {
    opening(input, "if").await?;
    let mut cases = Vec::new();
    loop {
        let (condition, (body, style)) = (formula(input).await?, block(input, place).await?);
        cases.push((condition, body));
        if style == Style::Indented {
            layout::go_to_else(input, place.margin).await;
        }
        if word(input, "else").await.is_err() {
            return Ok(Command::If { cases, otherwise: Block::new() });
        }
        if word(input, "if").await.is_err() {
            return Ok(Command::If { cases, otherwise: block(input, place).await?.0 });
        }
    }
}

async fn stray_else(input: Input) -> Parsed<Command> {
    let position = input.position();
    input.keyword("else").await?;
    let message =
        "`else` belongs on the line of the `}` that ends its `if`, or right under an `if …:`";
    Err(input.reject(position, message))
}

async fn repeat(input: Input, place: Place<'_>) -> Parsed<Command> {
    opening(input, "repeat").await?;
    Ok(Command::Repeat { times: formula(input).await?, body: block(input, place).await?.0 })
}

async fn group(
    input: Input,
    place: Place<'_>,
    kind: &'static str,
    make: fn(Block) -> Command,
) -> Parsed<Command> {
    opening(input, kind).await?;
    Ok(make(block(input, place).await?.0))
}

const OPERATORS: &[Operator<str, Formula>] = &[
    Operator::left("or", 1, |a, b| a.binary(Or, b)),
    Operator::left("and", 2, |a, b| a.binary(And, b)),
    Operator::prefix("not", 3, |a| a.unary(Unary::Not)),
    Operator::left("==", 4, |a, b| a.binary(Equal, b)),
    Operator::left("!=", 4, |a, b| a.binary(Unequal, b)),
    Operator::left("<", 4, |a, b| a.binary(Less, b)),
    Operator::left("<=", 4, |a, b| a.binary(AtMost, b)),
    Operator::left(">", 4, |a, b| a.binary(Greater, b)),
    Operator::left(">=", 4, |a, b| a.binary(AtLeast, b)),
    Operator::left("+", 5, |a, b| a.binary(Add, b)),
    Operator::left("-", 5, |a, b| a.binary(Subtract, b)),
    Operator::left("*", 6, |a, b| a.binary(Multiply, b)),
    Operator::left("/", 6, |a, b| a.binary(Divide, b)),
    Operator::left("%", 6, |a, b| a.binary(Remainder, b)),
    Operator::prefix("-", 7, |a| a.unary(Unary::Negate)),
];

async fn formula(input: Input) -> Parsed<Formula> {
    let gap = || async { Ok(spaces(input).await) };
    input.label("a value", input.operators(OPERATORS, || operand(input), gap)).await
}

async fn operand(input: Input) -> Parsed<Formula> {
    let position = input.position();
    let term = match input.peek().await {
        Some('(') => {
            symbol(input, "(").await?;
            let inner = input.nested(formula(input)).await?;
            return symbol(input, ")").await.map(|()| inner);
        }
        Some('0'..='9' | '.') => {
            let convert = |numeral: &str| match numeral.parse::<f64>() {
                Ok(number) if number.is_finite() => Ok(Term::Number(number)),
                _ => Err(input.reject(position, "this is not a number")),
            };
            input.capture_while(|c| c.is_ascii_digit() || c == '.', convert).await?
        }
        _ => Term::Variable(input.label("a value", name(input)).await?, position),
    };
    Ok(Formula(vec![term]))
}

async fn text(input: Input) -> Parsed<String> {
    input.expect("a string", |c| (c == '"').then_some(())).await?;
    let mut text = String::new();
    loop {
        text +=
            &input.take_while(|c| c != '"' && c != '\\' && (c == '\t' || !c.is_control())).await;
        if input.next_if(|c| c == '\\').await.is_none() {
            return symbol(input, "\"").await.map(|()| text);
        }
        text.push(input.expect("`\"` or `\\`", |c| matches!(c, '"' | '\\').then_some(c)).await?);
    }
}

async fn name(input: Input) -> Parsed<String> {
    if !input.peek().await.is_some_and(|c| is_xid_start(c) || c == '_') {
        return Err(input.expected("a name"));
    }
    let name = input.take_while(is_xid_continue).await;
    spaces(input).await;
    Ok(name)
}

/// The keyword that decides which statement this is.
async fn opening(input: Input, keyword: &'static str) -> Parsed {
    word(input, keyword).await?;
    input.commit();
    Ok(())
}

async fn word(input: Input, keyword: &'static str) -> Parsed {
    input.keyword(keyword).await?;
    spaces(input).await;
    Ok(())
}

async fn symbol(input: Input, symbol: &'static str) -> Parsed {
    input.literal(symbol).await?;
    spaces(input).await;
    Ok(())
}
