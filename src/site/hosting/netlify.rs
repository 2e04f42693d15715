//! netlify.toml, whose rules come after those of `_redirects`.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::evidence::Project;
use super::lines;
use super::pattern::Pattern;
use super::rules::{Action, Condition, Rules, Text};
use crate::source::Span;

type Value<'a> = Spanned<DeValue<'a>>;

pub fn read(project: &mut Project, rules: &mut Rules) {
    lines::read(project, &lines::NETLIFY, rules);
    let Some(file) = project.file("netlify.toml").map(Text::of) else { return };
    let (table, errors) = DeTable::parse_recoverable(&file.source.text);
    rules.faults.extend(errors.first().map(|error| {
        (
            file.at(error.span().map_or(Span::FILE, Span::from)),
            format!("this is not valid TOML: {}", error.message()),
        )
    }));
    type Read = fn(&Value, &Text, &mut Rules) -> Result<(), String>;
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
            if let Err(problem) = read(entry, &file, rules) {
                rules.faults.push((file.at(entry.span()), problem));
            }
        }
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

fn redirect(entry: &Value, file: &Text, rules: &mut Rules) -> Result<(), String> {
    let from = text(entry, "from")?;
    let mut condition = Condition::parse(from.get_ref(), Pattern::loose)?;
    condition.query.extend(
        pairs(entry, "query")
            .filter_map(|(key, value)| Some((key.into(), value.get_ref().as_str()?.into()))),
    );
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
    let action = Action::new(status, text(entry, "to")?.get_ref())?;
    let is_forced =
        entry.get_ref().get("force").and_then(|force| force.get_ref().as_bool()) == Some(true);
    if pairs(entry, "conditions").next().is_none() {
        rules.route(condition, action, is_forced, file.at(from.span()));
    }
    Ok(())
}

fn headers(entry: &Value, file: &Text, rules: &mut Rules) -> Result<(), String> {
    let path = text(entry, "for")?;
    for (name, value) in pairs(entry, "values") {
        rules.header(
            Condition::parse(path.get_ref(), Pattern::loose)?,
            name,
            value.get_ref().as_str(),
            file.at(value.span()),
        );
    }
    Ok(())
}

/// It runs before any rule or file.
fn edge_function(entry: &Value, file: &Text, rules: &mut Rules) -> Result<(), String> {
    let path = text(entry, "path").map_or("/*", Spanned::into_inner);
    rules.doubt(Condition::parse(path, Pattern::loose)?, "an edge function", file.at(entry.span()));
    Ok(())
}
