use crate::rules::prelude::*;

pub const RULE: Rule = Rule::error("unreadable-sitemap", &[Check::Fact(check)])
    .page(include_str!("../../../rules/index/unreadable-sitemap.md"));

fn check(fact: &Fact, file: &File, findings: &mut Findings) {
    if file.document.format == Format::Robots && fact.span == Span::FILE {
        return;
    }
    if let FactKind::Unreadable(miss @ Miss { cause, .. }) = &fact.kind
        && miss.is_failure()
    {
        let name =
            if fact.span == Span::FILE { quote(&file.context.path) } else { file.quote(fact.span) };
        let help = "make it answer promptly with the file; if it is slow to build, cache it or \
                    raise `--timeout`";
        findings.add(fact.span, format!("the sitemap {name} could not be read: {cause}"), help);
    }
}
