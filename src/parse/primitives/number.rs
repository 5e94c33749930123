//! Reading whole numbers that are written in digits.

use std::any::type_name;
use std::task::{Poll, ready};

use crate::parse::cursor::Cursor;
use crate::parse::error::{ErrorKind, Parsed};
use crate::parse::input::Source;

impl<I: Source<Unit = u8> + ?Sized, Item> Cursor<I, Item> {
    /// Reads decimal digits as an integer of any type, with a `-` before them if the type has a sign.
    ///
    /// Without a digit it fails and reads nothing. A number that does not fit is
    /// [rejected](Self::reject).
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// assert_eq!(Parser::new(|input: Cursor| input.decimal()).parse("-128"), Ok(-128i8));
    /// let error = Parser::new(|input: Cursor| input.decimal::<u8>()).parse("256").unwrap_err();
    /// assert_eq!(error.kind.to_string(), "this number is out of the range of `u8`");
    /// ```
    #[doc(alias("dec_int", "dec_uint", "int", "number"))]
    #[inline]
    pub fn decimal<T: TryFrom<u128> + TryFrom<i128>>(self) -> impl Future<Output = Parsed<T>> {
        self.integer::<T, 10>("a number")
    }

    /// Like [`decimal`](Self::decimal), for hexadecimal digits in either case, with no `0x`.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// assert_eq!(Parser::new(|input: Cursor<[u8]>| input.hex()).parse("1aF"), Ok(0x1af_u64));
    /// ```
    #[doc(alias = "hex_uint")]
    #[inline]
    pub fn hex<T: TryFrom<u128> + TryFrom<i128>>(self) -> impl Future<Output = Parsed<T>> {
        self.integer::<T, 16>("a hexadecimal number")
    }

    #[inline]
    fn integer<T: TryFrom<u128> + TryFrom<i128>, const RADIX: u32>(
        self,
        what: &'static str,
    ) -> impl Future<Output = Parsed<T>> {
        let mut length = 0;
        self.attempt(move |state, at| {
            let (window, start) = (&state.window, *at);
            let is_negative = T::try_from(-1i128).is_ok() && window.unit_at(start) == Some(&b'-');
            let first = start + u64::from(is_negative);
            let units = window.units_from(first);
            let is_digit = |&&byte: &&u8| char::from(byte).is_digit(RADIX);
            length += units[length..].iter().take_while(is_digit).count();
            let end = first + length as u64;
            ready!(window.token_at(end));
            if length == 0 {
                return Poll::Ready(Err(state.expected(start, what)));
            }
            *at = end;
            Poll::Ready(value::<T, RADIX>(&units[..length], is_negative).ok_or_else(|| {
                let message = format!("this number is out of the range of `{}`", type_name::<T>());
                state.reject(start, ErrorKind::Rejected(message))
            }))
        })
    }
}

#[inline]
fn value<T: TryFrom<u128> + TryFrom<i128>, const RADIX: u32>(
    digits: &[u8],
    is_negative: bool,
) -> Option<T> {
    let value = |&digit: &u8| char::from(digit).to_digit(RADIX).map_or(0, u64::from);
    // Sixteen digits cannot overflow one word, and are all that most numbers have.
    let (first, others) = digits.split_at(digits.len().min(16));
    let size = first.iter().fold(0, |size, digit| size * u64::from(RADIX) + value(digit));
    let size = others.iter().try_fold(u128::from(size), |size, digit| {
        size.checked_mul(RADIX.into())?.checked_add(value(digit).into())
    })?;
    if is_negative {
        T::try_from(0i128.checked_sub_unsigned(size)?).ok()
    } else {
        T::try_from(size).ok()
    }
}
