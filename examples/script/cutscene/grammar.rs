//! The cutscene language. Each rule reads the spaces after it, but never a line break.

use behaviors::parse::{Cursor, Operator, Parsed};

use super::syntax::Binary::*;
use super::syntax::{Block, Command, Formula, Part, Statement, Term, Unary};

type Input = Cursor<str, Statement>;

/// Emits each statement as soon as its line has ended.
pub async fn script(input: Input) -> Parsed {
    while blank_lines(input).await.is_some() {
        if let Some(statement) = input.recover(statement(input), skip_statement(input, 0)).await {
            input.emit(statement);
        }
    }
    Ok(())
}

async fn block(input: Input) -> Parsed<Block> {
    symbol(input, "{").await?;
    let mut body = Block::new();
    while blank_lines(input).await.is_some_and(|next| next != '}') {
        body.extend(input.recover(input.nested(statement(input)), skip_statement(input, 1)).await);
    }
    symbol(input, "}").await.map(|()| body)
}

async fn statement(input: Input) -> Parsed<Statement> {
    let position = input.position();
    let command = input.label("a statement", command(input)).await?;
    match input.peek().await {
        None | Some('\n' | '\r' | ';' | '#' | '}') => Ok(Statement { position, command }),
        Some(_) => Err(input.expected("end of line")),
    }
}

/// A plain `fn`, so that the alternatives are not built in the frame of each nested statement.
fn command(input: Input) -> impl Future<Output = Parsed<Command>> {
    input.choice((
        say(input),
        wait(input),
        movement(input),
        set(input),
        conditional(input),
        repeat(input),
        group(input, "do", Command::Do),
        group(input, "together", Command::Together),
        group(input, "race", Command::Race),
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

async fn conditional(input: Input) -> Parsed<Command> {
    opening(input, "if").await?;
    let mut cases = Vec::new();
    loop {
        cases.push((formula(input).await?, block(input).await?));
        if word(input, "else").await.is_err() {
            return Ok(Command::If { cases, otherwise: Block::new() });
        }
        if word(input, "if").await.is_err() {
            return Ok(Command::If { cases, otherwise: block(input).await? });
        }
    }
}

async fn stray_else(input: Input) -> Parsed<Command> {
    let position = input.position();
    input.keyword("else").await?;
    Err(input.reject(position, "`else` belongs on the line of the `}` that ends its `if`"))
}

async fn repeat(input: Input) -> Parsed<Command> {
    opening(input, "repeat").await?;
    Ok(Command::Repeat { times: formula(input).await?, body: block(input).await? })
}

async fn group(input: Input, kind: &'static str, make: fn(Block) -> Command) -> Parsed<Command> {
    opening(input, kind).await?;
    block(input).await.map(make)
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
    if !input.peek().await.is_some_and(|c| c.is_alphabetic() || c == '_') {
        return Err(input.expected("a name"));
    }
    // Anything beyond ASCII may follow, because accents and joiners are not alphabetic.
    let continues = |c: char| c.is_alphanumeric() || c == '_' || c > '\u{a0}' && !c.is_whitespace();
    let name = input.take_while(continues).await;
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

fn spaces(input: Input) -> impl Future<Output = Option<char>> {
    input.skip_while(|c| c.is_whitespace() && !ends_line(c))
}

/// Skips to the next statement, and gives its first character.
async fn blank_lines(input: Input) -> Option<char> {
    loop {
        match input.skip_while(|c| c.is_whitespace() || c == ';').await {
            Some('#') => input.skip_while(|c| !ends_line(c)).await,
            next => return next,
        };
    }
}

fn ends_line(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// Skips the rest of a faulty line and any block that it opens, so that the body of a faulty `if`
/// is not played. Stops at a `}` that closes one of the `enclosing` blocks.
fn skip_statement(input: Input, enclosing: usize) -> impl Future<Output = Option<char>> {
    #[derive(Clone, Copy)]
    enum Within {
        Code,
        Text,
        Escape,
        Comment,
    }
    let (mut open, mut within) = (0, Within::Code);
    input.skip_while(move |c| {
        match (within, c) {
            (_, '\n' | '\r') if open == 0 => return false,
            (_, '\n' | '\r') | (Within::Text, '"') => within = Within::Code,
            (Within::Code, '"') | (Within::Escape, _) => within = Within::Text,
            (Within::Text, '\\') => within = Within::Escape,
            (Within::Code, '#') => within = Within::Comment,
            (Within::Code, '{') => open += 1,
            (Within::Code, '}') if open > 0 => open -= 1,
            (Within::Code, '}') => return enclosing == 0,
            _ => {}
        }
        true
    })
}
