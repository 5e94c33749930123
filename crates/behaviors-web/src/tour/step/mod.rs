//! How a script describes a step. This file has what it says and what runs around it.

/// Opens the example of a method.
macro_rules! example {
    () => {
        "# Examples\n\n```no_run\n# use {behaviors_web::{prelude::*, tour::*}, std::time::Duration};\n\
         # async fn example(cx: Cx, tour: Tour, element: web_sys::Element) {"
    };
}

mod ending;
mod target;

use std::fmt;
use std::future::pending;

use behaviors::first;
use web_sys::Node;

use super::plan::Plan;

/// One popover of a tour. Awaiting it shows it until the user presses Next.
///
/// [`choose`](Self::choose), [`until_click`](Self::until_click), [`until`](Self::until) and
/// [`until_value`](Self::until_value) end it in other ways, and come last in the chain. Every string is shown as text.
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
pub struct Step<'a>(pub(super) Box<Plan<'a>>);

impl<'a> Step<'a> {
    /// The heading, which is also the dialog's name for screen readers.
    ///
    #[doc = example!()]
    /// tour.step("hello").title("Welcome").await;
    /// # }
    /// ```
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.0.title = title.into();
        self
    }

    /// The text. Its line breaks are kept.
    ///
    #[doc = example!()]
    /// tour.step("tags").text("Type <b> to get <b>.").await;
    /// # }
    /// ```
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.0.text = text.into();
        self
    }

    /// Moves `node` into the popover, under the text. This is the one way to show markup.
    ///
    #[doc = example!()]
    /// tour.step("video").title("Watch this").content(&element).await;
    /// # }
    /// ```
    pub fn content(mut self, node: &Node) -> Self {
        self.0.content = Some(node.clone());
        self
    }

    /// Gives the tour's outermost element these CSS classes during this step.
    ///
    #[doc = example!()]
    /// tour.step("delete").at("#delete").class("danger").await;
    /// # }
    /// ```
    pub fn class(mut self, classes: &str) -> Self {
        self.0.view.class = classes.into();
        self
    }

    /// Runs `prepare` each time the step is about to be shown, and not when it is replayed.
    /// Several run one after another.
    ///
    #[doc = example!()]
    /// let open_menu = async { element.set_attribute("open", "") };
    /// tour.step("item").before(open_menu).at("#menu a").await;
    /// # }
    /// ```
    #[doc(alias("beforeShowPromise", "onHighlightStarted"))]
    pub fn before(mut self, prepare: impl IntoFuture + 'a) -> Self {
        let earlier = self.0.before.take();
        self.0.before = Some(Box::pin(async {
            if let Some(earlier) = earlier {
                earlier.await;
            }
            prepare.await;
        }));
        self
    }

    /// Runs `side` from when the popover appears, and cancels it when the popover goes. Several
    /// run side by side.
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
        let side = async {
            side.await;
            pending().await
        };
        self.0.companions = Box::pin(first((self.0.take_companions(), side)));
        self
    }
}

impl fmt::Debug for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Step").field("id", &self.0.id).finish_non_exhaustive()
    }
}
