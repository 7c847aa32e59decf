//! Working out a formula's expressions, a column at a time.

use super::sources::Sources;
use crate::base::error::Result;
use crate::base::fault::{Fault, TableError, excerpt, list};
use crate::data::Kind;
use crate::formula::{Expression, Form, Function};
use crate::table::calendar_date;

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/// The level that gaps in a factor are given, when they are filled.
const GAP_LEVEL: &str = "(missing)";

/// Numbers, days, or places among the `levels`. A gap is NaN.
#[derive(Clone)]
pub(super) struct Values {
    pub values: Vec<f64>,
    pub levels: Vec<String>,
    pub kind: Kind,
}

impl Sources {
    /// The expression's value on each row. It is finite wherever its columns have no gap.
    pub fn evaluate(&self, expression: &Expression) -> Result<Values> {
        match &expression.bare().form {
            Form::Column(name) => Ok(self.columns[name].clone()),
            Form::Call(Function::Factor, inner, _) => {
                Ok(self.evaluate(inner)?.into_factor())
            }
            Form::Call(function @ (Function::Month | Function::Weekday), inner, _) => {
                let names =
                    if *function == Function::Month { &MONTHS[..] } else { &WEEKDAYS };
                let levels = names.iter().map(|name| name.to_string()).collect();
                Ok(Values {
                    values: self.part_of_date(*function, inner)?,
                    levels,
                    kind: Kind::Text,
                })
            }
            _ => {
                let values = self.numbers(expression)?;
                self.require_defined(expression, &values)?;
                Ok(Values { values, levels: Vec::new(), kind: Kind::Numbers })
            }
        }
    }

    pub fn numbers(&self, expression: &Expression) -> Result<Vec<f64>> {
        if let Some(constant) = expression.constant() {
            return Ok(vec![constant; self.lines.len()]);
        } else if let Some((name, is_equal, level)) = expression.as_test_of_level() {
            let column = self.columns[name].clone().into_levels();
            let place = column
                .levels
                .iter()
                .position(|it| it == level)
                .map_or(-1.0, |it| it as f64);
            let test = |&it: &f64| {
                if it.is_nan() { it } else { f64::from((it == place) == is_equal) }
            };
            return Ok(column.values.iter().map(test).collect());
        }
        let each = |inner, f: fn(f64) -> f64| {
            Ok(self.numbers(inner)?.into_iter().map(f).collect())
        };
        match &expression.form {
            Form::Column(name) => {
                self.require_numbers(name, &self.columns[name])?;
                Ok(self.columns[name].values.clone())
            }
            Form::Negative(inner) => each(inner, |x| -x),
            Form::Brackets(inner) => self.numbers(inner),
            Form::Call(function, inner, _) => match function.of_numbers() {
                Some(f) => each(inner, f),
                None => self.part_of_date(*function, inner),
            },
            Form::Chain(first, rest) => rest.iter().try_fold(
                self.numbers(first)?,
                |mut values, (sign, next)| {
                    values
                        .iter_mut()
                        .zip(self.numbers(next)?)
                        .for_each(|(a, b)| *a = sign.apply(*a, b));
                    Ok(values)
                },
            ),
            Form::Number(_) | Form::Level(_) | Form::Others => {
                unreachable!("the formula was checked")
            }
        }
    }

    /// The year, or the place of the month or of the weekday, counting from 0.
    fn part_of_date(&self, function: Function, date: &Expression) -> Result<Vec<f64>> {
        if !date.columns().any(|name| self.columns[name].kind == Kind::Dates) {
            return Err(Fault::NeedsDates(function.name())
                .in_file()
                .in_column(&date.name())
                .into());
        }
        let part = |days: f64| {
            calendar_date(days).map_or(f64::NAN, |date| match function {
                Function::Month => f64::from(date.month() - 1),
                Function::Weekday => f64::from(date.weekday().to_monday_zero_offset()),
                _ => f64::from(date.year()),
            })
        };
        let parts = Vec::from_iter(self.numbers(date)?.into_iter().map(part));
        self.require_defined(date, &parts)?;
        Ok(parts)
    }

