//! Puts questions to the program that is built around a student's function.

use crate::check::Question;
use anyhow::{Context, Result, ensure};
use leastwise_harness::exchange::{Ending, MARKER};
use process_control::{ChildExt, Control};
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// A virus scanner, or macOS, can hold up a new program for a long time. That is not the
/// student's doing, so the clock starts only when the program speaks.
const LAUNCH_LIMIT: Duration = Duration::from_secs(300);
const MOST_BYTES_KEPT: usize = 4000;
const LONGEST_LINE: u64 = 1 << 16;
/// How the sandbox exits when the program has used up its instructions.
const OUT_OF_FUEL: i32 = 124;

#[derive(Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub ending: Ending,
    /// The start of what it wrote to standard output and standard error.
    pub printed: String,
}

/// How long to wait for answers.
#[derive(Clone, Copy)]
pub struct Patience {
    pub each: Duration,
    pub all: Duration,
}

impl Patience {
    pub const NATIVE: Self =
        Self { each: Duration::from_secs(2), all: Duration::from_secs(60) };
    /// The sandbox's count of instructions normally runs out long before this.
    pub const CONFINED: Self =
        Self { each: Duration::from_secs(60), all: Duration::from_secs(300) };
}

/// The questions as the program reads them.
#[derive(Clone)]
pub struct Script {
    text: String,
    questions: usize,
}

impl Script {
    pub fn new(questions: &[Question]) -> Result<Self> {
        let line = |q: &Question| Ok(serde_json::to_string(&q.arguments)? + "\n");
        let text = questions.iter().map(line).collect::<Result<_>>()?;
        Ok(Self { text, questions: questions.len() })
    }
}

/// A running program's attempts at the questions, as far as one that stops it.
pub struct Attempts {
    child: Child,
    lines: Receiver<String>,
    unanswered: usize,
    patience: Patience,
    launched: Instant,
}

impl Attempts {
    pub fn start(
        mut program: Command,
        script: Script,
        patience: Patience,
    ) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        program.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let mut child = program.spawn().context("could not start the program")?;
        // It holds the pipe open.
        drop(program);
        let mut input = child.stdin.take().expect("it was piped");
        let Script { text, questions } = script;
        thread::spawn(move || input.write_all(text.as_bytes()));

        let (lines, launched) = (lines(reader), Instant::now());
        let mut attempts =
            Self { child, lines, unanswered: questions, patience, launched };
        let first = attempts.lines.recv_timeout(LAUNCH_LIMIT);
        ensure!(first != Err(RecvTimeoutError::Timeout), "the program never started");
        attempts.launched = Instant::now();
        Ok(attempts)
    }

    /// Waits for the next answer, and adds what comes before it to `printed`.
    fn ending(&mut self, printed: &mut String) -> Ending {
        let Patience { each, all } = self.patience;
        let deadline = (Instant::now() + each).min(self.launched + all);
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) => match line.strip_prefix(MARKER).map(str::trim_end) {
                    Some("") => printed.clear(),
                    Some(json) => {
                        let garbled = Ending::Stopped("too long, or garbled".into());
                        return serde_json::from_str(json).unwrap_or(garbled);
                    }
                    None => {
                        let room = MOST_BYTES_KEPT.saturating_sub(printed.len());
                        *printed += &line[..line.floor_char_boundary(room)];
                    }
                },
                Err(RecvTimeoutError::Disconnected) => return self.exit(left),
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        Ending::TimedOut
    }

    /// How the program ends, now that it has closed its output.
    fn exit(&mut self, limit: Duration) -> Ending {
        match self.child.controlled().time_limit(limit).wait() {
            Ok(Some(status)) if status.code() != Some(OUT_OF_FUEL.into()) => {
                Ending::Stopped(status.to_string())
            }
            Ok(_) => Ending::TimedOut,
            Err(error) => Ending::Stopped(error.to_string()),
        }
    }
}

impl Iterator for Attempts {
    type Item = Attempt;

    fn next(&mut self) -> Option<Attempt> {
        self.unanswered = self.unanswered.checked_sub(1)?;
        let mut printed = String::new();
        let ending = self.ending(&mut printed);
        if matches!(ending, Ending::TimedOut | Ending::Stopped(_)) {
            self.unanswered = 0;
        }
        Some(Attempt { ending, printed })
    }
}

impl Drop for Attempts {
    fn drop(&mut self) {
        // Either fails only if it has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The lines of a pipe, with long ones split, so that no flood of output can fill memory.
fn lines(pipe: PipeReader) -> Receiver<String> {
    let (sender, receiver) = sync_channel(64);
    thread::spawn(move || {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while (&mut pipe)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .is_ok_and(|n| n > 0)
            && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    receiver
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const ANSWER: &str = r#"printf '\036{"Returned":{"Number":0}}\n'"#;

    /// How a shell script ends two questions, given a second for each.
    fn endings(commands: &str) -> Vec<Ending> {
        let mut shell = Command::new("sh");
        shell.args(["-c", commands]);
        let each = Duration::from_secs(1);
        let script = Script { text: String::new(), questions: 2 };
        let attempts = Attempts::start(shell, script, Patience { each, all: 2 * each });
        attempts.unwrap().map(|attempt| attempt.ending).collect()
    }

    #[test]
    fn a_slow_launch_is_no_time_out_but_a_slow_answer_is() {
        let endings = endings(&format!("sleep 3; echo; {ANSWER}; exec sleep 60"));
        assert!(matches!(endings[..], [Ending::Returned(_), Ending::TimedOut]));
    }

    #[test]
    fn answers_that_end_early_are_a_crash() {
        let endings = endings(&format!("echo; {ANSWER}"));
        assert!(matches!(endings[..], [Ending::Returned(_), Ending::Stopped(_)]));
    }
}
