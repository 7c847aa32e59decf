use crate::exchange::Ending;
use crate::value::Value;
use std::io;
use std::panic::{self, UnwindSafe};
use std::sync::Mutex;

/// All of it at once, so that the student's function cannot take any.
pub fn input() -> String {
    io::read_to_string(io::stdin()).expect("the arguments can be read")
}

pub fn reply(text: &str) {
    print!("{text}");
}

pub fn catch_panic(call: impl FnOnce() -> Value + UnwindSafe) -> Ending {
    static LAST: Mutex<Option<Ending>> = Mutex::new(None);
    let last = || LAST.lock().expect("nothing panics with the lock");
    panic::set_hook(Box::new(move |panic| *last() = Some(panic.into())));
    match panic::catch_unwind(call) {
        Ok(value) => Ending::Returned(value),
        Err(_) => last().take().expect("the hook saw the panic"),
    }
}
