//! Decides whether a student's answers are right and, if not, why not.

use crate::attempt::Attempt;
use crate::check::{Diagnosis, Key, Question, Role};
use leastwise_harness::exchange::Ending;
use leastwise_harness::value::Value;
use serde::{Deserialize, Serialize};
use std::io;

#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Passed,
    Missing,
    Unreadable(String),
    /// A stranger's file could have reached outside its confinement while it was compiled.
    Refused(String),
    DoesNotCompile(String),
    NotStarted,
    /// The smallest question that went wrong from this cause.
    Failed {
        question: Box<Question>,
        attempt: Attempt,
        cause: Cause,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Cause {
    Known(Diagnosis),
    NotFinite,
    Constant,
    /// Every answer is this many times the right one.
    Factor(f64),
    Unknown,
}

impl Verdict {
    /// `attempts` answer the key's questions in order, as far as one that stops the program.
    pub fn of(key: &Key, attempts: impl IntoIterator<Item = Attempt>) -> Self {
        let mut attempts = attempts.into_iter().peekable();
        if attempts.peek().is_some_and(reached_todo) {
            return Self::NotStarted;
        }
        let mut attempts: Vec<Attempt> = attempts.collect();
        let failures: Vec<usize> = (0..attempts.len())
            .filter(|&index| !key.accepts(index, &attempts[index]))
            .collect();
        if failures.is_empty() {
            assert_eq!(attempts.len(), key.questions.len(), "every question was asked");
            return Self::Passed;
        }
        let (cause, index) = diagnose(key, &attempts, &failures);
        let question = Box::new(key.questions[index].clone());
        Self::Failed { question, attempt: attempts.swap_remove(index), cause }
    }

    pub fn passed(&self) -> bool {
        matches!(self, Self::Passed)
    }

    /// The name of the mistake, if it is a known one.
    pub fn mistake(&self) -> Option<&str> {
        match self {
            Self::Failed { cause: Cause::Known(known), .. } => Some(&known.name),
            _ => None,
        }
    }

    pub fn status(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Missing => "missing",
            Self::Unreadable(_) => "unreadable",
            Self::Refused(_) => "refused",
            Self::DoesNotCompile(_) => "does not compile",
            Self::NotStarted => "not started",
            Self::Failed { attempt, .. } => match attempt.ending {
                Ending::Returned(_) => "wrong answer",
                Ending::Panicked { .. } => "panicked",
                Ending::TimedOut => "timed out",
                Ending::Stopped(_) => "crashed",
            },
        }
    }
}

