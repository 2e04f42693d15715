//! The library's calls, in the types that a page can pass.

use sitemaplint::{Engine, Format, Safety, Settings, Severity, Site};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Check {
    settings: Settings,
    files: Vec<(String, Vec<u8>)>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Repair {
    pub name: String,
    pub bytes: Vec<u8>,
    /// A line for each rule whose faults were fixed.
    pub changes: Vec<String>,
    /// Why the file was left as it is, if it was.
    pub refusal: Option<String>,
}

#[wasm_bindgen]
impl Check {
    /// An empty address or engine means none, and `now` is in seconds since 1970.
    #[wasm_bindgen(constructor)]
    pub fn new(address: &str, engine: &str, with_hints: bool, now: f64) -> Result<Self, JsError> {
        let least = if with_hints { Severity::Hint } else { Severity::Warning };
        let engines = [Engine::Google, Engine::Bing, Engine::Yandex, Engine::Baidu];
        let chosen = engines.into_iter().filter(|known| known.to_string() == engine);
        let settings =
            chosen.fold(Settings::default(), Settings::engine).min_severity(least).now(now as i64);
        let settings = if address.is_empty() { settings } else { settings.base_url(address)? };
        Ok(Self { settings, files: Vec::new() })
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.files.push((name, bytes));
    }

    /// The report as an HTML page.
    pub fn report(&self) -> Result<String, JsError> {
        let mut page = Vec::new();
        self.site().check(&self.settings).write(Format::Html, &mut page)?;
        Ok(String::from_utf8(page)?)
    }

    pub fn repairs(&self, with_unsafe: bool) -> Vec<Repair> {
        let safety = if with_unsafe { Safety::Unsafe } else { Safety::Safe };
        let describe = |result: Result<sitemaplint::Repaired, sitemaplint::Error>| match result {
            Ok(file) => Repair {
                name: file.path().into(),
                bytes: file.bytes().into(),
                changes: file.fixes().map(|(rule, count)| format!("{count} × {rule}")).collect(),
                refusal: None,
            },
            Err(error) => Repair {
                name: String::new(),
                bytes: Vec::new(),
                changes: Vec::new(),
                refusal: Some(error.to_string()),
            },
        };
        self.site().fix(&self.settings, safety).into_iter().map(describe).collect()
    }

    fn site(&self) -> Site {
        Site::from_sitemaps(self.files.iter().map(|(name, bytes)| (name, &bytes[..])))
    }
}
