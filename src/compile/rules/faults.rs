//! What is said of a rule that reads well but cannot do what it says.

use super::meaning::{Finding, Flaw, Mention};
use super::plan::{Plan, Planned};
use crate::compile::Context;
use crate::compile::moves::move_set;
use crate::game::LayerId;
use crate::source::{Diagnostic, Severity, Span, code, limits};
use crate::syntax;

const SHRINK: &str = "each property on several layers, and each word such as `moving`, multiplies a rule: use fewer in one rule, \
                      or mark the cells with a helper object first";

pub(super) fn too_large(rule: &syntax::Rule, too_many_rules: bool) -> Diagnostic {
    let limit = match too_many_rules {
        true => format!("{} concrete rules", limits::CONCRETE_RULES),
        false => format!("{} terms in all concrete rules", limits::CONCRETE_TERMS),
    };
    code::LIMIT.at(rule.span, format!("this rule expands too far: the limit for a game is {limit}")).hint(SHRINK)
}

pub(super) fn too_varied(rule: &syntax::Rule) -> Diagnostic {
    let message =
        format!("this rule expands too far: the limit for a game is {} different cells", limits::DIFFERENT_CELLS);
    code::LIMIT.at(rule.span, message).hint(SHRINK)
}

/// The reference names the first move set, or else the last property, of each direction's copy.
pub(super) fn unresolved(plan: &Plan, context: &mut Context<'_>) {
    if plan.unresolved.is_empty() {
        return;
    }
    for &direction in plan.directions.iter().take(4) {
        let in_cell = |cell: usize| {
            let before = |cell| plan.unresolved.partition_point(|&(other, _)| other < cell);
            &plan.unresolved[before(cell)..before(cell + 1)]
        };
        let mut terms = plan.order(direction).flat_map(in_cell).map(|&(_, planned)| planned).peekable();
        let lacks_move = |planned: &Planned| {
            planned.modifier_from.is_none()
                && planned.term.modifier.is_some_and(|set| move_set(set, direction).is_some())
        };
        let error = match terms.next_if(lacks_move) {
            Some(first) => Some(ambiguous_movement(plan, first)),
            None => terms.last().map(|last| ambiguous_property(plan, last, context)),
        };
        if let Some(error) = error {
            context.report.add(error.aftermath());
        }
    }
}

/// Labels each term on the left that the term at fault might have followed.
fn with_candidates(error: Diagnostic, plan: &Plan, is_candidate: impl Fn(&Planned) -> bool) -> Diagnostic {
    let left = plan.cells.iter().flat_map(|cell| &plan.terms[cell.left.clone()]);
    left.filter(|planned| is_candidate(planned))
        .take(4)
        .fold(error, |error, planned| error.label(planned.span, "it could be this one"))
}

fn ambiguous_movement(plan: &Plan, planned: Planned) -> Diagnostic {
    let word = planned.term.modifier.map_or("", |modifier| modifier.text());
    let error = code::AMBIGUOUS_MOVEMENT.at(planned.span, format!("there is no telling which way `{word}` means here"));
    let hint =
        format!("on the right, `{word}` repeats a move from the left: write it once there, or give one direction here");
    with_candidates(error, plan, |other| other.term.modifier == planned.term.modifier).hint(hint).fatal()
}

fn ambiguous_property(plan: &Plan, planned: Planned, context: &Context<'_>) -> Diagnostic {
    let name = context.spelling(planned.term.name);
    let error =
        code::AMBIGUOUS_PROPERTY.at(planned.span, format!("there is no telling which object `{name}` means here"));
    let hint = format!(
        "on the right, `{name}` repeats an object from the left: write it once there, or name one object, or write `random {name}`"
    );
    with_candidates(error, plan, |other| other.term.name == planned.term.name).hint(hint)
}

fn ellipsis(plan: &Plan, cell: usize) -> Option<Span> {
    match plan.terms[plan.cells[cell].left.clone()] {
        [only] if only.term.is_ellipsis() => Some(only.span),
        _ => None,
    }
}

/// Reports an ellipsis that starts or ends a row, and returns whether there is one.
pub(super) fn ellipsis_at_edge(plan: &Plan, context: &mut Context<'_>) -> bool {
    let mut edges =
        plan.rows.iter().filter(|row| plan.has_ellipsis && !row.is_empty()).flat_map(|row| [row.start, row.end - 1]);
    let Some(span) = edges.find_map(|cell| ellipsis(plan, cell)) else { return false };
    let error = code::MISPLACED_ELLIPSIS.at(span, "a pattern cannot start or end with `...`");
    context.report.add(error.hint("it stands for the gap between two cells: remove it, or add a cell beyond it"));
    true
}

