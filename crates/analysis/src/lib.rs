//! A whole analysis: hold out, choose, fit, score and report. The `leastwise` command and the
//! book's own-data lab both run this, so they cannot disagree.
//!
//! ```
//! use leastwise::{datasets::CATS_CSV, table::Reader};
//! use leastwise_analysis::{Analysis, Plan, Style};
//!
//! let mut cats = Reader::formula("Hwt ~ Bwt")?.parse(CATS_CSV)?;
//! let plan = Plan { degrees: vec![0, 1], ..Plan::default() };
//! let analysis = Analysis::of(&mut cats, &plan, &|_stage| ())?;
//! assert!(analysis.report().write(Style::Text).contains("Best of 2 candidates: degree 1"));
//! # Ok::<(), leastwise::Error>(())
//! ```

#![warn(missing_docs)]

mod analysis;
mod choose;
mod describe;
pub mod notes;
mod plan;
mod report;

pub use analysis::{Analysis, RowDiagnostics, Setting, Test, Validation};
pub use describe::Description;
pub use plan::{FoldCount, Lambdas, Plan, Uncertainty};
pub use report::{Document, Part, Style, spreadsheet_safe};
