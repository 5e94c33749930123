use std::time::Duration;

use behaviors_web::prelude::*;
use behaviors_web::tour::{Align, Area, Backdrop, Reason, Side, Step, Storage};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::{Running, log, reporting};

#[wasm_bindgen]
extern "C" {
    /// The element that the test has set aside for the script.
    fn chosen() -> Option<Element>;
    /// The numbers that the test has set aside, which are state of the app's own.
    fn state() -> Vec<f64>;
    #[wasm_bindgen(js_namespace = location)]
    fn assign(url: &str);
}

pub fn start(name: &str) -> Running {
    let guide = Guide::new("test").on_notice(|notice| log(&format!("{notice:?}")));
    let watched = guide.clone().on_step(|id| log(&format!("shown {id}")));
    let tracked = guide.clone().on_milestone(|milestone| log(&format!("{milestone:?}")));
    let options = name.to_owned();
    reporting(match name {
        "three" => guide.length(3).start(three),
        "unstored" => guide.storage(Storage::None).start(three),
        "session" => guide.storage(Storage::Session).start(three),
        "backdrop-quits" => guide.backdrop(Backdrop::Quit).start(three),
        "backdrop-advances" => guide.backdrop(Backdrop::Next).without_arrow_keys().start(three),
        "stubborn" => guide.may_quit(|reason| reason == Reason::Skip).start(three),
        "confirming" => watched
            .confirm_quit(|cx, reason| async move {
                log(&format!("asked about {reason:?}"));
                let answer = cx.on("click").at("#one, #two, #stay, #leave").await;
                answer.closest("#two, #leave").is_some()
            })
            .start(three),
        "german" => guide
            .length(3)
            .labels(|labels| {
                (labels.next, labels.back) = ("Weiter".into(), "Zurück".into());
                (labels.skip, labels.progress) = (String::new(), "{step} von {steps}".into());
            })
            .start(three),
        "japanese" => guide.length(3).language("ja-JP").language("tlh").start(three),
        "bullets" => watched.length(6).bullets().start(six),
        "bullets-loop" => watched.length(3).bullets().start(async |_, tour| {
            tour.step("first").await;
            while tour.step("again").button("Later").choose([(1, "Go")]).await == Outcome::Next {}
        }),
        "history" => {
            log(&format!("{:?}", guide.history()));
            guide.length(3).start(three)
        }
        "tabbed" => watched.start(tabbed),
        "typing" => guide.start(typing),
        "overlap" => guide.start(async |_, tour| _ = all((tour.step("a"), tour.step("b"))).await),
        "waits" => guide.start(async |cx, tour| {
            tour.step("a").await;
            cx.on("keyup, dblclick").await;
            tour.step("b").choose(Vec::<(u8, String)>::new()).await;
        }),
        "plain" => {
            guide.start(async |_, tour| _ = tour.step("save").at("#save").title("Save").await)
        }
        "walking" => guide.start(async |cx, tour| {
            tour.step("walk").until(cx.on("keyup").key("ArrowRight")).await;
        }),
        "onward" => watched.start(onward),
        "component" => guide.start(async |cx, tour| {
            tour.step("name").at("#name").until(cx.on("keydown").key("Enter").at("#name")).await;
        }),
        "stateful" => guide.start(async |cx, tour| {
            tour.step("wait").until(cx.until(|()| !state().is_empty())).await;
        }),
        "restless" => guide.start(async |cx, _| {
            cx.until(|()| {
                behaviors_web::look_again();
                false
            })
            .await;
        }),
        "tracked" => tracked.start(branching),
        "tracked-pages" => tracked.start(onward),
        "tracked-bullets" => tracked.length(6).bullets().start(six),
        "tracked-three" => tracked.start(three),
        "hooks" => guide.start(hooks),
        "tip-one" | "tip-two" => guide.storage(Storage::None).start(async move |_, tour| {
            let id = &options["tip-".len()..];
            tour.step(id).at(&format!("#{id}")).title(id).beacon().undimmed().await;
        }),
        "late" => guide.start(late),
        "branching" => watched.start(branching),
        "race" => watched.start(race),
        "condition" => guide.start(condition),
        "pages" => watched.start(pages),
        _ => guide.start(async move |_, tour| one_step(tour, &options).await),
    })
}

