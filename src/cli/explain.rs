//! `pzl explain`.

use super::output::print;
use super::{Failure, Outcome};
use crate::source::explanation::{self, Explanation};
use crate::source::nearest;

/// Describe a kind of mistake, with a wrong and a right example
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pzl explain unknown-name
  pzl explain                         list every code")]
pub(super) struct Args {
    /// The word in square brackets after `error` or `warning`
    code: Option<String>,
}

/// The names that examples use without defining them.
const ASSUMED: [(&str, &str); 2] = [("Mover", "Player or Crate"), ("Goal", "Crate and Target")];

pub(super) fn run(args: Args) -> Outcome {
    let all: Vec<Explanation> = explanation::all().collect();
    let Some(code) = args.code else { return print(list(all)) };
    let code = code.to_lowercase().replace(['_', ' '], "-");
    // It may be pasted with what surrounds it: `error[unknown-name]:`.
    let code = code.rsplit('[').next().unwrap_or_default().trim_end_matches([']', ':']);
    if let Some(explanation) = all.iter().find(|explanation| explanation.code == code) {
        return print(page(explanation));
    }
    let advice = match nearest(code, all.iter().map(|explanation| explanation.code)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`pzl explain` lists them".to_owned(),
    };
    Err(Failure::usage(format!("there is no code `{code}`: {advice}")))
}

fn list(mut all: Vec<Explanation>) -> String {
    all.sort_by_key(|explanation| explanation.code);
    let width = all.iter().map(|explanation| explanation.code.len()).max().unwrap_or(0);
    all.iter().map(|explanation| format!("{:width$}  {}\n", explanation.code, explanation.summary())).collect()
}

fn page(explanation: &Explanation) -> String {
    let Explanation { code, text, wrong, right } = explanation;
    let indented = |example: &str| -> String {
        example.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
    };
    let mut page = format!("{code}: {}\n\n", text.replace("\r\n", "\n").replacen('\n', "\n\n", 1));
    for (name, meaning) in ASSUMED.iter().filter(|(name, _)| wrong.contains(name)) {
        page += &format!("In these examples, {name} = {meaning}.\n\n");
    }
    page + &format!("Wrong:\n\n{}\nRight:\n\n{}", indented(wrong), indented(right))
}
