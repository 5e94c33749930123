//! Runs a [`Program`] as a real behavior.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use behaviors::prelude::*;
use behaviors::priority;
use futures::future::{LocalBoxFuture, join_all};

use super::program::{Call, Entry, Form, Program, World};

type Cx = behaviors::Cx<char, World>;

pub fn behavior(program: &Program) -> Behavior<char, World> {
    let program = program.clone();
    Behavior::new(|cx| play_owned(cx, program))
}

/// Makes one call of a script. A toggle is no host call, and so has no status.
pub fn call(behavior: &mut Behavior<char, World>, call: Call, world: &mut World) -> Option<Status> {
    match call {
        Call::Start => return Some(behavior.start(world)),
        Call::Feed(event) => return Some(behavior.feed(&event, world)),
        Call::Tick(time) => return Some(behavior.tick(Duration::from_nanos(time), world)),
        Call::CatchUp(time) => return Some(behavior.catch_up(Duration::from_nanos(time), world)),
        Call::Toggle(flag) => world.flags[flag] ^= true,
    }
    None
}

thread_local! {
    static LIVE_NODES: Cell<usize> = const { Cell::new(0) };
}

/// How many nodes' futures this thread has made and not dropped.
pub fn live_nodes() -> usize {
    LIVE_NODES.get()
}

struct Live;

impl Live {
    fn new() -> Self {
        LIVE_NODES.set(LIVE_NODES.get() + 1);
        Self
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        LIVE_NODES.set(LIVE_NODES.get() - 1);
    }
}

pub async fn play_owned(cx: Cx, program: Program) {
    play(cx, &program).await;
}

fn play(cx: Cx, program: &Program) -> LocalBoxFuture<'_, ()> {
    let live = Live::new();
    Box::pin(async move {
        let _live = live;
        play_node(cx, program).await;
    })
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap()
}

async fn play_node(cx: Cx, program: &Program) {
    let log = |entry| cx.with(|world| world.log.push(entry));
    let play = |child| play(cx, child);
    let time = Duration::from_nanos;
    match *program {
        Program::Note(mark) => log(Entry::Note(mark, nanos(cx.now()))),
        Program::Write(flag, value) => cx.with(|world| world.flags[flag] = value),
        Program::Wait(mark, last) => {
            log(Entry::Saw(mark, cx.wait(|&event| (event <= last).then_some(event)).await));
        }
        Program::Event(event) => cx.event(event).await,
        Program::EventIf(event, flag) => cx.event_if(event, |world| world.flags[flag]).await,
        Program::Until(flag, value) => cx.until(|world| world.flags[flag] == value).await,
        Program::Sleep(length) => cx.sleep(time(length)).await,
        Program::Frame(mark) => log(Entry::Frame(mark, nanos(cx.frame().await))),
        Program::Tween(mark, length) => {
            cx.tween(time(length), |world, t| world.log.push(Entry::Progress(mark, t))).await;
        }
        Program::Each(mark) => {
            cx.each(|&event, world| world.log.push(Entry::Saw(mark, event))).await;
        }
        Program::EachFrame(mark) => {
            cx.each_frame(|dt, world| world.log.push(Entry::Frame(mark, nanos(dt)))).await;
        }
        Program::Never => match never().await {},
        Program::Sequence(ref children) => {
            for child in children {
                play(child).await;
            }
        }
        // The number of children picks the form, so that each form gets its share.
        Program::First(ref children) => match &children[..] {
            [a] => first([play(a)]).await,
            [a, b] => first! { () = play(a) => {}, () = play(b) => {} },
            [a, b, c] => first((play(a), play(b), play(c))).await,
            _ => first(children.iter().map(play).collect::<Vec<_>>()).await,
        },
        Program::All(ref children) => match &children[..] {
            [a, b] => _ = all((play(a), play(b))).await,
            [a, b, c] => _ = all([play(a), play(b), play(c)]).await,
            _ => _ = all(children.iter().map(play).collect::<Vec<_>>()).await,
        },
        Program::Forever(ref round) => match forever(|| play(round)).await {},
        Program::Repeat(times, ref round) => {
            let round = |left: u32| async move {
                if left == 0 {
                    return Break(());
                }
                play(round).await;
                Continue(left - 1)
            };
            repeat(times, round).await;
        }
        Program::Timeout(mark, limit, ref body) => {
            log(Entry::Completed(mark, cx.timeout(time(limit), play(body)).await.is_some()));
        }
        Program::During(mark, ref body) => {
            let set = |world: &mut World| world.switch(Entry::Set(mark));
            cx.during(set, |world| world.switch(Entry::Unset(mark)), play(body)).await;
        }
        Program::Defer(mark, ref body) => {
            log(Entry::Deferred(mark));
            let _exit = cx.defer(|world| world.switch(Entry::Exited(mark)));
            play(body).await;
        }
        Program::Filter(hidden, ref body) => cx.filter(|&event| event != hidden, play(body)).await,
        Program::PauseWhile(flag, ref body) => {
            cx.pause_while(|world| world.flags[flag], play(body)).await;
        }
        Program::TimeScale(scale, ref body) => {
            cx.time_scale(|world| scale.quarters(world) as f64 / 4.0, play(body)).await;
        }
        Program::Named(mark, ref body) => play(body).named(mark.to_string()).await,
        Program::Rewritten(form, ref program) => play_rewritten(cx, form, program).await,
        Program::Switch(flag, ref bodies) => {
            cx.switch(|world| world.flags[flag], |value| play(&bodies[usize::from(value)])).await;
        }
        Program::Priority(ref options) => {
            priority! { cx,
                |world| world.flags[0] => play(&options[0]),
                |world| world.flags[1] => play(&options[1]),
                _ => play(&options[2]),
            }
            .await;
        }
        Program::LookEvery(period, ref body) => cx.look_every(time(period), play(body)).await,
        Program::FastForwardOn { ref skip, ref body } => {
            cx.fast_forward_on(play(skip), play(body)).await;
        }
        Program::Unless { mark, ref body, ref stop } => {
            log(Entry::Completed(mark, play(body).unless(play(stop)).await.is_some()));
        }
        Program::Meanwhile { ref body, ref side } => play(body).meanwhile(play(side)).await,
        Program::InterruptedBy { ref body, ref trigger, ref handler } => {
            play(body).interrupted_by(|| play(trigger), |()| play(handler)).await;
        }
    }
}

