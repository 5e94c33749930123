//! Puts one drag into words.

use std::cell::RefCell;

use web_sys::Element;

use super::aim::Spot;
use super::announcer::Announcements;
use super::names;
use super::rules::Rules;
use crate::{dom, template, tree};

pub(super) struct Narrator<'a> {
    rules: &'a Rules,
    item: String,
    /// The latest target. Naming one looks through all that is in it.
    target: RefCell<Option<(Element, Name)>>,
}

struct Name {
    text: String,
    /// It has none of its own, and no others to be told from.
    is_needless: bool,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(rules: &'a Rules, item: &Element) -> Self {
        rules.announcer.prepare();
        Self { rules, item: name_of(item, &rules.items, rules).text, target: RefCell::default() }
    }

    pub(super) fn say(&self, which: fn(&Announcements) -> &String, spot: Option<&Spot>) {
        let target = spot.map(|spot| self.describe(spot)).unwrap_or_default();
        self.rules.announcer.say(which, &self.item, &target);
    }

    fn describe(&self, Spot { target, rank }: &Spot) -> String {
        let (rules, mut latest) = (self.rules, self.target.borrow_mut());
        latest.take_if(|(named, _)| named != target);
        let (_, name) =
            latest.get_or_insert_with(|| (target.clone(), name_of(target, &rules.targets, rules)));
        let Some(rank) = rank else { return name.text.clone() };
        let say = &rules.announcer.announcements;
        let position = numbered(&say.position, rank.shown + 1, rank.count);
        if name.is_needless {
            return position;
        }
        template::fill(&say.position_in, [("{position}", &position), ("{target}", &name.text)])
    }
}

fn name_of(element: &Element, its_kind: &str, rules: &Rules) -> Name {
    if let Some(text) = names::of(element, &rules.items) {
        return Name { text, is_needless: false };
    }
    let mut all = tree::find_all(its_kind);
    all.retain(dom::is_rendered);
    let number = all.iter().take_while(|other| *other != element).count() + 1;
    let text = numbered(&rules.announcer.announcements.unnamed, number, all.len());
    Name { text, is_needless: all.len() == 1 }
}

fn numbered(words: &str, number: usize, count: usize) -> String {
    template::fill(words, [("{number}", &number.to_string()), ("{count}", &count.to_string())])
}
