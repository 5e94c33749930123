//! The map.

use crate::physics::{Area, PIXEL, Point};

pub const TILE: i32 = 24 * PIXEL;

/// `#` is rock, `^` spikes, `T` a turret, `*` a gem, `P` the pistol, `G` a guard and `H` the hero.
pub const LEVEL: Level = Level(&[
    "                                        ",
    "                                        ",
    "                                        ",
    "                                        ",
    "                                        ",
    "                                        ",
    "   *                                    ",
    "  ###                                   ",
    "                          *             ",
    "        ###                             ",
    "                  *                     ",
    "             T                   G      ",
    "             ##########      #######    ",
    "                                        ",
    "               *                        ",
    "      P                                 ",
    "     ###                              * ",
    "  H  ###  ^         #      G      G     ",
    "##############   #######################",
    "##############   #######################",
    "##############   #######################",
]);

/// Rows of tiles, with walls to the left and right and a bottomless pit below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level(pub &'static [&'static str]);

impl Level {
    pub fn size(&self) -> Point {
        Point { x: self.0[0].len() as i32 * TILE, y: self.0.len() as i32 * TILE }
    }

    pub fn tile(&self, column: i32, row: i32) -> u8 {
        if !(0..self.0[0].len() as i32).contains(&column) {
            return b'#';
        }
        let line = usize::try_from(row).ok().and_then(|row| self.0.get(row));
        line.map_or(b' ', |line| line.as_bytes()[column as usize])
    }

    pub fn blocks(&self, area: Area) -> bool {
        let tiles = |low: i32, high: i32| low.div_euclid(TILE)..=(high - 1).div_euclid(TILE);
        tiles(area.top, area.bottom).any(|row| {
            tiles(area.left, area.right).any(|column| matches!(self.tile(column, row), b'#' | b'T'))
        })
    }

    /// The middle of the bottom edge of each tile of this kind.
    pub fn find(self, kind: u8) -> impl Iterator<Item = Point> {
        self.0.iter().zip(1..).flat_map(move |(line, floor)| {
            let found = line.bytes().zip(0..).filter(move |&(tile, _)| tile == kind);
            found.map(move |(_, column)| Point { x: column * TILE + TILE / 2, y: floor * TILE })
        })
    }

    pub fn start(self) -> Point {
        self.find(b'H').next().expect("a level has an `H`, where the hero starts")
    }
}
