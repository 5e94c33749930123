//! The hooks for what a behavior learns from its world and its clock.

use std::mem::discriminant;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec;
use super::current::{callback, diverge, is_recorded, is_replaying, with_log, with_replay};
use super::entry::{Number, Op};
use super::log::Unsavable;
use super::worlds::{self, Saved};
use crate::raw::{self, Scope};
use crate::state::{BorrowKind, Mode, Nanos, Site};
use crate::step;

/// Whether an access that is made now belongs in the journal. One inside a condition or a hook does
/// not, since a replay skips those.
#[inline]
pub(crate) fn is_journalled() -> bool {
    is_recorded() && (raw::is_free() || step::mode().contains(Mode::REPEATED))
}

/// Keeps a copy of the world or, in a replay, returns the copy that was kept.
#[track_caller]
fn stand_in<E: ?Sized, W: ?Sized + 'static>(
    scope: Scope<E, W>,
    site: Site,
    op: fn(usize) -> Op,
) -> Option<Saved<W>> {
    scope.check(&site);
    if !is_replaying() {
        let op = worlds::keep(scope, site, op)?;
        with_log(|log| log.write(site, op));
        return None;
    }
    let is_alike =
        |head: &Op| matches!(head, Op::Part { .. }) || discriminant(head) == discriminant(&op(0));
    let saved = replayed(site, &op(0), |head| is_alike(head).then(|| head.clone()))?;
    let copy = worlds::bring_back(scope, saved);
    if copy.is_none() {
        diverge(site, "the `focus` around this has another part than the saved one");
    }
    copy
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
    let mut copy = stand_in(scope, site, |world| Op::With { world });
    let write = |world: &mut W| callback(true, || write(world));
    match copy.as_mut().and_then(|copy| copy.get(scope)) {
        Some(copy) => scope.without_world(BorrowKind::Write, || write(copy)),
        None => scope.write(site, write),
    }
}

/// The entry of a `with` that is made again and again, and of which a replay needs only the latest.
#[derive(Default)]
pub(crate) struct Latest(Option<Number>);

impl Latest {
    /// A replay runs the first on the world of the latest, and no other.
    #[cold]
    pub(crate) fn with<E: ?Sized + 'static, W: ?Sized + 'static, R>(
        &mut self,
        scope: Scope<E, W>,
        site: Site,
        write: impl FnOnce(&mut W) -> R,
    ) -> Option<R> {
        let Some(number) = self.0 else {
            has_part(scope, site).then_some(())?;
            self.0 = with_log(|log| log.next);
            return Some(with(scope, site, write));
        };
        (!is_replaying() && scope.check(&site)).then_some(())?;
        if with_log(|log| log.find(number).is_some())? {
            let op = worlds::keep(scope, site, |world| Op::With { world })?;
            with_log(|log| {
                let mut old = std::mem::replace(&mut log.find(number)?.op, op);
                log.worlds.give_back(old.world());
                Some(())
            });
        }
        Some(scope.write(site, write))
    }
}

/// Whether the world of `scope` is there, or in a replay whether it was.
#[cold]
pub(crate) fn has_part<E: ?Sized, W: ?Sized>(scope: Scope<E, W>, site: Site) -> bool {
    let is_there = scope.check(&site);
    if !scope.id().is_view() {
        return is_there;
    }
    let op = Op::HasPart(is_there);
    if is_replaying() {
        let saved = |head: &Op| if let Op::HasPart(was) = *head { Some(was) } else { None };
        return replayed(site, &op, saved) == Some(true);
    }
    with_log(|log| log.write(site, op));
    is_there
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
    let mut copy = stand_in(scope, site, op);
    let read = |world: &W| callback(true, || read(world));
    match copy.as_mut().and_then(|copy| copy.get(scope)) {
        Some(copy) => scope.without_world(BorrowKind::Read, || read(copy)),
        None => scope.read(site, read),
    }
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
        let has_world = with_replay(|it, _| {
            Some(matches!(it.head()?.op, Op::ReadAgain { .. } | Op::Part { .. }))
        });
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

/// A write that keeps its result, and that a replay skips.
#[cold]
#[track_caller]
pub(crate) fn update<E: ?Sized, W: ?Sized, R: Serialize + DeserializeOwned>(
    scope: Scope<E, W>,
    site: Site,
    write: impl Fn(&mut W) -> R,
) -> R {
    let unrecorded = || scope.write(site, |world| callback(false, || write(world)));
    if is_replaying() {
        let bytes = replayed(site, &Op::Update { value: Vec::new() }, |head| match head {
            Op::Update { value } => Some(value.clone()),
            _ => None,
        });
        return bytes.and_then(|bytes| codec::decode(&bytes)).unwrap_or_else(|| {
            diverge(site, "this `update` returns another type than the saved one");
            unrecorded()
        });
    }
    let result = unrecorded();
    let reason = match codec::encode(&result) {
        Ok((value, true)) => {
            with_log(|log| log.write(site, Op::Update { value }));
            return result;
        }
        Ok((_, false)) => {
            "serde would lose a part of it, such as a `skip` field: use `with`".into()
        }
        Err(reason) => reason,
    };
    with_log(|log| log.give_up(log.current, Unsavable::Unserializable { site, reason }));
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
