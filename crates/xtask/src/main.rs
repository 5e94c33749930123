//! Builds the task board for the browser and serves it on loopback.

mod build;
mod serve;

use std::path::Path;

use anyhow::{Context, Result, bail};

use build::Pages;

const USAGE: &str = "usage: cargo xtask COMMAND

  demo [--port N]    build the task board and serve it (port 8000; 0 picks a free one)
  build              build the task board and the pages of the browser tests
  frameworks         compile the snippets for Leptos, Yew and Dioxus, and build the Leptos page
  serve [--port N]   serve what was last built";

fn main() -> std::process::ExitCode {
    let Err(error) = run() else { return std::process::ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    std::process::ExitCode::FAILURE
}

fn run() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("no workspace")?;
    let site = root.join("target/web/site");
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["demo", ref options @ ..] => {
            let port = port(options)?;
            build::build(root, &site, Pages::Demo)?;
            serve::serve(&site, port)
        }
        ["build"] => build::build(root, &site, Pages::All),
        ["frameworks"] => build::build_frameworks(root, &site),
        ["serve", ref options @ ..] => serve::serve(&site, port(options)?),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("cannot make sense of `{}`\n\n{USAGE}", arguments.join(" ")),
    }
}

fn port(options: &[&str]) -> Result<u16> {
    match options {
        [] => Ok(8000),
        ["--port", port] => port.parse().with_context(|| format!("`{port}` is not a port")),
        _ => bail!("cannot make sense of `{}`\n\n{USAGE}", options.join(" ")),
    }
}