pub(super) fn ellipses_in_rows(plan: &Plan, context: &mut Context<'_>) {
    for row in plan.rows.iter().filter(|_| plan.has_ellipsis) {
        let found: Vec<_> = row.clone().filter_map(|cell| Some((cell, ellipsis(plan, cell)?))).collect();
        context.report.add(match found[..] {
            [_, _, (_, third), ..] => code::MISPLACED_ELLIPSIS
                .at(third, "a pattern can have at most two `...`")
                .hint("split the rule in two, and let the first leave a mark for the second"),
            [(first, _), (second, span)] if first + 1 == second => code::DOUBLE_ELLIPSIS
                .at(span, "two `...` side by side stop the game when the rule is tried")
                .hint("remove one: a single `...` already stands for a gap of any length"),
            _ => continue,
        });
    }
}

pub(super) fn report(finding: Finding, plan: &Plan, cell: usize, context: &mut Context<'_>) {
    let severity = match finding.flaw {
        Flaw::Excluded(_) | Flaw::RandomOfOne | Flaw::RandomMayOverlap(..) => Severity::Warning,
        _ => Severity::Error,
    };
    if context.report.has_room_for(severity) {
        context.report.add(describe(finding, plan, cell, context));
    }
}

pub(super) fn describe(finding: Finding, plan: &Plan, cell: usize, context: &Context<'_>) -> Diagnostic {
    let span = |mention: Mention| plan.terms[plan.cells[cell].left.start + mention.index].span;
    let (here, name) = (span(finding.term), context.spelling(finding.term.name));
    let together = |diagnostic: Diagnostic, other: Mention, layer: LayerId| {
        let diagnostic = if span(other) == here {
            diagnostic
        } else {
            diagnostic.label(span(other), format!("`{}` is here", context.spelling(other.name)))
        };
        match context.names.layer_line(layer) {
            line if line == Span::default() => diagnostic,
            line => diagnostic.label(line, "both are on this layer"),
        }
    };
    let cannot_share = |other: Mention, outcome: &str, layer| {
        let message = format!("`{}` and `{name}` cannot share a cell{outcome}", context.spelling(other.name));
        let hint = format!("to let them overlap, move `{name}` to a line of its own in COLLISIONLAYERS");
        together(code::SAME_LAYER.at(here, message), other, layer).hint(hint).aftermath()
    };
    let ellipsis = |message: &str, hint: &str| code::MISPLACED_ELLIPSIS.at(here, message).hint(hint).aftermath();
    let both_sides = "put `...` in the same cell on both sides of the arrow";
    match finding.flaw {
        Flaw::CrowdedEllipsis { .. } => ellipsis("`...` must be alone in its cell", "put a `|` on each side of it"),
        Flaw::EllipsisOnLeftOnly => ellipsis("this `...` is missing on the right", both_sides),
        Flaw::EllipsisOnRightOnly => ellipsis("this `...` is missing on the left", both_sides),
        Flaw::RandomOnLeft => code::RANDOM_ON_LEFT
            .at(here, "`random` picks an object to place, so it cannot be on the left")
            .hint("to pick one match at random, put `random` before the first `[`"),
        Flaw::NeedsBoth(other, layer) => cannot_share(other, ", so this rule never applies", layer),
        Flaw::PlacesBoth(other, layer) => cannot_share(other, "", layer),
        Flaw::Excluded(wanted) => code::NEVER_MATCHES
            .at(here, format!("this cell must both have `{name}` and not have it"))
            .label(span(wanted), "this asks for it")
            .hint("the rule never applies to that object: remove one of the two")
            .aftermath(),
        Flaw::RandomOfOne => code::POINTLESS_RANDOM
            .at(here, format!("`{name}` is a single object, so there is nothing to pick from"))
            .hint("give `random` a name that is made with `or`; for a random move, write `randomdir`"),
        Flaw::RandomMayOverlap(other, layer) => {
            let warning = code::RANDOM_OVERLAP
                .at(here, format!("`random` may pick `{name}`, whose layer this cell already fills"));
            together(warning, other, layer).hint("move one of them to another layer").aftermath()
        }
        Flaw::Unusable => {
            let error = code::UNKNOWN_NAME.at(here, format!("`{name}` is not an object on a layer"));
            error.echo_if(context.report.has_errors())
        }
    }
}
