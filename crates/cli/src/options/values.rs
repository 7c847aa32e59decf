//! Reading the values of options.

use std::path::PathBuf;

use leastwise::MAX_DEGREE;
use leastwise_analysis::{FoldCount, Lambdas};

/// Several values in one argument.
#[derive(Clone)]
pub struct List<T>(pub Vec<T>);

/// The values of an option that may be given several times.
pub fn joined(lists: &[List<String>]) -> Vec<String> {
    lists.iter().flat_map(|list| list.0.clone()).collect()
}

type Parsed<T> = Result<T, String>;

/// The argument is one row of CSV, so a word that holds a comma can be quoted.
pub fn words(text: &str) -> Parsed<List<String>> {
    let text = text.replace(", \"", ",\"");
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let row = reader.headers().map_err(|error| error.to_string())?;
    Ok(List(row.iter().map(String::from).collect()))
}

pub fn names(text: &str) -> Parsed<List<String>> {
    let List(names) = words(text)?;
    if names.is_empty() || names.iter().any(|name| name.trim().is_empty()) {
        return Err("expected names of columns, such as age,bmi".into());
    }
    Ok(List(names))
}

pub fn decimal_mark(text: &str) -> Parsed<char> {
    text.parse()
        .ok()
        .filter(|mark| ".,".contains(*mark))
        .ok_or("expected . or ,".into())
}

pub fn degrees(text: &str) -> Parsed<List<usize>> {
    let degree = |text: &str| text.trim().parse().ok().filter(|&m| m <= MAX_DEGREE);
    let degrees: Option<Vec<usize>> = match text.split_once("..") {
        _ if text == "auto" => Some((0..=12).collect()),
        Some((low, high)) => {
            degree(low).zip(degree(high)).map(|(a, b)| (a..=b).collect())
        }
        None => text.split(',').map(degree).collect(),
    };
    let mut degrees = degrees.filter(|degrees| !degrees.is_empty()).ok_or(format!(
        "expected a whole number from 0 to {MAX_DEGREE}, a range such as 1..5, a list or auto"
    ))?;
    degrees.sort_unstable();
    degrees.dedup();
    Ok(List(degrees))
}

pub fn penalties(text: &str) -> Parsed<Lambdas> {
    if text == "auto" {
        return Ok(Lambdas::FromData);
    }
    let is_digits = |rest: &&str| rest.parse::<u64>().is_ok();
    if let Some(rest) = text.strip_prefix("0,").filter(is_digits) {
        return Err(format!("write 0.{rest} for one number, or 0.0,{rest} for two"));
    }
    let penalty = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|lambda: &f64| lambda.is_finite() && *lambda >= 0.0)
    };
    let lambdas: Option<Vec<f64>> = text.split(',').map(penalty).collect();
    let mut lambdas = lambdas
        .ok_or("expected a number from 0 up, a list such as 0.1,1,10 or auto")?;
    lambdas.sort_by(f64::total_cmp);
    lambdas.dedup();
    Ok(Lambdas::Given(lambdas))
}

pub fn folds(text: &str) -> Parsed<FoldCount> {
    match text.parse() {
        Ok(k @ 2..) => Ok(FoldCount::Of(k)),
        _ if text.eq_ignore_ascii_case("loo") => Ok(FoldCount::LeaveOneOut),
        _ => Err("expected a number of folds from 2 up, or loo".into()),
    }
}

pub fn share(text: &str) -> Parsed<f64> {
    let share = text.parse().ok().filter(|&share| 0.0 < share && share < 1.0);
    share.ok_or("expected a number between 0 and 1, such as 0.25 for 25%".into())
}

/// Insisting on the extension keeps a slip from replacing a file of data.
pub fn svg(text: &str) -> Parsed<PathBuf> {
    let path = PathBuf::from(text);
    let is_svg = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(path) } else { Err("the name must end in .svg".into()) }
}
