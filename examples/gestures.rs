//! Turns presses, releases and keys into clicks, double clicks, long presses and a combo.
//!
//! `cargo run --example gestures`

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use behaviors::prelude::*;

const LONG_PRESS: Duration = Duration::from_millis(500);
const DOUBLE_CLICK: Duration = Duration::from_millis(250);
const COMBO_PAUSE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Input {
    Press,
    Release,
    Key(char),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    Click,
    DoubleClick,
    LongPress,
    Combo,
}

type Cx = behaviors::Cx<Input, Vec<(Duration, Gesture)>>;

async fn button(cx: Cx) -> Gesture {
    cx.event(Input::Press).await;
    if cx.timeout(LONG_PRESS, cx.event(Input::Release)).await.is_none() {
        return Gesture::LongPress;
    }
    match cx.timeout(DOUBLE_CLICK, cx.event(Input::Press)).await {
        Some(()) => Gesture::DoubleClick,
        None => Gesture::Click,
    }
}

/// Ends when `keys` have been typed in a row, with no long pause.
async fn combo(cx: Cx, keys: &[char]) -> Gesture {
    let key = || cx.wait(|input| if let Input::Key(key) = input { Some(*key) } else { None });
    repeat(0, |matched| async move {
        let next = match matched {
            0 => Some(key().await),
            _ => cx.timeout(COMBO_PAUSE, key()).await,
        };
        // A wrong key may yet be part of a new attempt, as the second `a` of `a a b c` is.
        let typed = |length: usize| {
            Some(keys[length - 1]) == next && keys[..matched].ends_with(&keys[..length - 1])
        };
        match (1..=matched + 1).rfind(|&length| typed(length)).unwrap_or(0) {
            length if length == keys.len() => Break(Gesture::Combo),
            length => Continue(length),
        }
    })
    .await
}

async fn report(cx: Cx, gesture: impl Future<Output = Gesture>) {
    let gesture = gesture.await;
    let now = cx.now();
    cx.with(|seen| seen.push((now, gesture)));
}

/// Each input comes that many milliseconds after the one before.
fn recognize(keys: &'static [char], inputs: &[(u64, Input)]) -> Vec<(Duration, Gesture)> {
    let mut gestures = Behavior::new(move |cx| {
        all((forever(move || report(cx, button(cx))), forever(move || report(cx, combo(cx, keys)))))
    });
    let mut seen = Vec::new();
    for (pause, input) in inputs {
        gestures.tick(Duration::from_millis(*pause), &mut seen);
        gestures.feed(input, &mut seen);
    }
    gestures.tick(Duration::from_secs(1), &mut seen);
    seen
}

fn main() {
    use Input::{Key, Press, Release};

    let click = [(1000, Press), (80, Release)];
    let double_click = [(1000, Press), (80, Release), (100, Press), (80, Release)];
    let long_press = [(1000, Press), (900, Release)];
    let combo = ['a', 'a', 'b', 'c'].map(|key| (150, Key(key)));
    let inputs = [&click[..], &double_click, &long_press, &combo].concat();
    for (time, gesture) in recognize(&['a', 'b', 'c'], &inputs) {
        println!("{:.2} s  {gesture:?}", time.as_secs_f64());
    }
}

#[cfg(test)]
mod tests {
    use super::Gesture::{Click, Combo, DoubleClick, LongPress};
    use super::Input::{Key, Press, Release};
    use super::*;

    const ABC: &[char] = &['a', 'b', 'c'];

    fn seen(inputs: &[(u64, Input)]) -> Vec<(u128, Gesture)> {
        recognize(ABC, inputs).into_iter().map(|(time, it)| (time.as_millis(), it)).collect()
    }

    fn combos(keys: &'static [char], typed: &str, pause: u64) -> usize {
        recognize(keys, &typed.chars().map(|key| (pause, Key(key))).collect::<Vec<_>>()).len()
    }

    #[test]
    fn a_click_is_known_once_no_second_press_can_come() {
        assert_eq!(seen(&[(0, Press), (499, Release)]), [(749, Click)]);
    }

    #[test]
    fn a_quick_second_press_is_a_double_click_and_a_slow_one_is_not() {
        let twice = |gap| seen(&[(0, Press), (50, Release), (gap, Press), (50, Release)]);
        assert_eq!(twice(249), [(299, DoubleClick)]);
        assert_eq!(twice(250), [(300, Click), (600, Click)]);
    }

    #[test]
    fn a_long_press_comes_while_the_button_is_down_and_no_click_follows() {
        assert_eq!(seen(&[(0, Press), (2000, Release)]), [(500, LongPress)]);
    }

    #[test]
    fn a_combo_does_not_lose_its_first_key() {
        assert_eq!(combos(ABC, "aabc", 100), 1);
        assert_eq!(combos(&['a', 'a', 'b'], "aaab", 100), 1);
    }

    #[test]
    fn a_stray_key_or_a_long_pause_breaks_a_combo() {
        assert_eq!(combos(ABC, "axbc", 100), 0);
        assert_eq!([399, 400].map(|pause| combos(ABC, "abc", pause)), [1, 0]);
    }

    #[test]
    fn the_button_and_the_keys_do_not_disturb_each_other() {
        let inputs = [Key('a'), Press, Key('b'), Release, Key('c')].map(|input| (10, input));
        assert_eq!(seen(&inputs), [(50, Combo), (290, Click)]);
    }
}
