//! Draws the words: what everyone is doing, the quest, and one colonist's live tree.

use behaviors::inspect::{Node, NodeKind};
use macroquad::prelude::*;

use super::style::{ASH, CHALK, CLEARING, GOLD, color_of, width_of, write};
use crate::sim::cast::Role;
use crate::sim::clock::FRAME;
use crate::sim::colonist::Doing;
use crate::sim::game::Game;
use crate::sim::quest;
use crate::sim::world::{Colony, Task};

pub const WIDTH: f32 = 450.0;
const MARGIN: f32 = 24.0;
const INSIDE: f32 = WIDTH - 2.0 * MARGIN;
const LINE: f32 = 20.0;
const INDENT: f32 = 16.0;
const KEYS: &str = "Click: watch  Space: pause  F: fast  F5: save  F9: load";

pub fn draw(game: &Game, watched: u32, left: f32) {
    let mut pen = Pen(vec2(left + MARGIN, 0.0));
    pen.census(&game.colony);
    pen.quest(&game.colony);

    let colonist = &game.colony.colonists[watched as usize];
    let (chairs, bread, coins) = (colonist.chairs, colonist.bread, colonist.coins);
    pen.heading(&format!("Colonist {watched}"), "live tree");
    pen.line(&format!("chairs {chairs}   bread {bread}   coins {coins}"), ASH);
    pen.0.y += LINE / 2.0;
    if let Some(tree) = game.stage.tree(game.actors[&Role::Colonist(watched)]) {
        tree.roots.iter().for_each(|root| pen.node(root, 0.0));
    }
    write(KEYS, vec2(pen.0.x, screen_height() - MARGIN), 16.0, ASH);
}

/// The start of the line that was written last.
struct Pen(Vec2);

impl Pen {
    fn census(&mut self, colony: &Colony) {
        let (size, seconds) = (colony.colonists.len(), (FRAME * colony.frame).as_secs());
        self.heading(
            &format!("{size} colonists"),
            &format!("{}:{:02}", seconds / 60, seconds % 60),
        );
        for doing in Doing::ALL {
            let count = colony.count(doing);
            self.line(&format!("{doing:?}"), color_of(doing));
            self.meter(count as f32 / size as f32, &count.to_string(), color_of(doing));
        }
    }

    fn quest(&mut self, colony: &Colony) {
        self.heading("Quest", &format!("{} gold earned", colony.treasury));
        let words = match colony.task {
            Some(Task::MakeChairs) => "Make chairs",
            Some(Task::FeedEveryone) => "Serve meals",
            Some(Task::FillTheMarket) => "Go to market",
            Some(Task::HoldAFestival) => "Hold a festival",
            None => "Complete",
        };
        self.line(words, CHALK);
        if let Some((have, need)) = colony.task.and_then(|task| quest::score(colony, task)) {
            self.meter(have as f32 / need as f32, &format!("{have}/{need}"), GOLD);
        }
    }

    fn node(&mut self, node: &Node, indent: f32) {
        self.0.y += LINE;
        let (start, words) = (self.0 + vec2(indent, 0.0), format!("{:#}", node.kind));
        let state = Doing::ALL.into_iter().find(|doing| format!("{doing:?}") == words);
        write(&words, start, 16.0, state.map_or(CHALK, color_of));
        if let NodeKind::Fork { location, .. } | NodeKind::Wait { location, .. } = node.kind {
            let file = location.file().rsplit(['/', '\\']).next().unwrap_or_default();
            self.aside(&format!("{file}:{}", location.line()));
        }
        for child in &node.children {
            let (x, y) = (start.x + 3.0, self.0.y + LINE - 4.0);
            draw_rectangle(x, start.y + 5.0, 1.0, y - start.y - 4.0, ASH);
            draw_rectangle(x, y, INDENT - 7.0, 1.0, ASH);
            self.node(child, indent + INDENT);
        }
    }

    fn heading(&mut self, title: &str, aside: &str) {
        self.0.y += 2.6 * LINE;
        write(title, self.0, 32.0, CHALK);
        self.aside(aside);
        self.0.y += LINE / 2.0;
        draw_rectangle(self.0.x, self.0.y, INSIDE, 2.0, CLEARING);
        self.0.y += 4.0;
    }

    fn line(&mut self, words: &str, color: Color) {
        self.0.y += LINE;
        write(words, self.0, 16.0, color);
    }

    fn meter(&self, share: f32, label: &str, color: Color) {
        let (x, y, length) = (self.0.x + 100.0, self.0.y - 9.0, INSIDE / 2.0);
        draw_rectangle(x, y, length, 10.0, CLEARING);
        draw_rectangle(x, y, length * share.min(1.0), 10.0, color);
        self.aside(label);
    }

    /// At the right end of the line.
    fn aside(&self, words: &str) {
        write(words, self.0 + vec2(INSIDE - width_of(words), 0.0), 16.0, ASH);
    }
}
