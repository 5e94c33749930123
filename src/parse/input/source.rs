//! The kinds of input: text, and slices of bytes or other tokens.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;

use super::position::starts_char;

/// What a grammar reads: `str`, `[u8]`, or `[T]` for any token type. Sealed.
///
/// | Source | The host pushes | The grammar sees | Offsets count |
/// |---|---|---|---|
/// | `str` | UTF-8 bytes, cut anywhere | `char`s, after any byte order mark | bytes |
/// | `[u8]` | bytes | bytes | bytes |
/// | `[T]` | tokens | clones of them | tokens |
///
/// A token is `Clone + PartialEq + Debug + 'static`. If its type names a lifetime, as `&'static str`
/// does, the compiler cannot prove a grammar `Send`: wrap it in a struct of your own.
///
/// # Examples
///
/// ```
/// # use behaviors::parse::*;
/// #[derive(Clone, Debug, PartialEq)]
/// enum Key { Down, Forward, Punch }
///
/// let fireball = |keys: Cursor<[Key]>| keys.literal([Key::Down, Key::Forward, Key::Punch]);
/// assert_eq!(Parser::new(fireball).parse([Key::Down, Key::Forward, Key::Punch]), Ok(()));
/// ```
#[diagnostic::on_unimplemented(
    message = "a grammar cannot read `{Self}`",
    note = "write `Cursor<str>` for text, `Cursor<[u8]>` for bytes, or `Cursor<[Token]>` for any \
            `Token: Clone + PartialEq + Debug + 'static`",
    note = "the type of the items comes second: `Cursor<str, Item>`"
)]
pub trait Source: ToOwned<Owned: Default> + sealed::Sealed + 'static {
    /// What the grammar reads one at a time.
    type Token: Clone;
    /// What the host's chunks are made of.
    type Unit: Clone + PartialEq;

    /// Whether errors speak of lines and characters.
    #[doc(hidden)]
    const IS_TEXT: bool = false;

    /// The units at the start of the input that are not part of it.
    #[doc(hidden)]
    const BOM: &[u8] = &[];

    #[doc(hidden)]
    fn units(&self) -> &[Self::Unit];

    #[doc(hidden)]
    fn slice(&self, range: Range<usize>) -> &Self;

    /// The token that starts at `index`, and its width in units.
    #[doc(hidden)]
    fn token_at(&self, index: usize) -> Option<(Self::Token, usize)>;

    /// The token that `unit` is, unless it is only part of one.
    #[doc(hidden)]
    fn narrow(unit: &Self::Unit) -> Option<Self::Token>;

    #[doc(hidden)]
    fn starts_token(unit: &Self::Unit) -> bool;

    /// The token that `byte` is, if the units are bytes and it is a whole one.
    #[doc(hidden)]
    fn of_byte(byte: u8) -> Option<Self::Token>;

    /// Adds the whole tokens of `chunk` to `store`, and leaves the units after them in `partial`.
    #[doc(hidden)]
    fn append(
        store: &mut Self::Owned,
        partial: &mut Vec<Self::Unit>,
        chunk: &[Self::Unit],
    ) -> Result<(), NotUtf8>;

    #[doc(hidden)]
    fn discard(store: &mut Self::Owned, count: usize, capacity: usize);

    /// These units, if they are bytes.
    #[doc(hidden)]
    fn as_bytes(units: &[Self::Unit]) -> Option<&[u8]>;

    /// The way back from `as_bytes`.
    #[doc(hidden)]
    fn of_bytes(bytes: &[u8]) -> Option<&[Self::Unit]>;

    /// Whether `token` would continue a keyword.
    #[doc(hidden)]
    fn is_word(token: &Self::Token) -> bool;

    /// These tokens as an error shows them.
    #[doc(hidden)]
    fn describe(units: &[Self::Unit]) -> String;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for str {}
    impl<T> Sealed for [T] {}
}

#[derive(Debug)]
pub struct NotUtf8;

impl Source for str {
    type Token = char;
    type Unit = u8;

    const IS_TEXT: bool = true;
    const BOM: &[u8] = "\u{feff}".as_bytes();

    #[inline(always)]
    fn units(&self) -> &[u8] {
        self.as_bytes()
    }

    #[inline(always)]
    fn slice(&self, range: Range<usize>) -> &str {
        &self[range]
    }

    #[inline(always)]
    fn token_at(&self, index: usize) -> Option<(char, usize)> {
        let byte = *self.as_bytes().get(index)?;
        if byte.is_ascii() {
            return Some((char::from(byte), 1));
        }
        let wide = wide_char_at(self, index);
        Some((wide, wide.len_utf8()))
    }

    #[inline(always)]
    fn narrow(&byte: &u8) -> Option<char> {
        byte.is_ascii().then_some(byte.into())
    }

    #[inline]
    fn starts_token(&byte: &u8) -> bool {
        starts_char(byte)
    }

    #[inline(always)]
    fn of_byte(byte: u8) -> Option<char> {
        Self::narrow(&byte)
    }

