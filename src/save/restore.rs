//! Playing a snapshot back into a fresh behavior.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::error::Error;
use super::options::Options;
use super::snapshot::{self, Snapshot};
use crate::behavior::Driver;
use crate::journal::Recording;
use crate::state::{NEVER, misuse};
use crate::step::{Delivery, Task};

/// Brings a new, recorded `driver` to where `snapshot` stood. After an error it must be dropped,
/// which runs no exit actions.
pub(super) fn replay<E: Clone + 'static, W: Clone + 'static, K: ?Sized + Task<E, W>>(
    driver: &mut Driver<E, W, K>,
    snapshot: &Snapshot<E, W>,
    world: &W,
    options: Options<W>,
) -> Result<(), Error> {
    check(snapshot, world, options)?;
    driver.now = snapshot.now;
    let Some(waiting) = snapshot.waiting else { return Ok(()) };
    if !recording(driver).begin_replay(
        &snapshot.entries,
        &snapshot.events,
        &snapshot.worlds,
        snapshot.code.0,
    ) {
        return Err(Error::corrupt("its entries do not match its events and worlds"));
    }
    // Only code that has diverged ever touches this world.
    let mut scratch = world.clone();
    let outcome = catch_unwind(AssertUnwindSafe(|| poll_through(driver, &mut scratch)));
    let arrival = recording(driver).end_replay(matches!(outcome, Ok(true)), outcome.is_err());
    arrival.map_err(Error::diverged)?;
    outcome.map_err(|panic| Error::Panicked { message: misuse::panic_message(&*panic) })?;
    let schedule = &mut driver.header.schedule;
    (schedule.flags, schedule.deadline) = (waiting.flags(), waiting.deadline());
    Ok(())
}

fn check<E, W>(snapshot: &Snapshot<E, W>, world: &W, options: Options<W>) -> Result<(), Error> {
    let (entries, max_entries) =
        (snapshot.entries.iter().filter(|it| it.is_counted()).count(), options.max_entries);
    if snapshot.version != options.version {
        Err(Error::OtherVersion { saved: snapshot.version, expected: options.version })
    } else if entries > max_entries {
        Err(Error::TooManyEntries { entries, max_entries })
    } else if snapshot.now >= snapshot.waiting.map_or(NEVER, |waiting| waiting.deadline()) {
        Err(Error::corrupt("its clock is past its next deadline"))
    } else if snapshot.waiting.is_none() && entries > 0 {
        Err(Error::corrupt("it has a history, but had not started"))
    } else if snapshot
        .digest
        .zip(options.digest)
        .is_some_and(|(saved, digest)| saved != digest(world))
    {
        Err(Error::OtherWorld)
    } else {
        Ok(())
    }
}

/// Polls for as long as that takes entries. Returns whether the future ended.
fn poll_through<E: 'static, W: 'static, K: ?Sized + Task<E, W>>(
    driver: &mut Driver<E, W, K>,
    scratch: &mut W,
) -> bool {
    loop {
        let task = driver.task.get_mut().as_mut();
        if task.step(&mut driver.header, driver.now, Delivery::NOTHING, scratch).is_ready() {
            return true;
        }
        if !recording(driver).replay_goes_on() {
            return false;
        }
    }
}

fn recording<E: 'static, W: 'static, K: ?Sized + Task<E, W>>(
    driver: &mut Driver<E, W, K>,
) -> &mut Recording<E, W> {
    snapshot::recording(driver).expect("a restored behavior is recorded")
}
