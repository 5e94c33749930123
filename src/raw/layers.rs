//! What a combinator lends to its body for one poll: a *view* of the event or the world under a scope
//! of its own, or a plain value. The numbered rules are in the parent module.
//!
//! The record points at one scope's world at a time. Using another scope *switches* it, which runs
//! the lenses again from the root, since the parts may have moved.

use std::any::Any;
use std::cell::Cell;
use std::panic::Location;
use std::ptr::{self, NonNull};

use super::record::{Erased, Target, pass, record};
use crate::state::{Alerts, BehaviorId, BorrowKind, Mode, Site, misuse};

/// Turns a boxed copy of an event into what a layer makes of it, boxed alike.
type Retell<'a> = &'a dyn Fn(Box<dyn Any>) -> Option<Box<dyn Any>>;

/// Gives the way to store a part.
pub(crate) type AboutPart = fn() -> &'static dyn Any;

pub(super) enum Content<'a> {
    /// It takes and gives pointers to worlds.
    Lens(&'a dyn Fn(Erased) -> Option<Erased>),
    Event(Erased),
    Value(NonNull<()>),
}

pub(super) struct Layer<'a> {
    id: BehaviorId,
    /// The scope that it is made from.
    pub(super) base: BehaviorId,
    pub(super) content: Content<'a>,
    /// What a journal needs to know of it.
    #[cfg_attr(not(feature = "save"), allow(dead_code))]
    pub(super) for_journal: Option<ForJournal<'a>>,
    below: Cell<*const ()>,
    is_gone: Cell<bool>,
    /// Called through here, so that a program with no layers links no code for them.
    switch: fn(BehaviorId) -> Result<(), Refusal>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "save"), allow(dead_code))]
pub(crate) enum ForJournal<'a> {
    Events(Retell<'a>),
    Part(AboutPart),
}

pub(super) enum Refusal {
    Unreachable,
    Gone,
    Borrowed,
}

impl<'a> Layer<'a> {
    #[inline]
    pub(super) fn new(
        (id, base): (BehaviorId, BehaviorId),
        content: Content<'a>,
        for_journal: Option<ForJournal<'a>>,
    ) -> Self {
        Self {
            id,
            base,
            content,
            for_journal,
            below: Cell::new(ptr::null()),
            is_gone: Cell::new(false),
            switch: switch_among_layers,
        }
    }

    /// Puts it on the stack while `run` runs. It is not switched to until it is used.
    #[inline(always)]
    pub(super) fn lend<R>(&self, site: &Site, run: impl FnOnce() -> R) -> R {
        let (base, is_view) = (self.base, !matches!(self.content, Content::Value(_)));
        if !record(|record| record.borrows.is_free_for(base)) {
            check_base(base, site);
        }
        record(|record| {
            self.below.set(record.layers.replace(ptr::from_ref(self).cast()));
            // With no layer below, the base can only be the root.
            if self.below.get().is_null() {
                record.root.set(Target {
                    id: base,
                    world: record.world.get(),
                    event: record.event.get(),
                });
            }
        });
        let _pop = Pop { layer: self, is_view, mode: pass(|pass| pass.mode.get()) };
        run()
    }
}

#[cold]
fn check_base(base: BehaviorId, site: &Site) {
    if !is_reachable(base) {
        misuse::outside_its_behavior(site);
    }
    if !record(|record| record.borrows.is_free()) {
        misuse::polled_inside_a_callback(site);
    }
}

/// Takes a layer off the stack, also on unwinding (rule 8).
struct Pop<'l, 'a> {
    layer: &'l Layer<'a>,
    /// Whether the record can be aimed at it.
    is_view: bool,
    mode: Mode,
}

impl Drop for Pop<'_, '_> {
    #[inline(always)]
    fn drop(&mut self) {
        let Self { layer, is_view, mode } = *self;
        record(|record| {
            if !ptr::addr_eq(record.layers.get(), layer) || record.borrows.has_any_out() {
                misuse::abort_on_crossed_stacks();
            }
            record.layers.set(layer.below.get());
        });
        if is_view {
            record(|record| record.aim_freely_at(record.root.get()));
            if layer.is_gone.get() {
                go_on_without_part(mode);
            }
        }
    }
}

