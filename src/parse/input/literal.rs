//! What can be written for a fixed run of tokens.

use super::source::Source;
use crate::combinator::Seal;

/// Tokens to look for in input of kind `I`. Sealed.
///
/// | Input | One token | Several |
/// |---|---|---|
/// | `str` | `'a'` | `"ab"`, or a `String` |
/// | `[u8]` | `b'a'` | `b"ab"`, `"ab"`, or a `Vec<u8>` |
/// | `[T]` | `Token::Comma` | an array, a slice or a `Vec` |
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// async fn twice(input: Cursor) -> Parsed {
///     let word = input.take_while(char::is_alphabetic).await;
///     input.literal('-').await?;
///     input.literal(&word).await
/// }
/// assert!(Parser::new(twice).parse("bye-bye").is_ok());
/// assert!(Parser::new(twice).parse("zig-zag").is_err());
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a literal for a `Cursor<{I}>`",
    note = "text takes a `char` or a string, bytes take `b'a'`, `b\"ab\"` or a string, and other \
            input takes a token or a slice of them",
    note = "to test a token with a closure, use `next_if`, `expect` or `take_while`"
)]
pub trait Literal<I: Source + ?Sized> {
    #[doc(hidden)]
    const IS_ONE_TOKEN: bool = false;

    #[doc(hidden)]
    fn with_units<R>(&self, _: Seal, access: impl FnOnce(&[I::Unit]) -> R) -> R;
}

impl Literal<str> for char {
    const IS_ONE_TOKEN: bool = true;

    #[inline]
    fn with_units<R>(&self, _: Seal, access: impl FnOnce(&[u8]) -> R) -> R {
        if self.is_ascii() {
            return access(&[*self as u8]);
        }
        access(self.encode_utf8(&mut [0; 4]).as_bytes())
    }
}

impl<T> Literal<[T]> for T
where
    [T]: Source<Unit = T>,
{
    const IS_ONE_TOKEN: bool = true;

    #[inline]
    fn with_units<R>(&self, _: Seal, access: impl FnOnce(&[T]) -> R) -> R {
        access(std::slice::from_ref(self))
    }
}

macro_rules! runs {
    ($({$($generics:tt)*} $I:ty, $Unit:ty: $Run:ty;)*) => {$(
        impl<$($generics)*> Literal<$I> for $Run
        where
            $I: Source<Unit = $Unit>,
        {
            #[inline]
            fn with_units<R>(&self, _: Seal, access: impl FnOnce(&[$Unit]) -> R) -> R {
                access(self.as_ref())
            }
        }
    )*};
}

runs! {
    {} str, u8: &str;
    {} str, u8: String;
    {} str, u8: &String;
    {} [u8], u8: &str;
    {T} [T], T: &[T];
    {T} [T], T: Vec<T>;
    {T} [T], T: &Vec<T>;
    {T, const N: usize} [T], T: [T; N];
    {T, const N: usize} [T], T: &[T; N];
}

/// Shows `access` the units that `literal` stands for.
#[inline]
pub(crate) fn lend_units<I: Source + ?Sized, R>(
    literal: &impl Literal<I>,
    access: impl FnOnce(&[I::Unit]) -> R,
) -> R {
    literal.with_units(Seal, access)
}
