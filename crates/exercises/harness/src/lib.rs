//! What is linked with a student's function: it passes arguments in and answers out.
//!
//! It holds no inputs and no right answers, so the student's code can find none to copy, and it
//! gives no verdict, so there is none to forge.

pub mod argument;
pub mod console;
pub mod curve;
pub mod exchange;
pub mod signatures;
pub mod value;
