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
    let mut cargo = cargo_build(root);
    cargo.args(["--package=task-board", "--bins", "--profile=web"]);
    let mut modules = vec!["web/task-board.wasm".to_owned(), "web/gem-game.wasm".to_owned()];
    if pages == Pages::All {
        cargo.arg("--examples");
        modules.extend(EXAMPLES.map(|name| format!("web/examples/{name}.wasm")));
    }
    compile(cargo)?;
    modules.iter().try_for_each(|module| bind(root, module, site))?;
    copy_files(&root.join("crates/task-board/site"), site)
}

/// Lints as it compiles, since a run of clippy would go through all three frameworks again.
pub fn build_frameworks(root: &Path, site: &Path) -> Result<()> {
    require_target(root)?;
    let mut cargo = cargo_build(root);
    cargo.arg("--manifest-path=crates/frameworks/Cargo.toml");
    cargo.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
    compile(cargo)?;
    bind(root, "debug/leptos-page.wasm", site)?;
    copy_files(&root.join("crates/frameworks/site"), site)
}

fn cargo_build(root: &Path) -> Command {
    let mut cargo = tool("CARGO", "cargo", root);
    cargo.args(["build", "--target", TARGET, "--target-dir=target/web"]);
    cargo
}

fn compile(mut cargo: Command) -> Result<()> {
    ensure!(cargo.status().context("cannot run cargo")?.success(), "the wasm build failed");
    Ok(())
}

fn bind(root: &Path, module: &str, site: &Path) -> Result<()> {
    Bindgen::new()
        .input_path(root.join("target/web").join(TARGET).join(module))
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(site)
}

fn copy_files(folder: &Path, site: &Path) -> Result<()> {
    for file in fs::read_dir(folder)? {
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
