//! The manual quotes only what `examples/` holds and tests, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|e| e == extension)).collect()
}

#[test]
fn each_script_in_the_manual_is_from_one_example() {
    let examples: Vec<_> = files("examples", "pzl").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    let mut quoted = 0;
    for page in files("docs/language", "md") {
        for block in fs::read_to_string(&page).unwrap().split("```pzl").skip(1) {
            let lines = || block.split("```").next().unwrap().lines().filter(|line| !line.is_empty());
            let holds_in_order = |example: &String| {
                let mut rest = example.lines();
                lines().all(|line| rest.any(|other| other == line))
            };
            assert!(examples.iter().any(holds_in_order), "{}: {:#?}", page.display(), lines().collect::<Vec<_>>());
            quoted += 1;
        }
    }
    assert!(quoted > 20);
}

#[test]
fn links_lead_to_files() {
    for page in [".", "docs", "docs/language"].into_iter().flat_map(|folder| files(folder, "md")) {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                target.contains("://") || page.with_file_name(target).exists() || target.is_empty(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
