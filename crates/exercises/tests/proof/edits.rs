//! The lists in `tests/*.txt`, which have a section for each exercise.

use leastwise_exercises::catalogue::Exercise;

/// The lines under `[NAME]`.
pub fn section(
    list: &'static str,
    exercise: &Exercise,
) -> impl Iterator<Item = &'static str> {
    let sections =
        list.split("\n\n[").skip(1).map(|text| text.split_once("]\n").expect(text));
    let own = sections
        .filter(|(name, _)| Exercise::named(name).expect(name).name == exercise.name);
    own.flat_map(|(_, lines)| lines.lines())
}

/// The name on each line of the exercise's section, and its solution with that line's edits.
pub fn apply(
    list: &'static str,
    exercise: &Exercise,
) -> (Vec<&'static str>, Vec<String>) {
    let edited = |line: &'static str| {
        let (name, edits) = line.split_once(": ").expect(line);
        let mut source = crate::read("solutions", exercise);
        for edit in edits.replace("\\n", "\n").split(";;") {
            let (old, new) = edit.split_once("=>").unwrap_or(("", edit));
            source = match old.trim_matches(' ') {
                "" => source.replacen(" {\n", &format!(" {{\n{new}\n"), 1),
                old => {
                    assert_eq!(
                        source.matches(old).count(),
                        1,
                        "{}: {line}",
                        exercise.name
                    );
                    source.replace(old, new)
                }
            };
        }
        (name, source)
    };
    section(list, exercise).map(edited).unzip()
}
