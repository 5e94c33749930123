//! Cuts a script into lines, so that an error can show all of its own.

use behaviors::parse::{Cursor, Parsed};

const LONGEST_LINE: usize = 1 << 20;

/// Emits each line as soon as it has ended. LF, CRLF and CR all become LF, which positions count.
pub async fn lines(input: Cursor<[u8], Vec<u8>>) -> Parsed {
    while input.peek().await.is_some() {
        let text = async { Ok(input.take_while(|byte| byte != b'\n' && byte != b'\r').await) };
        let mut line = input.within(LONGEST_LINE, text).await?;
        let end = input.next().await.ok();
        line.extend(end.map(|_| b'\n'));
        input.emit(line);
        if end == Some(b'\r') {
            input.eat(b'\n').await;
        }
    }
    Ok(())
}
