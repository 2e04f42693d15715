//! `_redirects` and `_headers` as Netlify reads them, and netlify.toml, whose rules come after.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::evidence::Project;
use super::header_file::{self, Dialect};
use super::path_behavior::{PathBehavior, Reply};
use super::pattern::Pattern;
use super::rules::{Action, Condition, HostFile, Parameter, Rules, words};
use super::syntax;
use crate::source::{FileSpan, Span, quote};
use crate::value::url::starts_with_web_scheme;
use itertools::Itertools;

type Value<'a> = Spanned<DeValue<'a>>;

const HEADERS: Dialect = Dialect {
    pattern: syntax::netlify_header,
    takes_urls: false,
    takes_removals: false,
    replaces_repeats: false,
    most_rules: None,
};

/// A redirect from `_redirects` or from netlify.toml.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Redirect<'a> {
    from: &'a str,
    query: Vec<(&'a str, &'a str)>,
    target: Option<&'a str>,
    status: u16,
    is_forced: bool,
    /// Whether it is for some visitors only.
    has_conditions: bool,
}

pub fn read(project: &mut Project, behavior: &mut PathBehavior, rules: &mut Rules) {
    if let Some(file) = project.file("_redirects").map(HostFile::of) {
        read_lines(&file, rules);
    }
    if let Some(file) = project.file("_headers") {
        header_file::read(&HostFile::of(file), &HEADERS, rules);
    }
    if let Some(file) = project.file("netlify.toml") {
        read_toml(&HostFile::of(file), behavior, rules);
    }
}

/// If a rule is repeated, the host keeps only its last occurrence.
fn read_lines(file: &HostFile, rules: &mut Rules) {
    let mut all = Vec::new();
    for (written, line) in file.statements() {
        match Redirect::of_line(written) {
            Ok(rule) => all.push((rule, line)),
            Err(problem) => rules.faults.push((line, problem)),
        }
    }
    let last_first = all.into_iter().rev().unique_by(|(rule, _)| rule.clone()).collect_vec();
    for (rule, line) in last_first.into_iter().rev() {
        if let Err(problem) = rule.add(line.clone(), rules) {
            rules.faults.push((line, problem));
        }
    }
}

fn is_target(word: &str) -> bool {
    word.starts_with('/') || starts_with_web_scheme(word)
}

impl<'a> Redirect<'a> {
    /// `FROM [key=:value …] TO [STATUS[!]] [Condition=…]`
    fn of_line(line: &'a str) -> Result<Self, String> {
        let mut words = words(line).peekable();
        let from = words.next().unwrap_or_default();
        let pairs = words.peeking_take_while(|word| !is_target(word) && word.contains('='));
        let query = pairs.filter_map(|pair| pair.split_once('=')).collect();
        let target = words.next_if(|word| word.trim_end_matches('!').parse::<u16>().is_err());
        if let Some(target) = target.filter(|target| !is_target(target)) {
            return Err(format!("{} is neither a path from the root nor a URL", quote(target)));
        }
        let written = words.next().unwrap_or("301");
        let status = written.trim_end_matches('!').parse();
        Ok(Self {
            from,
            query,
            target,
            status: status.map_err(|_| format!("{} is not a status", quote(written)))?,
            is_forced: written.ends_with('!'),
            has_conditions: words.any(|word| !word.starts_with("Sign")),
        })
    }

    fn add(self, line: FileSpan, rules: &mut Rules) -> Result<(), String> {
        if self.from.starts_with("/.netlify") {
            return Err("paths below `/.netlify` are the host's own".into());
        }
        let mut condition = Condition::parse(self.from, syntax::netlify)?;
        condition.drops_query = !self.query.is_empty();
        for (key, value) in self.query {
            let value = match value.strip_prefix(':') {
                Some(name) => Pattern::default().group(name, "(.*)"),
                None => Pattern::default().literal(value),
            };
            condition.query.push(Parameter { key: key.into(), value, must_match: true });
        }
        // A `*` that matches the rule's own target would loop, so the host skips the paths that
        // start with the target.
        if let (Some(start), Some(target)) = (self.from.strip_suffix('*'), self.target)
            && self.status != 200
            && target.starts_with(start)
        {
            let target = target.strip_suffix("/:splat").unwrap_or(target);
            condition.exception = (!target.is_empty()).then(|| target.into());
        }
        let action = match (self.target, self.from.strip_suffix("/*")) {
            (Some(target), _) => Action::new(self.status, target)?,
            (None, Some(folder)) if self.status == 200 => {
                Action::Rewrite(format!("{folder}/:splat"))
            }
            (None, _) => return Err("the rule has no target".into()),
        };
        if !self.has_conditions {
            rules.route(condition, action, self.is_forced, line);
        }
        Ok(())
    }
}

