//! Serves the book on localhost, rebuilds it after a change, and reloads the open pages.

use std::path::{Component, Path};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use anyhow::{Result, anyhow};
use notify::{Event, RecursiveMode, Watcher};
use tiny_http::{Header, Response, ResponseBox, Server};

use crate::api::API;
use crate::assets::GENERATED;
use crate::{Options, site};

const WATCHED_FOLDERS: [&str; 3] = ["src", "theme", "crates"];
const WATCHED_FILES: [&str; 3] = ["book.toml", "Cargo.toml", "package-lock.json"];

/// An editor's save is several events in quick succession.
const SETTLING_TIME: Duration = Duration::from_millis(100);

/// Answers with the time of the latest build, which open pages poll.
const LATEST_BUILD: &str = "latest-build";

pub fn serve(root: &Path, port: u16, options: Options) -> Result<()> {
    let server = Server::http(("127.0.0.1", port)).map_err(|error| {
        anyhow!("cannot serve on port {port}: {error}; choose another with --port")
    })?;
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender)?;
    // macOS reports a change by its path with every symbolic link followed.
    let watched = root.canonicalize()?;
    // Editors replace a file rather than write to it, so watch the folder that holds it.
    watcher.watch(&watched, RecursiveMode::NonRecursive)?;
    for folder in WATCHED_FOLDERS.map(|name| watched.join(name)) {
        if folder.exists() {
            watcher.watch(&folder, RecursiveMode::Recursive)?;
        }
    }

    let site = site::build(root, options)?;
    eprintln!("The book is at http://{}/ (Ctrl-C stops it)", server.server_addr());
    // Locked during a build, so that nobody is served half a site.
    let built_at = Mutex::new(SystemTime::now());
    let lock = || built_at.lock().expect("no build has panicked");
    thread::scope(|scope| {
        scope.spawn(|| {
            for request in server.incoming_requests() {
                let built_at = lock();
                let response = respond(&site, request.url(), &format!("{built_at:?}"));
                drop(built_at);
                // A browser may hang up at any time.
                _ = request.respond(response);
            }
        });
        for _ in changes.iter().flatten().filter(|event| is_edit(event, &watched)) {
            while changes.recv_timeout(SETTLING_TIME).is_ok() {}
            let (mut built_at, start) = (lock(), Instant::now());
            match site::build(root, options) {
                Ok(_) => {
                    *built_at = SystemTime::now();
                    eprintln!("Rebuilt in {:.1} s", start.elapsed().as_secs_f64());
                }
                Err(error) => eprintln!("error: {error:#}"),
            }
        }
    });
    Ok(())
}

/// Whether a source changed, as opposed to being read, or written by a build.
fn is_edit(event: &Event, root: &Path) -> bool {
    let is_source = |path: &Path| {
        let is_output = [GENERATED, API]
            .iter()
            .any(|name| path.starts_with(Path::new("src").join(name)))
            || path.iter().any(|name| name == "target");
        !is_output
            && WATCHED_FOLDERS
                .iter()
                .chain(&WATCHED_FILES)
                .any(|name| path.starts_with(name))
    };
    let mut paths = event.paths.iter().filter_map(|path| path.strip_prefix(root).ok());
    !event.kind.is_access() && paths.any(is_source)
}

fn respond(site: &Path, url: &str, build: &str) -> ResponseBox {
    let path = url.split('?').next().unwrap_or_default().trim_start_matches('/');
    if path == LATEST_BUILD {
        return Response::from_string(build).boxed();
    }
    let stays_inside =
        Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let mut file = site.join(path);
    if file.is_dir() {
        file.push("index.html");
    }
    let Some(mut body) = stays_inside.then(|| fs::read(&file).ok()).flatten() else {
        return Response::from_string("No such page").with_status_code(404).boxed();
    };
    let kind = mime_guess::from_path(&file).first_or_octet_stream();
    if kind == mime_guess::mime::TEXT_HTML {
        body.extend(reloader(build).bytes());
    }
    let header = Header::from_bytes("Content-Type", kind.as_ref())
        .expect("a MIME type is ASCII");
    Response::from_data(body).with_header(header).boxed()
}

fn reloader(build: &str) -> String {
    format!(
        "<script>(async () => {{
            do await new Promise((wake) => setTimeout(wake, 300));
            while ((await (await fetch('/{LATEST_BUILD}')).text()) === {build:?});
            location.reload();
        }})().catch(() => console.info('The server has stopped.'));</script>"
    )
}
