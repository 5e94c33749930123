//! The race whose branches have arms.

/// Runs the arm of the first branch to end; on a tie, the one written first.
///
/// Each branch is `pattern = future => arm`, and the futures may have any types. The macro awaits,
/// so it goes inside `async` code. As in a `match`, a comma after a block is optional. Patterns
/// must be irrefutable.
///
/// # Examples
///
/// ```
/// # use {behaviors::prelude::*, std::time::Duration};
/// async fn add_up(cx: Cx<char>) -> u32 {
///     let mut sum = 0;
///     loop {
///         first! {
///             digit = cx.wait(|c| c.to_digit(10)) => sum += digit,
///             () = cx.event('=') => break sum,
///             () = cx.sleep(Duration::from_secs(5)) => return 0,
///         }
///     }
/// }
///
/// let mut adder = Behavior::new(add_up);
/// adder.feed(&'4', &mut ());
/// adder.feed(&'5', &mut ());
/// assert_eq!(adder.feed(&'=', &mut ()), Status::Done(9));
/// ```
///
/// An endless branch never reaches its arm. Write it as `_ = forever(…) => {}`, or as
/// `never = forever(…) => match never {}` where the other arms have a value.
///
/// # Cancellation
///
/// Every branch is dropped, in written order, before the arm runs. So the arm may `.await`,
/// `break`, `return`, and mutably borrow what the branches had borrowed.
#[doc(alias("select", "race"))]
#[macro_export]
macro_rules! first {
    ($($branches:tt)*) => {
        $crate::__first!(@parse [] $($branches)*)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __first {
    (@parse [$($done:tt)*] $pattern:pat = $future:expr => { $($arm:tt)* }, $($rest:tt)*) => {
        $crate::__first!(@parse [$($done)* ($pattern, $future, { $($arm)* })] $($rest)*)
    };
    (@parse [$($done:tt)*] $pattern:pat = $future:expr => { $($arm:tt)* } $($rest:tt)*) => {
        $crate::__first!(@parse [$($done)* ($pattern, $future, { $($arm)* })] $($rest)*)
    };
    (@parse [$($done:tt)*] $pattern:pat = $future:expr => $arm:expr $(, $($rest:tt)*)?) => {
        $crate::__first!(@parse [$($done)* ($pattern, $future, $arm)] $($($rest)*)?)
    };
    (@parse [$(($pattern:pat, $future:expr, $arm:expr))*]) => {{
        let winner = $crate::__private::first_of_pairs($crate::__first!(@pairs $($future,)*)).await;
        $crate::__first!(@arms winner $(($pattern, $arm))*)
    }};
    (@parse $($unexpected:tt)*) => {
        ::core::compile_error!("write each branch of `first!` as `pattern = future => arm,`")
    };

    (@pairs) => {
        $crate::__private::Nil
    };
    (@pairs $future:expr, $($rest:expr,)*) => {
        $crate::__private::Pair {
            head: ::core::future::IntoFuture::into_future($future),
            tail: $crate::__first!(@pairs $($rest,)*),
        }
    };

    (@arms $winner:ident) => {
        match $winner {}
    };
    (@arms $winner:ident ($pattern:pat, $arm:expr) $($rest:tt)*) => {
        match $winner {
            $crate::__private::Either::Head(value) => {
                // With `let`, the error for a refutable pattern shows the user's own type. The arm
                // stays an arm because lints allow `=> drop(…)` there.
                let $pattern = value;
                match () {
                    () => $arm,
                }
            }
            $crate::__private::Either::Tail(tail) => $crate::__first!(@arms tail $($rest)*),
        }
    };
}
