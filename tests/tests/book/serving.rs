//! `cargo book`, with no task.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::common::{build_lock, matches};
use crate::fixture::{Fixture, assert_holds};

/// Stops the server even when an assertion fails.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn serves_and_rebuilds_and_survives_a_mistake() {
    let (book, _lock) = (Fixture::new("Before."), build_lock());
    let mut server =
        Server(book.command(&["--port", "0"]).stderr(Stdio::piped()).spawn().unwrap());
    let log = BufReader::new(server.0.stderr.take().unwrap());
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        log.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let line_with = |phrase: &str| loop {
        let line = lines.recv_timeout(Duration::from_secs(600)).expect(phrase);
        if line.contains(phrase) {
            return line;
        }
    };
    let announcement = line_with("The book is at");
    let [address] = matches("http://([^/]+)", &announcement)[0];
    let get = |path: &str| {
        let (mut stream, mut response) =
            (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    };

    assert_holds(&get("/second.html?highlight=x"), &["200 OK", "text/html", "Before."]);
    assert_holds(&get("/../book.toml"), &["404"]);

    book.write("src/second.md", "# Second\n\n{{#program gone}}");
    line_with("error: second.md");
    assert_holds(&get("/second.html"), &["Before."]);

    book.write("src/second.md", "# Second\n\nAfter.");
    line_with("Rebuilt");
    assert_holds(&get("/second.html"), &["After.", "location.reload()"]);
}
