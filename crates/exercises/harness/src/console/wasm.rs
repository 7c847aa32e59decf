use crate::exchange::{self, Ending};
use crate::value::Value;
use std::{iter, panic};

// They pass only numbers, so they are safe to call.
#[allow(unsafe_code)]
mod sandbox {
    #[link(wasm_import_module = "sandbox")]
    unsafe extern "C" {
        /// The next byte of the arguments, or −1 after the last.
        pub safe fn read() -> i32;
        pub safe fn print(byte: u32);
        pub safe fn reply(byte: u32);
        pub safe fn finish();
    }
}

pub fn input() -> String {
    let bytes = iter::from_fn(|| u8::try_from(sandbox::read()).ok());
    String::from_utf8(bytes.collect()).expect("the arguments are text")
}

pub fn reply(text: &str) {
    text.bytes().for_each(|byte| sandbox::reply(byte.into()));
}

pub fn print(text: &str) {
    text.bytes().for_each(|byte| sandbox::print(byte.into()));
}

/// Nothing can unwind here, so a panic replies for itself and ends the run.
pub fn catch_panic(call: impl FnOnce() -> Value) -> Ending {
    panic::set_hook(Box::new(|panic| {
        exchange::reply(&panic.into());
        sandbox::finish();
    }));
    Ending::Returned(call())
}

// On this target the standard library's printing macros discard their text. These replace them.

#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::console::print(&::std::format!($($text)*)) };
}

#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => { $crate::print!("{}\n", ::std::format_args!($($text)*)) };
}

#[macro_export]
macro_rules! eprint {
    ($($text:tt)*) => { $crate::print!($($text)*) };
}

#[macro_export]
macro_rules! eprintln {
    ($($text:tt)*) => { $crate::println!($($text)*) };
}

#[macro_export]
macro_rules! dbg {
    () => { $crate::println!("[{}:{}:{}]", file!(), line!(), column!()) };
    ($value:expr $(,)?) => {
        match $value {
            value => {
                let place = ::std::format!("{}:{}:{}", file!(), line!(), column!());
                $crate::println!("[{place}] {} = {:#?}", stringify!($value), &value);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+) };
}
