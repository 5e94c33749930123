//! Runs a [`Program`] as a future that is `Send`.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use behaviors::actor::{Inbox, Tokens};
use behaviors::prelude::*;
use behaviors::priority;
use behaviors::save::repeat_saved;
use futures::future::{BoxFuture, Either, join, select};
use serde::{Deserialize, Serialize};

use super::program::{Leaf, Pairing, Program, Wrapper};

pub type Cx = behaviors::Cx<char, World>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub flags: [bool; 3],
    /// A hash of all that was noted, in order.
    pub history: u32,
    pub notes: u32,
    /// Only the host writes this.
    pub is_away: bool,
    pub state: u32,
    pub bench: Bench,
}

/// A file keeps no holders, so the worlds in a history may differ in them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bench(Tokens);

impl PartialEq for Bench {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl World {
    fn note(&mut self, value: u32) -> u32 {
        (self.history, self.notes) = (mix(self.history, value), self.notes.wrapping_add(1));
        self.history
    }

    fn unless_away(&mut self) -> Option<&mut Self> {
        (!self.is_away).then_some(self)
    }

    fn switch(&mut self, is_on: bool, value: u32) -> u32 {
        self.flags[2] = is_on;
        self.note(mix(value, is_on.into()))
    }
}

fn mix(old: u32, new: u32) -> u32 {
    (old ^ new).wrapping_add(1).wrapping_mul(0x9e37_79b1).rotate_left(13)
}

fn ticks(time: Duration) -> u32 {
    time.as_nanos() as u32
}

pub fn maker(program: &Arc<Program>) -> impl FnOnce(Cx) -> BoxFuture<'static, u32> + Send + use<> {
    let program = Arc::clone(program);
    move |cx| Box::pin(async move { alone(cx, 0, &program).await })
}

/// Runs a program with a memory of its own, as a round that may be forgotten has to.
async fn alone(cx: Cx, start: u32, program: &Program) -> u32 {
    let memory = AtomicU32::new(start);
    Runner { cx, memory: &memory }.run(program).await;
    memory.into_inner()
}

#[derive(Clone, Copy)]
struct Runner<'a> {
    cx: Cx,
    memory: &'a AtomicU32,
}

impl<'a> Runner<'a> {
    fn recall(self) -> u32 {
        self.memory.load(Relaxed)
    }

    fn learn(self, value: impl Into<u32>) {
        self.memory.store(mix(self.recall(), value.into()), Relaxed);
    }

    fn run(self, program: &'a Program) -> BoxFuture<'a, ()> {
        let each = move |children: &'a [Program]| -> Vec<_> {
            children.iter().map(|child| self.run(child)).collect()
        };
        match program {
            Program::Leaf(leaf) => Box::pin(self.leaf(*leaf)),
            Program::Wrap(wrapper, child) => Box::pin(self.wrap(*wrapper, child)),
            Program::Pair(pairing, children) => Box::pin(self.pair(*pairing, children)),
            Program::Sequence(children) => Box::pin(async move {
                for child in each(children) {
                    child.await;
                }
            }),
            Program::First(children) => Box::pin(async move {
                match &children[..] {
                    [a, b] => {
                        first! { () = self.run(a) => self.learn(1u8), () = self.run(b) => {} }
                    }
                    _ => first(each(children)).await,
                }
            }),
            Program::All(children) => Box::pin(async move { _ = all(each(children)).await }),
            &Program::Spread { gap, is_race, ref children } => Box::pin(async move {
                let filler = if is_race {
                    &Program::Leaf(Leaf::Never)
                } else {
                    &Program::Leaf(Leaf::Think(0))
                };
                let branch =
                    |index: usize| children.get(index / gap).filter(|_| index.is_multiple_of(gap));
                let branches =
                    (0..32.max(4 * gap)).map(|it| self.run(branch(it).unwrap_or(filler)));
                let branches = Vec::from_iter(branches);
                if is_race { first(branches).await } else { _ = all(branches).await }
            }),
            Program::LeftAside(parts) => Box::pin(async move {
                let [rival, mut kept, between] = parts.each_ref().map(|part| self.run(part));
                if (&mut kept).unless(rival).await.is_none() {
                    between.await;
                    kept.await;
                }
            }),
            Program::Interrupted(parts) => Box::pin(async move {
                let (cx, [body, trigger, handler]) = (self.cx, &**parts);
                let handle = |cause| alone(cx, cause, handler);
                self.run(body).interrupted_by(|| alone(cx, 0, trigger), handle).await;
            }),
            Program::Borrowed(parts) => Box::pin(async move {
                let [before, kept, after] = &**parts;
                let mut kept = self.run(kept);
                loop {
                    first! {
                        () = self.run(before) => self.learn(2u8),
                        () = &mut kept => break,
                        _ = async { self.run(after).await; never().await } => {},
                    }
                }
            }),
        }
    }

