//! The hooks for what a behavior learns from its world, its clock and its races.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::book::Unsavable;
use super::codec;
use super::entry::Op;
use super::lending::{
    Shelves, callback, is_recorded, is_repeated, is_replaying, with_book, with_shelves,
};
use crate::step::record::loans;
use crate::step::{self, Nanos, Scope, Site};

/// Whether an access that is made now belongs in the journal. One inside a condition or a hook does
/// not, since a replay skips those.
#[inline(always)]
pub(crate) fn is_journalled() -> bool {
    is_recorded() && (!loans(|loans| loans.any_is_out()) || is_repeated())
}

/// Keeps a copy of the world or, in a replay, returns the copy that was kept.
#[track_caller]
fn stand_in<E: ?Sized + 'static, W: ?Sized + 'static>(
    scope: Scope<E, W>,
    site: Site,
    op: fn(usize) -> Op,
) -> Option<Box<W>> {
    if !is_replaying() {
        scope.read(site, |world| {
            let index = with_book(|book| book.is_listening().then(|| book.worlds.take()))??;
            with_shelves(|shelves: &mut Shelves<E, W>| shelves.worlds.put(index, world));
            with_book(|book| book.write(site, op(index)))
        });
        return None;
    }
    let index = replayed(site, &op(0), |head| match *head {
        Op::With { world } | Op::Get { world } => (*head == op(world)).then_some(world),
        _ => None,
    })?;
    with_shelves(|shelves: &mut Shelves<E, W>| shelves.worlds.copy_of(index))
}

/// `None` after a divergence. The caller then goes on with the replay's scratch world.
fn replayed<R>(site: Site, found: &Op, accept: impl FnOnce(&Op) -> Option<R>) -> Option<R> {
    let result = with_book(|book| book.take(site, found, accept)).flatten();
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
    let copy = stand_in(scope, site, |world| Op::Get { world });
    scope.read(site, |world| callback(true, || read(copy.as_deref().unwrap_or(world))))
}

/// A read that keeps its result, and no copy of the world.
#[cold]
pub(crate) fn query<R: Serialize + DeserializeOwned>(site: Site, read: impl FnOnce() -> R) -> R {
    if is_replaying() {
        let bytes = replayed(site, &Op::Read { value: Vec::new() }, |head| match head {
            Op::Read { value } => Some(value.clone()),
            _ => None,
        });
        if let Some(value) = bytes.and_then(|bytes| codec::decode(&bytes)) {
            return value;
        }
        with_book(|book| {
            book.diverge(Some(site), "this `read` returns another type than the saved one")
        });
        return callback(false, read);
    }
    let result = callback(false, read);
    let encoded = codec::encode(&result);
    with_book(|book| match encoded {
        Ok(value) => _ = book.write(site, Op::Read { value }),
        Err(reason) => book.give_up(book.current, Unsavable::Unserializable { site, reason }),
    });
    result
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
    with_book(|book| book.write(site, op));
    step::now()
}

#[inline(always)]
pub(crate) fn note_win(site: &Site) {
    if is_recorded() {
        record_win(site);
    }
}

#[cold]
#[inline(never)]
fn record_win(site: Site) {
    if is_replaying() {
        replayed(site, &Op::Won, |head| (*head == Op::Won).then_some(()));
    } else {
        with_book(|book| book.write(site, Op::Won));
    }
}
