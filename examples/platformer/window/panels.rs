//! Draws the words: the current state, the hero's supplies, the keys and the live tree.

use behaviors::inspect::Tree;
use macroquad::prelude::*;

use super::canvas::{AMBER, AQUA, CORAL, HEIGHT, INK, LETTER, MIST, PAPER, WIDTH};
use super::canvas::{centered_text, diamond, pixels, text, width_of};
use super::saves;
use crate::game::Game;
use crate::hero::{CHARGES, HEALTH, MAGAZINE};
use crate::physics::Point;

const KEYS: [(&str, &str); 9] = [
    ("Left Right", "run"),
    ("Space", "jump"),
    ("Down", "crouch, super jump"),
    ("X", "dash"),
    ("C", "fire"),
    ("R", "reload"),
    ("Enter", "restart"),
    ("Tab", "live tree"),
    ("Esc", "quit"),
];
const FROST: Color = Color::from_hex(0x6f9bd8);
const LINE: f32 = 13.0;
const TREE_WIDTH: f32 = 460.0;

/// Whose live tree is shown.
#[derive(Clone, Copy)]
pub enum Watch {
    Nobody,
    Hero,
    NearestGuard,
}

impl Watch {
    pub fn next(self) -> Self {
        match self {
            Self::Nobody => Self::Hero,
            Self::Hero => Self::NearestGuard,
            Self::NearestGuard => Self::Nobody,
        }
    }
}

pub fn draw(game: &Game, watch: Watch) {
    let tree = game.player.behavior.tree();
    if let Some(tree) = &tree {
        text(&tree.states().join(" + "), 16.0, 34.0, 2.0, PAPER);
    }
    supplies(game);
    keys();
    if game.player.hero.is_dead() {
        banner("You died", CORAL);
    } else if game.scene.gems.is_empty() {
        banner("You found every gem", AQUA);
    }
    // The tree keeps out of the hero's way.
    let corner = match pixels(game.player.hero.body.feet).x < WIDTH / 2.0 {
        true => vec2(WIDTH - TREE_WIDTH - 8.0, 8.0),
        false => vec2(8.0, 70.0),
    };
    match watch {
        Watch::Nobody => {}
        Watch::Hero => live_tree(corner, "the hero", tree),
        Watch::NearestGuard => live_tree(corner, "the nearest guard", nearest_guard(game)),
    }
}

fn supplies(Game { player, scene, .. }: &Game) {
    let gems = scene.level.find(b'*').count();
    let ammo = if player.hero.has_pistol { player.hero.ammo } else { 0 };
    let meters = [
        ("health", player.hero.health.into(), HEALTH.into(), CORAL),
        ("dash", player.hero.charges.into(), CHARGES.into(), PAPER),
        ("ammo", ammo.into(), MAGAZINE.into(), AMBER),
        ("gems", gems - scene.gems.len(), gems, AQUA),
    ];
    let mut x = 16.0;
    for (name, have, most, color) in meters {
        text(name, x, 58.0, 1.0, MIST);
        x += width_of(name, 1.0) + 11.0;
        for pip in 0..most {
            diamond(vec2(x, 54.0), 5.5, if pip < have { color } else { MIST.with_alpha(0.25) });
            x += 12.0;
        }
        x += 8.0;
    }
}

fn keys() {
    draw_rectangle(0.0, HEIGHT - 48.0, WIDTH, 48.0, INK);
    row_of_keys(&KEYS, HEIGHT - 30.0);
    row_of_keys(saves::KEYS, HEIGHT - 8.0);
}

fn row_of_keys(keys: &[(&str, &str)], baseline: f32) {
    let mut x = 18.0;
    for (key, action) in keys {
        let width = width_of(key, 1.0) + 10.0;
        draw_rectangle(x, baseline - 13.0, width, 18.0, MIST.with_alpha(0.25));
        text(key, x + 5.0, baseline, 1.0, PAPER);
        text(action, x + width + 6.0, baseline, 1.0, MIST);
        x += width + width_of(action, 1.0) + 22.0;
    }
}

fn banner(words: &str, color: Color) {
    draw_rectangle(0.0, 200.0, WIDTH, 84.0, INK.with_alpha(0.85));
    centered_text(words, WIDTH / 2.0, 244.0, 3.0, color);
    centered_text("Press Enter to play again", WIDTH / 2.0, 268.0, 1.0, PAPER);
}

fn nearest_guard(game: &Game) -> Option<Tree> {
    let hero = game.player.hero.body.feet;
    let on_stage = game.scene.guards.iter().zip(&game.guard_ids).filter(|(it, _)| it.health > 0);
    let distance = |feet: Point| (feet.x - hero.x).abs() + (feet.y - hero.y).abs();
    game.stage.tree(*on_stage.min_by_key(|(guard, _)| distance(guard.feet))?.1)
}

fn live_tree(corner: Vec2, whose: &str, tree: Option<Tree>) {
    let tree = tree.map_or("nobody is left".to_owned(), |tree| tree.to_string());
    let (left, width) = (corner.x, TREE_WIDTH);
    let height = (tree.lines().count() + 3) as f32 * LINE;
    draw_rectangle(left, corner.y, width, height, INK.with_alpha(0.93));
    text(&format!("Live tree of {whose}"), left + 10.0, corner.y + 17.0, 1.0, AQUA);
    // Where the frozen part begins, while inside one.
    let mut frozen_at = None;
    for (line, row) in tree.lines().zip(0..) {
        let y = corner.y + 35.0 + row as f32 * LINE;
        let node = line.trim_start_matches(['│', '├', '└', '─', ' ']);
        let x = twigs(&line[..line.len() - node.len()], left + 10.0, y);
        frozen_at = frozen_at.filter(|&at| x > at).or(node.starts_with("[frozen]").then_some(x));
        let tint = |color| if frozen_at.is_some() { FROST } else { color };
        match node.split_once("  ") {
            Some((wait, source)) => {
                let source = source.split_once("platformer").map_or(source, |(_, rest)| &rest[1..]);
                text(wait, x, y, 1.0, tint(PAPER));
                text(
                    source,
                    left + width - 10.0 - width_of(source, 1.0),
                    y,
                    1.0,
                    MIST.with_alpha(0.7),
                );
            }
            None => text(node, x, y, 1.0, tint(AMBER)),
        }
    }
}

/// The font has no box-drawing characters, so they are drawn as lines. Returns where they end.
fn twigs(twigs: &str, mut x: f32, baseline: f32) -> f32 {
    let (top, middle, cell) = (baseline - 10.0, baseline - 4.0, LETTER - 3.0);
    let stroke = |x, y, width, height| draw_rectangle(x, y, width, height, MIST.with_alpha(0.6));
    for twig in twigs.chars() {
        match twig {
            '│' | '├' => stroke(x + 2.0, top, 1.0, LINE),
            '└' => stroke(x + 2.0, top, 1.0, middle - top + 1.0),
            '─' => stroke(x - 1.0, middle, cell + 2.0, 1.0),
            _ => {}
        }
        x += cell;
    }
    x
}
