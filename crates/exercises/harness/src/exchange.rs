//! What passes between the checker and the program that is built around a student's function.
//!
//! Each line of input is one call's arguments, in JSON. The output is whatever the function
//! prints, and among it the lines that start with [`MARKER`]: one with nothing more before each
//! call, and one with its [`Ending`] afterwards.

use crate::console;
use crate::value::Value;
use serde::{Deserialize, Serialize};
use std::backtrace::Backtrace;
use std::panic::PanicHookInfo;

/// The name under which a student's file is compiled. Messages get the real path back.
pub const STUDENT_FILE: &str = "student_answer.rs";
/// ASCII's record separator, which nobody prints by accident.
pub const MARKER: &str = "\u{1e}";

#[derive(Debug, Serialize, Deserialize)]
pub enum Ending {
    Returned(Value),
    Panicked {
        message: String,
        place: Option<String>,
    },
    TimedOut,
    /// The process ended without a reply, with this status.
    Stopped(String),
}

/// The `main` of the program: calls `function` with each line of arguments.
pub fn serve(function: fn(&[Value]) -> Value) {
    for line in console::input().lines() {
        let arguments: Vec<Value> =
            serde_json::from_str(line).expect("a list of arguments");
        console::reply(&format!("\n{MARKER}\n"));
        reply(&console::catch_panic(|| function(&arguments)));
    }
}

pub(crate) fn reply(ending: &Ending) {
    let json = serde_json::to_string(ending).expect("an ending is plain data");
    console::reply(&format!("\n{MARKER}{json}\n"));
}

impl From<&PanicHookInfo<'_>> for Ending {
    fn from(panic: &PanicHookInfo) -> Self {
        let message = panic.payload_as_str().unwrap_or_default().to_owned();
        // A bad index panics inside ndarray, and the line to show is the student's.
        let place = panic
            .location()
            .and_then(|location| students_line(&location.to_string()))
            .or_else(|| students_line(&Backtrace::force_capture().to_string()));
        Self::Panicked { message, place }
    }
}

fn students_line(trace: &str) -> Option<String> {
    trace[trace.find(STUDENT_FILE)?..].lines().next().map(str::to_owned)
}
