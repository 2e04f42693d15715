//! A server on the loopback address that can also misbehave.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

/// In a reply, this is replaced by the origin of the server that sends it, whose port is not known
/// until it starts.
pub const THIS_SERVER: &str = "http://this-server";

#[derive(Clone)]
pub struct Server {
    pub origin: String,
    /// The head of each request, in lower case.
    requests: Arc<Mutex<Vec<String>>>,
    connections: Arc<AtomicUsize>,
}

impl Server {
    /// `answer` gets the server and the request's path. When it fails, the connection is dropped.
    pub fn start(
        answer: impl Fn(&Self, &str, &mut TcpStream) -> std::io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let server = Self { origin, requests: Arc::default(), connections: Arc::default() };
        let shared = Arc::new((server.clone(), answer));
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let shared = shared.clone();
                std::thread::spawn(move || {
                    let (server, answer) = &*shared;
                    server.connections.fetch_add(1, Ordering::Relaxed);
                    let mut lines =
                        BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
                    loop {
                        let head = lines
                            .by_ref()
                            .take_while(|line| !line.is_empty())
                            .collect::<Vec<_>>()
                            .join("\n");
                        let Some(path) = head.split(' ').nth(1) else { break };
                        server.requests.lock().unwrap().push(head.to_lowercase());
                        if answer(server, path, &mut stream).is_err() {
                            break;
                        }
                    }
                });
            }
        });
        server
    }

    /// Answers each path with its status, headers and body.
    pub fn of<P: Into<String>, R: Into<String>>(routes: impl IntoIterator<Item = (P, R)>) -> Self {
        let routes: Vec<(String, String)> =
            routes.into_iter().map(|(path, reply)| (path.into(), reply.into())).collect();
        Self::start(move |server, path, stream| {
            let reply = routes
                .iter()
                .find(|route| route.0 == path)
                .map_or("404 Not Found", |route| &route.1);
            let reply = reply.replace(&format!("{THIS_SERVER}/"), &format!("{}/", server.origin));
            let (head, body) = reply.split_once("\n\n").unwrap_or((reply.trim_end(), ""));
            respond(stream, head, body)
        })
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    pub fn requests_for(&self, path: &str) -> usize {
        self.requests().iter().filter(|head| head.starts_with(&format!("get {path}"))).count()
    }

    pub fn connections(&self) -> usize {
        self.connections.load(Ordering::Relaxed)
    }
}

/// `head` is the status and any headers, a line each.
pub fn respond(stream: &mut TcpStream, head: &str, body: impl AsRef<[u8]>) -> std::io::Result<()> {
    let head = format!(
        "HTTP/1.1 {}\r\nContent-Length: {}\r\n\r\n",
        head.replace('\n', "\r\n"),
        body.as_ref().len()
    );
    stream.write_all(&[head.as_bytes(), body.as_ref()].concat())
}

/// Lists a hundred pages, and answers for each of them as `page` does.
pub fn server_of_pages(page: fn(&mut TcpStream) -> std::io::Result<()>) -> Server {
    Server::start(move |server, path, stream| match path {
        "/sitemap.xml" => respond(
            stream,
            "200 OK",
            super::listing((0..100).map(|n| format!("{}/page{n}", server.origin))),
        ),
        _ if path.starts_with("/page") => page(stream),
        _ => respond(stream, "404 Not Found", ""),
    })
}
