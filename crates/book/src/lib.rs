//! Builds the book: runs the workspace's code and writes what it finds into the chapters.
//!
//! This crate does not link the library. It asks cargo for binaries and runs them, so that one
//! `cargo book` keeps up with edits to any other crate.

mod api;
mod assets;
mod cache;
mod code;
mod files;
mod includes;
mod islands;
mod katex;
mod links;
mod page;
pub mod pdf;
mod preprocessor;
mod products;
pub mod serve;
pub mod site;
mod snippets;
mod wasm;
pub mod workspace;

pub use preprocessor::{Options, preprocess};
