//! Reads a JSON document as it arrives, and prints it compactly.
//!
//! `cargo run --example json -- [--chunk N] [FILE]`

mod grammar;

use std::error::Error;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;

use behaviors::parse::Parser;
use serde_json::Value;

const USAGE: &str = "usage: json [--chunk N] [FILE]

Reads JSON from FILE, or from standard input if FILE is absent or `-`, and prints it compactly.
With --chunk, the parser is given N bytes at a time. The result is the same.";

#[derive(Default)]
struct Options {
    chunk: Option<NonZeroU64>,
    file: Option<PathBuf>,
}

fn main() -> ExitCode {
    let options = match options() {
        Ok(Some(options)) => options,
        Ok(None) => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        Err(mistake) => {
            eprintln!("json: {mistake}\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    let path = options.file.filter(|path| path.as_os_str() != "-");
    let name = path.as_ref().map_or("standard input".into(), |path| path.to_string_lossy());
    let value = match &path {
        Some(path) => File::open(path).map_err(Box::from).and_then(|it| read(it, options.chunk)),
        None => read(io::stdin().lock(), options.chunk),
    };
    match value.map(|value| writeln!(io::stdout(), "{value}")) {
        Err(error) => eprintln!("{name}: {error}"),
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => eprintln!("json: {error}"),
        Ok(_) => return ExitCode::SUCCESS,
    }
    ExitCode::FAILURE
}

fn read(source: impl Read, chunk_size: Option<NonZeroU64>) -> Result<Value, Box<dyn Error>> {
    let mut parser = Parser::new(grammar::document);
    let Some(size) = chunk_size else {
        return Ok(parser.read(source).finish()?);
    };
    let (mut source, mut chunk) = (BufReader::new(source), Vec::new());
    while source.by_ref().take(size.get()).read_to_end(&mut chunk)? > 0 {
        parser.push(&chunk)?;
        chunk.clear();
    }
    Ok(parser.finish()?)
}

/// `None` asks for help.
fn options() -> Result<Option<Options>, String> {
    let mut options = Options::default();
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_string_lossy().as_ref() {
            "-h" | "--help" => return Ok(None),
            "--chunk" => {
                let size = arguments.next().and_then(|size| size.to_str()?.parse().ok());
                options.chunk = Some(size.ok_or("--chunk takes a number of bytes, from 1")?);
            }
            flag if flag.starts_with("--") => return Err(format!("unknown option {flag}")),
            _ if options.file.is_some() => return Err("it reads one file".to_owned()),
            _ => options.file = Some(argument.into()),
        }
    }
    Ok(Some(options))
}
