//! Compiles the pages to wasm, and puts them with their static files into one folder.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const EXAMPLES: [&str; 2] = ["minimal", "scenarios"];

#[derive(PartialEq)]
pub enum Pages {
    Demo,
    All,
}

pub fn build(root: &Path, site: &Path, pages: Pages) -> Result<()> {
    require_target(root)?;
    let mut cargo = tool("CARGO", "cargo", root);
    cargo.args(["build", "--package=task-board", "--bins", "--profile=web", "--target", TARGET]);
    cargo.arg("--target-dir=target/web");
    let mut modules = vec!["task-board.wasm".to_owned(), "gem-game.wasm".to_owned()];
    if pages == Pages::All {
        cargo.arg("--examples");
        modules.extend(EXAMPLES.map(|name| format!("examples/{name}.wasm")));
    }
    ensure!(cargo.status().context("cannot run cargo")?.success(), "the wasm build failed");

    let built = root.join("target/web").join(TARGET).join("web");
    for module in modules {
        Bindgen::new()
            .input_path(built.join(module))
            .web(true)?
            .omit_default_module_path(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(site)?;
    }
    for file in fs::read_dir(root.join("crates/task-board/site"))? {
        let file = file?;
        fs::copy(file.path(), site.join(file.file_name()))?;
    }
    Ok(())
}

fn require_target(root: &Path) -> Result<()> {
    let mut rustc = tool("RUSTC", "rustc", root);
    rustc.args(["--print=target-libdir", "--target", TARGET]);
    let folder = String::from_utf8(rustc.output().context("cannot run rustc")?.stdout)?;
    ensure!(
        Path::new(folder.trim()).is_dir(),
        "Rust's wasm target is not installed. Add it with\n\n    rustup target add {TARGET}\n"
    );
    Ok(())
}

fn tool(variable: &str, default: &str, root: &Path) -> Command {
    let mut command = Command::new(env::var_os(variable).unwrap_or_else(|| default.into()));
    command.current_dir(root);
    command
}