    async fn pair(self, pairing: Pairing, children: &'a [Program; 2]) {
        let [a, b] = children.each_ref().map(|child| self.run(child));
        match pairing {
            Pairing::IfMemoryIsOdd if self.recall() % 2 == 1 => a.await,
            Pairing::IfMemoryIsOdd => b.await,
            Pairing::Unless => self.learn(a.unless(b).await.is_some()),
            Pairing::ForeignJoin => _ = join(a, b).await,
            Pairing::ForeignRace => self.learn(matches!(select(a, b).await, Either::Left(_))),
            Pairing::Priority => {
                let (cx, known) = (self.cx, self.recall());
                let [urgent, default] = children;
                priority! { cx, |world| world.flags[0] => alone(cx, known, urgent), _ => alone(cx, known, default) }.await;
            }
            Pairing::Meanwhile => a.meanwhile(b).await,
            Pairing::FastForward => self.cx.fast_forward_on(a, b).await,
        }
    }

    async fn wrap(self, wrapper: Wrapper, child: &'a Program) {
        let (cx, known) = (self.cx, self.recall());
        let count_down = move |(left, known): (u8, u32)| async move {
            let known = alone(cx, known, child).await;
            left.checked_sub(1).map_or(Break(known), |left| Continue((left, known)))
        };
        match wrapper {
            Wrapper::Forever => {
                match forever(|| alone(cx, known ^ ticks(cx.now()), child)).await {}
            }
            Wrapper::Loop => loop {
                self.run(child).await;
            },
            Wrapper::Repeat(more) => self.learn(repeat((more, known), count_down).await),
            Wrapper::RepeatSaved(more) => self.learn(repeat_saved((more, known), count_down).await),
            Wrapper::RepeatUntil(flag) => {
                let round = |()| async move {
                    let learnt = alone(cx, known, child).await;
                    if cx.get(|world| world.flags[flag]) { Break(learnt) } else { Continue(()) }
                };
                self.learn(repeat((), round).await);
            }
            Wrapper::Timeout(limit) => {
                self.learn(
                    cx.timeout(Duration::from_nanos(limit), self.run(child)).await.is_some(),
                );
            }
            Wrapper::During => {
                let hook = |is_on| {
                    move |world: &mut World| _ = world.switch(is_on, known ^ ticks(cx.now()))
                };
                cx.during(hook(true), hook(false), self.run(child)).await;
            }
            Wrapper::Defer => {
                let _exit = cx.defer(|world| self.learn(world.switch(false, self.recall())));
                self.run(child).await;
            }
            Wrapper::Filter(hidden) => {
                let keep = |&key: &char| {
                    key != hidden || cx.get(|world| world.flags[0]) && ticks(cx.now()) % 2 == 1
                };
                cx.filter(keep, self.run(child)).await;
            }
            Wrapper::PauseWhile(flag, value) => {
                cx.pause_while(|_| cx.get(|world| world.flags[flag]) == value, self.run(child))
                    .await;
            }
            Wrapper::TimeScale(flag, quarters) => {
                let scale = |_: &World| {
                    f64::from(quarters[cx.read(|it| usize::from(it.flags[flag]))]) / 4.0
                };
                cx.time_scale(scale, self.run(child)).await;
            }
            Wrapper::Named(name) => self.run(child).named(name.to_string()).await,
            Wrapper::Focus(is_saved) => {
                // With a condition, it does not depend on idle polls when the loss is noticed.
                let body = |cx| Runner { cx, ..self }.run(child).meanwhile(cx.until(|_| false));
                let kept = match is_saved {
                    true => cx.focus_saved(World::unless_away, body).await,
                    false => cx.focus(World::unless_away, body).await,
                };
                self.learn(kept.is_some());
            }
            Wrapper::Translate(hidden) => {
                let swap =
                    |&key: &char| (key != hidden).then_some(if key == 'a' { 'b' } else { 'a' });
                cx.translate(swap, |cx| Runner { cx, ..self }.run(child)).await;
            }
            Wrapper::Switch(flag) => {
                cx.switch(
                    |world| world.flags[flag],
                    |value| alone(cx, mix(known, value.into()), child),
                )
                .await;
            }
            Wrapper::InState => cx.in_state(|world| &mut world.state, known, self.run(child)).await,
            Wrapper::Inbox(is_endless) => {
                let serve = |inbox: Inbox<char>| async move {
                    alone(cx, mix(known, inbox.next().await.into()), child).await
                };
                let body = |inbox| async move {
                    match is_endless {
                        true => match forever(|| serve(inbox)).await {},
                        false => serve(inbox).await,
                    }
                };
                self.learn(cx.inbox(|&key| (key != 'c').then_some(key), body).await);
            }
            Wrapper::LookEvery(period) => {
                cx.look_every(Duration::from_nanos(period), self.run(child)).await
            }
            Wrapper::Holding => cx.holding(|world| &mut world.bench.0, self.run(child)).await,
            Wrapper::Parent(length) => {
                cx.children(|children| {
                    children.spawn(async move {
                        let _exit = cx.defer(|world| _ = world.note(known));
                        cx.sleep(Duration::from_nanos(length)).await;
                    });
                    self.run(child)
                })
                .await;
            }
            Wrapper::Peek(write_after, flag) => {
                let mut child = self.run(child);
                for peek in 0..3 {
                    first! { () = &mut child => return, () = async {} => self.learn(3u8) }
                    if peek == write_after {
                        cx.write(|world| world.flags[flag] ^= true);
                    }
                }
                child.await;
            }
        }
    }

