//! Serves the files of one flat folder to this machine alone.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use tiny_http::{Header, Response, Server};

pub fn serve(site: &Path, port: u16) -> Result<()> {
    ensure!(site.is_dir(), "nothing is built yet: run `cargo xtask demo`");
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}; try `--port 0`"))?;
    println!("The task board is at http://{}/ until you press Ctrl-C.", server.server_addr());
    for request in server.incoming_requests() {
        let found = file_for(request.url())
            .and_then(|(name, media_type)| Some((File::open(site.join(name)).ok()?, media_type)));
        let response = match found {
            Some((file, media_type)) => Response::from_file(file)
                .with_header(header("Content-Type", media_type))
                .with_header(header("Cache-Control", "no-cache"))
                .boxed(),
            None => Response::from_string("not found").with_status_code(404).boxed(),
        };
        // A browser that has hung up is no reason to stop.
        let _ = request.respond(response);
    }
    Ok(())
}

/// The name and media type of the file that `url` asks for.
fn file_for(url: &str) -> Option<(&str, &'static str)> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let (stem, extension) = name.split_once('.')?;
    let media_type = match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => return None,
    };
    stem.chars()
        .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        .then_some((name, media_type))
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

#[cfg(test)]
mod tests {
    use super::file_for;

    #[test]
    fn only_files_of_the_folder_itself_are_served() {
        assert_eq!(file_for("/?from=readme").unwrap().0, "index.html");
        assert_eq!(file_for("/task-board_bg.wasm").unwrap().1, "application/wasm");
        for url in ["/../a.js", "//etc/a.js", "/a/b.js", "/..\\a.js", "/C:a.js", "a.js", "/a.txt"] {
            assert_eq!(file_for(url), None, "{url}");
        }
    }
}
