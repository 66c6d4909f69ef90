//! Run-length text, as Sokoban rows and solutions use it: `3#2(-$)` is `###-$-$`.

#[derive(Debug, PartialEq)]
pub(super) enum Fault {
    Malformed,
    TooLong,
}

/// Writes the runs out, in at most `limit` characters.
pub(super) fn expand(text: &str, limit: usize) -> Result<String, Fault> {
    let mut expanded = String::new();
    // Where each open group starts, and how often it is to be repeated.
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    for c in text.chars() {
        let (start, times) = match c {
            '0'..='9' => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(c as usize - '0' as usize));
                continue;
            }
            '(' => {
                groups.push((expanded.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' => groups.pop().filter(|_| count.is_none()).ok_or(Fault::Malformed)?,
            _ => {
                expanded.push(c);
                (expanded.len() - c.len_utf8(), count.take().unwrap_or(1))
            }
        };
        if (expanded.len() - start).saturating_mul(times).saturating_add(start) > limit {
            return Err(Fault::TooLong);
        }
        match times {
            0 => return Err(Fault::Malformed),
            1 => {}
            _ => expanded += &expanded[start..].repeat(times - 1),
        }
    }
    if groups.is_empty() && count.is_none() { Ok(expanded) } else { Err(Fault::Malformed) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expands_runs_and_nested_groups() {
        assert_eq!(expand("3#2(-2($.))11r", 99).unwrap(), "###-$.$.-$.$.rrrrrrrrrrr");
    }

    #[test]
    fn refuses_what_is_malformed_or_too_long() {
        for text in ["#3", "(#", "#)", "(#2)", "0#"] {
            assert_eq!(expand(text, 99), Err(Fault::Malformed), "{text}");
        }
        assert_eq!(expand("9(11#)", 99).map(|text| text.len()), Ok(99));
        assert_eq!(expand("#9(11#)", 99), Err(Fault::TooLong));
        assert_eq!(expand("99999999999999999999999#", 99), Err(Fault::TooLong));
    }
}
