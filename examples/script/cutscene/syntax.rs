//! What a script is made of.

use behaviors::parse::Position;

#[derive(Debug, PartialEq)]
pub struct Statement {
    pub position: Position,
    pub command: Command,
}

#[derive(Debug, PartialEq)]
pub enum Command {
    Say { speaker: Option<String>, parts: Vec<Part> },
    Wait { seconds: Formula },
    Move { actor: String, x: Formula, y: Formula, seconds: Option<Formula> },
    Set { variable: String, value: Formula },
    If { cases: Vec<(Formula, Block)>, otherwise: Block },
    Repeat { times: Formula, body: Block },
    Do(Block),
    Together(Block),
    Race(Block),
}

pub type Block = Vec<Statement>;

#[derive(Debug, PartialEq)]
pub enum Part {
    Text(String),
    Value(Formula),
}

/// An expression in postfix order. It is flat, so a long one takes no stack to evaluate or drop.
#[derive(Debug, PartialEq)]
pub struct Formula(pub Vec<Term>);

#[derive(Debug, PartialEq)]
pub enum Term {
    Number(f64),
    Variable(String, Position),
    Unary(Unary),
    Binary(Binary),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Formula {
    pub fn unary(mut self, operator: Unary) -> Self {
        self.0.push(Term::Unary(operator));
        self
    }

    pub fn binary(mut self, operator: Binary, right: Self) -> Self {
        self.0.extend(right.0);
        self.0.push(Term::Binary(operator));
        self
    }
}
