/// A behavior's answer to a host call.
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
