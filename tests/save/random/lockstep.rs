//! A behavior, an unrecorded one and a much restored twin, all given the same script.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use behaviors::prelude::*;
use behaviors::save::{Error, Options, Snapshot};
use fastrand::Rng;

use super::core_program::{Call, script};
use super::program::{Program, program};
use super::runner::{World, maker};
use crate::support::seeds;

const OPTIONS: Options<World> = Options::new().digest(|world| world.history.into());

/// Makes one call, and gives all that a host can see afterwards.
macro_rules! observe {
    ($behavior:expr, $world:expr, $call:expr) => {{
        let status = match $call {
            Call::Start => Some($behavior.start(&mut $world)),
            Call::Feed(key) => Some($behavior.feed(&key, &mut $world)),
            Call::Tick(time) => Some($behavior.tick(Duration::from_nanos(time), &mut $world)),
            Call::CatchUp(time) => {
                Some($behavior.catch_up(Duration::from_nanos(time), &mut $world))
            }
            Call::Toggle(flag) => {
                $world.flags[flag] ^= true;
                $world.is_away ^= flag == 1;
                None
            }
        };
        (status, $world.clone(), $behavior.needs(), $behavior.tree().map(|tree| tree.to_string()))
    }};
}

macro_rules! agree {
    ($what:literal, $found:expr, $expected:expr) => {
        match (&$found, &$expected) {
            (found, expected) if found == expected => {}
            (found, expected) => return Err(format!("{}: {found:?}, not {expected:?}", $what)),
        }
    };
}

#[derive(Default)]
struct Tally {
    restores: u64,
    notes: u64,
}

/// `played` gets each call before it is made.
fn play(
    program: &Arc<Program>,
    rng: &mut Rng,
    played: &mut Vec<Call>,
    tally: &mut Tally,
) -> Result<(), String> {
    let mut plain = Behavior::new(maker(program));
    let mut original = Behavior::recorded(OPTIONS, maker(program));
    let mut twin = SendBehavior::recorded(OPTIONS, maker(program));
    let [mut plain_world, mut world, mut twin_world] = [(); 3].map(|()| World::default());
    let script = script(rng);
    let (restore_one_in, inspect_at) = (rng.u8(1..5), rng.usize(5..2 * script.len()));
    // A tree shows the loser of a foreign race until the next step, and a recorded behavior takes more.
    let mut inspect_at =
        if format!("{program:?}").contains("ForeignRace") { usize::MAX } else { inspect_at };

    for (index, call) in script.into_iter().enumerate() {
        if original.is_finished() {
            break;
        }
        let saved = original.snapshot(&world);
        agree!("the twin's snapshot", twin.snapshot(&twin_world), saved);
        let restores = index == inspect_at || index < inspect_at && rng.u8(..restore_one_in) == 0;
        if matches!(saved, Err(Error::Unreplayable { .. })) {
            inspect_at += usize::from(index == inspect_at);
        } else if restores {
            let saved = saved.map_err(|error| error.to_string())?;
            let loaded = Snapshot::from_bytes(&saved.to_bytes().unwrap()).unwrap();
            let restore = || {
                SendBehavior::restore(&loaded, &world, OPTIONS, maker(program))
                    .map_err(|error| error.to_string())
            };
            let [mut exits, mut expected_exits] = [world.clone(), world.clone()];
            restore()?.cancel(&mut exits);
            std::mem::replace(&mut twin, restore()?).cancel(&mut expected_exits);
            agree!("cancelling a copy", exits, expected_exits);
            if twin.snapshot(&world).as_ref() != Ok(&saved) {
                let json = |it| serde_json::to_string(&it).unwrap();
                agree!("a copy's snapshot", twin.snapshot(&world).map(json), Ok(json(saved)));
            }
            agree!("a copy's needs", twin.needs(), original.needs());
            tally.restores += 1;
        } else {
            saved.map_err(|error| error.to_string())?;
        }
        if index == inspect_at {
            plain.inspect(0);
            original.inspect(0);
            twin.inspect(0);
        }
        played.push(call);
        let expected = observe!(plain, plain_world, call);
        agree!("the recorded behavior", observe!(original, world, call), expected);
        agree!("the twin", observe!(twin, twin_world, call), expected);
    }
    plain.cancel(&mut plain_world);
    original.cancel(&mut world);
    twin.cancel(&mut twin_world);
    agree!("the last exits", [&world, &twin_world], [&plain_world; 2]);
    tally.notes += u64::from(world.notes);
    Ok(())
}

/// `BEHAVIORS_SEEDS_PERCENT=5000` makes this 100,000 programs.
#[test]
fn a_restored_twin_is_indistinguishable_from_the_original() {
    let (mut tally, mut failures) = (Tally::default(), Vec::new());
    let seeds = seeds(2_000);
    for seed in seeds.clone() {
        let (mut rng, mut played) = (Rng::with_seed(seed), Vec::new());
        let program = Arc::new(program(&mut rng));
        let outcome =
            catch_unwind(AssertUnwindSafe(|| play(&program, &mut rng, &mut played, &mut tally)));
        if let Err(failure) = outcome.unwrap_or_else(|_| Err("it panicked".to_owned())) {
            failures.push(format!("seed {seed}: {failure}\n{program:?}\n{played:?}"));
        }
    }
    if let Some(shortest) = failures.iter().min_by_key(|failure| failure.len()) {
        panic!("{} programs failed. The shortest is {shortest}", failures.len());
    }
    let Tally { restores, notes } = tally;
    println!("{} programs, {restores} restores, {notes} notes", seeds.end);
    assert!(restores > 5 * seeds.end && notes > 5 * seeds.end, "the programs hardly did anything");
}
