//! Ways into a server: certificates, passwords, twins and proxies.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};

use crate::support::http::{Server, respond};
use crate::support::{Project, Run, SITE};

struct SecureServer {
    origin: String,
    authority: String,
    requests: Arc<Mutex<String>>,
}

/// Serves one text sitemap over TLS, with a certificate for `name` from an authority of its own.
fn secure_server(name: &str, last_year: i32) -> SecureServer {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(rcgen::DnType::CommonName, "Staging");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let mut own = CertificateParams::new([name.to_owned()]).unwrap();
    let key = KeyPair::generate().unwrap();
    own.not_after = rcgen::date_time_ymd(last_year, 1, 1);
    let chain = vec![own.signed_by(&key, &authority).unwrap().der().clone()];
    #[expect(deprecated, reason = "it is the provider that the product uses")]
    let ring = Arc::new(rustls::crypto::ring::default_provider());
    let config = Arc::new(
        rustls::ServerConfig::builder_with_provider(ring)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, key.serialize_der().try_into().unwrap())
            .unwrap(),
    );
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = SecureServer {
        origin: format!("https://{}", listener.local_addr().unwrap()),
        authority: authority.pem(),
        requests: Arc::default(),
    };
    let requests = server.requests.clone();
    std::thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let mut stream = rustls::StreamOwned::new(
                rustls::ServerConnection::new(config.clone()).unwrap(),
                socket,
            );
            let mut head = [0; 4096];
            let Ok(length) = stream.read(&mut head) else { continue };
            let head = String::from_utf8_lossy(&head[..length]).to_lowercase();
            requests.lock().unwrap().push_str(&head);
            let (status, body) = if head.starts_with("get /sitemap.txt") {
                (200, format!("{SITE}/"))
            } else {
                (404, String::new())
            };
            let _ = write!(
                stream,
                "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
                body.len()
            )
            .and_then(|()| stream.flush());
        }
    });
    server
}

fn check(origin: &str, project: &Project, flags: &str, variables: &[(&str, &str)]) -> Run {
    Run::of(
        project
            .command(&format!("check {origin} --base-url {SITE} --format json {flags}"))
            .envs(variables.iter().copied()),
    )
}

#[test]
fn a_private_authority_is_trusted_only_when_it_is_named() {
    let server = secure_server("127.0.0.1", 4000);
    let project = Project::with("ca.pem", &server.authority);
    check(&server.origin, &project, "", &[]).assert_refused("pass `--cacert`");
    for (flags, variables) in
        [("--cacert ca.pem", &[][..]), ("--insecure", &[]), ("", &[("SSL_CERT_FILE", "ca.pem")])]
    {
        check(&server.origin, &project, flags, variables).assert_clean();
    }
    check(&server.origin, project.write("ca.pem", "no"), "--cacert ca.pem", &[])
        .assert_refused("no certificate");
}

#[test]
fn an_expired_or_wrongly_named_certificate_is_refused_in_plain_words() {
    for (name, last_year, words) in
        [("127.0.0.1", 2001, "has expired"), ("www.example.com", 4000, "another host name")]
    {
        let server = secure_server(name, last_year);
        check(&server.origin, &Project::with("ca.pem", &server.authority), "--cacert ca.pem", &[])
            .assert_refused(words);
    }
}

#[test]
fn a_server_is_followed_to_its_twin_without_the_password() {
    let secure = secure_server("127.0.0.1", 4000);
    let secure_origin = secure.origin.clone();
    let plain = Server::start(move |_, path, stream| {
        respond(stream, &format!("301 Moved\nLocation: {secure_origin}{path}"), "")
    });
    let run = check(&plain.origin, &Project::new(), "--insecure --user qa:sesame", &[]);
    run.assert_clean();
    assert!(
        run.summary("urls") == 1
            && run.summary("assumptions")[0].as_str().unwrap().contains(&secure.origin)
    );
    assert!(plain.requests()[0].contains("authorization: basic cwe6c2vzyw1l"));
    assert!(
        !secure.requests.lock().unwrap().contains("authorization")
            && !run.stdout.contains("sesame")
    );
}

