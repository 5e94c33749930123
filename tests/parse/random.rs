//! Random grammars, and an interpreter that runs them on `behaviors::parse`.

use behaviors::parse::{Cursor, Parsed};
use fastrand::Rng;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

const WORDS: [&str; 10] = ["a", "a", "b", "ab", "aab", "ba", "é", "\n", " ", "a🙂"];
const SETS: [&str; 4] = ["a", "ab", "aé \n", "abé🙂 \r\n"];
const LABELS: [&str; 2] = ["this", "that"];

/// Each rule gives a string that shows how it matched.
#[derive(Debug)]
pub enum Rule {
    Literal(&'static str),
    Keyword(&'static str),
    Eat(&'static str),
    OneOf(&'static str),
    TakeWhile(&'static str),
    SkipWhile(&'static str),
    CaptureWhile(&'static str),
    Take(usize),
    Skip(usize),
    TakeUntil(&'static str),
    SkipUntil(&'static str),
    Peek,
    End,
    Expected,
    Reject,
    Report,
    Commit,
    CommitAll,
    Emit(u8),
    Call(usize),
    Sequence(Vec<Rule>),
    Choice(Vec<Rule>),
    Longest(Vec<Rule>),
    Optional(Box<Rule>),
    Many(Box<Rule>),
    Separated(Box<[Rule; 2]>),
    Until(Box<[Rule; 2]>),
    Label(&'static str, Box<Rule>),
    Spanned(Box<Rule>),
    Lookahead(Box<Rule>),
    Within(usize, Box<Rule>),
    Capture(Box<Rule>),
    Recover(Box<Rule>, &'static str),
}

/// Whether a capture refuses this.
pub fn is_reserved(text: &str) -> bool {
    text.len() % 3 == 2
}

fn pick(random: &mut Rng, among: &[&'static str]) -> &'static str {
    among[random.usize(..among.len())]
}

pub fn text(random: &mut Rng) -> String {
    let piece = |random: &mut Rng| if random.u8(..20) == 0 { "\r\n" } else { pick(random, &WORDS) };
    (0..random.usize(..10)).map(|_| piece(random)).collect()
}

/// The first rule is the start. It often ends by reading the rest, so that more input is accepted.
pub fn grammar(random: &mut Rng) -> Vec<Rule> {
    let mut start = vec![rule(random, 4)];
    if random.bool() {
        start.push(Rule::TakeWhile(SETS[3]));
    }
    vec![Rule::Sequence(start), rule(random, 3), rule(random, 2)]
}

fn rule(random: &mut Rng, height: u8) -> Rule {
    if height == 0 || random.u8(..6) == 0 {
        return leaf(random);
    }
    let (kind, count) = (random.u8(..21), random.usize(2..=3));
    let (label, set) = (pick(random, &LABELS), pick(random, &SETS));
    let limit = random.usize(..6);
    let mut child = || rule(random, height - 1);
    match kind {
        0..5 => Rule::Sequence((0..count).map(|_| child()).collect()),
        5..8 => Rule::Choice((0..count).map(|_| child()).collect()),
        8..11 => Rule::Longest((0..count).map(|_| child()).collect()),
        11 => Rule::Optional(child().into()),
        12 => Rule::Many(Rule::Sequence(vec![Rule::OneOf(set), child()]).into()),
        13 if count == 2 => Rule::Many(child().into()),
        13 => Rule::Separated([child(), child()].into()),
        14 => Rule::Until([child(), child()].into()),
        15 => Rule::Label(label, child().into()),
        16 => Rule::Spanned(child().into()),
        17 => Rule::Capture(child().into()),
        18 => Rule::Lookahead(child().into()),
        19 => Rule::Within(limit, child().into()),
        _ => Rule::Recover(child().into(), set),
    }
}

fn leaf(random: &mut Rng) -> Rule {
    let (word, set) = (pick(random, &WORDS), pick(random, &SETS));
    match random.u8(..35) {
        0..5 => Rule::Literal(word),
        5 => Rule::Keyword(word),
        6 => Rule::Eat(word),
        7..12 => Rule::OneOf(set),
        12 => Rule::TakeWhile(set),
        13 => Rule::CaptureWhile(set),
        14 | 15 => Rule::SkipWhile(set),
        16 | 17 => Rule::Take(random.usize(..4)),
        18 => Rule::Peek,
        19 => Rule::End,
        20 if random.bool() => Rule::Reject,
        20 => Rule::Expected,
        21..24 => Rule::Commit,
        24..28 => Rule::Emit(random.u8(..)),
        28 => Rule::Skip(random.usize(..4)),
        29 => Rule::TakeUntil(word),
        30 => Rule::SkipUntil(word),
        31 => Rule::Report,
        32 => Rule::CommitAll,
        _ => Rule::Call(random.usize(..3)),
    }
}

pub fn run<'a>(
    input: Cursor<str, u8>,
    grammar: &'a [Rule],
    rule: &'a Rule,
) -> LocalBoxFuture<'a, Parsed<String>> {
    let run = move |rule| run(input, grammar, rule);
    let within = |set: &'static str| move |c| set.contains(c);
    let unless_reserved = move |text: &str| match is_reserved(text) {
        true => Err(input.expected("a free word")),
        false => Ok(text.to_owned()),
    };
    async move {
        Ok(match rule {
            Rule::Literal(word) => input.literal(*word).await.map(|()| word.to_string())?,
            Rule::Keyword(word) => input.keyword(*word).await.map(|()| word.to_string())?,
            Rule::Eat(word) => input.eat(*word).await.to_string(),
            Rule::OneOf(set) => input.expect(set, |c| set.contains(c).then_some(c)).await?.into(),
            Rule::TakeWhile(set) => input.take_while(within(set)).await,
            Rule::SkipWhile(set) => input.skip_while(within(set)).map(|it| format!("{it:?}")).await,
            Rule::Take(count) => input.take(*count).await?,
            Rule::Skip(count) => input.skip(*count as u64).await.map(|()| String::new())?,
            Rule::TakeUntil(word) => input.take_until(*word).await?,
            Rule::SkipUntil(word) => input.skip_until(*word).await.map(|()| String::new())?,
            Rule::Report => {
                input.report(input.position(), "no");
                String::new()
            }
            Rule::CommitAll => {
                input.commit_all();
                String::new()
            }
            Rule::Lookahead(rule) => list(input.lookahead(run(rule)).await),
            Rule::Within(limit, rule) => input.within(*limit, run(rule)).await?,
            Rule::Peek => format!("{:?}", input.peek().await),
            Rule::End => input.end().await.map(|()| String::new())?,
            Rule::Expected => return Err(input.expected("luck")),
            Rule::Reject => return Err(input.reject(input.position(), "no")),
            Rule::Commit => {
                input.commit();
                String::new()
            }
            Rule::Emit(item) => {
                input.emit(*item);
                String::new()
            }
            Rule::Call(index) => input.nested(run(&grammar[*index])).await?,
            Rule::Sequence(rules) => {
                let mut values = Vec::new();
                for rule in rules {
                    values.push(run(rule).await?);
                }
                list(values)
            }
            Rule::Choice(rules) => input.choice(numbered(rules.iter().map(run))).await?,
            Rule::Longest(rules) => input.longest(numbered(rules.iter().map(run))).await?,
            Rule::Optional(rule) => list(input.optional(run(rule)).await?),
            Rule::Many(rule) => list(input.many(|| run(rule)).await?),
            Rule::Separated(pair) => {
                list(input.separated(|| run(&pair[0]), || run(&pair[1])).await?)
            }
            Rule::Until(pair) => {
                list(input.repeat_until(|| run(&pair[0]), || run(&pair[1])).await?)
            }
            Rule::Label(label, rule) => input.label(label, run(rule)).await?,
            Rule::Spanned(rule) => {
                let (value, span) = input.spanned(run(rule)).await?;
                let ends = [span.start, span.end].map(|it| (it.offset, it.line, it.column));
                format!("{value}{ends:?}")
            }
            Rule::Capture(rule) => input.capture(run(rule), unless_reserved).await?,
            Rule::CaptureWhile(set) => input.capture_while(within(set), unless_reserved).await?,
            Rule::Recover(rule, set) => {
                list(input.recover(run(rule), input.skip_while(within(set))).await)
            }
        })
    }
    .boxed_local()
}

fn numbered(
    rules: impl Iterator<Item: Future<Output = Parsed<String>>>,
) -> Vec<impl Future<Output = Parsed<String>>> {
    rules
        .enumerate()
        .map(|(index, rule)| async move { Ok(format!("{index}:{}", rule.await?)) })
        .collect()
}

pub fn list(values: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", values.into_iter().collect::<Vec<_>>().join(","))
}
