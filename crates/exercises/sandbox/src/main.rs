//! `leastwise-sandbox MODULE` runs a WebAssembly module afresh for each line of standard input.
//!
//! The module's whole world is the four functions of [`imports`]. None takes a pointer, so
//! nothing here ever reads the module's memory. `harness/src/console/wasm.rs` is the other side.

use anyhow::{Context, Result};
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs, vec};
use wasmi::{
    Caller, Config, Engine, Error, Linker, Module, Store, StoreLimits,
    StoreLimitsBuilder, TrapCode,
};

/// Work is counted in instructions, not seconds, so that a busy machine gives the same marks.
const FUEL_FOR_EACH: u64 = 2_000_000_000;
const FUEL_FOR_ALL: u64 = 15 * FUEL_FOR_EACH;
/// A call that leaves the interpreter takes about as long as this many instructions.
const FUEL_FOR_A_CALL: u64 = 100;
const MOST_MEMORY: usize = 256 << 20;
const MOST_TABLE_ENTRIES: usize = 100_000;
const MOST_NESTED_CALLS: usize = 100_000;
const MOST_STACK: usize = 64 << 20;
const MOST_PRINTED: usize = 4000;
const MOST_REPLIED: usize = 1 << 17;
/// The exit status for running out of fuel, as `timeout` has for running out of time.
const OUT_OF_FUEL: u8 = 124;

/// One run of the module.
struct Run {
    line: vec::IntoIter<u8>,
    /// How many more bytes [`imports`]' `print` and `reply` will pass on.
    printable: usize,
    repliable: usize,
    limits: StoreLimits,
}

fn main() -> Result<ExitCode> {
    let path = env::args_os().nth(1).context("give the path of a module")?;
    let mut config = Config::default();
    config.consume_fuel(true).allow_start_fn(false);
    config.set_max_recursion_depth(MOST_NESTED_CALLS).set_max_stack_height(MOST_STACK);
    let engine = Engine::new(&config);
    let (module, linker) = (Module::new(&engine, fs::read(path)?)?, imports(&engine)?);

    let mut fuel = FUEL_FOR_ALL;
    for line in io::stdin().lines() {
        let Err(error) = run(&linker, &module, line?, &mut fuel) else { continue };
        match error.as_trap_code() {
            Some(TrapCode::OutOfFuel) => return Ok(OUT_OF_FUEL.into()),
            // Rust's own stack lies at the bottom of memory, so it overflows out of bounds.
            Some(TrapCode::StackOverflow | TrapCode::MemoryOutOfBounds) => {
                println!("\nstack overflow, or another access outside memory");
            }
            Some(TrapCode::GrowthOperationLimited) => {
                println!("\nmemory allocation beyond {} MB failed", MOST_MEMORY >> 20);
            }
            _ => println!("\n{error}"),
        }
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

fn run(
    linker: &Linker<Run>,
    module: &Module,
    line: String,
    fuel: &mut u64,
) -> Result<(), Error> {
    let limits = StoreLimitsBuilder::new()
        .memories(1)
        .memory_size(MOST_MEMORY)
        .tables(1)
        .table_elements(MOST_TABLE_ENTRIES)
        .trap_on_grow_failure(true)
        .build();
    let line = line.into_bytes().into_iter();
    let run = Run { line, printable: MOST_PRINTED, repliable: MOST_REPLIED, limits };
    let mut store = Store::new(linker.engine(), run);
    store.limiter(|run| &mut run.limits);
    let allowed = FUEL_FOR_EACH.min(*fuel);
    store.set_fuel(allowed)?;

    let instance = linker.instantiate_and_start(&mut store, module)?;
    let main = instance.get_typed_func::<(i32, i32), i32>(&store, "main")?;
    let ending = main.call(&mut store, (0, 0));
    *fuel -= allowed - store.get_fuel()?;
    match ending {
        Err(error) if error.i32_exit_status().is_none() => Err(error),
        _ => Ok(()),
    }
}

fn imports(engine: &Engine) -> Result<Linker<Run>> {
    let mut linker = Linker::new(engine);
    linker.func_wrap("sandbox", "read", |mut caller: Caller<Run>| {
        Ok(charged(&mut caller)?.line.next().map_or(-1, i32::from))
    })?;
    linker.func_wrap("sandbox", "print", |mut caller: Caller<Run>, byte: u32| {
        pass_on(byte, &mut charged(&mut caller)?.printable)
    })?;
    linker.func_wrap("sandbox", "reply", |mut caller: Caller<Run>, byte: u32| {
        pass_on(byte, &mut charged(&mut caller)?.repliable)
    })?;
    linker.func_wrap("sandbox", "finish", || Err::<(), _>(Error::i32_exit(0)))?;
    Ok(linker)
}

/// The run, once it has paid for a call.
fn charged<'a>(caller: &'a mut Caller<Run>) -> Result<&'a mut Run, Error> {
    let left = caller.get_fuel()?.checked_sub(FUEL_FOR_A_CALL);
    caller.set_fuel(left.ok_or(TrapCode::OutOfFuel)?)?;
    Ok(caller.data_mut())
}

/// Writes the byte to standard output, if there is room for it.
fn pass_on(byte: u32, room: &mut usize) -> Result<(), Error> {
    let Some(left) = room.checked_sub(1) else { return Ok(()) };
    *room = left;
    io::stdout().write_all(&[byte as u8]).map_err(|error| Error::new(error.to_string()))
}
