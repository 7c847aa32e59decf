//! The WebAssembly module for every lab but the own-data one.

fn main() {
    leastwise_figures::web::offer(&leastwise_figures::SHARED_LABS);
}
