//! A plain backtracking parser for the random grammars. It has the whole text and never waits.

use std::mem::{replace, take};

use crate::random::{Rule, is_reserved, list};

/// An offset, a line and a column.
pub type Place = (u64, u64, u64);

#[derive(Debug, PartialEq)]
pub enum Problem {
    Unexpected { expected: Vec<String>, at_end: bool },
    Rejected,
    TooDeep,
    NoProgress,
}

pub type Report = (Place, Problem);

enum Failure {
    Soft,
    Hard,
    Rejected(Report),
    Fatal(Report),
}

/// What the grammar, or one alternative, has done so far.
#[derive(Default)]
struct Attempt {
    at: usize,
    committed: bool,
    committed_all: bool,
    items: Vec<Result<u8, Report>>,
    furthest: usize,
    expected: Vec<String>,
}

struct Backtracker<'a> {
    grammar: &'a [Rule],
    text: &'a str,
    depth_left: usize,
    now: Attempt,
}

type Parsed<T = String> = Result<T, Failure>;

pub fn parse(
    grammar: &[Rule],
    text: &str,
    depth: usize,
) -> (Vec<Result<u8, Report>>, Result<String, Report>) {
    let mut parser = Backtracker { grammar, text, depth_left: depth, now: Attempt::default() };
    let parsed = parser.run(&grammar[0]).and_then(|value| parser.run(&Rule::End).map(|_| value));
    let value = parsed.map_err(|failure| parser.report(failure));
    (parser.now.items, value)
}