/// Lets waits end again, unless a part further out is gone as well.
#[cold]
fn go_on_without_part(mode: Mode) {
    // SAFETY: the layers are only looked at, with no call to other code (rule 8).
    if !unsafe { layers() }.any(|layer| layer.is_gone.get()) {
        pass(|pass| {
            pass.take_alerts(Alerts::PART_IS_GONE);
            pass.show(mode);
        });
    }
}

/// The layers from the top down.
///
/// # Safety
///
/// None may be taken off the stack while the references live. A counted borrow ensures that.
unsafe fn layers<'a>() -> impl Iterator<Item = &'a Layer<'a>> {
    // SAFETY: a layer is linked only while it is lent (rule 8), and the caller promises the rest.
    let follow = |link: *const ()| unsafe { link.cast::<Layer<'a>>().as_ref() };
    std::iter::successors(follow(record(|it| it.layers.get())), move |it| follow(it.below.get()))
}

/// The layer of `id`, then that of its base, and so on. A base is always further down.
///
/// # Safety
///
/// As for [`layers`].
unsafe fn path<'a>(mut id: BehaviorId) -> impl Iterator<Item = &'a Layer<'a>> {
    // SAFETY: the caller's promise is passed on.
    unsafe { layers() }.filter(move |layer| {
        let is_next = layer.id == id;
        id = if is_next { layer.base } else { id };
        is_next
    })
}

