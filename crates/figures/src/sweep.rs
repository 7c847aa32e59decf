//! The settings at which every lab is tested, natively and in a browser.

use std::rc::Rc;

use leastwise::random::Random;
use serde_json::{Map, Value, json};

use crate::catalogue::{attempt, checked};
use crate::{Drawing, File, Result, Settings, TOPICS, draw_lab};

const MOST_CORNERS: usize = 64;
const SAMPLES: usize = 24;

/// What a lab that opens files is given.
const FILES: [(&str, &[u8]); 7] = [
    (
        "flats.csv",
        b"Flats to let\n\nId,floor,area m2,rent\n1,low,48,710\n2,high,62,845\n3,low,,690\n\
          4,high,75,1020\n5,low,55,\n6,high,39,655\n7,low,81,990\n8,high,58,870\n9,low,44,615\n",
    ),
    ("windows.csv", b"Gr\xf6\xdfe;Preis\n1,5;3\n2,5;4\n4;9\n5,5;11\n7;12\n"),
    ("diabetes.csv", include_bytes!("../../leastwise/data/diabetes.csv")),
    ("trial.xlsx", include_bytes!("../../leastwise/tests/table_trial.xlsx")),
    ("<b>.csv", b"<b>x</b>,\"y \"\"&amp;\"\n1,2\n2,5\n3,5\n"),
    ("ragged.csv", b"x,y\n1,2\n3\n"),
    ("empty.csv", b""),
];

/// What is typed in each text box, besides its examples.
const MALFORMED: [&str; 6] =
    ["", "~", "y ~ (x +", "nothing ~ such", "<b>\"&amp;</b>", "`é ~ 1e999 ^"];

/// A lab at one setting.
pub struct Case {
    /// Why it was chosen: "default", "end" (of one control), "corner" (of all), "sample"
    /// or "text" (in one box).
    pub kind: &'static str,
    /// The setting.
    pub settings: Settings,
    /// What the lab drew.
    pub drawing: Drawing,
}

/// The name of every lab.
pub fn labs() -> impl Iterator<Item = &'static str> {
    TOPICS.iter().flat_map(|(_, topic)| topic.labs).map(|(name, _)| *name)
}

/// Draws `lab` at its defaults, at each end of each control, at the corners of their
/// ranges and at a seeded sample, with each example and some malformed text in each box; and all that for each sample file, if it opens files.
///
/// # Errors
/// Names the setting at which the lab failed, panicked or showed NaN.
pub fn cases(lab: &str) -> Result<Vec<Case>> {
    let takes_file = case(lab, "default", Settings::default())?.drawing.takes_file;
    let files = FILES.map(|(name, bytes)| Some(Rc::new(File::new(name, bytes))));
    let files = files.into_iter().filter(|_| takes_file);
    let mut cases = Vec::new();
    for file in [None].into_iter().chain(files) {
        let opened = Settings { file, ..Settings::default() };
        let default = case(lab, "default", opened.clone())?;
        let moves = moves(&default.drawing.controls);
        let boxes = default.drawing.boxes.clone();
        cases.push(default);
        let mut random = Random::new(2);
        for (kind, positions) in moves {
            let example = |(name, offered): &(String, Vec<String>)| {
                (name.clone(), offered[random.below(offered.len())].clone())
            };
            let texts = boxes.iter().filter(|_| kind != "end").map(example).collect();
            cases.push(case(
                lab,
                kind,
                Settings { positions, texts, ..opened.clone() },
            )?);
        }
        for (name, offered) in boxes {
            for text in offered.into_iter().skip(1).chain(MALFORMED.map(String::from)) {
                let texts = vec![(name.clone(), text)];
                cases.push(case(lab, "text", Settings { texts, ..opened.clone() })?);
            }
        }
    }
    Ok(cases)
}

type Positions = Vec<(String, usize)>;

fn moves(controls: &Positions) -> Vec<(&'static str, Positions)> {
    if controls.is_empty() {
        return Vec::new();
    }
    let mut random = Random::new(1);
    let each = |position: &mut dyn FnMut(usize, usize) -> usize| -> Positions {
        let numbered = controls.iter().enumerate();
        numbered.map(|(i, (name, last))| (name.clone(), position(i, *last))).collect()
    };
    let ends = controls
        .iter()
        .flat_map(|(name, last)| [0, *last].map(|end| vec![(name.clone(), end)]));
    let mut moves: Vec<_> = ends.map(|positions| ("end", positions)).collect();
    let all_corners = 2usize.saturating_pow(controls.len() as u32);
    for corner in 0..all_corners.min(MOST_CORNERS) {
        let mut high = |i: usize| {
            if all_corners > MOST_CORNERS { random.below(2) } else { (corner >> i) & 1 }
        };
        moves.push(("corner", each(&mut |i, last| high(i) * last)));
    }
    moves.extend(
        (0..SAMPLES).map(|_| ("sample", each(&mut |_, last| random.below(last + 1)))),
    );
    moves
}

fn case(lab: &str, kind: &'static str, settings: Settings) -> Result<Case> {
    let drawing = attempt(&format!("lab {lab} at {settings}"), || {
        let drawing = draw_lab(lab, &settings)?;
        checked(&drawing.html, &drawing.numbers).map(|_| drawing)
    })?;
    Ok(Case { kind, settings, drawing })
}

/// The cases of every lab, for the browser tests to repeat.
///
/// # Errors
/// As for [`cases`].
pub fn json() -> Result<Value> {
    let describe = |Case { kind, settings, drawing }: Case| {
        let (positions, file) =
            (settings.positions, settings.file.map(|file| file.name.clone()));
        json!({ "kind": kind, "positions": positions, "texts": settings.texts, "file": file, "numbers": drawing.numbers, "note": drawing.note })
    };
    let mut by_lab = Map::new();
    for lab in labs() {
        by_lab.insert(lab.to_owned(), cases(lab)?.into_iter().map(describe).collect());
    }
    let files = FILES.map(|(name, bytes)| (name.to_owned(), bytes.into()));
    Ok(json!({ "labs": by_lab, "files": Map::from_iter(files) }))
}
