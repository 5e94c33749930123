//! The world that a script plays in, and what its formulas come to there.

use std::collections::HashMap;
use std::time::Duration;

use behaviors::parse::Position;

use super::syntax::{Binary, Formula, Term, Unary};

#[derive(Default)]
pub struct Scene {
    pub variables: HashMap<String, f64>,
    /// An actor enters at (0, 0).
    pub actors: HashMap<String, (f64, f64)>,
    /// What has happened since the host last looked, timed from the start of the statement.
    pub happenings: Vec<Result<(Duration, String), Problem>>,
    /// How many commands the current statement has begun.
    pub commands: u32,
}

#[derive(Debug, PartialEq)]
pub struct Problem {
    pub position: Position,
    pub message: String,
}

impl Problem {
    pub fn new(position: Position, message: impl ToString) -> Self {
        Self { position, message: message.to_string() }
    }
}

impl Scene {
    /// A comparison is 1 or 0, and any number but 0 counts as true.
    pub fn evaluate(&self, formula: &Formula, statement: Position) -> Result<f64, Problem> {
        let mut stack = Vec::new();
        for term in &formula.0 {
            let mut pop = || stack.pop().expect("operands come before their operator");
            let value: f64 = match *term {
                Term::Number(number) => number,
                Term::Variable(ref name, position) => *self
                    .variables
                    .get(name)
                    .ok_or_else(|| Problem::new(position, format!("`{name}` has not been set")))?,
                Term::Unary(Unary::Negate) => 0.0 - pop(),
                Term::Unary(Unary::Not) => f64::from(pop() == 0.0),
                Term::Binary(operator) => {
                    let right = pop();
                    apply(operator, pop(), right)
                }
            };
            if !value.is_finite() {
                return Err(Problem::new(statement, "a value here divides by zero or overflows"));
            }
            stack.push(value);
        }
        Ok(stack[0])
    }

    pub fn duration(&self, seconds: &Formula, statement: Position) -> Result<Duration, Problem> {
        let seconds = self.evaluate(seconds, statement)?;
        if seconds < 0.0 {
            return Err(Problem::new(statement, format!("{seconds} seconds is less than no time")));
        }
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }
}

fn apply(operator: Binary, a: f64, b: f64) -> f64 {
    match operator {
        Binary::Or => f64::from(a != 0.0 || b != 0.0),
        Binary::And => f64::from(a != 0.0 && b != 0.0),
        Binary::Equal => f64::from(a == b),
        Binary::Unequal => f64::from(a != b),
        Binary::Less => f64::from(a < b),
        Binary::AtMost => f64::from(a <= b),
        Binary::Greater => f64::from(a > b),
        Binary::AtLeast => f64::from(a >= b),
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a / b,
        Binary::Remainder => a % b,
    }
}

/// To at most six decimals, so that `0.1 + 0.2` shows as it is meant.
pub fn shown(number: f64) -> String {
    match format!("{number:.6}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        digits => digits.to_owned(),
    }
}