async fn three(_: Cx, tour: Tour) {
    for id in ["one", "two", "three"] {
        tour.step(id).at(&format!("#{id}")).wait_up_to(Duration::ZERO).title(id).await;
    }
}

async fn onward(_: Cx, tour: Tour) {
    tour.step("link").at("a").until_click().await;
    tour.step("there").at("#there").await;
}

async fn six(_: Cx, tour: Tour) {
    tour.step("a").await;
    tour.step("b").await;
    tour.once("seed", async { log("seeded") }).await;
    tour.step("c").await;
    tour.step("d").choose([(1, "Go")]).await;
    tour.step("e").without_back().await;
    tour.step("f").await;
}

async fn tabbed(_: Cx, tour: Tour) {
    for id in ["one", "two", "three"] {
        tour.step(id).at(&format!("#{id}")).await;
    }
}

async fn typing(cx: Cx, tour: Tour) {
    tour.step("name").at("#name").until(cx.element("#name:valid")).await;
    tour.step("thanks").await;
}

async fn hooks(cx: Cx, tour: Tour) {
    let say = async |line| log(line);
    let highlight = async {
        let _off = cx.defer(|()| log("gone"));
        never().await;
    };
    let step = tour.step("hooked").before(say("first")).before(say("second"));
    step.while_shown(say("shown")).while_shown(highlight).await;
}

/// A step at `#save` that ends on a click, with the options that `words` name.
async fn one_step(tour: Tour, words: &str) {
    let step = tour.step("save").at("#save").title("Save").text("Press it.");
    let outcome = words.split(' ').fold(step, with_option).until_click().await;
    log(&format!("{outcome:?}"));
}

fn with_option<'a>(step: Step<'a>, word: &str) -> Step<'a> {
    match word {
        "save" => step,
        "top" => step.side(Side::Top),
        "start" => step.side(Side::Start),
        "end" => step.side(Side::End),
        "align-start" => step.align(Align::Start),
        "inert" => step.inert(),
        "undimmed" => step.undimmed(),
        "beacon" => step.beacon(),
        "also" => step.also(".also"),
        "later" => step.button("Later"),
        "themed" => step.class("themed"),
        "still" => step.without_scrolling(),
        "focused" => step.focus_target(),
        "wordy" => step.text("This sentence takes up some room. ".repeat(8)),
        "patient" => step.wait_up_to(Duration::from_secs(3600)),
        "area" => step.area(|| match state()[..] {
            [x, y, width, height] => Some(Area::new(x, y, width, height)),
            _ => None,
        }),
        "unfocused" => step.without_focus(),
        "markup" => step.title("<b>x</b>").text("<img src=x>").content(&chosen().unwrap()),
        "element" => step.at_element(chosen),
        "selector" => step.at("#1st > >"),
        _ => panic!("no option is called {word}"),
    }
}

async fn late(_: Cx, tour: Tour) {
    if tour.step("late").at("#late").title("Late").await == Outcome::Missing {
        tour.step("instead").title("Instead").await;
    }
}

async fn branching(_: Cx, tour: Tour) {
    tour.step("hello").await;
    tour.once("seed", async { log("seeded") }).await;
    let ways = [("left", "Left"), ("right", "Right")];
    if let Outcome::Done(way) = tour.step("way").choose(ways).await {
        tour.step(way).before(async { log("prepared") }).await;
    }
    if tour.step("last").without_back().choose([(true, "Again")]).await == Outcome::Done(true) {
        tour.back_to("hello").await;
    }
}

async fn race(cx: Cx, tour: Tour) {
    let is_idle = async { tour.step("raced").unless(cx.on("keydown").key("x")).await.is_none() };
    let id = if tour.decide("race", is_idle).await { "interrupted" } else { "read" };
    tour.step(id).await;
}

async fn condition(cx: Cx, tour: Tour) {
    tour.step("tick").at("#agree").until(cx.element("#agree:checked")).await;
    tour.step("thanks").await;
}

async fn pages(_: Cx, tour: Tour) {
    let go_home = async {
        if chosen().is_none() {
            assign("/first");
            never().await;
        }
    };
    tour.step("link").before(go_home).at("a").until_click().await;
    tour.step("there").at("#there").await;
}
