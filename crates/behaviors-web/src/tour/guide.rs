//! A tour's settings, and the way to start it.

use std::fmt;
use std::rc::Rc;

use super::session::Session;
use super::store::Store;
use super::{Backdrop, Ending, History, Labels, Notice, Reason, Storage, Tour};
use crate::{Cx, Host};

/// The settings of a tour, from which it is started.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::{prelude::*, tour::History};
/// # async fn welcome(_: Cx, _: Tour) {}
/// let guide = Guide::new("welcome").length(3);
/// if guide.history() != History::Ended {
///     guide.start(welcome).detach();
/// }
/// ```
#[derive(Clone)]
#[must_use = "a guide shows nothing until it is started"]
pub struct Guide {
    pub(super) store: Store,
    pub(super) length: usize,
    pub(super) labels: Labels,
    pub(super) backdrop: Backdrop,
    pub(super) has_arrow_keys: bool,
    pub(super) may_quit: Rc<dyn Fn(Reason) -> bool>,
    pub(super) on_step: Rc<dyn Fn(&str)>,
    pub(super) on_notice: Rc<dyn Fn(Notice)>,
}

impl Guide {
    /// A guide whose position is stored under the key `behaviors-tour:` and `name`.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # let user_id = 7;
    /// let guide = Guide::new(&format!("welcome-{user_id}"));
    /// ```
    pub fn new(name: &str) -> Self {
        let key = format!("behaviors-tour:{name}");
        Self {
            store: Store { key: key.clone(), storage: Storage::default() },
            length: 0,
            labels: Labels::default(),
            backdrop: Backdrop::default(),
            has_arrow_keys: true,
            may_quit: Rc::new(|_| true),
            on_step: Rc::new(|_| {}),
            on_notice: Rc::new(move |notice| {
                web_sys::console::warn_1(&format!("{key}: {notice}").into());
            }),
        }
    }

    /// Shows progress towards this many steps. A repeated step counts once, and a script that
    /// branches can correct the figure with [`Tour::set_length`].
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let guide = Guide::new("welcome").length(5);
    /// ```
    #[doc(alias = "showProgress")]
    pub fn length(mut self, steps: usize) -> Self {
        self.length = steps;
        self
    }

    /// Replaces the words of the controls.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let guide = Guide::new("welcome").labels(|labels| labels.skip = "Not now".into());
    /// ```
    pub fn labels(mut self, change: impl FnOnce(&mut Labels)) -> Self {
        change(&mut self.labels);
        self
    }

    /// Where the position is kept. The default is `localStorage`.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::tour::{Guide, Storage};
    /// let guide = Guide::new("checkout").storage(Storage::Session);
    /// ```
    pub fn storage(mut self, storage: Storage) -> Self {
        self.store.storage = storage;
        self
    }

    /// What a click on the dimmed page does. The default is nothing.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::tour::{Backdrop, Guide};
    /// let guide = Guide::new("news").backdrop(Backdrop::Next);
    /// ```
    pub fn backdrop(mut self, backdrop: Backdrop) -> Self {
        self.backdrop = backdrop;
        self
    }

    /// Keeps Left and Right from going Back and Next.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let guide = Guide::new("slides").without_arrow_keys();
    /// ```
    pub fn without_arrow_keys(mut self) -> Self {
        self.has_arrow_keys = false;
        self
    }

    /// Asks `allows` whenever the user tries to leave early.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let window = web_sys::window().unwrap();
    /// let guide = Guide::new("setup")
    ///     .may_quit(move |_| window.confirm_with_message("Leave the tour?") == Ok(true));
    /// ```
    #[doc(alias("confirmCancel", "allowClose", "exitOnEsc"))]
    pub fn may_quit(mut self, allows: impl Fn(Reason) -> bool + 'static) -> Self {
        self.may_quit = Rc::new(allows);
        self
    }

    /// Calls `observe` with the id of each step as it appears, and not for replayed steps.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # fn track(_: &str) {}
    /// let guide = Guide::new("welcome").on_step(|id| track(id));
    /// ```
    pub fn on_step(mut self, observe: impl Fn(&str) + 'static) -> Self {
        self.on_step = Rc::new(observe);
        self
    }

    /// Gives each [`Notice`] to `report`, in place of a warning in the console.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # fn log(_: String) {}
    /// let guide = Guide::new("welcome").on_notice(|notice| log(notice.to_string()));
    /// ```
    pub fn on_notice(mut self, report: impl Fn(Notice) + 'static) -> Self {
        self.on_notice = Rc::new(report);
        self
    }

    /// Whether this browser has seen the tour.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::{prelude::*, tour::History};
    /// let should_resume = Guide::new("welcome").history() == History::Unfinished;
    /// ```
    #[doc(alias = "dontShowAgain")]
    pub fn history(&self) -> History {
        match self.store.load() {
            Ok(None) | Err(Notice::StorageFailed) => History::Unseen,
            Ok(Some(position)) if position.has_ended => History::Ended,
            _ => History::Unfinished,
        }
    }

    /// Removes the stored position, so that the next start is from the beginning.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// Guide::new("welcome").forget();
    /// ```
    pub fn forget(&self) {
        self.store.clear();
    }

    /// Runs `script`: from the stored position if the tour is unfinished, or else from its start.
    ///
    /// The script is called again for each [replay](super#replay).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let running = Guide::new("tip").start(|_, tour| async move {
    ///     tour.step("undo").at("#undo").text("Nothing is final.").await;
    /// });
    /// ```
    ///
    /// # Cancellation
    ///
    /// Dropping the host clears the tour off the page, and leaves it unfinished in storage.
    pub fn start<F>(&self, script: impl Fn(Cx, Tour) -> F + 'static) -> Host<Ending<F::Output>>
    where
        F: IntoFuture + 'static,
    {
        let guide = self.clone();
        Host::start(move |cx| Session::run(cx, guide, script))
    }
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guide").field("store", &self.store).finish_non_exhaustive()
    }
}
