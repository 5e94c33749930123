//! Keeping the world that an access saw, or only the part of a `focus_saved`, and bringing it back.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::codec;
use super::current::{with_kept, with_log};
use super::entry::Op;
use crate::raw::{self, Scope, StandIn, about_part};
use crate::state::Site;

/// How a part is stored. The hooks that use it know no bounds on `P`.
pub(crate) struct PartCodec<P: ?Sized> {
    /// `None` if the part would not come back whole.
    encode: fn(&P) -> Option<Vec<u8>>,
    decode: fn(&[u8]) -> Option<Box<P>>,
}

impl<P: Serialize + DeserializeOwned> PartCodec<P> {
    pub(crate) const SERDE: Self = Self {
        encode: |part| codec::encode(part).ok().and_then(|(bytes, whole)| whole.then_some(bytes)),
        decode: |bytes| codec::decode(bytes).map(Box::new),
    };
}

impl<P: ?Sized> Clone for PartCodec<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: ?Sized> Copy for PartCodec<P> {}

/// Returns the entry that refers to the copy, unless the journal has given up.
#[track_caller]
pub(super) fn keep<E: ?Sized, W: ?Sized + 'static>(
    scope: Scope<E, W>,
    site: Site,
    op: fn(usize) -> Op,
) -> Option<Op> {
    with_log(|log| log.is_listening().then_some(()))??;
    let codec = about_part::<PartCodec<W>>(scope.id());
    // This also panics for the user's line if the world is borrowed.
    if let Some(value) = scope.read(site, |part| (codec?.encode)(part)) {
        return Some(Op::Part { value });
    }
    let (index, latest) = with_log(|log| {
        let index = log.worlds.take();
        (index, std::mem::replace(&mut log.latest_world, index))
    })?;
    // Inside a read of a part the whole is out of reach, and is still as that read has kept it.
    let is_nested = scope.id().is_view() && raw::is_world_borrowed();
    with_kept(|kept| {
        if is_nested { kept.keep_again(index, latest) } else { kept.keep_world(index, site) }
    })?;
    Some(op(index))
}

pub(super) enum Saved<W: ?Sized> {
    Whole(StandIn),
    Part(Box<W>),
}

impl<W: ?Sized> Saved<W> {
    pub(super) fn get<E: ?Sized>(&mut self, scope: Scope<E, W>) -> Option<&mut W> {
        match self {
            Self::Whole(world) => world.part(scope),
            Self::Part(part) => Some(part),
        }
    }
}

/// `None` unless `op` has a world for `scope`.
pub(super) fn bring_back<E: ?Sized, W: ?Sized + 'static>(
    scope: Scope<E, W>,
    mut op: Op,
) -> Option<Saved<W>> {
    if let Op::Part { value } = op {
        return (about_part::<PartCodec<W>>(scope.id())?.decode)(&value).map(Saved::Part);
    }
    let index = *op.world()?;
    let mut world = with_kept(|kept| kept.world(index))?;
    world.part(scope)?;
    Some(Saved::Whole(world))
}
