//! Describes one step, and the ways in which it can end.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::pin::Pin;
use std::rc::Rc;
use std::str::FromStr;
use std::time::Duration;

use web_sys::{Element, Node};

use super::position::Mark;
use super::session::Session;
use super::showing::{self, Goal};
use super::{Align, Boxed, Outcome, Side};
use crate::{Page, dom};

/// One popover of a tour. Awaiting it shows it until the user presses Next.
///
/// [`choose`](Self::choose), [`until_click`](Self::until_click), [`until`](Self::until) and
/// [`until_value`](Self::until_value) end it in other ways. Every string is shown as text.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// # async fn example(tour: Tour) {
/// tour.step("search").at("#search").title("Search").text("Find anything by name.").await;
/// # }
/// ```
///
/// # Cancellation
///
/// The popover goes. Race a step inside [`Tour::decide`](super::Tour::decide), so that a replay
/// knows who won.
#[must_use = "a step is not shown unless it is awaited"]
pub struct Step<'a> {
    pub(super) session: &'a Session,
    pub(super) id: String,
    pub(super) title: String,
    pub(super) text: String,
    pub(super) content: Option<Node>,
    pub(super) button: Option<String>,
    pub(super) class: String,
    pub(super) target: Option<Finder>,
    pub(super) others: Vec<String>,
    pub(super) has_bad_selector: bool,
    pub(super) patience: Duration,
    pub(super) side: Side,
    pub(super) align: Align,
    pub(super) is_inert: bool,
    pub(super) is_dimmed: bool,
    /// A pointer and not a flag, so that a page without beacons does not download their code.
    pub(super) beacon: Option<Beacon>,
    pub(super) has_back: bool,
    pub(super) scrolls: bool,
    pub(super) before: Option<Boxed<'a>>,
    pub(super) while_shown: Option<Boxed<'a>>,
}

type Beacon = for<'a> fn(&'a Step<'_>) -> Boxed<'a, Option<()>>;
type Finder = Rc<dyn Fn() -> Option<Element>>;

/// Opens the example of a method.
macro_rules! example {
    () => {
        "# Examples\n\n```no_run\n# use {behaviors_web::{prelude::*, tour::*}, std::time::Duration};\n\
         # async fn example(cx: Cx, tour: Tour, element: web_sys::Element) {"
    };
}

impl<'a> Step<'a> {
    pub(super) fn new(session: &'a Session, id: &str) -> Self {
        Self {
            session,
            id: id.into(),
            title: String::new(),
            text: String::new(),
            content: None,
            button: None,
            class: String::new(),
            target: None,
            others: Vec::new(),
            has_bad_selector: false,
            patience: Duration::from_secs(3),
            side: Side::default(),
            align: Align::default(),
            is_inert: false,
            is_dimmed: true,
            beacon: None,
            has_back: true,
            scrolls: true,
            before: None,
            while_shown: None,
        }
    }

    /// The heading, which is also the dialog's name for screen readers.
    ///
    #[doc = example!()]
    /// tour.step("hello").title("Welcome").await;
    /// # }
    /// ```
    pub fn title(mut self, title: &str) -> Self {
        self.title = title.into();
        self
    }

    /// The text. Its line breaks are kept.
    ///
    #[doc = example!()]
    /// tour.step("tags").text("Type <b> to get <b>.").await;
    /// # }
    /// ```
    pub fn text(mut self, text: &str) -> Self {
        self.text = text.into();
        self
    }

    /// Moves `node` into the popover, under the text. This is the one way to show markup.
    ///
    #[doc = example!()]
    /// tour.step("video").title("Watch this").content(&element).await;
    /// # }
    /// ```
    pub fn content(mut self, node: &Node) -> Self {
        self.content = Some(node.clone());
        self
    }

    /// Renames this step's Next, or gives that button to a step that ends in another way.
    ///
    #[doc = example!()]
    /// tour.step("invite").at("#invite").button("Later").until_click().await;
    /// # }
    /// ```
    pub fn button(mut self, label: &str) -> Self {
        self.button = Some(label.into());
        self
    }

    /// Leaves out Back, for a step after something that cannot be undone.
    ///
    #[doc = example!()]
    /// tour.step("sent").text("It is on its way.").without_back().await;
    /// # }
    /// ```
    pub fn without_back(mut self) -> Self {
        self.has_back = false;
        self
    }

