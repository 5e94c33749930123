/// A behavior's answer to a host call. Any call may be the one that ends it, and only that one has
/// the value.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut key = Behavior::<char, (), _>::new(|cx| cx.wait(|c| Some(*c)));
/// assert_eq!(key.start(&mut ()), Status::Running);
/// assert_eq!(key.feed(&'a', &mut ()), Status::Done('a'));
/// assert_eq!(key.feed(&'b', &mut ()), Status::AlreadyDone);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status<T = ()> {
    /// It is waiting for more.
    Running,
    /// It ended in this call, with this value.
    Done(T),
    /// It ended, was cancelled or panicked before this call.
    AlreadyDone,
}

impl<T> Status<T> {
    /// Whether it is waiting for more.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut quit = Behavior::<char>::new(|cx| cx.event('q'));
    /// assert!(quit.feed(&'a', &mut ()).is_running());
    /// assert!(!quit.feed(&'q', &mut ()).is_running());
    /// ```
    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running)
    }

    /// The value, if it ended in this call.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::prelude::*;
    /// let mut digit = Behavior::<char, (), _>::new(|cx| cx.wait(|c| c.to_digit(10)));
    /// let values = "x45".chars().map(|c| digit.feed(&c, &mut ()).done());
    /// assert!(values.eq([None, Some(4), None]));
    /// ```
    pub fn done(self) -> Option<T> {
        match self {
            Self::Done(value) => Some(value),
            Self::Running | Self::AlreadyDone => None,
        }
    }
}