    fn append(text: &mut String, partial: &mut Vec<u8>, mut chunk: &[u8]) -> Result<(), NotUtf8> {
        let mut appended = Ok(());
        while let (false, Ok(()), [byte, rest @ ..]) = (partial.is_empty(), &appended, chunk) {
            partial.push(*byte);
            let mut left = partial.as_slice();
            appended = append_whole_chars(text, &mut left);
            partial.drain(..partial.len() - left.len());
            chunk = rest;
        }
        appended = appended.and_then(|()| append_whole_chars(text, &mut chunk));
        if !chunk.is_empty() {
            partial.extend_from_slice(chunk);
        }
        appended
    }

    fn discard(text: &mut String, count: usize, capacity: usize) {
        text.drain(..count);
        text.shrink_to(capacity);
    }

    #[inline(always)]
    fn as_bytes(bytes: &[u8]) -> Option<&[u8]> {
        Some(bytes)
    }

    fn of_bytes(bytes: &[u8]) -> Option<&[u8]> {
        Some(bytes)
    }

    #[inline]
    fn is_word(&token: &char) -> bool {
        token.is_alphanumeric() || token == '_'
    }

    fn describe(bytes: &[u8]) -> String {
        let text = String::from_utf8_lossy(bytes);
        let shown = text.chars().map(|char| match char {
            '"' | '\'' | '\\' => char.to_string(),
            _ => char.escape_debug().to_string(),
        });
        format!("`{}`", shown.collect::<String>())
    }
}

#[inline]
fn wide_char_at(text: &str, index: usize) -> char {
    text[index..].chars().next().expect("the caller has seen its first byte")
}

/// Moves them from the start of `bytes` to `text`.
#[inline]
fn append_whole_chars(text: &mut String, bytes: &mut &[u8]) -> Result<(), NotUtf8> {
    let (valid, appended) = match str::from_utf8(bytes) {
        Ok(valid) => (valid, Ok(())),
        Err(error) => (
            str::from_utf8(&bytes[..error.valid_up_to()]).expect("it is valid up to there"),
            if error.error_len().is_some() { Err(NotUtf8) } else { Ok(()) },
        ),
    };
    text.push_str(valid);
    *bytes = &bytes[valid.len()..];
    appended
}

impl<T: Clone + PartialEq + Debug + 'static> Source for [T] {
    type Token = T;
    type Unit = T;

    #[inline(always)]
    fn units(&self) -> &[T] {
        self
    }

    #[inline(always)]
    fn slice(&self, range: Range<usize>) -> &[T] {
        &self[range]
    }

    #[inline(always)]
    fn token_at(&self, index: usize) -> Option<(T, usize)> {
        Some((self.get(index)?.clone(), 1))
    }

    #[inline(always)]
    fn narrow(token: &T) -> Option<T> {
        Some(token.clone())
    }

    fn starts_token(_: &T) -> bool {
        true
    }

    #[inline(always)]
    fn of_byte(byte: u8) -> Option<T> {
        (&byte as &dyn Any).downcast_ref().cloned()
    }

    fn append(tokens: &mut Vec<T>, _: &mut Vec<T>, chunk: &[T]) -> Result<(), NotUtf8> {
        tokens.extend_from_slice(chunk);
        Ok(())
    }

    fn discard(tokens: &mut Vec<T>, count: usize, capacity: usize) {
        tokens.drain(..count);
        tokens.shrink_to(capacity);
    }

    #[inline(always)]
    fn as_bytes(tokens: &[T]) -> Option<&[u8]> {
        cast_bytes(tokens)
    }

    fn of_bytes(bytes: &[u8]) -> Option<&[T]> {
        cast_bytes(bytes)
    }

    #[inline]
    fn is_word(token: &T) -> bool {
        let byte = (token as &dyn Any).downcast_ref::<u8>();
        byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii())
    }

    fn describe(tokens: &[T]) -> String {
        if let Some(bytes) = Self::as_bytes(tokens) {
            return describe_bytes(bytes);
        }
        let shown: Vec<_> = tokens.iter().map(|token| format!("{token:?}")).collect();
        format!("`{}`", shown.join(" "))
    }
}

/// `Some` if both types are `u8`.
#[inline(always)]
fn cast_bytes<T: 'static, U: 'static>(units: &[T]) -> Option<&[U]> {
    // `Any` cannot cast a slice, but it can cast a function that takes one.
    let identity: fn(&[u8]) -> &[u8] = |bytes| bytes;
    (&identity as &dyn Any).downcast_ref::<fn(&[T]) -> &[U]>().map(|cast| cast(units))
}

/// In hex, unless they read as text. A single byte is as likely a tag as a letter, so it gets both.
fn describe_bytes(bytes: &[u8]) -> String {
    let is_text = |byte: &u8| byte.is_ascii_graphic() || b" \t\r\n".contains(byte);
    let has_words = bytes.iter().all(is_text) && bytes.iter().any(u8::is_ascii_graphic);
    match bytes {
        [only @ b' '..=b'~'] => format!("{only:#04x} ({})", str::describe(bytes)),
        _ if has_words || bytes == b"\r\n" => str::describe(bytes),
        _ => bytes.iter().map(|byte| format!("{byte:#04x}")).collect::<Vec<_>>().join(" "),
    }
}
