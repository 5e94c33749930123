//! Dust, sparks, trails and shakes. They follow the game, and never affect it.

use macroquad::prelude::*;

use super::canvas::{AMBER, AQUA, CORAL, MIST, block, pixels};
use crate::game::{Game, TRAIL_FRAMES};
use crate::hero::{Animation, Hero};
use crate::physics::{FRAME, Point};

#[derive(Default)]
pub struct Effects {
    frames: u32,
    /// For how many frames the hero has played his current animation.
    pub animation_age: u32,
    /// 1 as he lands, and soon 0 again.
    pub squash: f32,
    tremor: f32,
    sparks: Vec<Spark>,
    trail: Vec<(Vec2, u8)>,
    known_gems: Vec<Point>,
    known_guards: Vec<u8>,
}

struct Spark {
    at: Vec2,
    speed: Vec2,
    life: f32,
    color: Color,
}

impl Effects {
    pub fn advance(&mut self, before: &Hero, game: &Game) {
        self.frames += 1;
        self.squash *= 0.8;
        self.tremor *= 0.85;
        self.trail.retain_mut(|(_, left)| {
            *left -= 1;
            *left > 0
        });
        self.sparks.retain_mut(|spark| {
            spark.at += spark.speed;
            spark.speed = spark.speed * 0.93 + vec2(0.0, 0.04);
            spark.life -= 0.04;
            spark.life > 0.0
        });
        self.follow_hero(before, &game.player.hero);
        self.follow_scene(game);
    }

    fn follow_hero(&mut self, before: &Hero, hero: &Hero) {
        let feet = pixels(hero.body.feet);
        self.animation_age =
            if hero.animation == before.animation { self.animation_age + 1 } else { 0 };
        match (hero.animation, self.animation_age) {
            (Some(Animation::Dash), _) => self.trail.push((feet, TRAIL_FRAMES)),
            (Some(Animation::Run), age) if age % 8 == 7 => self.burst(feet, 1, 0.8, MIST),
            (Some(Animation::Jump), 0) => self.burst(feet, 5, 1.5, MIST),
            (Some(Animation::SuperJump), _) => self.burst(feet, 2, 1.2, AMBER),
            _ => {}
        }
        if hero.is_grounded() && before.is_airborne() {
            self.squash = 1.0;
            self.burst(feet, 6, 1.8, MIST);
        }
        if hero.health < before.health {
            self.tremor = 6.0;
            self.burst(feet - vec2(0.0, 16.0), 16, 3.5, CORAL);
        }
        if hero.has_fired {
            self.burst(feet + vec2(hero.facing.sign() as f32 * 20.0, -17.0), 4, 1.5, AMBER);
        }
    }

    fn follow_scene(&mut self, Game { scene, .. }: &Game) {
        for gem in std::mem::replace(&mut self.known_gems, scene.gems.clone()) {
            if !scene.gems.contains(&gem) {
                self.burst(pixels(gem) - vec2(0.0, 12.0), 18, 3.0, AQUA);
            }
        }
        let healths = scene.guards.iter().map(|guard| guard.health).collect();
        for (guard, known) in
            scene.guards.iter().zip(std::mem::replace(&mut self.known_guards, healths))
        {
            if guard.health < known {
                let count = if guard.health == 0 { 30 } else { 6 };
                self.burst(pixels(guard.feet) - vec2(0.0, 16.0), count, 3.5, CORAL);
            }
        }
    }

    fn burst(&mut self, at: Vec2, count: usize, force: f32, color: Color) {
        self.sparks.extend((0..count).map(|_| {
            let direction = Vec2::from_angle(-fastrand::f32() * std::f32::consts::PI);
            Spark { at, speed: direction * force * (0.3 + fastrand::f32()), life: 1.0, color }
        }));
    }

    pub fn seconds(&self) -> f32 {
        (FRAME * self.frames).as_secs_f32()
    }

    pub fn shake(&self) -> Vec2 {
        (Vec2::from_angle(self.frames as f32 * 2.4) * self.tremor).round()
    }

    pub fn draw(&self) {
        for &(feet, left) in &self.trail {
            block(
                feet,
                18.0,
                26.0,
                AQUA.with_alpha(0.4 * f32::from(left) / f32::from(TRAIL_FRAMES)),
            );
        }
        for Spark { at, life, color, .. } in &self.sparks {
            draw_rectangle(at.x - 1.5, at.y - 1.5, 3.0, 3.0, color.with_alpha(*life));
        }
    }
}
