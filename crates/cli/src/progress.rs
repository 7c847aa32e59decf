//! What goes to standard error: notes always, and progress only on a terminal.

use std::io::{self, Read, Write};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::output::printable;

/// Work that takes less than this shows nothing.
const QUIET: Duration = Duration::from_millis(300);

pub struct Progress {
    bar: ProgressBar,
    /// Dropping this stops the bar from appearing.
    _working: Sender<()>,
}

impl Progress {
    pub fn new() -> Self {
        let (bar, (working, done)) = (ProgressBar::hidden(), channel());
        let waiting = bar.clone();
        thread::spawn(move || {
            if done.recv_timeout(QUIET) == Err(RecvTimeoutError::Timeout) {
                waiting.set_draw_target(ProgressDrawTarget::stderr());
                waiting.enable_steady_tick(Duration::from_millis(100));
            }
        });
        Self { bar, _working: working }
    }

    /// Names the work that starts now.
    pub fn stage(&self, name: impl Into<String>) {
        self.show(name.into(), "");
    }

    /// `source`, counting the bytes that are read from it.
    pub fn reading<R: Read>(
        &self,
        name: &str,
        source: R,
        size: Option<u64>,
    ) -> impl Read + use<R> {
        self.bar.set_position(0);
        self.bar.set_length(size.unwrap_or(u64::MAX));
        let amount = if size.is_some() { "{percent}%, " } else { "{bytes}, " };
        self.show(format!("Reading {name}"), amount);
        self.bar.wrap_read(source)
    }

    /// Prints each of the `notes`.
    pub fn note(&self, notes: impl IntoIterator<Item = String>) {
        for text in notes {
            // If nobody is listening, there is nobody to tell that either.
            _ = self
                .bar
                .suspend(|| writeln!(io::stderr(), "note: {}", printable(&text)));
        }
    }

    fn show(&self, message: String, amount: &str) {
        let template = format!("{{spinner}} {{msg}} ({amount}{{elapsed}})");
        self.bar
            .set_style(ProgressStyle::with_template(&template).expect("it is valid"));
        self.bar.set_message(printable(&message));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