    async fn leaf(self, leaf: Leaf) {
        let (cx, known, nanos) = (self.cx, self.recall(), Duration::from_nanos);
        match leaf {
            Leaf::Think(thought) => self.learn(thought),
            Leaf::Note => self.learn(cx.with(|world| world.note(known))),
            Leaf::With(flag, value) => {
                self.learn(cx.with(|world| std::mem::replace(&mut world.flags[flag], value)));
            }
            Leaf::Get => {
                self.learn(cx.get(|world| world.history ^ ticks(cx.now()) ^ cx.read(|it| it.notes)))
            }
            Leaf::Now => self.learn(ticks(cx.now())),
            Leaf::Read => self.learn(cx.read(|world| world.history ^ cx.get(|it| it.notes))),
            Leaf::Write(flag, value) => cx.write(|world| {
                world.flags[flag] = value;
                world.note(known ^ ticks(cx.now()));
            }),
            Leaf::Update => self.learn(cx.update(|world| world.note(known))),
            Leaf::Wait(last) => self.learn(cx.wait(|&key| (key <= last).then_some(key)).await),
            Leaf::BusyWait(flag) => {
                let pick = |&key: &char| {
                    cx.write(|world| _ = world.note(key.into()));
                    let seen = cx.with(|world| world.note(known)) ^ ticks(cx.now());
                    (cx.get(|world| world.flags[flag]) != (key == 'a'))
                        .then(|| seen ^ cx.read(|world| world.notes))
                };
                self.learn(cx.wait(pick).await);
            }
            Leaf::Event(key) => cx.event(key).await,
            Leaf::EventIf(key, flag) => {
                cx.event_if(key, |_| cx.get(|world| world.flags[flag])).await
            }
            Leaf::Until(flag, value) => {
                cx.until(|_| cx.read(|world| world.flags[flag]) == value).await
            }
            Leaf::Sleep(length) => cx.sleep(nanos(length)).await,
            Leaf::SleepByMemory => cx.sleep(nanos((known % 8).into())).await,
            Leaf::Frame => self.learn(ticks(cx.frame().await)),
            Leaf::Tween(length) => {
                cx.tween(nanos(length), |world, t| _ = world.note(t.to_bits() ^ ticks(cx.now())))
                    .await;
            }
            Leaf::Each => {
                match cx.each(|&key, world| _ = world.note(known ^ u32::from(key))).await {}
            }
            Leaf::EachFrame => {
                match cx.each_frame(|dt, world| _ = world.note(known ^ ticks(dt))).await {}
            }
            Leaf::Never => match never().await {},
        }
    }
}