impl Backtracker<'_> {
    fn run(&mut self, rule: &Rule) -> Parsed {
        let (start, rest) = (self.now.at, &self.text[self.now.at..]);
        let run_of = |set: &str| rest.len() - rest.trim_start_matches(|c| set.contains(c)).len();
        Ok(match rule {
            Rule::Literal(word) => self.literal(word, rest.starts_with(word))?,
            Rule::Keyword(word) => {
                let ends = |after: &str| !after.starts_with(char::is_alphanumeric);
                self.literal(word, rest.strip_prefix(word).is_some_and(ends))?
            }
            Rule::Eat(word) => self.literal(word, rest.starts_with(word)).is_ok().to_string(),
            Rule::OneOf(set) => match rest.chars().next().filter(|&c| set.contains(c)) {
                Some(c) => self.read(c.len_utf8()),
                None => return Err(self.miss(set)),
            },
            Rule::TakeWhile(set) => self.read(run_of(set)),
            Rule::SkipWhile(set) => {
                self.read(run_of(set));
                self.run(&Rule::Peek)?
            }
            Rule::Take(count) => {
                let taken = self.read(rest.chars().take(*count).map(char::len_utf8).sum());
                if taken.chars().count() < *count {
                    return Err(self.miss("more input"));
                }
                taken
            }
            Rule::Skip(count) => self.run(&Rule::Take(*count)).map(|_| String::new())?,
            Rule::TakeUntil(word) => {
                let before = self.read(rest.find(word).unwrap_or(rest.len()));
                self.literal(word, rest.contains(word)).map(|_| before)?
            }
            Rule::SkipUntil(word) => self.run(&Rule::TakeUntil(word)).map(|_| String::new())?,
            Rule::Report => {
                self.now.items.push(Err((self.place(start), Problem::Rejected)));
                String::new()
            }
            Rule::CommitAll => {
                self.now.committed_all = true;
                self.run(&Rule::Commit)?
            }
            Rule::Lookahead(rule) => {
                let outer = replace(&mut self.now, Attempt { at: start, ..Attempt::default() });
                let parsed = self.run(rule);
                self.now = outer;
                match parsed {
                    Err(fatal @ Failure::Fatal(_)) => return Err(fatal),
                    parsed => list(parsed.ok()),
                }
            }
            Rule::Within(..) => unreachable!("it cannot tell how far a rule looks"),
            Rule::Peek => format!("{:?}", rest.chars().next()),
            Rule::End if rest.is_empty() => String::new(),
            Rule::End => return Err(self.miss("end of input")),
            Rule::Expected => return Err(self.miss("luck")),
            Rule::Reject => return Err(Failure::Rejected((self.place(start), Problem::Rejected))),
            Rule::Commit => {
                self.now.committed = true;
                String::new()
            }
            Rule::Emit(item) => {
                self.now.items.push(Ok(*item));
                String::new()
            }
            Rule::Call(_) if self.depth_left == 0 => return Err(self.fatal(Problem::TooDeep)),
            Rule::Call(index) => {
                self.depth_left -= 1;
                let parsed = self.run(&self.grammar[*index]);
                self.depth_left += 1;
                parsed?
            }
            Rule::Sequence(rules) => {
                list(rules.iter().map(|it| self.run(it)).collect::<Parsed<Vec<_>>>()?)
            }
            Rule::Choice(rules) => self.choose(rules, |_| true)?,
            Rule::Longest(rules) => self.choose(rules, |attempt| attempt.committed)?,
            Rule::Optional(rule) => list(self.optional(|it| it.run(rule))?),
            Rule::Many(rule) => self.repeat(Vec::new(), |it| it.optional(|it| it.run(rule)))?,
            Rule::Separated(pair) => match self.optional(|it| it.run(&pair[0]))? {
                None => list([]),
                Some(first) => self.repeat(vec![first], |it| {
                    it.optional(|it| it.run(&pair[1]).and_then(|_| it.run(&pair[0])))
                })?,
            },
            Rule::Until(pair) => {
                self.repeat(Vec::new(), |it| match it.optional(|it| it.run(&pair[1]))? {
                    Some(_) => Ok(None),
                    None => it.run(&pair[0]).map(Some),
                })?
            }
            Rule::Label(label, rule) => {
                let older = if self.now.furthest == start { self.now.expected.len() } else { 0 };
                let parsed = self.run(rule);
                if self.now.furthest == start
                    && self.now.expected[older..].iter().any(|it| !it.is_empty())
                {
                    self.now.expected.splice(older.., [label.to_string()]);
                }
                parsed?
            }
            Rule::Spanned(rule) => {
                let value = self.run(rule)?;
                format!("{value}{:?}", [self.place(start), self.place(self.now.at)])
            }
            Rule::Capture(rule) => {
                self.run(rule)?;
                let captured = &self.text[start..self.now.at];
                if is_reserved(captured) {
                    self.now.at = start;
                    return Err(self.miss("a free word"));
                }
                captured.to_owned()
            }
            Rule::CaptureWhile(set) => self.run(&Rule::Capture(Rule::TakeWhile(set).into()))?,
            Rule::Recover(rule, set) => self.recover(rule, set)?,
        })
    }

    fn recover(&mut self, rule: &Rule, skipped: &'static str) -> Parsed {
        let start = self.now.at;
        let (furthest, mut older) = (take(&mut self.now.furthest), take(&mut self.now.expected));
        if furthest == start && !older.is_empty() {
            (self.now.furthest, self.now.expected) = (start, older.clone());
        }
        let value = match self.run(rule) {
            Ok(value) if furthest == start && !older.is_empty() => return Ok(list([value])),
            Ok(value) => Some(value),
            Err(fatal @ Failure::Fatal(_)) => return Err(fatal),
            Err(failure) => {
                if furthest > start && self.now.furthest.max(self.now.at) == furthest {
                    self.expect(furthest, Vec::new());
                    self.now.expected.splice(..0, older.clone());
                }
                let report = self.report(failure);
                self.now.items.push(Err(report));
                (self.now.furthest, self.now.expected) = (0, Vec::new());
                if furthest == self.now.at {
                    // They are spent. As blanks, they leave an enclosing label's count right.
                    older.fill(String::new());
                }
                None
            }
        };
        let own = replace(&mut self.now.expected, older);
        let at = replace(&mut self.now.furthest, furthest);
        self.expect(at, own);
        if value.is_none() {
            self.run(&Rule::SkipWhile(skipped))?;
        }
        Ok(list(value))
    }

    fn read(&mut self, length: usize) -> String {
        self.now.at += length;
        self.text[self.now.at - length..self.now.at].to_owned()
    }

    fn literal(&mut self, word: &str, is_there: bool) -> Parsed {
        match word {
            _ if is_there => Ok(self.read(word.len())),
            "\n" => Err(self.miss("end of line")),
            _ => Err(self.miss(&format!("`{word}`"))),
        }
    }

    fn miss(&mut self, what: &str) -> Failure {
        self.expect(self.now.at, vec![what.to_owned()]);
        Failure::Soft
    }

    fn expect(&mut self, at: usize, expected: Vec<String>) {
        if at > self.now.furthest {
            (self.now.furthest, self.now.expected) = (at, expected);
        } else if at == self.now.furthest {
            self.now.expected.extend(expected);
        }
    }

    /// Runs an alternative, and goes back unless it has failed for good.
    fn attempt(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed<(Option<String>, Attempt)> {
        let fresh = Attempt { at: self.now.at, ..Attempt::default() };
        let outer = replace(&mut self.now, fresh);
        let parsed = rule(self);
        let mut attempt = replace(&mut self.now, outer);
        if !attempt.expected.is_empty() {
            self.expect(attempt.furthest, take(&mut attempt.expected));
        }
        if attempt.committed_all {
            (self.now.committed, self.now.committed_all) = (true, true);
        }
        if attempt.committed {
            self.now.items.append(&mut attempt.items);
        }
        match parsed {
            Ok(value) => Ok((Some(value), attempt)),
            Err(Failure::Soft) if !attempt.committed => Ok((None, attempt)),
            Err(failure) => {
                self.now.at = attempt.at;
                Err(if let Failure::Soft = failure { Failure::Hard } else { failure })
            }
        }
    }

    fn accept(&mut self, (value, winner): (String, Attempt)) -> String {
        self.now.at = winner.at;
        self.now.items.extend(winner.items);
        value
    }

    fn choose(&mut self, rules: &[Rule], wins_outright: fn(&Attempt) -> bool) -> Parsed {
        let mut best: Option<(String, Attempt)> = None;
        for (index, rule) in rules.iter().enumerate() {
            let (Some(value), attempt) = self.attempt(|it| it.run(rule))? else { continue };
            let candidate = (format!("{index}:{value}"), attempt);
            if wins_outright(&candidate.1) {
                return Ok(self.accept(candidate));
            }
            best = best.filter(|best| best.1.at >= candidate.1.at).or(Some(candidate));
        }
        best.map(|best| self.accept(best)).ok_or(Failure::Soft)
    }

    fn optional(&mut self, rule: impl FnOnce(&mut Self) -> Parsed) -> Parsed<Option<String>> {
        let (value, attempt) = self.attempt(rule)?;
        Ok(value.map(|value| self.accept((value, attempt))))
    }

    fn repeat(
        &mut self,
        mut values: Vec<String>,
        round: impl Fn(&mut Self) -> Parsed<Option<String>>,
    ) -> Parsed {
        loop {
            let start = self.now.at;
            let Some(value) = round(self)? else { return Ok(list(values)) };
            if self.now.at == start {
                return Err(self.fatal(Problem::NoProgress));
            }
            values.push(value);
        }
    }

    fn fatal(&self, problem: Problem) -> Failure {
        Failure::Fatal((self.place(self.now.at), problem))
    }

    fn report(&mut self, failure: Failure) -> Report {
        if let Failure::Rejected(report) | Failure::Fatal(report) = failure {
            return report;
        }
        self.expect(self.now.at, Vec::new());
        self.now.at = self.now.furthest;
        let mut expected = Vec::new();
        for what in take(&mut self.now.expected) {
            if !what.is_empty() && !expected.contains(&what) {
                expected.push(what);
            }
        }
        (
            self.place(self.now.at),
            Problem::Unexpected { expected, at_end: self.now.at == self.text.len() },
        )
    }

    fn place(&self, offset: usize) -> Place {
        let lines: Vec<_> = self.text[..offset].split('\n').collect();
        (offset as u64, lines.len() as u64, lines[lines.len() - 1].chars().count() as u64 + 1)
    }
}
