//! The SVG timeline, read back by an XML parser.

use behaviors::prelude::*;
use roxmltree::{Document, Node};

use crate::inspected;
use crate::support::{Cx, Host, ms};

#[derive(Debug)]
struct Bar {
    title: String,
    lane: usize,
    area: Area,
    hatched: Vec<Area>,
}

#[derive(Clone, Copy, Debug)]
struct Area {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

impl Area {
    fn of(node: Node<'_, '_>) -> Self {
        let [x, y, width, height] = ["x", "y", "width", "height"]
            .map(|name| node.attribute(name).map_or(0.0, |it| it.parse().unwrap()));
        Self { left: x, right: x + width, top: y, bottom: y + height }
    }

    fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    fn width(self) -> f64 {
        self.right - self.left
    }
}

/// Also checks that each bar lies in a lane, and each lane in the picture.
fn bars<T>(host: &Host<T>) -> Vec<Bar> {
    let svg = host.behavior.trace().unwrap().timeline_svg();
    let document = Document::parse(&svg).unwrap();
    let root = document.root_element();
    assert!(root.has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    let lanes: Vec<_> =
        root.children().filter(|it| it.attribute("class") == Some("lane")).map(Area::of).collect();
    assert!(lanes.iter().all(|&lane| Area::of(root).contains(lane)), "{svg}");
    let bar = |group: Node<'_, '_>| {
        let mut areas = group.children().filter(|it| it.has_tag_name("rect")).map(Area::of);
        let area = areas.next().unwrap();
        let lane =
            lanes.iter().position(|lane| lane.contains(area)).expect("each bar is in a lane");
        let title = group.first_element_child().unwrap().text().unwrap().to_owned();
        Bar { title, lane, area, hatched: areas.collect() }
    };
    root.children().filter(|it| it.has_tag_name("g")).map(bar).collect()
}

fn titles_and_lanes(bars: &[Bar]) -> Vec<(&str, usize)> {
    bars.iter().map(|bar| (&*bar.title, bar.lane)).collect()
}

async fn two_states(cx: Cx, names: [&'static str; 2], first_length: u64) {
    cx.sleep(ms(first_length)).named(names[0]).unless(never()).await;
    never().named(names[1]).await;
}

#[test]
fn each_parallel_branch_has_a_lane_and_bars_are_to_scale() {
    let mut host = inspected(|cx| {
        all((
            two_states(cx, ["idle", "run"], 250),
            never(),
            two_states(cx, ["armed", "empty"], 500),
        ))
    });
    host.tick(1_000);
    let bars = bars(&host);
    let expected = [
        ("idle: 0.000 s to 0.250 s", 0),
        ("armed: 0.000 s to 0.500 s", 1),
        ("run: 0.250 s to 1.000 s", 0),
        ("empty: 0.500 s to 1.000 s", 1),
    ];
    assert_eq!(titles_and_lanes(&bars), expected);
    let [idle, armed, run, empty] = [0, 1, 2, 3].map(|index| bars[index].area);
    assert!(idle.top == run.top && idle.right <= run.left && armed.top == empty.top);
    assert!(
        (run.width() - 3.0 * idle.width()).abs() < 2.0
            && (armed.width() - empty.width()).abs() < 1.0
    );
}

#[test]
fn nested_forks_and_arrays_make_lanes_too() {
    let mut host = inspected(|_| {
        all((
            first(["a", "b"].map(|name| never().named(name))),
            never().named("c").meanwhile(never().named("d")),
        ))
    });
    host.tick(1);
    assert_eq!(bars(&host).iter().map(|bar| bar.lane).collect::<Vec<_>>(), [0, 1, 2, 3]);
}

#[test]
fn inner_states_and_handlers_lie_below_and_frozen_time_is_hatched() {
    let mut host = inspected(|cx| {
        let body = never().named("inner").named("outer");
        body.interrupted_by(move || cx.event('h'), move |()| cx.sleep(ms(300)).named("hurt"))
    });
    host.tick(200);
    host.feed('h');
    host.tick(800);
    let [outer, inner, hurt] = &bars(&host)[..] else { panic!("expected three bars") };
    assert_eq!([outer.lane, inner.lane, hurt.lane], [0; 3]);
    assert!(outer.area.bottom <= inner.area.top && inner.area.bottom <= hurt.area.top);
    let spans = |bar: &Bar| bar.hatched.iter().map(|it| (it.left, it.right)).collect::<Vec<_>>();
    let while_hurt = vec![(hurt.area.left, hurt.area.right)];
    assert_eq!([spans(outer), spans(inner), spans(hurt)], [while_hurt.clone(), while_hurt, vec![]]);
}

#[test]
fn a_state_older_than_the_kept_history_is_still_drawn() {
    let mut host = Host::new(|cx| forever(move || cx.sleep(ms(100)).named("beat")).named("song"));
    host.behavior.inspect(2);
    host.tick(1_050);
    let expected = [
        ("song: 0.900 s to 1.050 s", 0),
        ("beat: 0.900 s to 1.000 s", 0),
        ("beat: 1.000 s to 1.050 s", 0),
    ];
    assert_eq!(titles_and_lanes(&bars(&host)), expected);
}

#[test]
fn no_states_no_time_and_all_of_time_can_be_drawn() {
    assert!(bars(&inspected(|_| never())).is_empty());
    let mut host = inspected(|_| never().named("idle"));
    assert!(bars(&host)[0].area.width() > 0.0);
    host.tick_for(std::time::Duration::MAX);
    assert!(bars(&host)[0].area.width() > 100.0);
}
