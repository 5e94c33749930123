//! Things that never end, and so can stand beside a branch of any type.

use std::pin::Pin;
use std::task::{Context, Poll};

use crate::opaque::opaque_debug;

/// The output of something that never ends. It has no values.
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// async fn count(cx: Cx<char, u32>) -> Never {
///     cx.each(|_, count| *count += 1).await
/// }
///
/// // An empty `match` turns it into any other type.
/// async fn count_as_text(cx: Cx<char, u32>) -> String {
///     match count(cx).await {}
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Never {}

/// What [`forever`](crate::forever), [`never`](crate::never), [`Cx::each`](crate::Cx::each) and
/// [`Cx::each_frame`](crate::Cx::each_frame) return.
///
/// It can be awaited, with the output [`Never`]. It is not itself a `Future`, which lets it stand
/// in a tuple for [`first`](fn@crate::first) beside branches of any type. To return one, await it
/// in an `async fn`, or say `impl IntoFuture`. An `async fn` that returns `Never` is an ordinary future: run it with
/// [`meanwhile`](crate::BehaviorExt::meanwhile) or [`first!`](macro@crate::first).
///
/// # Examples
///
/// ```
/// # use behaviors::prelude::*;
/// let mut digit = Behavior::<char, (), u32>::new(|cx| first((never(), cx.wait(|c| c.to_digit(10)))));
/// assert_eq!(digit.feed(&'7', &mut ()), Status::Done(7));
/// ```
#[must_use = "this does nothing unless it is awaited"]
pub struct Endless<F>(pub(crate) F);

opaque_debug!(Endless<F>);

impl<F: Future<Output = Never>> IntoFuture for Endless<F> {
    type Output = Never;
    type IntoFuture = F;

    #[inline]
    fn into_future(self) -> F {
        self.0
    }
}

/// Nothing implements this. The compiler keeps its own words for what is not a future, but it does
/// name the trait that is missing, so the name is the cure.
pub trait AwaitItInAnAsyncFnOrReturnImplIntoFuture {}

#[doc(hidden)]
impl<F> Future for Endless<F>
where
    Self: AwaitItInAnAsyncFnOrReturnImplIntoFuture,
{
    type Output = Never;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Never> {
        Poll::Pending
    }
}
