//! The requests on one connection, as RFC 9112 defines them.

use behaviors::parse::{Cursor, Parsed};

use super::head::{Framing, Head};

/// In bytes, for a head and for the fields after a chunked body.
pub const LONGEST_HEAD: usize = 64 << 10;
/// In bytes, for a chunk's size with its extensions and its line end.
pub const LONGEST_CHUNK_LINE: usize = 4 << 10;

/// Each request is a `Head`, any number of `Data`, and an `End`.
#[derive(Debug, PartialEq)]
pub enum Event {
    Head(Head),
    Data(Vec<u8>),
    End,
}

pub type Input = Cursor<[u8], Event>;

/// Returns after a request that closes or upgrades the connection, or at the end of the input.
pub async fn requests(input: Input) -> Parsed {
    while input.skip_while(|byte| byte == b'\r' || byte == b'\n').await.is_some() {
        let start = input.position();
        let head = head(input).await?;
        let framing = head.framing().map_err(|reason| input.reject(start, reason))?;
        let is_last = head.closes() || head.upgrades_to_echo();
        input.emit(Event::Head(head));
        match framing {
            Framing::Length(length) => data(input, length).await?,
            Framing::Chunked => chunks(input).await?,
        }
        input.emit(Event::End);
        if is_last {
            break;
        }
    }
    Ok(())
}

pub fn head(input: Input) -> impl Future<Output = Parsed<Head>> {
    input.within(LONGEST_HEAD, async move {
        let mut head = Head::new();
        if !input.capture_while(is_token, |method| keep(&mut head, method)).await? {
            return Err(input.expected("a method"));
        }
        input.literal(b' ').await?;
        if !input.capture_while(is_visible, |target| keep(&mut head, target)).await? {
            return Err(input.expected("a target"));
        }
        input.literal(b' ').await?;
        input.literal(b"HTTP/1.").await?;
        let minor = |byte| matches!(byte, b'0' | b'1').then(|| byte - b'0');
        head.minor_version = input.expect("`0` or `1`", minor).await?;
        input.next_if(is_cr).await;
        input.expect("end of line", lf).await?;
        fields(input, &mut head).await?;
        Ok(head)
    })
}

/// With the empty line after them.
async fn fields(input: Input, head: &mut Head) -> Parsed {
    while input.capture_while(is_token, |name| keep(head, name)).await? {
        input.literal(b':').await?;
        let keep_value = |value: &[u8]| {
            head.push(value.trim_ascii());
            Ok(())
        };
        input.capture_while(is_text, keep_value).await?;
        input.next_if(is_cr).await;
        input.expect("end of line", lf).await?;
    }
    input.next_if(is_cr).await;
    input.expect("a field or an empty line", lf).await
}

/// Says whether there is a `part`.
#[inline]
fn keep(head: &mut Head, part: &[u8]) -> Parsed<bool> {
    if !part.is_empty() {
        head.push(part);
    }
    Ok(!part.is_empty())
}

async fn chunks(input: Input) -> Parsed {
    loop {
        let size = input.within(LONGEST_CHUNK_LINE, chunk_size(input)).await?;
        if size == 0 {
            // The fields after a body are checked, and dropped.
            return input.within(LONGEST_HEAD, fields(input, &mut Head::new())).await;
        }
        data(input, size).await?;
        input.literal("\r\n").await?;
    }
}

async fn chunk_size(input: Input) -> Parsed<u64> {
    let size = input.hex().await?;
    if input.skip_while(|byte| byte == b' ' || byte == b'\t').await == Some(b';') {
        input.skip_while(is_text).await;
    }
    input.literal("\r\n").await.map(|()| size)
}

fn data(input: Input, length: u64) -> impl Future<Output = Parsed> {
    input.stream(length, move |piece| input.emit(Event::Data(piece.to_vec())))
}

fn is_cr(byte: u8) -> bool {
    byte == b'\r'
}

fn lf(byte: u8) -> Option<()> {
    (byte == b'\n').then_some(())
}

#[inline]
fn is_token(byte: u8) -> bool {
    static TOKENS: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], b'!');
        while byte <= b'~' {
            table[byte as usize] = !matches!(byte, b'"' | b'(' | b')' | b',' | b'/' | b':'..=b'@' | b'['..=b']' | b'{' | b'}');
            byte += 1;
        }
        table
    };
    TOKENS[usize::from(byte)]
}

#[inline]
fn is_visible(byte: u8) -> bool {
    byte > b' ' && byte != 0x7f
}

#[inline]
fn is_text(byte: u8) -> bool {
    byte >= b' ' && byte != 0x7f || byte == b'\t'
}
