//! `::: question`. A choice is marked by `theme/blocks.css`, and a number by `theme/questions.js`.

use anyhow::{Context, Result, ensure};

use super::blocks::{Block, Part, split_word};
use super::{Expander, details, div, escape, heading, wrap};

impl Expander<'_> {
    pub(super) fn question(&mut self, block: &Block) -> Result<String> {
        block.allow_only(&["right", "wrong", "key", "slip", "answer"])?;
        let number = self.count("question");
        let (id, name) = (format!("question-{number}"), format!("Question {number}"));
        let is_choice = |part: &&Part| matches!(part.name, "right" | "wrong");
        let offered: Vec<&Part> = block.parts.iter().filter(is_choice).collect();

        ensure!(
            block.part("slip").is_none() || block.part("key").is_some(),
            "a `:: slip` needs a `:: key`"
        );
        let reply = match (block.part("key"), offered.is_empty()) {
            (None, true) => String::new(),
            (None, false) => choices(&offered, &name)?,
            (Some(key), no_choices) => {
                ensure!(no_choices, "it has both a key and choices");
                self.number_form(key, block)?
            }
        };
        let heading = heading(&name, &id, block.opening.argument);
        let answer = details("answer", "Worked answer", &block.required("answer")?);
        let inside = format!("{heading}\n{}\n{reply}\n{answer}", block.opening.text);
        Ok(wrap("div", &format!("class=\"block question\" id=\"{id}\""), &inside))
    }

    fn number_form(&self, key: &Part, block: &Block) -> Result<String> {
        let (name, rest) = split_word(key.argument);
        let (step, unit) = split_word(rest);
        let step = step.parse().ok().filter(|&step: &f64| step > 0.0);
        let step =
            step.context("write `:: key topic.name STEP`, with a step such as 0.01")?;
        let (key, unit) = (self.products.number(name)?, escape(unit));
        let mut html = format!(
            "<form class=\"reply\" data-key=\"{key:?}\" data-step=\"{step:?}\" data-unit=\"{unit}\">\
             <label>Your answer <input type=\"text\" maxlength=\"80\" autocomplete=\"off\" spellcheck=\"false\"></label>\
             <button>Check</button><output></output></form>\n\n"
        );
        let mut taken = vec![steps(key, step)];
        for slip in block.parts.iter().filter(|part| part.name == "slip") {
            let Part { argument: name, text: reason, .. } = slip;
            let value = self.products.number(name)?;
            ensure!(!reason.trim().is_empty(), "`:: slip {name}` needs a reason");
            ensure!(
                !taken.contains(&steps(value, step)),
                "`:: slip {name}` rounds to the key, or to another slip"
            );
            taken.push(steps(value, step));
            html += &wrap(
                "div",
                &format!("class=\"reason\" data-slip=\"{value:?}\""),
                reason,
            );
        }
        Ok(html)
    }
}

/// The nearest whole number of steps, as `theme/questions.js` rounds it.
fn steps(value: f64, step: f64) -> f64 {
    (value.abs() / step + 1e-9).round().copysign(value)
}

fn choices(offered: &[&Part], question: &str) -> Result<String> {
    let right = offered.iter().filter(|choice| choice.name == "right").count();
    ensure!(right == 1, "it needs one `:: right`, and has {right}");
    let mut list = String::new();
    for (letter, Part { name: mark, argument: text, text: reason }) in
        ('A'..).zip(offered)
    {
        let is_right = *mark == "right";
        ensure!(
            is_right || !reason.trim().is_empty(),
            "`:: wrong {text}` needs a reason"
        );
        let verdict = if is_right { "Right." } else { "Not quite." };
        let reason = div(
            "reason",
            &format!("<strong class=\"verdict\">{verdict}</strong> {reason}"),
        );
        // A name each, or arrow keys would answer; see `theme/questions.js`.
        let label = format!(
            "<label><input type=\"radio\" name=\"{question} {letter}\"><b>{letter}</b> <span>{text}</span></label>"
        );
        list += &div(&format!("choice is-{mark}"), &format!("{label}\n\n{reason}"));
    }
    let attributes = format!(
        "class=\"choices\" role=\"radiogroup\" aria-label=\"{question}\" aria-live=\"polite\""
    );
    Ok(wrap("div", &attributes, &list))
}
