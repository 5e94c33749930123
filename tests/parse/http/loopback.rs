//! The example's server, with curl and with a plain socket as its client.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::server;

/// The server lives as long as the tests do.
fn start() -> SocketAddr {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    listener.set_nonblocking(true).unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    thread::spawn(move || {
        runtime.block_on(async { server::serve(listener.try_into().unwrap()).await })
    });
    address
}

/// What curl prints, with the status and the number of new connections after each response.
fn curl(arguments: &[&str], paths: &[&str], input: &[u8]) -> String {
    let address = start();
    let mut curl = Command::new("curl")
        .args(["--disable", "--silent", "--show-error", "--noproxy", "*", "--max-time", "60"])
        .args(["--write-out", "[%{http_code} %{num_connects}]"])
        .args(arguments)
        .args(paths.iter().map(|path| format!("http://{address}{path}")))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("curl is installed");
    curl.stdin.take().unwrap().write_all(input).unwrap();
    let output = curl.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn curl_keeps_its_connection() {
    assert_eq!(
        curl(&["--data", "123456789"], &["/a", "/b"], b""),
        "POST /a: 9 bytes, CRC-32 cbf43926\n[200 1]POST /b: 9 bytes, CRC-32 cbf43926\n[200 0]"
    );
    assert!(curl(&["--head"], &["/a", "/b"], b"").ends_with("\r\n\r\n[200 0]"));
    assert!(curl(&["--http1.0"], &["/a", "/b"], b"").ends_with("00000000\n[200 1]"));
}

#[test]
fn curl_uploads_with_a_length_and_in_chunks() {
    let mut body = vec![0; 3_000_000];
    fastrand::Rng::with_seed(1).fill(&mut body);
    let summary = format!("/up: 3000000 bytes, CRC-32 {:08x}\n[200 1]", crc32fast::hash(&body));
    for (method, option, file) in [("POST", "--data-binary", "@-"), ("PUT", "--upload-file", "-")] {
        let printed = curl(&["--include", option, file], &["/up"], &body);
        assert!(printed.starts_with("HTTP/1.1 100 Continue\r\n"), "{printed}");
        assert!(printed.ends_with(&format!("{method} {summary}")), "{printed}");
    }
}

#[test]
fn curl_is_told_what_is_wrong() {
    assert_eq!(
        curl(&["--header", "Host:"], &["/"], b""),
        "offset 0: a request needs exactly one `Host`\n[400 1]"
    );
    assert_eq!(
        curl(&["--header", &format!("Cookie: {}", "a".repeat(70_000))], &["/"], b""),
        "offset 0: what starts here passes the length limit of 65536\n[431 1]"
    );
}

fn connect(first: &[u8]) -> TcpStream {
    let mut socket = TcpStream::connect(start()).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    socket.write_all(first).unwrap();
    socket
}

#[test]
fn pipelined_requests_are_answered_in_order_up_to_a_wrong_one() {
    let socket =
        connect(b"GET /a HTTP/1.1\r\nHost: x\r\n\r\nGET /b HTTP/1.1\r\nHost: x\r\n\r\nGET\0");
    let answers = std::io::read_to_string(socket).unwrap();
    let lines = answers.lines().filter(|line| line.starts_with(['H', 'G']));
    let starts: Vec<_> = lines.map(|line| line.split(':').next().unwrap()).collect();
    let ok = "HTTP/1.1 200 OK";
    assert_eq!(starts, [ok, "GET /a", ok, "GET /b", "HTTP/1.1 400 Bad Request"]);
}

#[test]
fn after_an_upgrade_no_byte_is_lost() {
    let mut socket = connect(
        b"GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n\r\n\xFFearly",
    );
    let mut answer = vec![0; 12];
    socket.read_exact(&mut answer).unwrap();
    assert_eq!(answer, b"HTTP/1.1 101");
    socket.write_all(b", late").unwrap();
    socket.shutdown(Shutdown::Write).unwrap();
    socket.read_to_end(&mut answer).unwrap();
    assert!(answer.ends_with(b"echo\r\n\r\n\r\n\xFFearly, late"), "{}", answer.escape_ascii());
}