    /// Gives the tour's outermost element these CSS classes during this step.
    ///
    #[doc = example!()]
    /// tour.step("delete").at("#delete").class("danger").await;
    /// # }
    /// ```
    pub fn class(mut self, classes: &str) -> Self {
        self.class = classes.into();
        self
    }

    /// Points at the first visible match of `selector`, whichever element that is from moment to
    /// moment. A step with no target sits in the middle of the screen.
    ///
    /// A bad selector ends the tour with [`Error::BadSelector`](crate::Error::BadSelector).
    ///
    #[doc = example!()]
    /// tour.step("save").at("#save").await;
    /// # }
    /// ```
    #[doc(alias("element", "attachTo", "target"))]
    pub fn at(mut self, selector: &str) -> Self {
        self.has_bad_selector |= !dom::check_selector(selector);
        let selector = selector.to_owned();
        let find = move || dom::find_all(&dom::root(), &selector).into_iter().find(dom::is_visible);
        self.at_element(find)
    }

    /// Points at whatever `find` returns: a framework's node reference, say, or an element of a
    /// shadow tree. It is asked again whenever the page changes.
    ///
    #[doc = example!()]
    /// tour.step("field").at_element(move || element.first_element_child()).await;
    /// # }
    /// ```
    pub fn at_element(mut self, find: impl Fn() -> Option<Element> + 'static) -> Self {
        self.target = Some(Rc::new(move || find().filter(dom::is_visible)));
        self
    }

    /// Lights up every match of `selector` too, and lets the user reach them.
    ///
    #[doc = example!()]
    /// tour.step("bin").at(".file").also("#bin").text("Drag it into the bin.").await;
    /// # }
    /// ```
    #[doc(alias("extraHighlights", "allowedElements"))]
    pub fn also(mut self, selector: &str) -> Self {
        self.has_bad_selector |= !dom::check_selector(selector);
        self.others.push(selector.into());
        self
    }

    /// How long to wait for the target before ending with [`Outcome::Missing`]. The default is three
    /// seconds. The page can be used meanwhile.
    ///
    #[doc = example!()]
    /// tour.step("banner").at(".banner").wait_up_to(Duration::ZERO).await;
    /// # }
    /// ```
    #[doc(alias("waitForElement", "skipMissingElement"))]
    pub fn wait_up_to(mut self, limit: Duration) -> Self {
        self.patience = limit;
        self
    }

    /// The side of the target to try first. The default is below.
    ///
    #[doc = example!()]
    /// tour.step("chat").at("#chat").side(Side::Top).await;
    /// # }
    /// ```
    pub fn side(mut self, side: Side) -> Self {
        self.side = side;
        self
    }

