use super::declaration;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("doubtful-declared-encoding", &[Check::Sitemap(check)])
    .fix(Safety::Safe)
    .page(include_str!("../../../rules/file/doubtful-declared-encoding.md"));

fn check(file: &File, findings: &mut Findings) {
    if let Some((span, true)) = declaration::false_encoding(file) {
        declaration::report(span, file, findings);
    }
}
