//! A URL's scheme, host and port. A sitemap repeats a few of them, so each is judged once.

use foldhash::HashMap;
use url::Host;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Problem, UrlFault, UrlKey};
use crate::source::Span;

/// Starter templates ship with these names, under any top-level domain or under one of
/// `HOSTING_DOMAINS`.
const PLACEHOLDER_NAMES: &str = "yourdomain yoursite yourwebsite yourdomainname yoursiteurl \
                                 yoururl yourblog yourapp yourproject yourcompany yourusername \
                                 yourname username yourdocusaurussite yourdocusaurustestsite \
    dominio tudominio sudominio midominio tusitio tusitioweb seudominio seusite meusite meudominio \
    tuodominio iltuodominio tuosito iltuosito votresite votredomaine monsite mondomaine \
    deinedomain ihredomain meinedomain deineseite jouwdomein uwdomein twojadomena vashsite";
const HOSTING_DOMAINS: [&str; 5] =
    ["example.com", "github.io", "netlify.app", "vercel.app", "pages.dev"];
/// The demo sites of starter templates. People who copy a template often leave this address in its
/// config.
const STARTER_HOSTS: [&str; 5] = [
    "tailwind-nextjs-starter-blog.vercel.app",
    "portfolio-blog-starter.vercel.app",
    "astro-paper.pages.dev",
    "astrowind.vercel.app",
    "hugoplate.netlify.app",
];
const EXAMPLE_DOMAINS: [&str; 3] = ["example.com", "example.org", "example.net"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// As `https://host:port`: in lower case and ASCII, with no default port.
    pub text: String,
    pub host: String,
    pub class: HostClass,
    pub has_credentials: bool,
    /// Whether the host has a label outside ASCII, written raw or in Punycode.
    pub is_international: bool,
    scheme_length: usize,
    hash: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostClass {
    Public,
    /// A subdomain of a domain that is reserved for examples.
    Example,
    Placeholder,
    Local,
}

impl Origin {
    /// `None` for a URL such as `slack://open`, whose scheme has no origins.
    pub(super) fn of(url: &url::Url) -> Option<Self> {
        let text = Some(url.origin()).filter(url::Origin::is_tuple)?.ascii_serialization();
        let class = match url.host()? {
            Host::Domain(domain) => classify(domain.trim_end_matches('.')),
            Host::Ipv4(ip) if ip.is_loopback() || ip.is_private() => HostClass::Local,
            Host::Ipv4(ip) if ip.is_link_local() || ip.is_unspecified() => HostClass::Local,
            Host::Ipv6(ip) if ip.is_loopback() || ip.is_unique_local() => HostClass::Local,
            Host::Ipv6(ip) if ip.is_unicast_link_local() || ip.is_unspecified() => HostClass::Local,
            _ => HostClass::Public,
        };
        Some(Self {
            hash: xxh3_64(text.as_bytes()),
            is_international: text.contains("xn--"),
            text,
            host: url.host_str()?.to_owned(),
            class,
            has_credentials: !url.username().is_empty() || url.password().is_some(),
            scheme_length: url.scheme().len(),
        })
    }

    pub fn scheme(&self) -> &str {
        &self.text[..self.scheme_length]
    }

    /// The host, with the port when it is not the default.
    pub fn authority(&self) -> &str {
        &self.text[self.scheme_length + "://".len()..]
    }

    pub fn is(&self, other: &Self) -> bool {
        self.hash == other.hash
    }

    /// Whether the two differ, and only by `www.` or by the other scheme with its port.
    pub fn is_alias_of(&self, other: &Self) -> bool {
        let [own_host, other_host] =
            [self, other].map(|origin| origin.host.trim_start_matches("www."));
        let [own_port, other_port] =
            [self, other].map(|origin| &origin.authority()[origin.host.len()..]);
        !self.is(other)
            && own_host == other_host
            && (own_port == other_port || self.scheme() != other.scheme())
    }

    /// Whether a redirect from `named` to this origin stays on the same site: it leads to an alias,
    /// and not from `https` to `http`.
    pub fn may_replace(&self, named: &Self) -> bool {
        self.is_alias_of(named) && self.scheme().len() >= named.scheme().len()
    }

    /// The intended host, if the top-level domain shows that a path was glued on: `example.com` for
    /// `example.comblog`.
    pub fn host_before_glue(&self) -> Option<&str> {
        const REAL_TLDS: &str = "comcast commbank community company compare computer comsec \
                                 netbank netflix network organic";
        let (name, ending) = self.host.rsplit_once('.')?;
        let is_glued = ending.len() > 4
            && ["com", "net", "org"].iter().any(|usual| ending.starts_with(usual))
            && !REAL_TLDS.split(' ').any(|real| real == ending);
        is_glued.then(|| &self.host[..name.len() + ".com".len()])
    }

    /// Whether this origin's host is `host` with a path glued on, with no slash between.
    pub fn is_glued_to(&self, host: &str) -> bool {
        host.contains('.')
            && self
                .host
                .strip_prefix(host)
                .is_some_and(|rest| rest.len() > 1 && !rest.starts_with('.'))
    }

    pub fn is_on_public_web(&self) -> bool {
        self.class != HostClass::Local && self.scheme() != "ftp"
    }

    pub(super) fn is_ordinary(&self) -> bool {
        self.is_on_public_web() && !self.is_international && !self.has_credentials
    }

    #[inline]
    pub fn key_of(&self, normal_path_and_query: &str) -> UrlKey {
        UrlKey(xxh3_64_with_seed(normal_path_and_query.as_bytes(), self.hash))
    }
}

fn classify(domain: &str) -> HostClass {
    let Some((name, suffix)) = domain.trim_start_matches("www.").split_once('.') else {
        return if domain.contains('.') { HostClass::Public } else { HostClass::Local };
    };
    let joined_name = name.replace('-', "");
    let is_under =
        |parent: &&str| domain.strip_suffix(parent).is_some_and(|sub| sub.ends_with('.'));
    // An unset path that is joined to a site's address gives `example.comundefined`.
    if ["local", "localhost", "localdomain"].iter().any(is_under) || domain.ends_with("undefined") {
        HostClass::Local
    } else if EXAMPLE_DOMAINS.contains(&domain)
        || STARTER_HOSTS.contains(&domain)
        || suffix == "tld"
        || (name.starts_with("gatsbystarter") && suffix == "gatsbyjs.io")
        || (PLACEHOLDER_NAMES.split(' ').any(|known| known == joined_name)
            && (!suffix.trim_start_matches("com.").trim_start_matches("co.").contains('.')
                || HOSTING_DOMAINS.contains(&suffix)))
    {
        HostClass::Placeholder
    } else if EXAMPLE_DOMAINS.iter().any(is_under) {
        HostClass::Example
    } else {
        HostClass::Public
    }
}

/// The origins met so far, by how they were written.
#[derive(Default)]
pub struct Origins {
    all: Vec<(Box<str>, Origin)>,
    by_spelling: HashMap<Box<str>, u32>,
}

impl Origins {
    /// How many origins are tried as a prefix before the URL is taken apart.
    const TRIED_FIRST: usize = 4;

    pub fn get(&self, index: u32) -> &Origin {
        &self.all[index as usize].1
    }

    /// The index of the URL's origin, and where its path starts.
    #[inline(always)]
    pub(super) fn read(&mut self, text: &str) -> Result<(u32, u16), UrlFault> {
        for (index, (spelling, _)) in self.all.iter().take(Self::TRIED_FIRST).enumerate() {
            if text
                .strip_prefix(&**spelling)
                .is_some_and(|path_and_query| path_and_query.starts_with('/'))
            {
                return Ok((index as u32, spelling.len() as u16));
            }
        }
        self.find_or_add(text)
    }

    fn find_or_add(&mut self, text: &str) -> Result<(u32, u16), UrlFault> {
        let authority = find_authority(text)?;
        let path_start = u16::try_from(authority.end()).or(Err(Problem::Host.at(authority)))?;
        let spelling = &text[..authority.end()];
        if let Some(&index) = self.by_spelling.get(spelling) {
            return Ok((index, path_start));
        }
        let index = self.all.len() as u32;
        self.all.push((spelling.into(), parse_origin(text, authority)?));
        self.by_spelling.insert(spelling.into(), index);
        Ok((index, path_start))
    }
}

fn find_authority(text: &str) -> Result<Span, UrlFault> {
    let in_scheme = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
    let (scheme, rest) = text.split_at(text.bytes().take_while(in_scheme).count());
    let is_web = ["http", "https", "ftp"].iter().any(|web| scheme.eq_ignore_ascii_case(web));
    // `host:3000/a` has a port and `Note: a` is prose, so neither has a scheme.
    let has_scheme = |after: &str| !after.starts_with(|c: char| c.is_ascii_digit() || c == ' ');
    let Some(after_colon) = rest.strip_prefix(':').filter(|after| is_web || has_scheme(after))
    else {
        return Err(Problem::Relative.at(0..text.len()));
    };
    if !is_web {
        return Err(Problem::Scheme.at(0..scheme.len().max(1)));
    }
    let after_slashes = after_colon.trim_start_matches(['/', '\\']);
    let start = text.len() - after_slashes.len();
    if &text[scheme.len()..start] != "://" {
        return Err(Problem::Slashes.at(scheme.len()..start));
    }
    let length = after_slashes.find(['/', '\\', '?', '#']).unwrap_or(after_slashes.len());
    Ok(Span::at(start, length))
}

fn parse_origin(text: &str, authority: Span) -> Result<Origin, UrlFault> {
    let written = authority.of(text);
    let second_scheme = ["https:", "http:"].into_iter().find(|scheme| {
        let is_bare_scheme =
            written == scheme.trim_end_matches(':') && text[authority.end()..].starts_with("//");
        written.ends_with(scheme) || is_bare_scheme
    });
    if let Some(scheme) = second_scheme {
        let first_origin = authority.start() + written.len().saturating_sub(scheme.len());
        return Err(Problem::DoubledOrigin.at(0..first_origin));
    }
    let host_start = authority.start() + written.rfind('@').map_or(0, |at| at + 1);
    let host_and_port = &text[host_start..authority.end()];
    let (host, port) = match host_and_port.rsplit_once(':') {
        Some((host, port)) if !port.contains(']') => (host, port),
        _ => (host_and_port, ""),
    };
    let is_port = port.bytes().all(|byte| byte.is_ascii_digit()) && port.parse::<u16>().is_ok();
    if !port.is_empty() && !is_port {
        return Err(Problem::Port.at(authority.end() - port.len()..authority.end()));
    }
    let in_label = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '\u{a1}'..);
    let is_label =
        |label: &str| (1..=63).contains(&label.chars().count()) && label.chars().all(in_label);
    let is_plausible =
        host.starts_with('[') || host.strip_suffix('.').unwrap_or(host).split('.').all(is_label);
    let is_clean = super::illegal_characters(written, 0).next().is_none();
    let blamed = if authority.is_empty() { Span::new(0, text.len()) } else { authority };
    match url::Url::parse(&text[..authority.end()]) {
        Ok(url) if is_plausible && is_clean => Origin::of(&url).ok_or(Problem::Host.at(blamed)),
        _ => Err(Problem::Host.at(blamed)),
    }
}
