//! A tour's settings, and the way to start it.

use std::fmt;
use std::rc::Rc;

use super::labels::Labels;
use super::milestone::Milestone;
use super::options::{Backdrop, Storage};
use super::outcome::{Ending, History, Notice, Reason};
use super::position::Status;
use super::script::Tour;
use super::settings::Settings;
use super::store::Store;
use super::{bullets, run};
use crate::event::Cx;
use crate::host::Host;

/// The settings of a tour, from which it is started.
///
/// # Examples
///
/// ```no_run
/// # use behaviors_web::prelude::*;
/// # async fn welcome(_: Cx, _: Tour) {}
/// let guide = Guide::new("welcome").length(3);
/// if !guide.history().has_ended() {
///     guide.start(welcome).detach();
/// }
/// ```
#[derive(Clone)]
#[must_use = "a guide shows nothing until it is started"]
pub struct Guide(pub(super) Settings);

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
        Self(Settings {
            store: Store { key: format!("behaviors-tour:{name}"), storage: Storage::default() },
            length: 0,
            labels: Rc::default(),
            bullets: None,
            backdrop: Backdrop::default(),
            has_arrow_keys: true,
            may_quit: None,
            confirm_quit: None,
            on_step: None,
            on_milestone: None,
            on_notice: None,
        })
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
        self.0.length = steps;
        self
    }

    /// Shows a dot for each step of the tour's [length](Self::length), which jumps to that step.
    ///
    /// A jump ahead ends each step on its way with [`Outcome::Next`](super::Outcome::Next), unseen,
    /// and stops early at one that has no Next. No dot leads back past a step
    /// [without Back](super::Step::without_back).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let guide = Guide::new("welcome").length(5).bullets();
    /// ```
    #[doc(alias("showBullets", "goToStep"))]
    pub fn bullets(mut self) -> Self {
        self.0.bullets = Some(bullets::add);
        self
    }

    /// Takes all the words of the controls from the language of this tag, such as `de` or `pt-BR`.
    ///
    /// There are Arabic, Chinese (both scripts), English, French, German, Italian, Japanese, Korean,
    /// Persian, Portuguese, Russian, Spanish and Turkish. Any other tag leaves the words as they are.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let guide = Guide::new("welcome").language("de-AT").labels(|labels| labels.skip.clear());
    /// ```
    #[doc(alias("locale", "i18n"))]
    pub fn language(mut self, tag: &str) -> Self {
        if let Some(labels) = Labels::in_language(tag) {
            self.0.labels = Rc::new(labels);
        }
        self
    }

    /// Replaces words of the controls.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let guide = Guide::new("welcome").labels(|labels| labels.skip = "Not now".into());
    /// ```
    pub fn labels(mut self, change: impl FnOnce(&mut Labels)) -> Self {
        change(Rc::make_mut(&mut self.0.labels));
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
        self.0.store.storage = storage;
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
        self.0.backdrop = backdrop;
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
        self.0.has_arrow_keys = false;
        self
    }

    /// Asks `allows` whenever the user tries to leave early. If it refuses, nothing happens.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::{prelude::*, tour::Reason};
    /// let guide = Guide::new("setup").may_quit(|reason| reason == Reason::Skip);
    /// ```
    #[doc(alias("allowClose", "exitOnEsc"))]
    pub fn may_quit(mut self, allows: impl Fn(Reason) -> bool + 'static) -> Self {
        self.0.may_quit = Some(Rc::new(allows));
        self
    }

    /// Runs the behavior `confirms` when the user leaves early. Meanwhile the step is gone and the page
    /// is usable. If it ends with `false`, the tour resumes at that step, as after a reload.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # fn show_the_question() {}
    /// let guide = Guide::new("setup").confirm_quit(|cx, _| async move {
    ///     show_the_question();
    ///     cx.on("click").at("#leave, #stay").await.closest("#leave").is_some()
    /// });
    /// ```
    #[doc(alias("confirmCancel", "onBeforeExit"))]
    pub fn confirm_quit<F>(mut self, confirms: impl Fn(Cx, Reason) -> F + 'static) -> Self
    where
        F: IntoFuture<Output = bool, IntoFuture: 'static>,
    {
        self.0.confirm_quit = Some(Rc::new(move |cx, reason| {
            let answer = confirms(cx, reason).into_future();
            Box::pin(async move {
                let is_leaving = answer.await;
                if !is_leaving {
                    // Let the page close its question, or that would take the step's focus with it.
                    cx.frame().await;
                }
                is_leaving
            })
        }));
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
        self.0.on_step = Some(Rc::new(observe));
        self
    }

    /// Tells `report` of each step that is shown, of how it ends, of Back and of the tour's ending. Each
    /// is told once, as it happens, and never in a replay.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// # fn track(_: String) {}
    /// let guide = Guide::new("welcome").on_milestone(|milestone| track(format!("{milestone:?}")));
    /// ```
    #[doc(alias("analytics", "onComplete", "onChange"))]
    pub fn on_milestone(mut self, report: impl Fn(Milestone<'_>) + 'static) -> Self {
        self.0.on_milestone = Some(Rc::new(report));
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
        self.0.on_notice = Some(Rc::new(report));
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
    ///
    /// # Panics
    ///
    /// Outside a browser, as on a server that renders the page.
    #[doc(alias = "dontShowAgain")]
    #[must_use]
    pub fn history(&self) -> History {
        match self.0.store.load() {
            Ok(None) | Err(Notice::StorageFailed) => History::Unseen,
            Ok(Some(position)) => match position.status {
                Status::Unfinished => History::Unfinished,
                Status::Finished => History::Finished,
                Status::Quit => History::Quit,
            },
            Err(_) => History::Unfinished,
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
        self.0.store.clear();
    }

    /// Runs `script`: from the stored position if the tour is unfinished, or else from its start.
    ///
    /// The script is an `async fn` or an async closure. It is called again for each
    /// [replay](super#replay), so it can only borrow what it has captured.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use behaviors_web::prelude::*;
    /// let greeting = String::from("Welcome back");
    /// let running = Guide::new("hello").start(async move |_, tour| {
    ///     tour.step("hello").title(&greeting).await;
    /// });
    /// ```
    ///
    /// # Panics
    ///
    /// Outside a browser. A test runs the script in a `Rehearsal`.
    ///
    /// # Cancellation
    ///
    /// Dropping the host clears the tour off the page, and leaves it unfinished in storage.
    #[cfg_attr(not(target_family = "wasm"), track_caller)]
    pub fn start<T: 'static>(
        &self,
        script: impl AsyncFn(Cx, Tour) -> T + 'static,
    ) -> Host<Ending<T>> {
        let settings = self.0.clone();
        Host::start(move |cx| run::to_the_end(cx, settings, script))
    }
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guide").field("store", &self.0.store).finish_non_exhaustive()
    }
}
