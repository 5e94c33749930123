//! Taking frames back.

use super::{hold, moment};
use crate::game::Game;
use crate::input::{Input, Key, Keys};
use crate::level::{LEVEL, Level};
use crate::monkey::Monkey;
use crate::saving::history::{FRAMES_KEPT, History};

#[test]
fn it_visits_each_kept_frame_backwards_and_stops_at_the_oldest() {
    let (mut game, mut history) = (Game::recorded(LEVEL), History::default());
    let (mut monkey, mut played) = (Monkey::new(5), Vec::new());
    while played.len() < FRAMES_KEPT + 100 {
        played.extend(Some(moment(&mut game)).filter(|it| !it.player.hero.is_dead()));
        history.advance(&mut game, monkey.next_frame().0).unwrap();
    }
    assert_eq!(history.frames_left(), FRAMES_KEPT);
    for expected in played[100..].iter().rev().chain([&played[100]; 3]) {
        history.rewind(&mut game).unwrap();
        assert_eq!(moment(&mut game), *expected);
    }
    assert_eq!(history.frames_left(), 0);
}

#[test]
fn it_undoes_a_death_however_long_ago() {
    let mut game = Game::recorded(Level(&["  H   ", "####  "]));
    let (mut history, right) = (History::default(), Input::default().then(Keys::of(&[Key::Right])));
    (0..2 * FRAMES_KEPT).for_each(|_| history.advance(&mut game, right).unwrap());
    assert!(game.player.hero.is_dead());
    history.rewind(&mut game).unwrap();
    assert!(!game.player.hero.is_dead());
    (5..history.frames_left()).for_each(|_| history.rewind(&mut game).unwrap());
    hold(&mut game, 10, &[Key::Jump]);
    assert!(!game.player.hero.is_dead() && game.player.hero.body.speed.y < 0);
}

#[test]
fn it_undoes_a_load() {
    let (mut game, mut history) = (Game::recorded(LEVEL), History::default());
    let saved = moment(&mut game);
    hold(&mut game, 10, &[Key::Right]);
    let before_load = moment(&mut game);
    history.advance(&mut game, Input::default()).unwrap();
    game.return_to(saved).unwrap();
    history.rewind(&mut game).unwrap();
    assert_eq!(moment(&mut game), before_load);
}