#[test]
fn a_proxy_is_chosen_by_scheme_and_never_bypassed() {
    let server = Server::of([("/sitemap.txt", format!("200 OK\n\n{SITE}/"))]);
    let project = Project::new();
    let dead = format!(
        "http://me:hunter2@{}",
        TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
    );
    for proxy in [&dead, "not a URL"] {
        let run = check(&server.origin, &project, "", &[("http_proxy", proxy)]);
        run.assert_refused("the proxy");
        assert!(!run.stderr.contains("hunter2") && server.connections() == 0);
    }
    check(&server.origin, &project, "", &[("HTTPS_PROXY", &dead)]).assert_clean();
    check(
        &server.origin,
        &project,
        "",
        &[("ALL_PROXY", &dead), ("NO_PROXY", "localhost, 127.0.0.1")],
    )
    .assert_clean();
}

#[test]
fn a_password_goes_only_to_the_server_that_the_command_line_means() {
    let site = [("/sitemap.txt", format!("200 OK\n\n{SITE}/")), ("/", "200 OK\n\nHome".into())];
    for (command, config, expected) in [
        ("check dist --pages-from STAGING --previous LIVE", "", [true, false]),
        ("check dist --pages-from STAGING", "previous = 'LIVE'", [true, false]),
        ("check STAGING --previous LIVE", "", [true, false]),
        ("check LIVE --pages-from STAGING", "", [true, false]),
        ("check dist --previous LIVE", "", [false, true]),
        ("check dist", "previous = 'LIVE'", [false, false]),
        ("check list.csv --pages --base-url STAGING", "", [true, false]),
        ("diff LIVE STAGING", "", [true, true]),
    ] {
        let servers = [Server::of(site.clone()), Server::of(site.clone())];
        let fill = |text: &str| {
            text.replace("STAGING", &servers[0].origin).replace("LIVE", &servers[1].origin)
        };
        let config = format!("base-url = '{SITE}'\n{}", fill(config));
        let project = Project::with("sitemaplint.toml", config);
        project.write("dist/sitemap.txt", format!("{SITE}/")).write("dist/index.html", "Home");
        project.write("list.csv", "URL,Clicks\n/,1\n");
        let run = project.run(&format!("{} --user qa:sesame", fill(command)));
        let got = servers.map(|server| server.requests().concat().contains("authorization"));
        assert_eq!(got, expected, "{command}: {}", run.stderr);
        assert_eq!(run.stderr.contains("sent nowhere"), expected == [false; 2], "{command}");
    }
    assert!(Project::new().run("diff --help").stdout.contains("both get"));
}

#[test]
fn advice_on_a_missing_scheme_repeats_no_password() {
    for (arguments, advice) in [
        (
            "check www.example.com https://me:hunter2@www.example.org/",
            "check https://www.example.com`",
        ),
        ("check www.example.com me:hunter2@www.example.org", "check https://www.example.com`"),
        ("check me:hunter2@www.example.com", "pass `--user"),
        ("me:hunter2@www.example.com", "check https://www.example.com`"),
        ("localhost:3000", "check http://localhost:3000`"),
    ] {
        let run = Project::new().run(arguments);
        run.assert_refused(advice);
        assert!(!run.stderr.contains("hunter2"), "{}", run.stderr);
    }
}

#[test]
fn a_password_for_the_pages_does_not_go_to_the_public_sitemap() {
    let has_password =
        |server: &Server| server.requests().iter().any(|head| head.contains("authorization"));
    for is_public in [true, false] {
        let site = if is_public { crate::support::http::THIS_SERVER } else { SITE };
        let sitemaps = Server::of([("/sitemap.txt", format!("200 OK\n\n{site}/a"))]);
        let pages = Server::of([("/a", "200 OK\n\nA")]);
        let address = if is_public { &sitemaps.origin } else { SITE };
        let flags = format!("--base-url {address} --pages-from {} --user qa:secret", pages.origin);
        Project::new().check(&format!("{} {flags}", sitemaps.origin));
        assert_eq!(has_password(&sitemaps), !is_public);
        assert!(has_password(&pages));
    }
    let live = Server::of([("/a", "200 OK\n\nA")]);
    let staging = Server::of([("/sitemap.txt", format!("200 OK\n\n{}/a", live.origin))]);
    Project::new().check(&format!(
        "{} --base-url {1} --pages-from {1} --user qa:secret",
        staging.origin, live.origin
    ));
    assert_eq!([has_password(&staging), has_password(&live)], [true, false]);
    assert_eq!(live.requests_for("/a"), 1);
}
