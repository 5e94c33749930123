//! A request's line and fields, and what they say about its body and its connection.

use std::mem::replace;

/// The method, the target, and then each field's name and value, end to end in one buffer.
#[derive(Debug, PartialEq)]
pub struct Head {
    text: Vec<u8>,
    ends: Vec<usize>,
    /// 0 or 1, for HTTP/1.0 or HTTP/1.1.
    pub minor_version: u8,
}

pub enum Framing {
    Length(u64),
    Chunked,
}

impl Head {
    pub fn new() -> Self {
        Self { text: Vec::with_capacity(1000), ends: Vec::with_capacity(40), minor_version: 1 }
    }

    #[inline]
    pub fn push(&mut self, part: &[u8]) {
        self.text.extend_from_slice(part);
        self.ends.push(self.text.len());
    }

    pub fn method(&self) -> &[u8] {
        &self.text[..self.ends[0]]
    }

    pub fn target(&self) -> &[u8] {
        &self.text[self.ends[0]..self.ends[1]]
    }

    pub fn fields(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut start = self.ends[1];
        self.ends[2..].as_chunks().0.iter().map(move |&[middle, end]| {
            (&self.text[replace(&mut start, end)..middle], &self.text[middle..end])
        })
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &[u8]> {
        self.fields().filter(|field| field.0.eq_ignore_ascii_case(name.as_bytes())).map(|it| it.1)
    }

    /// The comma-separated elements of all fields with this name.
    fn elements(&self, name: &str) -> impl Iterator<Item = &[u8]> {
        self.values(name).flat_map(|it| it.split(|&byte| byte == b',')).map(<[u8]>::trim_ascii)
    }

    fn lists(&self, name: &str, element: &str) -> bool {
        self.elements(name).any(|it| it.eq_ignore_ascii_case(element.as_bytes()))
    }

    pub fn expects_continue(&self) -> bool {
        self.minor_version == 1 && self.lists("expect", "100-continue")
    }

    pub fn upgrades_to_echo(&self) -> bool {
        self.minor_version == 1
            && self.lists("connection", "upgrade")
            && self.lists("upgrade", "echo")
    }

    pub fn closes(&self) -> bool {
        self.minor_version == 0 || self.lists("connection", "close")
    }

    /// Refuses all that a proxy before this server could read in another way.
    pub fn framing(&self) -> Result<Framing, &'static str> {
        let hosts = self.values("host").count();
        if hosts > 1 || hosts == 0 && self.minor_version == 1 {
            return Err("a request needs exactly one `Host`");
        }
        let mut lengths = self.elements("content-length");
        let mut codings = self.elements("transfer-encoding");
        match (lengths.next(), codings.next()) {
            (None, None) => Ok(Framing::Length(0)),
            (Some(_), Some(_)) => {
                Err("`Content-Length` and `Transfer-Encoding` exclude each other")
            }
            (Some(first), None) if lengths.any(|other| other != first) => {
                Err("the values of `Content-Length` differ")
            }
            (Some(digits), None) => {
                let digits = str::from_utf8(digits).ok().filter(|it| !it.starts_with('+'));
                let length = digits.and_then(|it| it.parse().ok());
                length.map(Framing::Length).ok_or("`Content-Length` is not a 64-bit number")
            }
            (None, Some(_)) if self.minor_version == 0 => {
                Err("HTTP/1.0 has no `Transfer-Encoding`")
            }
            (None, Some(only))
                if only.eq_ignore_ascii_case(b"chunked") && codings.next().is_none() =>
            {
                Ok(Framing::Chunked)
            }
            (None, Some(_)) => Err("the only `Transfer-Encoding` here is `chunked`"),
        }
    }
}
