use super::declaration::{self, Effect};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("wrong-declared-encoding", &[Check::Sitemap(check)])
    .fix(Safety::Safe)
    .page(include_str!("../../../rules/file/wrong-declared-encoding.md"));

fn check(file: &File, findings: &mut Findings) {
    declaration::check(file, findings, Effect::Garbled);
}

#[test]
fn cases() {
    Cases::of(&RULE)
        .each_in(Cases::PROLOG)
        .pass(&["<?xml version='1.0' encoding='latin1'?>"])
        .fail(&[
            "<?xml version='1.0' encoding='latin1'?><!-- é -->",
            "<?xml version='1.0' encoding='UTF-16'?>",
            "<?xml version='1.0' encoding='UFT-8'?>",
        ]);
}
