//! `pzl check`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::output::{json_line, note, print_verdict};
use super::{Failure, Outcome, load, report};
use crate::compile::{Compilation, compile};
use crate::render::Font;
use crate::source::{Diagnostic, Source, Span, limits, prose};
use crate::tools::lint::lint;
use crate::tools::solutions;

/// List the mistakes in a script
///
/// The exit status is 1 if there is any error, even one that the game survives. Warnings do not count.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pzl check game.pzl
  pzl check game.pzl --lint           also what is unused or can never happen
  pzl check game.pzl --json           for another program to read
  pzl explain unknown-name            more about one kind of mistake")]
pub(super) struct Args {
    #[arg(help = load::GAME)]
    game: PathBuf,
    /// Print one JSON object: playable, language, levels, diagnostics
    #[arg(long)]
    json: bool,
    /// Also warn of what is legal but useless: unused objects, rules that never fire, levels that cannot be won
    #[arg(long)]
    lint: bool,
}

pub(super) fn run(args: Args) -> Outcome {
    let source = match load::source(&args.game) {
        Ok(source) => source,
        Err(failure) if args.json => return unreadable_as_json(failure),
        Err(failure) => return Err(failure),
    };
    let mut compilation = compile(&source);
    let mut font = Font::default();
    let mut more: Vec<_> = compilation.script.missing_glyphs(|c| font.has(c)).take(limits::DIAGNOSTICS).collect();
    load::attach(load::origin(&args.game), &mut compilation);
    more.extend(solutions::check(&compilation));
    if args.lint {
        more.extend(lint(&compilation));
    }
    compilation.diagnostics.extend(more);
    compilation.diagnostics.sort_by_key(Diagnostic::order);
    if args.json {
        print_verdict(json_line(&as_json(&compilation))?)?;
    } else {
        report::diagnostics(&args.game, &source, &compilation.diagnostics);
        if let Some(first) = compilation.errors().next().or(compilation.diagnostics.first()) {
            note(format_args!("`pzl explain {}` tells more, with an example.", first.code.name));
        }
        print_verdict(summary(&args.game, &compilation))?;
    }
    if compilation.errors().next().is_some() { Err(Failure::reported()) } else { Ok(()) }
}

fn summary(path: &Path, compilation: &Compilation) -> String {
    let in_words = |(count, noun)| if count == 0 { format!("no {noun}s") } else { prose::count(count, noun) };
    let errors = compilation.errors().count();
    let verdict = match compilation.game {
        None => "; it cannot be played",
        Some(_) if errors > 0 => "; it can be played all the same",
        Some(_) => "",
    };
    let counts =
        [(compilation.level_count(), "level"), (errors, "error"), (compilation.diagnostics.len() - errors, "warning")];
    let name = load::name(path);
    format!("{name}: {}{verdict}\n", counts.map(in_words).join(", "))
}

/// A program that asked for JSON gets JSON, even about a file that is no script.
fn unreadable_as_json(failure: Failure) -> Outcome {
    let diagnostic = json!({"severity": "error", "line": null, "message": failure.message()});
    print_verdict(json_line(&json!({"playable": false, "levels": 0, "diagnostics": [diagnostic]}))?)?;
    Err(failure)
}

fn as_json(compilation: &Compilation) -> Value {
    let source = &compilation.script.source;
    let diagnostics: Vec<_> =
        compilation.diagnostics.iter().map(|diagnostic| diagnostic_as_json(diagnostic, source)).collect();
    json!({
        "playable": compilation.game.is_some(),
        "language": compilation.script.language.name(),
        "levels": compilation.level_count(),
        "diagnostics": diagnostics,
    })
}

fn diagnostic_as_json(diagnostic: &Diagnostic, source: &Source) -> Value {
    let labels: Vec<_> =
        diagnostic.labels.iter().map(|(span, text)| placed(json!({"message": text}), Some(*span), source)).collect();
    let fix =
        diagnostic.fix.as_ref().map(|fix| placed(json!({"replacement": fix.replacement}), Some(fix.span), source));
    let fields = json!({
        "severity": diagnostic.code.severity.name(),
        "code": diagnostic.code.name,
        "message": diagnostic.message,
        "caption": diagnostic.caption,
        "hints": diagnostic.hints,
        "labels": labels,
        "fix": fix,
    });
    placed(fields, diagnostic.span, source)
}

/// Adds a place to an object. Lines and columns count from 1, columns in characters, and the end is one past the last.
fn placed(mut object: Value, span: Option<Span>, source: &Source) -> Value {
    let ends = [("line", "column", span.map(|span| span.start)), ("end_line", "end_column", span.map(|span| span.end))];
    for (line_key, column_key, offset) in ends {
        let line = offset.map(|offset| source.line_of(offset));
        let before =
            offset.zip(line).map(|(end, line)| source.slice(Span { start: source.line_span(line).start, end }));
        object[line_key] = json!(line);
        object[column_key] = json!(before.map(|before| before.chars().count() + 1));
    }
    object
}
