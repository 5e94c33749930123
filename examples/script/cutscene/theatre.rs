//! The host: it feeds the parser, and plays each statement as it comes out.

use std::io::{self, Read, Write};
use std::time::Duration;

use behaviors::Status;
use behaviors::parse::{Error, Parser, Position};

use super::lines::lines;
use super::listing::Listing;
use super::scene::{Problem, Scene};
use super::syntax::Statement;
use super::{grammar, play};

const FRAME: Duration = Duration::from_millis(20);

pub struct Theatre<'a> {
    name: &'a str,
    out: &'a mut dyn Write,
    errors: &'a mut dyn Write,
    /// Lets time pass for the audience too.
    pause: fn(Duration),
    scene: Scene,
    listing: Listing,
    clock: Duration,
    last_problem: Option<Position>,
}

impl<'a> Theatre<'a> {
    pub fn new(
        name: &'a str,
        out: &'a mut dyn Write,
        errors: &'a mut dyn Write,
        pause: fn(Duration),
    ) -> Self {
        let (scene, listing) = Default::default();
        Self { name, out, errors, pause, scene, listing, clock: Duration::ZERO, last_problem: None }
    }

    /// Plays `script`, and says whether it was free of errors.
    pub fn run(mut self, script: impl Read) -> io::Result<bool> {
        let mut parser = Parser::new(grammar::script);
        let mut lines = Parser::new(lines).read(script);
        while !parser.is_done() {
            let items: Vec<_> = match lines.next().transpose()? {
                Some(line) => {
                    self.listing.push(&line);
                    parser.feed(line).collect()
                }
                None => parser.feed_end().collect(),
            };
            for item in items {
                match item {
                    Ok(statement) => self.play(statement)?,
                    Err(Error { position, kind, .. }) => {
                        self.report(Problem::new(position, kind))?
                    }
                }
            }
        }
        Ok(self.last_problem.is_none())
    }

    fn play(&mut self, statement: Statement) -> io::Result<()> {
        self.listing.forget_before(statement.position.line);
        let began = self.clock;
        let mut behavior = play::behavior(statement);
        let mut status = behavior.start(&mut self.scene);
        loop {
            for happening in std::mem::take(&mut self.scene.happenings) {
                match happening {
                    Ok((time, line)) => {
                        writeln!(self.out, "{:7.2}  {line}", (began + time).as_secs_f64())?
                    }
                    Err(problem) => self.report(problem)?,
                }
            }
            if status != Status::Running {
                return self.out.flush();
            }
            let needs = behavior.needs();
            let to_deadline = needs.time_left().unwrap_or(FRAME);
            let elapsed = if needs.frames() { to_deadline.min(FRAME) } else { to_deadline };
            (self.pause)(elapsed);
            self.clock += elapsed;
            status = behavior.tick(elapsed, &mut self.scene);
        }
    }

    fn report(&mut self, Problem { position, message }: Problem) -> io::Result<()> {
        // A loop meets its problem in each round, and every open block meets the end of the file.
        if self.last_problem.replace(position) == Some(position) {
            return Ok(());
        }
        let Position { line, column, .. } = position;
        writeln!(self.errors, "{}:{line}:{column}: {message}", self.name)?;
        writeln!(self.errors, "{}", self.listing.excerpt(position))
    }
}
