//! One small script, for tests to add a few lines to.

pub(crate) const BASE: &str = include_str!("base.pzl");
const HEADINGS: [&str; 7] = ["OBJECTS", "LEGEND", "SOUNDS", "COLLISIONLAYERS", "RULES", "WINCONDITIONS", "LEVELS"];

/// The prelude, with any tags and mappings, and the seven sections without their headings.
fn sections(script: &str) -> [Option<String>; 8] {
    let mut sections: [Option<String>; 8] = Default::default();
    let mut current = 0;
    for line in script.lines() {
        match HEADINGS.iter().position(|&heading| heading == line) {
            Some(heading) => (current, sections[heading + 1]) = (heading + 1, Some(String::new())),
            None => sections[current].get_or_insert_default().extend([line, "\n"]),
        }
    }
    sections
}

/// The base script with more lines in its sections. Layers replace the base's; without any, new objects share one.
pub(crate) fn with(additions: &str) -> String {
    const OBJECTS: usize = 1;
    const LAYERS: usize = 4;
    let (mut base, added) = (sections(BASE).map(Option::unwrap_or_default), sections(additions));
    match (&added[LAYERS], &added[OBJECTS]) {
        (Some(_), _) => base[LAYERS].clear(),
        (None, Some(objects)) => base[LAYERS] += objects.split_whitespace().next().unwrap_or_default(),
        (None, None) => {}
    }
    let headings = std::iter::once(String::new()).chain(HEADINGS.map(|heading| format!("{heading}\n")));
    if added[0].as_ref().is_some_and(|prelude| prelude.starts_with("title")) {
        base[0].clear();
    }
    headings
        .zip(base)
        .zip(added)
        .map(|((heading, base), added)| format!("{heading}{base}\n{}", added.unwrap_or_default()))
        .collect()
}