impl From<io::Error> for Verdict {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

impl Key {
    /// Whether this is a right answer to the question with this index.
    pub fn accepts(&self, index: usize, attempt: &Attempt) -> bool {
        let expected = &self.questions[index].expected;
        returned(attempt).is_some_and(|answer| self.tolerance.matches(answer, expected))
    }
}

fn returned(attempt: &Attempt) -> Option<&Value> {
    match &attempt.ending {
        Ending::Returned(value) => Some(value),
        _ => None,
    }
}

fn reached_todo(attempt: &Attempt) -> bool {
    matches!(&attempt.ending, Ending::Panicked { message, .. }
        if message.starts_with("not yet implemented"))
}

/// The cause of the first of the `failures`, and the smallest of them that shows it.
fn diagnose(key: &Key, attempts: &[Attempt], failures: &[usize]) -> (Cause, usize) {
    let first = failures[0];
    let cause = match &key.questions[first].role {
        // Its advice speaks of this very input.
        Role::Trap(diagnosis) => return (Cause::Known(diagnosis.clone()), first),
        Role::Ordinary => pattern(key, attempts, first),
        Role::Edge => None,
    };
    let smallest = |cause: &Cause| {
        let showing =
            failures.iter().copied().filter(|&index| fits(cause, key, attempts, index));
        showing.min_by_key(|&index| key.questions[index].size()).unwrap_or(first)
    };
    let cause = cause.unwrap_or_else(|| {
        let is_nan = fits(&Cause::NotFinite, key, attempts, smallest(&Cause::Unknown));
        if is_nan { Cause::NotFinite } else { Cause::Unknown }
    });
    let index = smallest(&cause);
    (cause, index)
}

/// What explains all the answers to the ordinary questions, of which `failed` is the first wrong.
fn pattern(key: &Key, attempts: &[Attempt], failed: usize) -> Option<Cause> {
    let found = returned(&attempts[failed])?.numbers();
    let wanted = key.questions[failed].expected.numbers();
    let factor = found.iter().zip(&wanted).map(|(a, b)| a / b).find(|f| f.is_normal());

    let known = key.mistakes.iter().map(|(known, _)| Cause::Known(known.clone()));
    let mut causes = known.chain([Cause::Constant]).chain(factor.map(Cause::Factor));
    let is_ordinary = |question: &&Question| matches!(question.role, Role::Ordinary);
    let ordinary = key.questions.iter().take_while(is_ordinary).count();
    causes.find(|cause| (0..ordinary).all(|index| fits(cause, key, attempts, index)))
}

/// Whether `cause` would give the answer that the question with this index got.
fn fits(cause: &Cause, key: &Key, attempts: &[Attempt], index: usize) -> bool {
    let Some(answer) = attempts.get(index).and_then(returned) else {
        return matches!(cause, Cause::Unknown);
    };
    let (question, tolerance) = (&key.questions[index], key.tolerance);
    match cause {
        Cause::Known(diagnosis) => key.mistakes.iter().any(|(known, wrong)| {
            known.name == diagnosis.name
                && tolerance.matches(answer, &wrong(&question.arguments))
        }),
        Cause::NotFinite => answer.numbers().iter().any(|number| !number.is_finite()),
        Cause::Constant => {
            returned(&attempts[0]).is_some_and(|first| tolerance.matches(answer, first))
        }
        &Cause::Factor(factor) => {
            tolerance.is_multiple(answer, &question.expected, factor)
        }
        Cause::Unknown => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::{EXERCISES, Exercise};
    use leastwise_harness::value::ToValue;

    fn judge(key: &Key, answer: impl Fn(&Question) -> Value) -> Verdict {
        let attempt = |question| Attempt {
            ending: Ending::Returned(answer(question)),
            printed: String::new(),
        };
        Verdict::of(key, key.questions.iter().map(attempt))
    }

    #[test]
    fn the_inputs_tell_every_mistake_from_the_others_and_from_the_right_answer() {
        for exercise in EXERCISES {
            let key = (exercise.key)();
            for (diagnosis, wrong) in &key.mistakes {
                let verdict = judge(&key, |q| wrong(&q.arguments));
                assert_eq!(
                    verdict.mistake(),
                    Some(&*diagnosis.name),
                    "{}",
                    exercise.name
                );
            }
        }
    }

    #[test]
    fn no_constant_passes() {
        for exercise in EXERCISES {
            let key = (exercise.key)();
            let verdict = judge(&key, |_| key.questions[0].expected.clone());
            let is_constant =
                matches!(verdict, Verdict::Failed { cause: Cause::Constant, .. });
            assert!(is_constant, "{}", exercise.name);
        }
    }

    #[test]
    fn the_smallest_input_that_fails_is_shown() {
        // The worked example has three rows, so it fails first.
        for fewest in 1..=3 {
            let key = (Exercise::named("line_loss").unwrap().key)();
            let rows = |question: &Question| question.arguments[0].items().len();
            let verdict = judge(&key, |q| {
                if rows(q) < fewest { q.expected.clone() } else { f64::NAN.to_value() }
            });
            let Verdict::Failed { question, .. } = verdict else { panic!("it passed") };
            assert_eq!((rows(&question), question.size().1), (fewest, 0));
        }
    }
}
