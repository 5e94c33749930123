//! `in_state`.

use behaviors::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Doing {
    Nothing,
    Work { shift: u8 },
    Talk,
    Flee,
}

type Cx = behaviors::Cx<char, Doing>;

const WORK: Doing = Doing::Work { shift: 2 };

async fn smith(cx: Cx) {
    let work = async {
        cx.event('h').await;
        cx.in_state(|it| it, Doing::Talk, cx.event('b')).await;
        cx.event('d').await;
    };
    cx.in_state(|it| it, WORK, work)
        .interrupted_by(|| cx.event('!'), |()| cx.in_state(|it| it, Doing::Flee, cx.event('.')))
        .await;
}

#[test]
fn states_nest_through_freezes_and_a_cancellation_after_any_event() {
    use Doing::*;
    let course = [
        ('!', Flee),
        ('.', WORK),
        ('h', Talk),
        ('!', Flee),
        ('.', Talk),
        ('b', WORK),
        ('d', Nothing),
    ];
    for length in 0..=course.len() {
        let (mut smith, mut doing) = (Behavior::new(smith), Nothing);
        for (event, then) in &course[..length] {
            smith.feed(event, &mut doing);
            assert_eq!(doing, *then);
        }
        smith.cancel(&mut doing);
        assert_eq!(doing, Nothing);
    }
}

#[test]
fn what_was_written_during_a_freeze_is_the_new_outer_value() {
    let mut smith = Behavior::new(|cx: Cx| {
        cx.in_state(|it| it, WORK, cx.event('d')).interrupted_by(
            move || cx.event('!'),
            move |()| async move { cx.with(|doing| *doing = Doing::Talk) },
        )
    });
    let mut doing = Doing::Nothing;
    smith.feed(&'!', &mut doing);
    assert_eq!(doing, WORK);
    smith.feed(&'d', &mut doing);
    assert_eq!(doing, Doing::Talk);
}

#[test]
fn trees_and_traces_name_it_by_its_value() {
    let mut smith = Behavior::new(smith);
    smith.inspect(9);
    smith.feed(&'h', &mut Doing::Nothing);
    assert_eq!(smith.tree().unwrap().states(), ["Work { shift: 2 }", "Talk"]);
    assert_eq!(smith.trace().unwrap().entries().count(), 2);
}