    /// How to line up with the target. The default is centred.
    ///
    #[doc = example!()]
    /// tour.step("profile").at("#profile").align(Align::End).await;
    /// # }
    /// ```
    pub fn align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }

    /// Does not scroll the target into view.
    ///
    #[doc = example!()]
    /// tour.step("footer").at("footer").text("Scroll down.").without_scrolling().await;
    /// # }
    /// ```
    pub fn without_scrolling(mut self) -> Self {
        self.scrolls = false;
        self
    }

    /// Shows the target but keeps the pointer and the focus off it.
    ///
    #[doc = example!()]
    /// tour.step("delete").at("#delete").text("This is for later.").inert().await;
    /// # }
    /// ```
    #[doc(alias("disableActiveInteraction", "canClickTarget"))]
    pub fn inert(mut self) -> Self {
        self.is_inert = true;
        self
    }

    /// Leaves the whole page lit and usable, and outlines the target.
    ///
    #[doc = example!()]
    /// tour.step("explore").at("#map").text("Have a look around.").undimmed().await;
    /// # }
    /// ```
    #[doc(alias = "useModalOverlay")]
    pub fn undimmed(mut self) -> Self {
        self.is_dimmed = false;
        self
    }

    /// Shows only a pulsing dot on the target, and the step once the user presses that.
    ///
    #[doc = example!()]
    /// tour.step("new").at("#export").title("New: export to PDF").beacon().await;
    /// # }
    /// ```
    pub fn beacon(mut self) -> Self {
        self.beacon = Some(showing::beacon_pressed);
        self
    }

    /// Runs `prepare` each time the step is about to be shown, and not when it is replayed.
    ///
    #[doc = example!()]
    /// let open_menu = async { element.set_attribute("open", "") };
    /// tour.step("item").before(open_menu).at("#menu a").await;
    /// # }
    /// ```
    #[doc(alias("beforeShowPromise", "onHighlightStarted"))]
    pub fn before(mut self, prepare: impl IntoFuture + 'a) -> Self {
        self.before = Some(Box::pin(async { drop(prepare.await) }));
        self
    }

    /// Runs `side` from when the popover appears, and cancels it when the popover goes.
    ///
    #[doc = example!()]
    /// let blink = forever(|| async {
    ///     cx.sleep(Duration::from_secs(1)).await;
    ///     element.toggle_attribute("data-lit")
    /// });
    /// tour.step("lamp").while_shown(blink).await;
    /// # }
    /// ```
    #[doc(alias("onHighlighted", "onDeselected"))]
    pub fn while_shown(mut self, side: impl IntoFuture + 'a) -> Self {
        self.while_shown = Some(Box::pin(async { drop(side.await) }));
        self
    }

    /// Shows a button for each value and label, and ends with the value of the one pressed. Values
    /// are recorded and told apart by their text, so labels are free to change.
    ///
    #[doc = example!()]
    /// let answer = tour.step("tips").choose([(true, "Show me"), (false, "No, thanks")]).await;
    /// # }
    /// ```
    pub async fn choose<T: Display>(
        self,
        choices: impl IntoIterator<Item = (T, impl Into<String>)>,
    ) -> Outcome<T> {
        let (values, labels): (Vec<T>, Vec<String>) =
            choices.into_iter().map(|(value, label)| (value, label.into())).unzip();
        let goal = Goal::Choice(values.iter().map(T::to_string).zip(labels).collect());
        self.run(goal, |text| values.into_iter().find(|value| value.to_string() == text)).await
    }

    /// Ends when the user clicks the target, or presses it with the keyboard. The page gets the
    /// click as usual.
    ///
    #[doc = example!()]
    /// tour.step("save").at("#save").text("Now save.").until_click().await;
    /// # }
    /// ```
    #[doc(alias = "advanceOnClick")]
    pub async fn until_click(self) -> Outcome {
        let find = self.target.clone();
        let click = self.session.cx.on("click").when(move |click| {
            find.as_ref().is_none_or(|find| find().is_some_and(|target| click.passes(&target)))
        });
        self.until(click).await
    }

    /// Ends when `goal` does, which is any behavior. It begins when the popover appears.
    ///
    /// A user who comes Back to the step is offered Next, and is not sent on by a goal that is
    /// already met.
    ///
    #[doc = example!()]
    /// tour.step("search").at("#search").until(cx.on("keydown").key("Enter")).await;
    /// # }
    /// ```
    #[doc(alias = "advanceOn")]
    pub async fn until(self, goal: impl IntoFuture) -> Outcome {
        let goal = async {
            goal.await;
            String::new()
        };
        self.run(Goal::Behavior(Box::pin(goal)), |_| Some(())).await
    }

    /// Like [`until`](Self::until), and gives the script the goal's value, which is recorded as text.
    ///
    #[doc = example!()]
    /// let is_yes = || async { cx.on("keydown").await.key().is_some_and(|key| key == "y") };
    /// while tour.step("agree").text("Press Y.").until_value(is_yes()).await == Outcome::Done(false) {}
    /// # }
    /// ```
    pub async fn until_value<T>(self, goal: impl IntoFuture<Output = T>) -> Outcome<T>
    where
        T: Display + FromStr,
    {
        let fresh = Cell::new(None);
        let goal = async {
            let value = goal.await;
            let text = value.to_string();
            fresh.set(Some(value));
            text
        };
        self.run(Goal::Behavior(Box::pin(goal)), |text| fresh.take().or_else(|| text.parse().ok()))
            .await
    }

    async fn run<T>(self, goal: Goal<'_>, read: impl FnOnce(&str) -> Option<T>) -> Outcome<T> {
        let (session, id) = (self.session, self.id.clone());
        match Box::pin(showing::show_or_replay(self, goal)).await {
            Mark::Done(text) => match read(&text) {
                Some(value) => Outcome::Done(value),
                None => session.diverge(&id).await,
            },
            Mark::Next => Outcome::Next,
            _ => Outcome::Missing,
        }
    }
}

impl<'a> IntoFuture for Step<'a> {
    type Output = Outcome;
    type IntoFuture = Pin<Box<dyn Future<Output = Outcome> + 'a>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.run(Goal::Next, |_| None))
    }
}

impl fmt::Debug for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step").field("id", &self.id).finish_non_exhaustive()
    }
}