    pub fn require_numbers(
        &self,
        name: &str,
        column: &Values,
    ) -> Result<(), TableError> {
        match column
            .values
            .iter()
            .position(|value| column.kind == Kind::Text && !value.is_nan())
        {
            Some(row) => {
                let level = excerpt(&column.levels[column.values[row] as usize]);
                Err(Fault::TextColumn(level).on_line(self.lines[row]).in_column(name))
            }
            None => Ok(()),
        }
    }

    fn require_defined(
        &self,
        expression: &Expression,
        values: &[f64],
    ) -> Result<(), TableError> {
        let names: indexmap::IndexSet<&str> = expression.columns().collect();
        let cell = |name: &str, row: usize| self.columns[name].values[row];
        let is_undefined = |&row: &usize| {
            !values[row].is_finite() && !names.iter().any(|it| cell(it, row).is_nan())
        };
        let Some(row) = (0..values.len()).find(is_undefined) else { return Ok(()) };
        let cells = names.iter().map(|name| {
            format!(
                "`{}` is {}",
                excerpt(name),
                self.columns[*name].kind.label(cell(name, row))
            )
        });
        let (expression, cells) =
            (excerpt(&expression.to_string()), Vec::from_iter(cells).join(" and "));
        Err(Fault::NoValue { expression, cells }.on_line(self.lines[row]))
    }
}

impl Values {
    /// Text as it is, and otherwise one level for each different number or date, in their order.
    pub fn into_levels(mut self) -> Self {
        if self.kind == Kind::Text {
            return self;
        }
        let mut distinct = Vec::from_iter(
            self.values.iter().filter(|it| !it.is_nan()).map(|it| it + 0.0),
        );
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        for value in self.values.iter_mut().filter(|it| !it.is_nan()) {
            *value = distinct.partition_point(|other| other < value) as f64;
        }
        let levels = distinct.iter().map(|&value| self.kind.label(value)).collect();
        Self { levels, kind: Kind::Text, ..self }
    }

    /// The same, but levels that are all numbers are read as numbers, so that 2 and 2.0 are one.
    /// Codes too long to be stored exactly stay as they are written.
    pub fn into_factor(self) -> Self {
        let number =
            |level: &String| level.parse().ok().filter(|it: &f64| it.abs() < 1e15);
        match self.levels.iter().map(number).collect::<Option<Vec<f64>>>() {
            Some(numbers) if self.kind == Kind::Text => {
                let number = |&place: &f64| {
                    if place.is_nan() { place } else { numbers[place as usize] }
                };
                let values = self.values.iter().map(number).collect();
                Self { values, levels: Vec::new(), kind: Kind::Numbers }.into_levels()
            }
            _ => self.into_levels(),
        }
    }

    /// Keeps only the levels that occur, with the `baseline` first and a level for gaps last.
    pub fn settle_levels(&mut self, baseline: Option<String>) -> Result<(), Fault> {
        let mut is_found = vec![false; self.levels.len() + 1];
        let place = |value: f64| {
            if value.is_nan() { self.levels.len() } else { value as usize }
        };
        self.values.iter().for_each(|&value| is_found[place(value)] = true);
        let name = |k: usize| self.levels.get(k).map_or(GAP_LEVEL, String::as_str);
        let mut order = Vec::from_iter((0..is_found.len()).filter(|&k| is_found[k]));
        order.sort_by_key(|&k| Some(name(k)) != baseline.as_deref());
        let levels = Vec::from_iter(order.iter().map(|&k| name(k).to_owned()));
        if let Some(level) = baseline.filter(|it| levels.first() != Some(it)) {
            return Err(Fault::NoSuchBaseline {
                level: excerpt(&level),
                known: list(&levels),
            });
        }
        let mut numbers = vec![f64::NAN; is_found.len()];
        order.iter().enumerate().for_each(|(number, &k)| numbers[k] = number as f64);
        (self.values, self.levels) =
            (self.values.iter().map(|&it| numbers[place(it)]).collect(), levels);
        Ok(())
    }
}
