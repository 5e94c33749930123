//! One answer, from whoever has the question to whoever asked it.

use std::any::Any;
use std::cell::RefCell;
use std::ops::ControlFlow::{Break, Continue};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll};

use crate::node::Leaf;
use crate::opaque::opaque_debug;
use crate::state::{Asks, Bell, Key, Kind, lock};
use crate::{raw, step};

/// The way to answer a question that came in an event. [`StageHandle::ask`](crate::StageHandle::ask)
/// has an example.
///
/// Clone it out of the event to answer later. When the last clone is dropped with no answer, the asker
/// gets `None`. Two are equal if they answer the same question.
pub struct Reply<T: 'static>(Share<T>);

/// The wait for a [`Reply`]. It ends with `None` if none can come any more.
#[must_use = "this does nothing unless it is awaited"]
pub struct Answer<T: 'static> {
    slot: Share<T>,
    leaf: Leaf<()>,
}

impl<T> Reply<T> {
    /// Makes the two ends of a question that does not go through a stage's handle, such as one from the host.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::{actor::Reply, prelude::*};
    /// let mut bank = Behavior::<Reply<u32>, u32, _>::new(|cx| cx.each(|reply, gold| reply.send(*gold)));
    /// let (reply, answer) = Reply::pair();
    /// bank.feed(&reply, &mut 40);
    /// assert_eq!(futures::executor::block_on(answer), Some(40));
    /// ```
    #[track_caller]
    pub fn pair() -> (Self, Answer<T>) {
        let slot = Share::new();
        (Self(slot.clone()), Answer { slot, leaf: Leaf::new(()) })
    }

    /// Whether an answer would still reach anybody. A server can skip a question whose asker has left.
    ///
    /// ```
    /// let (reply, answer) = behaviors::actor::Reply::<u8>::pair();
    /// assert!(reply.is_awaited());
    /// drop(answer);
    /// assert!(!reply.is_awaited());
    /// ```
    pub fn is_awaited(&self) -> bool {
        !self.0.lock().is_over
    }

    /// Gives the answer, unless one has been given. On a stage, the asker goes on within this host call.
    ///
    /// See [`pair`](Self::pair) for an example.
    pub fn send(&self, answer: T) {
        let mut slot = self.0.lock();
        if !slot.is_over {
            slot.answer = Some(answer);
            end(slot);
        }
    }
}

impl<T> Clone for Reply<T> {
    fn clone(&self) -> Self {
        self.0.lock().replies += 1;
        Self(self.0.clone())
    }
}

impl<T> Drop for Reply<T> {
    fn drop(&mut self) {
        let mut slot = self.0.lock();
        slot.replies -= 1;
        if slot.replies == 0 {
            end(slot);
        }
    }
}

impl<T> PartialEq for Reply<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(self.0.slot(), other.0.slot())
    }
}

impl<T> Eq for Reply<T> {}

opaque_debug!(Reply<T>);
opaque_debug!(Answer<T>);

impl<T> Future for Answer<T> {
    type Output = Option<T>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<T>> {
        let Self { slot, leaf } = self.get_mut();
        leaf.poll_unreplayable(
            (Kind::Answer, "a round that is not over has asked for a reply"),
            context,
            |(), _| {
                let key = Key::for_bell(Arc::as_ptr(slot.slot()).addr() as u64);
                let bell = || {
                    step::stage_bell(key).unwrap_or_else(|| Bell::Plain(context.waker().clone()))
                };
                let mut slot = slot.lock();
                if !slot.is_over {
                    slot.bell = Some(bell());
                } else if !raw::is_busy() || step::may_end() {
                    return Break(slot.answer.take());
                }
                step::note_key(key);
                Continue(Asks::SIGNALS)
            },
        )
    }
}

impl<T> Drop for Answer<T> {
    fn drop(&mut self) {
        // Dropped outside the lock, since a waker is user code.
        let _bell = {
            let mut slot = self.slot.lock();
            slot.is_over = true;
            slot.bell.take()
        };
    }
}

struct Slot<T> {
    answer: Option<T>,
    replies: usize,
    is_over: bool,
    bell: Option<Bell>,
}

impl<T> Slot<T> {
    const NEW: Self = Self { answer: None, replies: 1, is_over: false, bell: None };
}

fn end<T>(mut slot: MutexGuard<'_, Slot<T>>) {
    slot.is_over = true;
    let bell = slot.bell.take();
    drop(slot);
    bell.into_iter().for_each(Bell::ring);
}

type Shared<T> = Arc<Mutex<Slot<T>>>;

/// The last to let go of a slot keeps it for the next question, so that asking allocates nothing once warm.
struct Share<T: 'static>(Option<Shared<T>>);

/// For each thread and type of answer.
const MAX_SPARE_SLOTS: usize = 1 << 16;

fn with_spare_slots<T: 'static, R>(access: impl FnOnce(&mut Vec<Shared<T>>) -> R) -> Option<R> {
    thread_local!(static LISTS: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) });
    let access = |lists: &RefCell<Vec<Box<dyn Any>>>| {
        let mut lists = lists.borrow_mut();
        if !lists.iter().any(|list| list.is::<Vec<Shared<T>>>()) {
            lists.push(Box::new(Vec::<Shared<T>>::new()));
        }
        lists.iter_mut().find_map(|list| list.downcast_mut()).map(access)
    };
    LISTS.try_with(access).ok()?
}

impl<T> Share<T> {
    fn new() -> Self {
        let spare = with_spare_slots(Vec::pop).flatten();
        Self(Some(spare.unwrap_or_else(|| Arc::new(Mutex::new(Slot::NEW)))))
    }

    fn slot(&self) -> &Shared<T> {
        self.0.as_ref().expect("only the destructor takes it")
    }

    fn lock(&self) -> MutexGuard<'_, Slot<T>> {
        lock(self.slot())
    }
}

impl<T> Clone for Share<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Drop for Share<T> {
    fn drop(&mut self) {
        if let Some(mut shared) = self.0.take()
            && let Some(slot) = Arc::get_mut(&mut shared)
        {
            *slot = Mutex::new(Slot::NEW);
            with_spare_slots(|spare| (spare.len() < MAX_SPARE_SLOTS).then(|| spare.push(shared)));
        }
    }
}
