//! Answers each request with the length and the checksum of its body.

use std::io::{self, ErrorKind};
use std::time::Duration;

use behaviors::parse::{self, Parser};
use crc32fast::Hasher;
use futures::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy, sink};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_util::codec::FramedRead;

use super::grammar::{self, Event, LONGEST_HEAD};
use super::head::Head;

/// For a whole head, for each piece of a body, and for each response to be taken.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long a client may go on sending after the last response.
const LINGER: Duration = Duration::from_secs(2);

pub async fn serve(listener: TcpListener) -> ! {
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => drop(tokio::spawn(async move {
                if let Err(error) = connection(socket).await {
                    eprintln!("{peer}: {error}");
                }
            })),
            Err(error) => {
                // Usually the process is out of file descriptors, until a connection ends.
                eprintln!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

struct Request {
    head: Head,
    length: u64,
    checksum: Hasher,
}

async fn connection(socket: TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let mut events = FramedRead::new(socket, Parser::new(grammar::requests).with_rest());
    let mut current = None;
    while let Ok(Some(event)) = timeout(PATIENCE, events.next()).await {
        let event = match event {
            Ok(event) => event?,
            Err(error) => return refuse(events.into_inner(), error.downcast()?).await,
        };
        let socket = events.get_mut();
        match (event, &mut current) {
            (Event::Head(head), _) => {
                if head.expects_continue() {
                    send(socket, b"HTTP/1.1 100 Continue\r\n\r\n").await?;
                }
                current = Some(Request { head, length: 0, checksum: Hasher::new() });
            }
            (Event::Data(piece), Some(request)) => {
                request.length += piece.len() as u64;
                request.checksum.update(&piece);
            }
            (Event::End, Some(request)) if request.head.upgrades_to_echo() => {
                let ((), rest) = events.decoder_mut().finish()?;
                return echo(events.into_inner(), &rest).await;
            }
            (Event::End, Some(request)) => {
                send(socket, &answer(request)).await?;
                if request.head.closes() {
                    return hang_up(events.into_inner()).await;
                }
            }
            (_, None) => unreachable!("a head comes first"),
        }
    }
    Ok(())
}

fn answer(Request { head, length, checksum }: &Request) -> Vec<u8> {
    let (method, target) = (head.method().escape_ascii(), head.target().escape_ascii());
    let body =
        format!("{method} {target}: {length} bytes, CRC-32 {:08x}\n", checksum.clone().finalize());
    // A 2xx would say that a tunnel is open.
    let status = if head.method() == b"CONNECT" { "501 Not Implemented" } else { "200 OK" };
    let response = response_head(status, &body, head.closes());
    (response + if head.method() == b"HEAD" { "" } else { &body }).into_bytes()
}

fn response_head(status: &str, body: &str, closes: bool) -> String {
    let (length, connection) = (body.len(), if closes { "Connection: close\r\n" } else { "" });
    format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {length}\r\n{connection}\r\n"
    )
}

async fn refuse(mut socket: TcpStream, error: parse::Error) -> io::Result<()> {
    let status = match error.kind {
        parse::ErrorKind::TooLong(LONGEST_HEAD) => "431 Request Header Fields Too Large",
        _ => "400 Bad Request",
    };
    let body = format!("{error}\n");
    send(&mut socket, (response_head(status, &body, true) + &body).as_bytes()).await?;
    hang_up(socket).await
}

/// The other protocol. `rest` is what has arrived of it together with the request.
async fn echo(mut socket: TcpStream, rest: &[u8]) -> io::Result<()> {
    let switch =
        b"HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: echo\r\n\r\n";
    send(&mut socket, &[switch, rest].concat()).await?;
    let mut buffer = vec![0; 8 << 10];
    while let count @ 1.. = timeout(PATIENCE, socket.read(&mut buffer)).await?? {
        send(&mut socket, &buffer[..count]).await?;
    }
    Ok(())
}

async fn send(socket: &mut TcpStream, bytes: &[u8]) -> io::Result<()> {
    timeout(PATIENCE, socket.write_all(bytes)).await?
}

/// Closing with input unread would reset the connection, and the client could lose the response.
async fn hang_up(mut socket: TcpStream) -> io::Result<()> {
    socket.shutdown().await?;
    match timeout(LINGER, copy(&mut socket, &mut sink())).await {
        Ok(Err(error)) if error.kind() != ErrorKind::ConnectionReset => Err(error),
        _ => Ok(()),
    }
}