/// Gives `access` the path of `id`, which is empty if it is not lent. `None` outside a step.
pub(super) fn with_path<R>(
    id: BehaviorId,
    access: impl FnOnce(&mut dyn Iterator<Item = &Layer<'_>>) -> R,
) -> Option<R> {
    let _borrow = Hold::new(BorrowKind::Other)?;
    // SAFETY: the borrow keeps the layers on the stack (rule 8).
    Some(access(&mut unsafe { path(id) }))
}

#[inline]
pub(super) fn has_layers() -> bool {
    record(|record| !record.layers.get().is_null())
}

/// The behavior that is taking a step on this thread.
#[inline]
pub(crate) fn current_id() -> Option<BehaviorId> {
    let holder = record(|record| record.borrows.holder())?;
    Some(if holder.is_view() { record(|record| record.root.get().id) } else { holder })
}

/// Whether `id` is that of the stepping behavior, or of a layer that is lent now.
#[inline]
pub(super) fn is_reachable(id: BehaviorId) -> bool {
    #[cold]
    fn search(id: BehaviorId) -> bool {
        // SAFETY: the layers are only looked at, with no call to other code (rule 8).
        current_id() == Some(id) || unsafe { layers() }.any(|layer| layer.id == id)
    }

    record(|record| record.borrows.holder()) == Some(id) || has_layers() && search(id)
}

#[inline]
pub(super) fn switch_to_root() {
    record(|record| {
        if record.borrows.holder().is_some_and(BehaviorId::is_view) {
            record.aim_at(record.root.get());
        }
    });
}

/// Switches to `id` if that is the behavior's own scope and no borrow is out, and says whether it did.
#[inline(always)]
pub(super) fn switch_if_root(id: BehaviorId) -> bool {
    let may = has_layers() && record(|it| it.root.get().id == id && !it.borrows.has_any_out());
    if may {
        record(|record| record.aim_freely_at(record.root.get()));
    }
    may
}

/// Switches to `id` if that is a focus on the behavior's own world whose part is there and no borrow
/// is out, and says whether it did.
#[inline]
fn switch_if_part_of_root(id: BehaviorId) -> bool {
    if !record(|record| record.borrows.is_free()) {
        return false;
    }
    let root = record(|record| record.root.get());
    // SAFETY: only the lens is other code, and it runs under a borrow (rule 8).
    let Some(layer) = unsafe { layers() }.find(|layer| layer.id == id) else { return false };
    let Content::Lens(lens) = layer.content else { return false };
    if layer.base != root.id || layer.is_gone.get() {
        return false;
    }
    switch_to_root();
    let lens_alone = Hold::new(BorrowKind::Write);
    let part = lens(root.world);
    drop(lens_alone);
    layer.is_gone.set(part.is_none());
    part.map(|world| record(|it| it.aim_freely_at(Target { id, world, ..root }))).is_some()
}

/// Makes `id` the record's target. The borrows that are out, if any, must be in the counter.
#[inline]
pub(super) fn switch(id: BehaviorId) -> Result<(), Refusal> {
    // SAFETY: the layer is only looked at, and not used during the call (rule 8).
    match unsafe { layers() }.next().map(|top| top.switch) {
        Some(switch) => switch(id),
        None if is_reachable(id) => Ok(()),
        None => Err(Refusal::Unreachable),
    }
}

fn switch_among_layers(id: BehaviorId) -> Result<(), Refusal> {
    if switch_if_root(id) || switch_if_part_of_root(id) { Ok(()) } else { switch_by_path(id) }
}

#[inline(never)]
fn switch_by_path(id: BehaviorId) -> Result<(), Refusal> {
    if !is_reachable(id) {
        return Err(Refusal::Unreachable);
    }
    // SAFETY: the layers are only looked at, with no call to other code (rule 8).
    let nearest = |id, is_wanted: fn(&&Layer<'_>) -> bool| unsafe { path(id) }.find(is_wanted);
    let lens_of = |id| nearest(id, |it| matches!(it.content, Content::Lens(_))).map(|it| it.id);
    let (root, target) = record(|record| (record.root.get(), record.target()));
    let world = if record(|record| record.borrows.is_world_borrowed()) {
        target.filter(|it| lens_of(it.id) == lens_of(id)).ok_or(Refusal::Borrowed)?.world
    } else {
        switch_to_root();
        let _lenses_alone = Hold::new(BorrowKind::Write);
        // SAFETY: the borrow is of the root's world, and keeps the layers on the stack (rule 8).
        unsafe { project(id, root.world) }.ok_or_else(stop_waits)?
    };
    let event = match nearest(id, |it| matches!(it.content, Content::Event(_))) {
        Some(&Layer { content: Content::Event(event), .. }) => event,
        _ => root.event,
    };
    record(|record| record.aim_at(Target { id, world, event }));
    Ok(())
}

/// Runs the lenses from the root to `id`.
///
/// # Safety
///
/// `root` is the root's world, which the caller has borrowed for writing.
unsafe fn project(id: BehaviorId, root: Erased) -> Option<Erased> {
    // SAFETY: the caller's borrow keeps the layers on the stack (rule 8).
    let Some(layer) = unsafe { path(id) }.next() else { return Some(root) };
    // SAFETY: the caller's promise is passed on.
    let whole = unsafe { project(layer.base, root) }?;
    let Content::Lens(lens) = layer.content else { return Some(whole) };
    let part = if layer.is_gone.get() { None } else { lens(whole) };
    layer.is_gone.set(part.is_none());
    part
}

fn stop_waits() -> Refusal {
    pass(|pass| {
        pass.alert(Alerts::PART_IS_GONE);
        pass.show(pass.mode.get());
    });
    Refusal::Gone
}

/// A borrow that leaves the record's target as it is, and has no use for its pointers.
pub(super) struct Hold(BehaviorId, BorrowKind);

impl Hold {
    /// `None` outside a step.
    pub(super) fn new(kind: BorrowKind) -> Option<Self> {
        let holder = record(|record| record.borrows.holder())?;
        if record(|record| record.borrows.is_free()) {
            record(|record| record.borrows.add_sole(holder, kind));
        } else if !record(|record| record.borrows.add_another(holder, kind)) {
            misuse::world_is_borrowed(Location::caller());
        }
        Some(Self(holder, kind))
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        give_back(self.0, self.1);
    }
}

#[inline]
pub(super) fn give_back(id: BehaviorId, kind: BorrowKind) {
    if record(|record| record.borrows.is_sole(id, kind)) {
        record(|record| record.borrows.remove_sole(id));
    } else {
        give_back_counted(id, kind);
    }
}

#[cold]
#[inline(never)]
fn give_back_counted(id: BehaviorId, kind: BorrowKind) {
    // A borrow inside this one may have switched to another scope of the same step.
    let holder = record(|record| record.borrows.holder()).filter(|_| is_reachable(id));
    record(|record| record.borrows.remove_counted(holder.unwrap_or(id), kind));
}
