//! The request side of an HTTP/1.1 server, on tokio.
//!
//! `cargo run --features tokio --example http -- [PORT]`

mod grammar;
mod head;
mod server;

use std::convert::Infallible;
use std::io;
use std::net::Ipv4Addr;
use std::process::ExitCode;

use tokio::net::TcpListener;

const USAGE: &str = "usage: http [PORT]

Listens on 127.0.0.1, at PORT or else 8080; with 0, at any free port. It answers each request with
the length and the checksum of its body. After `Connection: upgrade` and `Upgrade: echo`, it sends
back all that it receives.

  curl --data-binary @FILE http://127.0.0.1:8080/";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let port = match arguments.as_slice() {
        [] => 8080,
        [only] if only == "-h" || only == "--help" => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        [only] if let Ok(port) = only.to_string_lossy().parse() => port,
        _ => {
            eprintln!("http: it takes one port, from 0 to 65535\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    let Err(error) = listen(port);
    eprintln!("http: cannot listen at port {port}: {error}");
    ExitCode::FAILURE
}

fn listen(port: u16) -> io::Result<Infallible> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        println!("http://{}/", listener.local_addr()?);
        server::serve(listener).await
    })
}
