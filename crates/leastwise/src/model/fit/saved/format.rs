//! The saved format. Its types are apart from the library's own, which may then change freely.

use super::SavedModel;
use crate::base::precise::Precise;
use crate::data::{self, Kind, Names, Notation, Recipe};
use crate::design::{self, Design, Learnt};
use crate::formula::{Component, Expansion, Expression, Terms};
use crate::kernel::fill_lower_triangle;
use crate::model::fit::{Predictor, noise};
use crate::solver::{self, Basis, Triangle, WorkingColumn};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Model {
    target: String,
    /// Whether the names identify the columns, or are placeholders.
    is_named: bool,
    features: Vec<Feature>,
    formula: Option<Formula>,
    splines: Vec<Spline>,
    /// The prediction is Σ weight × Π pieces over these, in the units of the last one's piece.
    columns: Vec<Column>,
    noise: Option<Noise>,
    level: f64,
    drop_missing: bool,
    decimal: Option<char>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Feature {
    Levels { name: String, levels: Vec<String>, shares: Vec<f64> },
    Numbers { name: String, range: [f64; 2], median: Option<f64> },
}

#[derive(Serialize, Deserialize)]
struct Formula {
    target: String,
    features: Vec<String>,
    terms: Vec<Vec<(usize, Shape)>>,
    intercept: bool,
    row_weights: Option<String>,
    sources: Vec<Source>,
    missing: Option<Vec<String>>,
    fills: bool,
}

#[derive(Serialize, Deserialize)]
struct Source {
    name: String,
    kind: String,
    decimal: Option<char>,
    has_thousands: bool,
    symbol: String,
    day_first: Option<bool>,
}

#[derive(Serialize, Deserialize)]
struct Shape(#[serde(with = "ExpansionFormat")] Expansion);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Expansion", rename_all = "snake_case")]
enum ExpansionFormat {
    Plain,
    Power(usize),
    Polynomial(usize),
    NaturalSpline(usize),
    BSpline(usize),
}

#[derive(Serialize, Deserialize)]
struct Spline {
    feature: usize,
    shape: Shape,
    knots: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct Column {
    weight: [f64; 2],
    exponent: i32,
    pieces: Vec<Piece>,
}

#[derive(Serialize, Deserialize)]
struct Piece(#[serde(with = "PieceFormat")] solver::Piece);

#[derive(Serialize, Deserialize)]
#[serde(remote = "solver::Piece", untagged)]
enum PieceFormat {
    Shifted { input: usize, unit: f64, node: f64, scale: f64 },
    Indicator { input: usize, level: f64, share: f64 },
}

#[derive(Serialize, Deserialize)]
struct Noise {
    sd: f64,
    freedom: f64,
    row_unit: f64,
    /// Each row of R, from the diagonal on.
    triangle: Vec<Vec<f64>>,
    /// The same of the symmetric M, unless the standard errors are classical.
    meat: Option<Vec<Vec<f64>>>,
}

impl Model {
    pub fn of(saved: &SavedModel) -> Self {
        let SavedModel { predictor, level, drop_missing, decimal } = saved.clone();
        let Predictor { design, basis, v, noise } = predictor;
        let Design { names, features, splines, .. } = design;
        let feature = |(j, learnt)| match (names.feature(j), learnt) {
            (name, Learnt::Levels(shares)) => {
                Feature::Levels { name, levels: names.levels(j).to_vec(), shares }
            }
            (name, Learnt::Numbers { range, median }) => {
                Feature::Numbers { name, range, median }
            }
        };
        let spline = |design::Spline { feature, expansion, knots }| Spline {
            feature,
            shape: Shape(expansion),
            knots,
        };
        let column = |(column, weight): (WorkingColumn, Precise)| Column {
            weight: [weight.high, weight.low],
            exponent: column.exponent,
            pieces: column.pieces.into_iter().map(Piece).collect(),
        };
        Self {
            target: names.target().into(),
            is_named: names.are_chosen(),
            features: features.into_iter().enumerate().map(feature).collect(),
            formula: names.recipe().cloned().map(Formula::of),
            splines: splines.into_iter().map(spline).collect(),
            columns: basis.columns.into_iter().zip(v).map(column).collect(),
            noise: noise.ok().map(Noise::of),
            level,
            drop_missing,
            decimal,
        }
    }

    /// `None` if any part would not do for the others.
    pub fn restore(self) -> Option<SavedModel> {
        let Self {
            target,
            is_named,
            features,
            formula,
            splines,
            columns,
            noise,
            level,
            drop_missing,
            decimal,
        } = self;
        let name = |(Feature::Levels { name, .. } | Feature::Numbers { name, .. }): &Feature| name.clone();
        let (mut names, mut learnt) =
            (Names::new(features.iter().map(name), &target), Vec::new());
        for (j, feature) in features.into_iter().enumerate() {
            learnt.push(match feature {
                Feature::Numbers { range, median, .. } => {
                    Learnt::Numbers { range, median }
                }
                Feature::Levels { levels, shares, .. } => {
                    (levels.len() == shares.len()).then_some(())?;
                    names = names.with_levels(j, levels);
                    Learnt::Levels(shares)
                }
            });
        }
        if let Some(formula) = formula {
            names = names.with_recipe(formula.restore(learnt.len())?);
        }
        let spline = |Spline { feature, shape, knots }| {
            Some(design::Spline { feature, expansion: shape.0, knots })
                .filter(|it| feature < learnt.len() && it.is_sound())
        };
        let splines = splines.into_iter().map(spline).collect::<Option<Vec<_>>>()?;

        let (width, inputs) = (
            columns.len().checked_sub(1)?,
            learnt.len() + splines.iter().map(design::Spline::count).sum::<usize>(),
        );
        let is_sound = |(j, column): (usize, &Column)| {
            column.pieces.iter().all(|piece| {
                if j < width {
                    piece.0.input() < inputs
                } else {
                    piece.0.input() == inputs
                }
            })
        };
        (width > 0 && columns.iter().enumerate().all(is_sound)).then_some(())?;
        let v = columns
            .iter()
            .map(|it| Precise { high: it.weight[0], low: it.weight[1] })
            .collect();
        let column = |it: Column| {
            WorkingColumn::new(
                it.pieces.into_iter().map(|piece| piece.0).collect(),
                it.exponent,
            )
        };
        let noise = match noise {
            Some(noise) => Ok(noise.restore(width)?),
            None => Err("the fit that was saved had none"),
        };
        // Only fitting needs the design's terms and columns. The working columns stand for them here.
        let names = if is_named { names } else { names.as_placeholders() };
        let (terms, products) = Default::default();
        let design = Design {
            names,
            intercept: false,
            terms,
            columns: products,
            features: learnt,
            splines,
        };
        let predictor = Predictor {
            design,
            basis: Basis::of(columns.into_iter().map(column).collect()),
            v,
            noise,
        };
        Some(SavedModel { predictor, level, drop_missing, decimal })
    }
}

impl Formula {
    fn of(
        Recipe { terms, row_weights, clusters: _, sources, missing, fills }: Recipe,
    ) -> Self {
        let source = |data::SourceColumn { name, kind, notation }| {
            let Notation { decimal, has_thousands, symbol, day_first } = notation;
            Source {
                name,
                kind: kind.to_string(),
                decimal,
                has_thousands,
                symbol,
                day_first,
            }
        };
        let component = |it: &Component| (it.feature, Shape(it.expansion));
        Self {
            target: terms.target.to_string(),
            features: terms.features.iter().map(Expression::to_string).collect(),
            terms: terms
                .terms
                .iter()
                .map(|term| term.iter().map(component).collect())
                .collect(),
            intercept: terms.intercept,
            row_weights: row_weights.map(|it| it.to_string()),
            sources: sources.into_iter().map(source).collect(),
            missing,
            fills,
        }
    }

    fn restore(self, count: usize) -> Option<Recipe> {
        let parse = |text: &String| Expression::parse(text).ok();
        let component = |(feature, shape): (usize, Shape)| {
            (feature < count).then_some(Component { feature, expansion: shape.0 })
        };
        let terms = Terms {
            target: parse(&self.target)?,
            features: self.features.iter().map(parse).collect::<Option<_>>()?,
            terms: self
                .terms
                .into_iter()
                .map(|term| term.into_iter().map(component).collect())
                .collect::<Option<_>>()?,
            intercept: self.intercept,
        };
        let source =
            |Source { name, kind, decimal, has_thousands, symbol, day_first }| {
                let kind = [Kind::Numbers, Kind::Dates, Kind::Text, Kind::Empty]
                    .into_iter()
                    .find(|it| it.to_string() == kind)?;
                Some(data::SourceColumn {
                    name,
                    kind,
                    notation: Notation { decimal, has_thousands, symbol, day_first },
                })
            };
        let sources = self.sources.into_iter().map(source).collect::<Option<_>>()?;
        let row_weights = self
            .row_weights
            .as_ref()
            .map_or(Some(None), |text| parse(text).map(Some))?;
        let recipe = Recipe {
            terms,
            row_weights,
            clusters: None,
            sources,
            missing: self.missing,
            fills: self.fills,
        };
        let has_source = |name: &&str| recipe.sources.iter().any(|it| it.name == *name);
        (recipe.terms.features.len() == count
            && recipe.columns(true).iter().all(has_source))
        .then_some(recipe)
    }
}

impl Noise {
    fn of(
        noise::Noise { sd, freedom, row_unit, triangle, meat }: noise::Noise,
    ) -> Self {
        Self {
            sd,
            freedom,
            row_unit,
            triangle: upper_rows(triangle.upper()),
            meat: meat.as_ref().map(upper_rows),
        }
    }

    fn restore(self, width: usize) -> Option<noise::Noise> {
        let Self { sd, freedom, row_unit, triangle, meat } = self;
        let square = |rows: &[Vec<f64>]| {
            let cell =
                |(i, j): (usize, usize)| j.checked_sub(i).map_or(0.0, |k| rows[i][k]);
            rows.iter()
                .map(Vec::len)
                .eq((1..=width).rev())
                .then(|| Array2::from_shape_fn((width, width), cell))
        };
        let mut meat = meat.map_or(Some(None), |rows| square(&rows).map(Some))?;
        meat.iter_mut().for_each(fill_lower_triangle);
        let triangle = Arc::new(Triangle::new(square(&triangle)?.view()));
        Some(noise::Noise { sd, freedom, row_unit, triangle, meat })
    }
}

fn upper_rows(matrix: &Array2<f64>) -> Vec<Vec<f64>> {
    matrix
        .rows()
        .into_iter()
        .enumerate()
        .map(|(i, row)| row.iter().skip(i).copied().collect())
        .collect()
}
