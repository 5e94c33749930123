//! Saving and loading the same code.

use std::fs;
use std::path::PathBuf;

use behaviors::save::find_repeats;

use crate::sim::colonist::Doing;
use crate::sim::game::Game;
use crate::sim::world::{Attention, Colony, Task};

pub const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/colony/version-1.save");

fn small_game() -> Game {
    Game::lasting(Colony::new(8, Attention::Quiet, 3))
}

fn scratch(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("colony-{name}"));
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder.join("colony.save")
}

#[test]
fn a_colony_that_is_loaded_again_and_again_earns_each_reward_once() {
    let (mut game, file) = (small_game(), scratch("again"));
    for _ in 0..15 {
        (0..997).for_each(|_| game.advance());
        let before = game.colony.clone();
        game.save(&file).unwrap();
        assert_eq!(game.colony, before);
        game = Game::load(&file).unwrap();
        assert_eq!(
            (game.colony.treasury, game.colony.task, game.colony.markup),
            (before.treasury, before.task, before.markup)
        );
    }
    assert_eq!((game.colony.treasury, game.colony.task, game.colony.markup), (1_000, None, 0));
    assert_eq!(fs::read_dir(file.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn the_quest_does_nothing_that_a_load_would_repeat() {
    let repeats = find_repeats(|| {
        let mut game = small_game();
        while game.colony.treasury < 1_000 {
            assert!(game.colony.frame < 15_000);
            game.advance();
        }
    });
    assert!(
        repeats.iter().any(|it| it.location.file().ends_with("mind.rs")),
        "colonists start over"
    );
    assert!(!repeats.iter().any(|it| it.location.file().ends_with("quest.rs")), "{repeats:#?}");
}

#[test]
fn the_golden_save_loads_in_mid_festival_also_as_an_editor_would_save_it() {
    let (text, file) = (fs::read_to_string(GOLDEN).unwrap(), scratch("golden"));
    for text in [
        text.clone(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.trim_end().replace("},", "},\n\t"),
    ] {
        fs::write(&file, text).unwrap();
        let mut game = Game::load(&file).unwrap();
        assert_eq!(
            (game.colony.task, game.colony.markup, game.colony.count(Doing::Nothing)),
            (Some(Task::HoldAFestival), 2, 0)
        );
        (0..749).for_each(|_| game.advance());
        assert_eq!(game.colony.treasury, 600);
        game.advance();
        assert_eq!(game.colony.treasury, 1_000);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let (text, file) = (fs::read_to_string(GOLDEN).unwrap(), scratch("bad"));
    for (text, cause) in [
        (String::new(), "no colony save"),
        (text[..text.len() / 2].to_owned(), "cut short"),
        (text.replace(r#""treasury":600"#, r#""treasury":900"#), "damaged"),
        (text.replacen("save 1", "save 2", 1), "version 2"),
    ] {
        fs::write(&file, text).unwrap();
        let error = Game::load(&file).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
