/// A static host, which decides what a folder answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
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
    pub const ALL: [Self; 6] = [
        Self::GithubPages,
        Self::Netlify,
        Self::CloudflarePages,
        Self::Vercel,
        Self::Static,
        Self::None,
    ];

    /// The name in flags and config files.
    pub fn name(self) -> &'static str {
        match self {
            Self::GithubPages => "github-pages",
            Self::Netlify => "netlify",
            Self::CloudflarePages => "cloudflare-pages",
            Self::Vercel => "vercel",
            Self::Static => "static",
            Self::None => "none",
        }
    }
}
