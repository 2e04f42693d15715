//! An excerpt with its underline, drawn by miette.
//!
//! miette is shown only the clipped excerpt. Given a whole file it rescans it for each finding,
//! prints lines of any length, and panics past column 65,535.

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::{Excerpt, printable};

#[derive(Debug, thiserror::Error)]
#[error("")]
struct Window<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: &'a Excerpt,
    /// The excerpt plus a space and a newline. Without them, miette drops a label at the end.
    line: String,
}

pub fn render(diagnostic: &Diagnostic, is_colored: bool) -> Option<String> {
    let excerpt = diagnostic.excerpt.as_deref()?;
    let mut theme =
        if is_colored { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    if is_colored {
        theme.styles = miette::ThemeStyles::ansi();
        theme.styles.highlights = vec![match diagnostic.severity {
            Severity::Error => theme.styles.error,
            Severity::Warning => theme.styles.warning,
            Severity::Hint => theme.styles.advice,
        }];
    }
    let handler =
        GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_context_lines(0);
    let mut rendered = String::new();
    handler
        .render_report(
            &mut rendered,
            &Window { diagnostic, excerpt, line: format!("{} \n", excerpt.text) },
        )
        .ok()?;
    // What comes before the frame is miette's own heading, which is empty.
    let lines = rendered.lines().skip_while(|line| !line.contains('╭'));
    Some(lines.map(|line| line.trim_end().to_owned() + "\n").collect())
}

impl miette::Diagnostic for Window<'_> {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = Some(self.diagnostic.label.to_owned()).filter(|label| !label.is_empty());
        Some(Box::new(std::iter::once(LabeledSpan::new_primary_with_span(
            label,
            self.excerpt.marked.clone(),
        ))))
    }
}

impl SourceCode for Window<'_> {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let name = printable(&self.diagnostic.path).into_owned();
        let start = self.diagnostic.start;
        let line = start.line as usize - 1;
        let column = start.column as usize - 1;
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            self.line.as_bytes(),
            (0..self.line.len()).into(),
            line,
            column,
            1,
        )))
    }
}
