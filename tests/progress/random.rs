//! Random programs of checkpoints, loaded after every call.

use std::rc::Rc;

use behaviors::prelude::*;
use behaviors::save::find_repeats;
use fastrand::Rng;
use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::game::{Cx, Game, armored};
use crate::support::{ms, seeds};

#[derive(Debug)]
struct Program {
    /// No other part has it.
    mark: u32,
    shape: Shape,
    parts: Vec<Program>,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Pay,
    Key(char),
    Nap(u64),
    Sequence,
    All,
    Race,
    Checkpoint,
    Times(u8),
    Forever,
    Switch,
    Armored,
    Focused,
    Paused,
    Doubled,
    Interrupted(char),
}

fn program(rng: &mut Rng, marks: &mut u32, depth: u8) -> Program {
    use Shape::*;
    let key = rng.char('a'..='c');
    let (shape, count) = match rng.u8(if depth == 0 { 0..4 } else { 3..20 }) {
        0 | 1 => (Pay, 0),
        2 => (Key(key), 0),
        3 => (Nap(rng.u64(..9)), 0),
        4..8 => (Sequence, 3),
        8 | 9 => (All, 2),
        10 => (Race, 2),
        11 => (Checkpoint, 1),
        12 => (Times(rng.u8(2..4)), 1),
        13 => (Forever, 1),
        14 => (Switch, 2),
        15 => (Armored, 1),
        16 => (Focused, 1),
        17 => (Paused, 1),
        18 => (Doubled, 1),
        _ => (Interrupted(key), 2),
    };
    let parts = (0..count).map(|_| program(rng, marks, depth - 1)).collect();
    *marks += 1;
    Program { mark: *marks, shape, parts }
}

fn run(cx: Cx, program: &Program) -> LocalBoxFuture<'_, ()> {
    let Program { mark, shape, ref parts } = *program;
    let name = move |word: &str| format!("{word} {mark}");
    let pay = move |what: usize| {
        cx.checkpoint(name("pay"), async move {
            cx.with(|world| world.log.push(format!("{mark}:{what}")))
        })
    };
    let part = move |index: usize| run(cx, &parts[index]);
    let paced = move |index| async move {
        part(index).await;
        cx.kept_sleep(name(&format!("pace {index} of")), ms(3)).await;
    };
    async move {
        match shape {
            Shape::Pay => pay(0).await,
            Shape::Key(key) => cx.checkpoint(name("key"), cx.event(key)).await,
            Shape::Nap(length) => cx.kept_sleep(name("nap"), ms(length)).await,
            Shape::Sequence => {
                for index in 0..parts.len() {
                    part(index).await;
                }
            }
            Shape::All => _ = all([part(0), part(1)]).await,
            Shape::Race => {
                let race = first([0, 1].map(|index| part(index).map(move |()| index)));
                pay(cx.checkpoint(name("race"), race).await).await;
            }
            Shape::Checkpoint => cx.checkpoint(name("step"), part(0)).await,
            Shape::Times(count) => {
                for _ in 0..count {
                    part(0).await;
                }
            }
            Shape::Forever => match forever(|| paced(0)).await {},
            Shape::Switch => match cx.switch(|world| world.state as usize, paced).await {},
            Shape::Armored => armored(cx, 1 << (mark % 20), part(0)).await,
            Shape::Focused => cx.focus(|world| Some(world), |cx| run(cx, &parts[0])).await.unwrap(),
            Shape::Paused => {
                cx.checkpoint(name("pause"), cx.pause_while(|world| world.is_paused, part(0))).await
            }
            Shape::Doubled => cx.checkpoint(name("fast"), cx.time_scale(|_| 2.0, part(0))).await,
            Shape::Interrupted(key) => {
                let trigger = || cx.checkpoint(name("hit"), cx.event(key));
                cx.checkpoint(name("body"), part(0).interrupted_by(trigger, |()| part(1))).await;
            }
        }
    }
    .boxed_local()
}

fn call(game: &mut Game, key: char) -> (String, i32) {
    match key {
        'p' => game.world.is_paused ^= true,
        's' => game.world.state ^= 1,
        _ => {}
    }
    (game.play(&key.to_string()), game.world.armor)
}

#[test]
fn a_game_that_is_loaded_after_every_call_ends_with_the_same_world() {
    let mut rewards = 0;
    for seed in seeds(1_500) {
        let mut rng = Rng::with_seed(seed);
        let depth = rng.u8(2..6);
        let program = Rc::new(program(&mut rng, &mut 0, depth));
        let make = || {
            let program = Rc::clone(&program);
            move |cx| async move { run(cx, &program).await }
        };
        let keys = String::from_iter(
            (0..30).map(|_| char::from(rng.choice(*b"aabbcc1122357ps").unwrap())),
        );
        let [mut plain, mut saved, mut loaded] = [(); 3].map(|()| Game::new(make()));
        for (index, key) in keys.char_indices() {
            let context = || format!("seed {seed}, {}\n{program:?}", &keys[..=index]);
            let expected = call(&mut plain, key);
            assert_eq!(call(&mut saved, key), expected, "only saved: {}", context());
            assert_eq!(call(&mut loaded, key), expected, "{}", context());
            assert_eq!(saved.save().unwrap().1.armor, 0, "{}", context());
            loaded = loaded.load_into(make()).unwrap();
            assert_eq!(loaded.world, plain.world, "{}", context());
            rewards += expected.0.matches(':').count();
        }
        let play =
            || keys.chars().fold(Game::new(make()), |mut game, key| (call(&mut game, key), game).1);
        assert_eq!(find_repeats(|| drop(play())), [], "seed {seed}");
    }
    assert!(rewards > 3 * seeds(1_500).count(), "the programs hardly did anything");
}