fn read_toml(file: &HostFile, behavior: &mut PathBehavior, rules: &mut Rules) {
    let (table, errors) = DeTable::parse_recoverable(&file.source.text);
    let setting = ["processing", "html", "pretty_urls"]
        .into_iter()
        .fold(table.get_ref().get("build"), |table, key| table?.get_ref().get(key));
    if setting.and_then(|setting| setting.get_ref().as_bool()) == Some(false) {
        behavior.file = [Reply::Serve; 3];
        behavior.folder = [Reply::Serve; 3];
    }
    type Read = fn(&Value, &HostFile, &mut Rules) -> Result<(), String>;
    for (name, read) in
        [("redirects", redirect as Read), ("headers", headers), ("edge_functions", edge_function)]
    {
        for entry in table
            .get_ref()
            .get(name)
            .and_then(|entries| entries.get_ref().as_array())
            .into_iter()
            .flat_map(|entries| entries.iter())
        {
            if let Err(problem) = read(entry, file, rules)
                && errors.is_empty()
            {
                rules.faults.push((file.at(entry.span()), problem));
            }
        }
    }
    if let Some(error) = errors.first() {
        let place = file.at(error.span().map_or(Span::FILE, Span::from));
        rules.record_parse_error(place, format!("this is not valid TOML: {}", error.message()));
    }
}

fn text<'a>(entry: &'a Value, key: &str) -> Result<Spanned<&'a str>, String> {
    let value = entry
        .get_ref()
        .get(key)
        .and_then(|value| Some(Spanned::new(value.span(), value.get_ref().as_str()?)));
    value.ok_or_else(|| format!("the rule needs `{key}`, as a string"))
}

fn pairs<'a>(entry: &'a Value<'a>, key: &str) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    entry
        .get_ref()
        .get(key)
        .and_then(|table| table.get_ref().as_table())
        .into_iter()
        .flatten()
        .map(|(name, value)| (&**name.get_ref(), value))
}

fn redirect(entry: &Value, file: &HostFile, rules: &mut Rules) -> Result<(), String> {
    let from = text(entry, "from").or_else(|problem| text(entry, "origin").or(Err(problem)))?;
    let parameters =
        ["query", "params", "parameters"].into_iter().flat_map(|key| pairs(entry, key));
    let number = |status: &Value| {
        status
            .get_ref()
            .as_integer()
            .map(|number| number.as_str())
            .or(status.get_ref().as_str())?
            .parse()
            .ok()
    };
    let status = entry
        .get_ref()
        .get("status")
        .map_or(Some(301), number)
        .ok_or("`status` is not a status")?;
    let rule = Redirect {
        from: from.get_ref(),
        query: parameters
            .filter_map(|(key, value)| Some((key, value.get_ref().as_str()?)))
            .collect(),
        target: text(entry, "to").or(text(entry, "destination")).ok().map(Spanned::into_inner),
        status,
        is_forced: entry.get_ref().get("force").and_then(|force| force.get_ref().as_bool())
            == Some(true),
        has_conditions: pairs(entry, "conditions").next().is_some(),
    };
    rule.add(file.at(from.span()), rules)
}

fn headers(entry: &Value, file: &HostFile, rules: &mut Rules) -> Result<(), String> {
    let path = text(entry, "for")?;
    for (name, value) in pairs(entry, "values") {
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items);
        let texts: Option<Vec<_>> = items.iter().map(|item| item.get_ref().as_str()).collect();
        let texts =
            texts.ok_or_else(|| format!("{} needs a string, or a list of them", quote(name)))?;
        let condition = syntax::netlify_header(path.get_ref())?.into();
        rules.header(condition, name, Some(&texts.join(", ")), file.at(value.span()));
    }
    Ok(())
}

/// An edge function runs before any rule or file, so the response for its paths is unknown.
fn edge_function(entry: &Value, file: &HostFile, rules: &mut Rules) -> Result<(), String> {
    let path = text(entry, "path").map_or("/*", Spanned::into_inner);
    rules.leave_unchecked(
        syntax::netlify_header(path)?.into(),
        "an edge function",
        file.at(entry.span()),
    );
    Ok(())
}
