//! The game's rules, which know nothing of the page or of the tutorial.

pub const WIDTH: f64 = 480.0;
pub const HEIGHT: f64 = 270.0;
pub const GROUND: f64 = 230.0;

const WALKING_SPEED: f64 = 150.0;
const JUMPING_SPEED: f64 = 400.0;
const GRAVITY: f64 = 1000.0;
/// How far the hero goes before that counts as a walk.
const STROLL: f64 = 40.0;

#[derive(Clone, Copy)]
pub struct Body {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// From -1 for left to 1 for right.
    pub direction: f64,
    pub jumps: bool,
}

pub struct World {
    pub hero: Body,
    pub gem: Body,
    pub score: u32,
    rising_speed: f64,
    walked: f64,
}

impl Body {
    pub fn middle(self) -> f64 {
        self.x + self.width / 2.0
    }

    pub fn touches(self, other: Self) -> bool {
        (self.x < other.x + other.width && other.x < self.x + self.width)
            && (self.y < other.y + other.height && other.y < self.y + self.height)
    }
}

impl World {
    pub fn new() -> Self {
        Self {
            hero: Body { x: 50.0, y: GROUND - 48.0, width: 36.0, height: 48.0 },
            // Out of reach without a jump.
            gem: Body { x: 390.0, y: 125.0, width: 28.0, height: 28.0 },
            score: 0,
            rising_speed: 0.0,
            walked: 0.0,
        }
    }

    /// Gives the names of what has happened.
    pub fn advance(&mut self, seconds: f64, controls: Controls) -> Vec<&'static str> {
        let (mut happenings, hero) = (Vec::new(), &mut self.hero);
        let x =
            (hero.x + controls.direction * WALKING_SPEED * seconds).clamp(0.0, WIDTH - hero.width);
        self.walked += (x - hero.x).abs();
        hero.x = x;
        if self.walked >= STROLL {
            self.walked = 0.0;
            happenings.push("walked");
        }

        let standing = GROUND - hero.height;
        if hero.y >= standing && controls.jumps {
            self.rising_speed = JUMPING_SPEED;
            happenings.push("jumped");
        }
        hero.y = (hero.y - self.rising_speed * seconds).min(standing);
        self.rising_speed =
            if hero.y < standing { self.rising_speed - GRAVITY * seconds } else { 0.0 };

        if hero.touches(self.gem) {
            self.score += 1;
            self.gem.x = WIDTH - self.gem.width - self.gem.x;
            happenings.push("picked-up");
        }
        happenings
    }
}
