//! What a step points at, and how.

use std::rc::Rc;
use std::time::Duration;

use web_sys::Element;

use super::Step;
use crate::dom;
use crate::geometry::{measure, panes};
use crate::tour::area::Area;
use crate::tour::options::{Align, Side};
use crate::tour::{beacon, focus};

impl Step<'_> {
    /// Points at the first visible match of `selector`, whichever element that is from moment to
    /// moment. One that no scrolling can bring into view is not visible. A step with no target sits in
    /// the middle of the screen.
    ///
    /// A bad selector ends the tour with [`Error::BadSelector`](crate::Error::BadSelector).
    ///
    #[doc = example!()]
    /// tour.step("save").at("#save").await;
    /// # }
    /// ```
    #[doc(alias("element", "attachTo", "target"))]
    pub fn at(mut self, selector: &str) -> Self {
        self.0.has_bad_selector |= !dom::check_selector(selector);
        let selector = Rc::<str>::from(selector);
        self.0.view.targets.selector = Some(Rc::clone(&selector));
        let find = move || {
            dom::find_all(&dom::root(), &selector).iter().find(|it| panes::can_be_seen(it)).cloned()
        };
        self.0.view.targets.main = Some(Rc::new(find));
        self
    }

    /// Points at whatever `find` returns: a framework's node reference, say, or an element of a
    /// shadow tree or of an `iframe` from the same origin. It is asked again whenever the page changes.
    ///
    /// A step in an `iframe` or a closed shadow tree looks at its target on every frame, and does not
    /// hear keys that are pressed in an `iframe`. A missing target is looked for ten times a second.
    ///
    #[doc = example!()]
    /// tour.step("field").at_element(move || element.first_element_child()).await;
    /// # }
    /// ```
    pub fn at_element(mut self, find: impl Fn() -> Option<Element> + 'static) -> Self {
        self.0.view.targets.main = Some(Rc::new(move || find().filter(panes::can_be_seen)));
        self.0.view.targets.selector = None;
        self
    }

    /// Narrows the target to the rectangle that `find` returns, such as a sprite or a widget in a canvas.
    /// It is asked on every frame, so it may move. While it is `None`, the target is missing.
    ///
    /// The light and the popover follow it, and [`until_click`](Self::until_click) waits for a click
    /// inside it.
    ///
    #[doc = example!()]
    /// tour.step("hero").at("canvas").area(|| Some(Area::new(40.0, 96.0, 16.0, 24.0))).await;
    /// # }
    /// ```
    #[doc(alias("rect", "virtual"))]
    pub fn area(mut self, find: impl Fn() -> Option<Area> + 'static) -> Self {
        self.0.view.targets.area = Some(Rc::new(move |target| {
            Some(find()?.on(measure::bounds(target), measure::zoom(target)))
        }));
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
        self.0.has_bad_selector |= !dom::check_selector(selector);
        self.0.view.targets.others.push(selector.into());
        self
    }

    /// How long to wait for the target before ending with [`Outcome::Missing`](crate::tour::Outcome::Missing). The default is three
    /// seconds. The page can be used meanwhile.
    ///
    /// A step that sets this expects that its target may be missing, and gives no
    /// [`Notice`](crate::tour::Notice) of it.
    ///
    #[doc = example!()]
    /// tour.step("banner").at(".banner").wait_up_to(Duration::ZERO).await;
    /// # }
    /// ```
    #[doc(alias("waitForElement", "skipMissingElement"))]
    pub fn wait_up_to(mut self, limit: Duration) -> Self {
        self.0.patience = limit;
        self.0.may_be_missing = true;
        self
    }

    /// The side of the target to try first. The default is below.
    ///
    #[doc = example!()]
    /// tour.step("chat").at("#chat").side(Side::Top).await;
    /// # }
    /// ```
    pub fn side(mut self, side: Side) -> Self {
        self.0.view.side = side;
        self
    }

    /// How to line up with the target. The default is centred.
    ///
    #[doc = example!()]
    /// tour.step("profile").at("#profile").align(Align::End).await;
    /// # }
    /// ```
    pub fn align(mut self, align: Align) -> Self {
        self.0.view.align = align;
        self
    }

    /// Does not scroll the target into view.
    ///
    #[doc = example!()]
    /// tour.step("footer").at("footer").text("Scroll down.").without_scrolling().await;
    /// # }
    /// ```
    pub fn without_scrolling(mut self) -> Self {
        self.0.scrolls = false;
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
        self.0.view.is_inert = true;
        self
    }

    /// Gives the focus to the target, or to the first control in it, and not to the popover. Screen
    /// readers get the step's text as that control's description.
    ///
    #[doc = example!()]
    /// tour.step("name").at("#name").text("Type a name.").focus_target().await;
    /// # }
    /// ```
    pub fn focus_target(mut self) -> Self {
        self.0.focus_target = Some(focus::give_to_target);
        self
    }

    /// Leaves the focus and every key, Escape included, to the app. If nothing has the focus, the target
    /// gets it. Screen readers read the text out, and Tab still leads to the popover.
    ///
    #[doc = example!()]
    /// tour.step("jump").at("canvas").text("Press Space.").without_focus().until(cx.on("jumped")).await;
    /// # }
    /// ```
    pub fn without_focus(mut self) -> Self {
        self.0.takes_focus = false;
        self.0.focus_target = Some(focus::leave_to_the_app);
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
        self.0.view.is_dimmed = false;
        self
    }

    /// Shows only a pulsing dot on the target, and the step once the user presses that.
    ///
    #[doc = example!()]
    /// tour.step("new").at("#export").title("New: export to PDF").beacon().await;
    /// # }
    /// ```
    pub fn beacon(mut self) -> Self {
        self.0.beacon = Some(beacon::pressed);
        self
    }
}
