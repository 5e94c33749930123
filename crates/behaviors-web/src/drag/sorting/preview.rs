//! Shows where an item would land. It moves things by animations, which change nothing in the DOM
//! that a framework owns.

use std::collections::BTreeMap;

use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::survey::{self, Survey};
use crate::drag::layer::Layer;
use crate::geometry::{Rect, measure, panes};
use crate::{dom, js};

const SLIDE_MILLISECONDS: u32 = 150;

#[wasm_bindgen]
extern "C" {
    type Animated;
    #[wasm_bindgen(method)]
    fn animate(this: &Animated, keyframes: &JsValue, options: &JsValue) -> Animation;

    type Animation;
    #[wasm_bindgen(method)]
    fn cancel(this: &Animation);
}

/// A style that an element has for as long as this is kept.
struct Held(Animation);

impl Held {
    fn new(element: &Element, property: &str, [from, to]: [&str; 2], milliseconds: u32) -> Self {
        let keyframes = js::options(&format!(r#"{{"{property}":["{from}","{to}"]}}"#));
        let timing = format!(r#"{{"duration":{milliseconds},"easing":"ease-out","fill":"both"}}"#);
        Self(element.unchecked_ref::<Animated>().animate(&keyframes, &js::options(&timing)))
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// For one [`Survey`].
pub(super) struct Preview {
    marker: Layer,
    makes_room: bool,
    /// By the items' indices. Only those near the window have one.
    shifts: BTreeMap<usize, ((i32, i32), Held)>,
    /// The place and the window that the shifts are for.
    arranged: Option<(usize, Rect)>,
    _growth: Option<Held>,
}

impl Preview {
    pub(super) fn new(survey: &Survey, item: &Element) -> Self {
        let makes_room = !js::match_media("(prefers-reduced-motion)").is("matches");
        let marker = js::create_element("div");
        dom::set(&marker, "data-drop-marker", if makes_room { "gap" } else { "line" });
        let marker = Layer::beneath_the_ghost(&marker, item);
        let _growth = makes_room.then(|| grow(survey)).flatten();
        Self { marker, makes_room, shifts: BTreeMap::new(), arranged: None, _growth }
    }

    pub(super) fn show(&mut self, survey: &Survey, place: usize) {
        let (frame, window) = (survey.frame(), panes::window_onto(&survey.holder));
        let slots = &survey.slots;
        let mark = if self.makes_room { slots.room(place) } else { slots.line(place) };
        self.marker.place(frame.on_screen(mark).within(window));

        let window = frame.local(window);
        let before = self.arranged.replace((place, window));
        if self.makes_room && before != self.arranged {
            // What a scroll brings into view is in its place at once.
            let slides = before.is_none_or(|(_, before)| before == window);
            self.arrange(survey, place, window, if slides { SLIDE_MILLISECONDS } else { 0 });
        }
    }

    fn arrange(&mut self, survey: &Survey, place: usize, window: Rect, milliseconds: u32) {
        let (near, own) = (survey.slots.near(window), survey.slots.own);
        self.shifts.retain(|&index, _| near.contains(&index) || Some(index) == own);
        let zoom = measure::zoom(&survey.holder);
        let translation = |(x, y): (i32, i32)| {
            let x = if survey.is_mirrored { -x } else { x };
            format!("{}px {}px", (f64::from(x) / zoom) as i32, (f64::from(y) / zoom) as i32)
        };
        for index in near.chain(own) {
            let from = self.shifts.get(&index).map_or((0, 0), |(shift, _)| *shift);
            let to = survey.slots.shift(index, place);
            if to != from {
                let (item, ends) = (&survey.shown[index].0, [from, to].map(translation));
                let held = Held::new(item, "translate", [&ends[0], &ends[1]], milliseconds);
                self.shifts.insert(index, (to, held));
            }
        }
    }
}

fn grow(Survey { holder, slots, .. }: &Survey) -> Option<Held> {
    let (property, in_css, more) = match slots.growth() {
        (0, 0) => return None,
        (0, down) => ("paddingBottom", "padding-bottom", down),
        (across, _) => ("paddingInlineEnd", "padding-inline-end", across),
    };
    let pixels = f64::from(survey::length(holder, in_css) + more) / measure::zoom(holder);
    let padding = format!("{}px", pixels as i32);
    Some(Held::new(holder, property, [&padding, &padding], 0))
}
