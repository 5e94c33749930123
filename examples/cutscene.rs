//! A cutscene of tweens side by side. Skipping it leaves the same world as watching it.
//!
//! `cargo run --example cutscene`

use std::time::Duration;

use behaviors::prelude::*;

const SECOND: Duration = Duration::from_secs(1);

#[derive(PartialEq)]
struct Skip;

#[derive(Debug, Default, PartialEq)]
struct World {
    camera: f32,
    knight: f32,
    gate: f32,
    gold: u32,
    subtitle: Option<&'static str>,
}

type Cx = behaviors::Cx<Skip, World>;

async fn arrival(cx: Cx) {
    all((
        cx.tween(3 * SECOND, |world, t| world.camera = 100.0 * ease(t)),
        cx.tween(2 * SECOND, |world, t| world.knight = 80.0 * t),
        say(cx, "Who goes there?"),
    ))
    .await;
    say(cx, "A friend, with the toll.").await;
    cx.with(|world| world.gold -= 5);
    all((cx.tween(SECOND, |world, t| world.gate = t), async {
        cx.sleep(SECOND / 2).await;
        cx.tween(SECOND, |world, t| world.knight = 80.0 + 40.0 * t).await;
    }))
    .await;
}

async fn say(cx: Cx, line: &'static str) {
    let read = cx.sleep(3 * SECOND / 2);
    cx.during(|world| world.subtitle = Some(line), |world| world.subtitle = None, read).await;
}

fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// Plays four frames a second, and returns the world at the end and the number of frames.
fn play(skip_at: Option<u32>, show: impl Fn(&World)) -> (World, u32) {
    let mut cutscene = Behavior::new(|cx: Cx| cx.fast_forward_on(cx.event(Skip), arrival(cx)));
    let (mut world, mut frames) = (World { gold: 20, ..World::default() }, 0);
    while !cutscene.is_finished() {
        if skip_at == Some(frames) {
            cutscene.feed(&Skip, &mut world);
        } else {
            cutscene.tick(SECOND / 4, &mut world);
            frames += 1;
        }
        show(&world);
    }
    (world, frames)
}

fn main() {
    println!("Watched:");
    play(None, |world| println!("  {world:5.1?}"));
    println!("Skipped after a second:");
    play(Some(4), |world| println!("  {world:5.1?}"));
}

#[cfg(test)]
mod tests {
    use super::*;

    const END: World = World { camera: 100.0, knight: 120.0, gate: 1.0, gold: 15, subtitle: None };

    #[test]
    fn watched_it_takes_six_seconds() {
        assert_eq!(play(None, |_| {}), (END, 24));
    }

    #[test]
    fn skipped_at_any_of_24_moments_it_ends_at_once_with_the_same_world() {
        for moment in 0..24 {
            assert_eq!(play(Some(moment), |_| {}), (END, moment));
        }
    }

    #[test]
    fn tweens_run_side_by_side() {
        let mut world = World::default();
        Behavior::new(arrival).tick(3 * SECOND / 2, &mut world);
        assert_eq!((world.camera, world.knight), (50.0, 60.0));
    }
}
