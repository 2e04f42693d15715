use super::declaration::{self, Effect};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::warning("doubtful-declared-encoding", &[Check::Sitemap(check)])
    .fix(Safety::Safe)
    .page(include_str!("../../../rules/file/doubtful-declared-encoding.md"));

fn check(file: &File, findings: &mut Findings) {
    declaration::check(file, findings, Effect::Harmless);
}

#[test]
fn cases() {
    Cases::of(&RULE).each_in(Cases::PROLOG).pass(&["<?xml version='1.0' encoding='utf-8'?>"]).fail(
        &["<?xml version='1.0' encoding='UTF8'?>", "<?xml version='1.0' encoding='us-ascii'?>"],
    );
}