async fn play_rewritten(cx: Cx, form: Form, program: &Program) {
    static NOTHING: Program = Program::Sequence(Vec::new());
    let spread = |children, gap, filler| {
        let branch =
            |index: usize| <[_]>::get(children, index / gap).filter(|_| index.is_multiple_of(gap));
        Vec::from_iter((0..32.max(4 * gap)).map(|index| play(cx, branch(index).unwrap_or(filler))))
    };
    match (form, program) {
        (Form::Spread(gap), Program::All(children)) => {
            _ = all(spread(children, gap, &NOTHING)).await
        }
        (Form::Spread(gap), Program::First(children)) => {
            first(spread(children, gap, &Program::Never)).await
        }
        (Form::ForeignJoin, Program::All(children)) => {
            join_all(children.iter().map(|child| play(cx, child))).await;
        }
        (Form::Peeked, wait) => {
            let mut wait = play(cx, wait);
            first! { () = &mut wait => {}, () = async {} => wait.await }
        }
        (Form::Borrowed, Program::Meanwhile { body, side }) => {
            let Program::Forever(round) = &**side else { unreachable!("{side:?}") };
            let mut wait = play(cx, body);
            loop {
                first! { () = &mut wait => break, () = play(cx, round) => {} }
            }
        }
        (Form::Focused, _) => cx.focus(|world| Some(world), |cx| play(cx, program)).await.unwrap(),
        (Form::Translated, _) => cx.translate(|&event| Some(event), |cx| play(cx, program)).await,
        (Form::Holding, _) => cx.holding(|world| &mut world.props.tokens, play(cx, program)).await,
        (Form::Attentive, _) => {
            cx.look_every(Duration::ZERO, cx.listen_on(0, play(cx, program))).await
        }
        (Form::InState, &Program::Named(mark, ref body)) => {
            cx.in_state(|world| world.props.states.entry(mark).or_default(), mark, play(cx, body))
                .await;
        }
        (Form::Inbox, &Program::Wait(mark, last)) => {
            let event =
                cx.inbox(|&event| (event <= last).then_some(event), |inbox| inbox.next()).await;
            cx.with(|world| world.log.push(Entry::Saw(mark, event)));
        }
        (Form::Child(idle), Program::Meanwhile { body, side }) => {
            cx.local_children(|children| {
                (0..idle).for_each(|_| _ = children.spawn(never()));
                children.spawn(play_owned(cx, (**side).clone()));
                play(cx, body)
            })
            .await;
        }
        _ => unreachable!("{program:?} has no form {form:?}"),
    }
}
