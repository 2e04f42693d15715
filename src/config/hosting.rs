/// A static host, which decides how a folder is served.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Hosting {
    GithubPages,
    Netlify,
    CloudflarePages,
    Vercel,
    /// A plain file server, such as nginx or S3.
    Static,
    /// No host in particular, so that every spelling of a page passes.
    None,
}

impl Hosting {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The name in flags and config files.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
