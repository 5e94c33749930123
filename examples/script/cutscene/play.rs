//! Each statement as a behavior.

use std::time::Duration;

use behaviors::prelude::*;

use super::scene::{Problem, Scene, shown};
use super::syntax::{Command, Part, Statement};

type Cx = behaviors::Cx<(), Scene>;

const MOST_COMMANDS: u32 = 100_000;
const LONGEST: Duration = Duration::from_secs(3600);

/// A statement of the script itself, which is stopped if it runs away.
pub fn behavior(statement: Statement) -> Behavior<(), Scene> {
    Behavior::new(|cx: Cx| async move {
        cx.with(|scene| scene.commands = 0);
        let reason = first! {
            () = play(cx, &statement) => return,
            () = cx.sleep(LONGEST) => "lasts more than an hour".to_owned(),
            () = cx.until(|scene| scene.commands > MOST_COMMANDS) => {
                format!("runs more than {MOST_COMMANDS} commands")
            }
        };
        let problem = Problem::new(statement.position, format!("stopped: this {reason}"));
        cx.with(|scene| scene.happenings.push(Err(problem)));
    })
}

/// A statement that has a problem reports it and ends, and the rest goes on.
async fn play(cx: Cx, statement: &Statement) {
    count_command(cx).await;
    if let Err(problem) = Box::pin(perform(cx, statement)).await {
        cx.with(|scene| scene.happenings.push(Err(problem)));
    }
}

async fn perform(cx: Cx, &Statement { position, ref command }: &Statement) -> Result<(), Problem> {
    let value = |formula| cx.get(|scene| scene.evaluate(formula, position));
    let duration = |formula| cx.get(|scene| scene.duration(formula, position));
    match command {
        Command::Say { speaker, parts } => {
            let mut line = speaker.as_ref().map_or(String::new(), |name| format!("{name}: "));
            for part in parts {
                match part {
                    Part::Text(text) => line += text,
                    Part::Value(formula) => line += &shown(value(formula)?),
                }
            }
            cx.with(|scene| scene.happenings.push(Ok((cx.now(), line))));
        }
        Command::Wait { seconds } => cx.sleep(duration(seconds)?).await,
        Command::Move { actor, x, y, seconds } => {
            let time = seconds.as_ref().map_or(Ok(Duration::ZERO), duration)?;
            walk(cx, actor, (value(x)?, value(y)?), time).await;
        }
        Command::Set { variable, value: formula } => {
            let number = value(formula)?;
            cx.with(|scene| scene.variables.insert(variable.clone(), number));
        }
        Command::If { cases, otherwise } => {
            let mut chosen = otherwise;
            for (condition, body) in cases {
                if value(condition)? != 0.0 {
                    chosen = body;
                    break;
                }
            }
            in_turn(cx, chosen).await;
        }
        Command::Repeat { times, body } => {
            let times = value(times)?;
            if times < 0.0 || times.fract() != 0.0 {
                return Err(Problem::new(position, format!("cannot repeat {times} times")));
            }
            for _ in 0..times as u64 {
                count_command(cx).await;
                in_turn(cx, body).await;
            }
        }
        Command::Do(body) => in_turn(cx, body).await,
        Command::Together(body) => _ = all(branches(cx, body)).await,
        Command::Race(body) if body.is_empty() => {}
        Command::Race(body) => first(branches(cx, body)).await,
    }
    Ok(())
}

async fn in_turn(cx: Cx, block: &[Statement]) {
    for statement in block {
        play(cx, statement).await;
    }
}

fn branches(cx: Cx, block: &[Statement]) -> Vec<impl Future<Output = ()>> {
    block.iter().map(|statement| play(cx, statement)).collect()
}

/// Tells where the actor stops, also when a `race` cuts the walk short.
async fn walk(cx: Cx, actor: &str, to: (f64, f64), time: Duration) {
    let from = cx.with(|scene| *scene.actors.entry(actor.to_owned()).or_default());
    let _tell = cx.defer(|scene| {
        let (x, y) = scene.actors[actor];
        let verb = if (x, y) == to { "reaches" } else { "stops at" };
        let line = format!("({actor} {verb} {}, {})", shown(x), shown(y));
        scene.happenings.push(Ok((cx.now(), line)));
    });
    cx.tween(time, |scene, progress| {
        let between =
            |from: f64, to: f64| from * f64::from(1.0 - progress) + to * f64::from(progress);
        if let Some(place) = scene.actors.get_mut(actor) {
            *place = (between(from.0, to.0), between(from.1, to.1));
        }
    })
    .await;
}

async fn count_command(cx: Cx) {
    cx.with(|scene| scene.commands += 1);
    if cx.get(|scene| scene.commands > MOST_COMMANDS) {
        never().await;
    }
}
