//! Whatever its bytes, a snapshot is refused, or restores into a behavior that runs on and can be
//! saved again. The input picks a random program, plays it, and damages its snapshot under the checksum.

#![no_main]

#[path = "../../tests/save/random/program.rs"]
mod program;
#[path = "../../tests/save/random/runner.rs"]
mod runner;
#[path = "../../tests/save/seal.rs"]
mod seal;

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use behaviors::Behavior;
use behaviors::save::{Error, Options, Snapshot};
use fastrand::Rng;
use runner::{World, maker};
use seal::{HEADER, sealed};

libfuzzer_sys::fuzz_target!(init: tolerate_runaways(), |input: &[u8]| {
    let _ = Snapshot::<char, World>::from_bytes(input);
    let _ = Snapshot::<(), ()>::from_bytes(&sealed(input));
    if let Some((seed, edits)) = input.split_first_chunk() {
        let _ = panic::catch_unwind(AssertUnwindSafe(|| damage(u16::from_le_bytes(*seed), edits)));
    }
});

/// A forged clock can put a million deadlines into one step, and the budget rightly stops that.
/// Any other panic is a crash, even one that `restore` would catch.
fn tolerate_runaways() {
    let crash = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !info.payload_as_str().is_some_and(|text| text.starts_with("runaway behavior")) {
            crash(info);
        }
    }));
}

fn damage(seed: u16, edits: &[u8]) {
    let mut rng = Rng::with_seed(seed.into());
    let program = Arc::new(program::program(&mut rng));
    let (mut original, mut world) =
        (Behavior::recorded(Options::new(), maker(&program)), World::default());
    play(&mut original, &mut world, &mut rng);
    let Ok(saved) = original.snapshot(&world) else { return };

    let mut body = saved.to_bytes().unwrap().split_off(HEADER);
    for &[low, high, byte] in edits.as_chunks().0.iter().take(8) {
        let at = usize::from(u16::from_le_bytes([low, high >> 2])) % body.len();
        match high % 4 {
            0 => body[at] = byte,
            1 => body[at] ^= 1 << (byte % 8),
            2 => _ = body.remove(at),
            // Makes a number longer, up to the whole range of 64 bits.
            _ => _ = body.splice(at..at, vec![byte | 0x80; usize::from(byte % 10)]),
        }
    }
    let restore =
        |saved, world: &World| Behavior::restore(&saved, world, Options::new(), maker(&program));
    let Ok(mut copy) = Snapshot::from_bytes(&sealed(&body)).and_then(|it| restore(it, &world))
    else {
        return;
    };
    play(&mut copy, &mut world, &mut rng);
    match copy.snapshot(&world) {
        Ok(saved) => restore(saved, &world).expect("what was saved restores").cancel(&mut world),
        Err(error) => assert!(matches!(error, Error::Finished | Error::TooLong { .. }), "{error}"),
    }
}

fn play(behavior: &mut Behavior<char, World, u32>, world: &mut World, rng: &mut Rng) {
    for _ in 0..rng.u8(1..16) {
        match rng.u8(..8) {
            flag @ 0..3 if rng.bool() => world.flags[usize::from(flag)] ^= true,
            0..5 => _ = behavior.feed(&rng.char('a'..='c'), world),
            _ => _ = behavior.tick(Duration::from_nanos(rng.u64(..8)), world),
        }
    }
}
