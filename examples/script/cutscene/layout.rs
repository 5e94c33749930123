//! What stands between statements, and how to find the next after a mistake.
//!
//! A *margin* is the white space that a line starts with.

use behaviors::parse::Cursor;

use super::syntax::Statement;

pub type Input = Cursor<str, Statement>;

pub fn spaces(input: Input) -> impl Future<Output = Option<char>> {
    input.skip_while(is_space)
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() && !ends_line(c)
}

fn ends_line(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// Skips to the next statement on this line, if there is one.
pub async fn has_statement(input: Input) -> bool {
    let next = input.skip_while(|c| is_space(c) || c == ';').await;
    next.is_some_and(|c| !ends_line(c) && c != '#' && c != '}')
}

/// From the end of a line's last statement, skips to the next line with code, and gives its margin.
async fn next_line(input: Input) -> Option<String> {
    let mut margin = None;
    loop {
        match input.peek().await {
            Some('#') => _ = input.skip_while(|c| !ends_line(c)).await,
            Some('\n' | '\r') => {
                input.next().await.ok()?;
                margin = Some(input.take_while(is_space).await);
            }
            next => return next.and(margin),
        }
    }
}

/// Skips to the next statement on any line, keeps `margin` up to date, and gives what is there.
pub async fn next_statement(input: Input, margin: &mut String) -> Option<char> {
    loop {
        match input.skip_while(|c| is_space(c) || c == ';').await {
            Some('#' | '\n' | '\r') => *margin = next_line(input).await?,
            next => return next,
        }
    }
}

/// Goes to the next line if `accepts` its margin and it closes no brace, and gives that margin.
pub async fn next_line_if(input: Input, accepts: impl Fn(&str) -> bool) -> Option<String> {
    let is_accepted = async {
        let found = next_line(input).await;
        Ok(found.is_some_and(|it| accepts(&it)) && input.peek().await != Some('}'))
    };
    if input.lookahead(is_accepted).await? { next_line(input).await } else { None }
}

/// Goes to the next line if that has this `margin` and starts with `else`.
pub async fn go_to_else(input: Input, margin: &str) -> bool {
    let is_else = async {
        let found = next_line(input).await;
        Ok(found.is_some_and(|it| it == margin) && input.keyword("else").await.is_ok())
    };
    input.lookahead(is_else).await == Some(true) && next_line(input).await.is_some()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Braces {
    None,
    Open,
}

/// Skips the rest of a faulty statement and any block that it opens, so that the body of a faulty
/// `if` is not played. The lines under it are its own if it starts its line, which has `margin`.
pub async fn skip_statement(input: Input, margin: Option<&str>, braces: Braces) {
    skip_line(input, braces).await;
    let Some(margin) = margin else { return };
    let is_deeper = |found: &str| found.starts_with(margin) && found != margin;
    while next_line_if(input, is_deeper).await.is_some() || go_to_else(input, margin).await {
        skip_line(input, braces).await;
    }
}

/// Goes on over line ends between braces, and stops at a `}` that closes an enclosing block.
fn skip_line(input: Input, braces: Braces) -> impl Future<Output = Option<char>> {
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
            (Within::Code, '}') => return braces == Braces::None,
            _ => {}
        }
        true
    })
}
