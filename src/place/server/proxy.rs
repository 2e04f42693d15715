//! The proxy variables, as curl reads them.

use std::net::IpAddr;

use ureq::Proxy;

use crate::value::url::Origin;

/// The proxy for an origin, and a description of it without the password. A proxy URL that does not
/// parse is an error, so that requests never bypass the proxy.
pub fn for_origin(origin: &Origin) -> Result<Option<(Proxy, String)>, String> {
    if variable("no_proxy").is_some_and(|(_, hosts)| is_exempt(&origin.host, &hosts)) {
        return Ok(None);
    }
    let Some((name, value)) =
        variable(&format!("{}_proxy", origin.scheme())).or_else(|| variable("all_proxy"))
    else {
        return Ok(None);
    };
    let proxy = Proxy::new(value.trim())
        .map_err(|_| format!("the proxy in {name} is not a URL that can be used"))?;
    let words = format!("the proxy {}:{} from {name}", proxy.host(), proxy.port());
    Ok(Some((proxy, words)))
}

fn variable(name: &str) -> Option<(String, String)> {
    [name.to_owned(), name.to_uppercase()].into_iter().find_map(|name| {
        let value = std::env::var(&name).ok().filter(|value| !value.trim().is_empty())?;
        Some((name, value))
    })
}

fn is_exempt(host: &str, list: &str) -> bool {
    let host = host.trim_matches(['[', ']']).trim_end_matches('.');
    let covers = |entry: &str| match (host.parse::<IpAddr>(), entry.trim_matches(['[', ']', '.'])) {
        (Ok(ip), entry) => {
            entry.parse() == Ok(ip)
                || entry.parse::<ipnet::IpNet>().is_ok_and(|net| net.contains(&ip))
        }
        (Err(_), entry) => host
            .strip_suffix(entry.trim_start_matches("*."))
            .is_some_and(|start| start.is_empty() || start.ends_with('.')),
    };
    list.to_ascii_lowercase()
        .split([',', ' ', '\t'])
        .filter(|entry| !entry.is_empty())
        .any(|entry| entry == "*" || covers(entry))
}

#[cfg(test)]
mod tests {
    #[test]
    fn exemptions() {
        let list = "localhost, .Example.com 10.0.0.0/8,::1";
        for host in ["localhost", "example.com", "www.example.com", "10.1.2.3", "[::1]"] {
            assert!(super::is_exempt(host, list), "{host}");
        }
        for host in ["badexample.com", "110.0.0.1", "com"] {
            assert!(!super::is_exempt(host, list), "{host}");
        }
    }
}
