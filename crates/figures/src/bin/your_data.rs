//! The own-data lab's WebAssembly module, which alone carries the readers of files.

fn main() {
    leastwise_figures::web::offer(&[leastwise_figures::OWN_DATA_LABS]);
}
