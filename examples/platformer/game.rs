//! The whole game without a display. The window, the demo and the tests all call `advance`.

use behaviors::prelude::*;

use crate::guard::{guard, turret};
use crate::hero::{Animation, CHARGES, Event, Hero};
use crate::input::{Input, Key};
use crate::level::Level;
use crate::physics::{Area, FRAME, PIXEL, Point, Side};
use crate::player::Player;
use crate::scene::{Alarm, Scene, Shot};

const BULLET_SPEED: i32 = 900;
/// How many frames the trail of a dash takes to fade.
pub const TRAIL_FRAMES: u8 = 12;

pub struct Game {
    pub player: Player,
    pub scene: Scene,
    pub stage: Stage<Alarm, Scene>,
    /// The behavior of each of the scene's guards.
    pub guard_ids: Vec<BehaviorId>,
    /// In how many frames the trail of the last dash has faded.
    pub trail_left: u8,
}

impl Game {
    pub fn new(level: Level) -> Self {
        Self::with_player(Player::new(&level), level)
    }

    pub fn with_player(player: Player, level: Level) -> Self {
        let scene = Scene::new(level);
        let mut game =
            Self { player, scene, stage: Stage::new(), guard_ids: Vec::new(), trail_left: 0 };
        game.set_scene(Scene::new(level));
        game
    }

    /// Plays one frame, which is a sixtieth of a second.
    pub fn advance(&mut self, input: Input) {
        self.move_shots();
        let hit = self.take_hit();
        self.collect();
        self.player.advance(&self.scene.level, input, hit);
        self.fade_trail();

        let hero = &self.player.hero;
        if hero.has_fired {
            self.scene.bullets.push(bullet_of(hero));
        }
        let intruder = (!hero.is_dead()).then_some(hero.body.feet);
        if input.pressed.has(Key::Restart) && !hero.is_dead() {
            self.set_scene(Scene::new(self.scene.level));
        }
        self.scene.intruder = intruder;
        self.stage.tick(FRAME, &mut self.scene);
        self.scene.age += FRAME;
    }

    /// Takes a guard out, whatever he is in the middle of. His exit actions tidy up after him.
    pub fn remove_guard(&mut self, index: usize) {
        self.stage.cancel(self.guard_ids[index], &mut self.scene);
        self.scene.guards[index].health = 0;
    }

    /// Replaces the scene, and starts a new behavior for each guard and turret in it.
    pub fn set_scene(&mut self, scene: Scene) {
        self.stage.clear(&mut self.scene);
        // Guards who were shouting start their sirens again.
        self.scene = Scene { sirens: 0, ..scene };
        self.guard_ids.clear();
        for index in 0..self.scene.guards.len() {
            let handle = self.stage.handle();
            self.guard_ids.push(self.stage.spawn(move |cx| guard(cx, index, handle)));
        }
        for index in 0..self.scene.turrets.len() {
            self.stage.spawn(move |cx| turret(cx, index));
        }
        self.remove_dead_guards();
        self.stage.start(&mut self.scene);
    }

    fn remove_dead_guards(&mut self) {
        for index in 0..self.scene.guards.len() {
            if self.scene.guards[index].health == 0 {
                self.remove_guard(index);
            }
        }
    }

    fn move_shots(&mut self) {
        let Scene { level, guards, bullets, darts, .. } = &mut self.scene;
        let fly = |shot: &mut Shot| {
            shot.at.x += shot.speed;
            !level.blocks(shot.area())
        };
        darts.retain_mut(fly);
        bullets.retain_mut(fly);
        bullets.retain(|bullet| {
            let target =
                guards.iter_mut().find(|it| it.health > 0 && it.area().overlaps(bullet.area()));
            target.map(|guard| guard.health -= 1).is_none()
        });
        self.remove_dead_guards();
    }

    /// The way that the hero is knocked, if something harmful touches him. A dart is used up.
    fn take_hit(&mut self) -> Option<Side> {
        let (hero, scene) = (&self.player.hero, &mut self.scene);
        let hitbox = hero.hitbox();
        if let Some(dart) = scene.darts.iter().position(|dart| dart.area().overlaps(hitbox)) {
            return Some(Side::of(scene.darts.remove(dart).speed));
        }
        let guards = scene.guards.iter().filter(|it| it.health > 0).map(|it| it.area());
        let spikes = scene.spikes.iter().map(|&at| Area::above(at, 18, 10));
        let harm = guards.chain(spikes).find(|area| area.overlaps(hitbox))?;
        Some(Side::of(hero.body.feet.x - harm.left.midpoint(harm.right)))
    }

    fn collect(&mut self) {
        let (hero, scene) = (&mut self.player.hero, &mut self.scene);
        if hero.is_dead() {
            return;
        }
        let hitbox = hero.hitbox();
        let is_touched = |at: &mut Point| Area::above(*at, 20, 22).overlaps(hitbox);
        hero.has_pistol |= scene.pistol.take_if(is_touched).is_some();
        if scene.gems.extract_if(.., is_touched).count() > 0 {
            hero.charges = CHARGES;
        }
    }

    /// Reports the end of the animation as an engine would: later, whatever has happened since.
    fn fade_trail(&mut self) {
        let Player { hero, behavior } = &mut self.player;
        if hero.animation == Some(Animation::Dash) {
            self.trail_left = TRAIL_FRAMES;
        } else if self.trail_left > 0 {
            self.trail_left -= 1;
            if self.trail_left == 0 {
                behavior.feed(&Event::DashAnimationEnded, hero);
            }
        }
    }
}

fn bullet_of(hero: &Hero) -> Shot {
    let (sign, top) = (hero.facing.sign(), hero.hitbox().top);
    let at = Point { x: hero.body.feet.x + sign * 10 * PIXEL, y: top + 15 * PIXEL };
    Shot { at, speed: sign * BULLET_SPEED }
}
