//! The hooks for what a behavior learns from its world and its clock.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec;
use super::current::{
    Kept, callback, diverge, is_recorded, is_replaying, with_kept, with_log, with_replay,
};
use super::entry::Op;
use super::log::Unsavable;
use crate::raw::Scope;
use crate::state::{Mode, Nanos, Site};
use crate::step;

/// Whether an access that is made now belongs in the journal. One inside a condition or a hook does
/// not, since a replay skips those.
#[inline]
pub(crate) fn is_journalled<E: ?Sized, W: ?Sized>(scope: Scope<E, W>) -> bool {
    is_recorded() && (scope.is_free() || step::mode().contains(Mode::REPEATED))
}

/// Keeps a copy of the world or, in a replay, returns the copy that was kept.
#[track_caller]
fn stand_in<E: ?Sized + 'static, W: ?Sized + 'static>(
    scope: Scope<E, W>,
    site: Site,
    op: fn(usize) -> Op,
) -> Option<Box<W>> {
    scope.check(&site);
    if !is_replaying() {
        scope.read(site, |world| {
            let index = with_log(|log| log.is_listening().then(|| log.worlds.take()))??;
            with_kept(|kept: &mut Kept<E, W>| kept.worlds.put(index, world));
            with_log(|log| log.write(site, op(index)))
        });
        return None;
    }
    let index = replayed(site, &op(0), |head| {
        head.clone().world().copied().filter(|&world| *head == op(world))
    })?;
    with_kept(|kept: &mut Kept<E, W>| kept.worlds.copy_of(index))
}

/// `None` after a divergence. The caller then goes on with the replay's scratch world.
pub(super) fn replayed<R>(
    site: Site,
    found: &Op,
    accept: impl FnOnce(&Op) -> Option<R>,
) -> Option<R> {
    let result = with_replay(|replay, log| replay.take(log, site, found, accept));
    if result.is_none() {
        // Code that has lost its way may loop on what it is now told.
        step::spend(&site);
    }
    result
}

#[cold]
#[track_caller]
pub(crate) fn with<E: ?Sized + 'static, W: ?Sized + 'static, R>(
    scope: Scope<E, W>,
    site: Site,
    write: impl FnOnce(&mut W) -> R,
) -> R {
    match stand_in(scope, site, |world| Op::With { world }) {
        Some(mut copy) => scope.write_unnoted(site, |_| callback(true, || write(&mut copy))),
        None => scope.write(site, |world| callback(true, || write(world))),
    }
}

#[cold]
#[track_caller]
pub(crate) fn get<E: ?Sized + 'static, W: ?Sized + 'static, R>(
    scope: Scope<E, W>,
    site: Site,
    read: impl FnOnce(&W) -> R,
) -> R {
    read_as(|world| Op::Get { world }, scope, site, read)
}

#[track_caller]
fn read_as<E: ?Sized + 'static, W: ?Sized + 'static, R>(
    op: fn(usize) -> Op,
    scope: Scope<E, W>,
    site: Site,
    read: impl FnOnce(&W) -> R,
) -> R {
    let copy = stand_in(scope, site, op);
    scope.read(site, |world| callback(true, || read(copy.as_deref().unwrap_or(world))))
}

/// A read that keeps its result, and no copy of the world unless serde would lose a part of that.
#[cold]
#[track_caller]
pub(crate) fn query<E: ?Sized + 'static, W: ?Sized + 'static, R: Serialize + DeserializeOwned>(
    scope: Scope<E, W>,
    site: Site,
    read: impl Fn(&W) -> R,
) -> R {
    let again = |world| Op::ReadAgain { world };
    let unrecorded = || scope.read(site, |world| callback(false, || read(world)));
    if is_replaying() {
        let has_world = with_replay(|it, _| Some(matches!(it.head()?.op, Op::ReadAgain { .. })));
        let repeated = (has_world == Some(true)).then(|| read_as(again, scope, site, &read));
        let bytes = replayed(site, &Op::Read { value: Vec::new() }, |head| match head {
            Op::Read { value } => Some(value.clone()),
            _ => None,
        });
        // A world that has come through a file may have lost more than the result would.
        let agrees = |it: &R| {
            codec::encode(it).ok().map(|(it, _)| unordered(it)) == bytes.clone().map(unordered)
        };
        let value = repeated.filter(agrees).or_else(|| codec::decode(&bytes?));
        return value.unwrap_or_else(|| {
            diverge(site, "this `read` returns another type than the saved one");
            unrecorded()
        });
    }
    let result = unrecorded();
    match codec::encode(&result) {
        Ok((value, is_whole)) => {
            if !is_whole {
                read_as(again, scope, site, &read);
            }
            with_log(|log| log.write(site, Op::Read { value }));
        }
        Err(reason) => {
            with_log(|log| log.give_up(log.current, Unsavable::Unserializable { site, reason }));
        }
    }
    result
}

/// Two `HashMap`s with the same contents differ in their order.
fn unordered(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.sort_unstable();
    bytes
}

#[cold]
pub(crate) fn now(site: Site) -> Nanos {
    let op = Op::Now { time: step::now() };
    if is_replaying() {
        let saved =
            replayed(
                site,
                &op,
                |head| if let Op::Now { time } = *head { Some(time) } else { None },
            );
        return saved.unwrap_or(step::now());
    }
    with_log(|log| log.write(site, op));
    step::now()
}
