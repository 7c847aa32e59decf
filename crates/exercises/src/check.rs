//! What one exercise asks for: its inputs, its right answer and its known wrong ones.

use crate::edges::Edge;
use crate::inputs::Draw;
use crate::tolerance::Tolerance;
use leastwise::random::Random;
use leastwise_harness::value::Value;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

const ORDINARY_INPUTS: u64 = 8;
const EDGE_INPUTS: usize = 500;

/// The arguments of one call, and their names.
pub(crate) struct Case(pub Vec<(&'static str, Value)>);

/// `case!(x, w = 4.0)` passes the variable `x` and then 4, and shows them under those names.
macro_rules! case {
    ($($name:ident $(= $value:expr)?),+ $(,)?) => {{
        use leastwise_harness::value::ToValue;
        $($(let $name = $value;)?)+
        $crate::check::Case(vec![$((stringify!($name), $name.to_value())),+])
    }};
}
pub(crate) use case;

/// A mistake's name, and what to tell the student who made it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Diagnosis {
    pub name: String,
    pub advice: String,
}

/// Why an input is asked.
#[derive(Clone, Serialize, Deserialize)]
pub enum Role {
    /// To show a pattern in wrong answers.
    Ordinary,
    Trap(Diagnosis),
    Edge,
}

/// The check of a function whose pointer has the type `F`.
pub(crate) struct Check<F> {
    right: F,
    cases: Vec<(Case, Role)>,
    mistakes: Vec<(Diagnosis, F)>,
    tolerance: Tolerance,
}

/// What a function answers to any arguments.
type Answerer = Box<dyn Fn(&[Value]) -> Value + Send + Sync>;

/// A check with its answers worked out.
pub struct Key {
    /// The worked example, the other ordinary inputs, the traps, and the edges from the smallest up.
    pub questions: Vec<Question>,
    pub(crate) mistakes: Vec<(Diagnosis, Answerer)>,
    pub(crate) tolerance: Tolerance,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Question {
    names: Vec<String>,
    pub arguments: Vec<Value>,
    pub expected: Value,
    pub role: Role,
}

impl<F: Copy + Send + Sync + 'static> Check<F> {
    /// Starts with the right function and the task's worked example.
    pub fn new(right: F, example: Case) -> Self {
        let cases = vec![(example, Role::Ordinary)];
        Self { right, cases, mistakes: vec![], tolerance: Tolerance::ROUNDING }
    }

    pub fn seeded(mut self, draw: impl Fn(&mut Draw) -> Case) -> Self {
        let case = |seed| (draw(&mut Draw(Random::new(seed))), Role::Ordinary);
        self.cases.extend((0..ORDINARY_INPUTS).map(case));
        self
    }

    /// Hundreds of different inputs at the boundaries. `draw` gives `None` for one that the
    /// task rules out, or on which right answers could differ.
    pub fn edges(mut self, draw: impl Fn(&mut Edge) -> Option<Case>) -> Self {
        let mut seen = HashSet::new();
        let cases = (0..).filter_map(|seed| draw(&mut Edge::new(seed)));
        let new = cases.filter(|case| seen.insert(case.fingerprint()));
        self.cases.extend(new.take(EDGE_INPUTS).map(|case| (case, Role::Edge)));
        self
    }

    pub fn tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// A wrong function, recognised when a student's ordinary answers all equal its answers.
    pub fn mistake(mut self, name: &str, advice: &str, wrong: F) -> Self {
        self.mistakes.push((Diagnosis::new(name, advice), wrong));
        self
    }

    /// An awkward input. To get everything before it right and this wrong, in whatever way,
    /// is the mistake.
    pub fn trap(mut self, name: &str, advice: &str, case: Case) -> Self {
        self.cases.push((case, Role::Trap(Diagnosis::new(name, advice))));
        self
    }

    pub fn key(self, call: fn(F, &[Value]) -> Value) -> Key {
        let question = |(Case(named), role)| {
            let (names, arguments): (_, Vec<_>) =
                named.into_iter().map(|(name, value)| (name.to_owned(), value)).unzip();
            Question { expected: call(self.right, &arguments), names, arguments, role }
        };
        let mut questions: Vec<_> = self.cases.into_iter().map(question).collect();
        questions
            .sort_by_cached_key(|q| matches!(q.role, Role::Edge).then(|| q.size()));
        let answerer =
            |wrong| Box::new(move |given: &[_]| call(wrong, given)) as Answerer;
        let mistakes = self.mistakes.into_iter();
        let mistakes = mistakes.map(|(name, wrong)| (name, answerer(wrong))).collect();
        Key { questions, mistakes, tolerance: self.tolerance }
    }
}

impl Case {
    fn fingerprint(&self) -> Vec<Vec<u64>> {
        let bits =
            |value: &Value| value.numbers().into_iter().map(f64::to_bits).collect();
        self.0.iter().map(|(_, value)| bits(value)).collect()
    }
}

impl Diagnosis {
    fn new(name: &str, advice: &str) -> Self {
        Self { name: name.into(), advice: advice.into() }
    }
}

impl Question {
    /// Each argument, as `name = value`.
    pub fn given(&self) -> impl Iterator<Item = String> {
        let named = self.names.iter().zip(&self.arguments);
        named.map(|(name, value)| format!("{name} = {value}"))
    }

    /// How hard it is to work by hand: how many numbers, how many of them are fractions, and
    /// then how large they are.
    pub fn size(&self) -> (usize, usize, u64) {
        let numbers: Vec<f64> =
            self.arguments.iter().flat_map(Value::numbers).collect();
        let fractions = numbers.iter().filter(|number| number.fract() != 0.0).count();
        let total: f64 = numbers.iter().map(|number| number.abs()).sum();
        (numbers.len(), fractions, total as u64)
    }
}

impl Key {
    pub fn diagnoses(&self) -> impl Iterator<Item = &Diagnosis> {
        let traps = self.questions.iter().filter_map(|question| match &question.role {
            Role::Trap(diagnosis) => Some(diagnosis),
            _ => None,
        });
        self.mistakes.iter().map(|(diagnosis, _)| diagnosis).chain(traps)
    }
}
