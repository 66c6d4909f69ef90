//! Serves a folder on loopback, with `probe.js` ahead of each page's own code.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::{fs, thread};

use crate::Folder;

pub const PROBE: &str = include_str!("probe.js");

pub struct Site {
    pub folder: Folder,
    pub port: u16,
}

impl Site {
    pub fn with_game(script: &str) -> Self {
        let (folder, listener) = (Folder::with_game(script), TcpListener::bind("127.0.0.1:0").unwrap());
        let (root, port) = (folder.path(""), listener.local_addr().unwrap().port());
        thread::spawn(move || {
            for (stream, root) in listener.incoming().flatten().zip(std::iter::repeat(root)) {
                thread::spawn(move || answer(BufReader::new(stream), &root));
            }
        });
        Self { folder, port }
    }

    pub fn address(&self, name: &str) -> String {
        format!("http://127.0.0.1:{}/{name}", self.port)
    }

    pub fn game(&self) -> String {
        self.address("game.html")
    }
}

fn answer(mut stream: BufReader<TcpStream>, root: &Path) -> Option<()> {
    let (request, _) = read_message(&mut stream)?;
    let name = request.split([' ', '?']).nth(1)?.rsplit('/').next()?;
    let page = fs::read_to_string(root.join(name)).unwrap_or_default();
    let page = page.replacen("<head>", &format!("<head><script>{PROBE}</script>"), 1);
    let head = "HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nConnection: close";
    stream.get_mut().write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{page}", page.len()).as_bytes()).ok()
}

/// The first line and the body of an HTTP request or reply.
pub fn read_message(stream: &mut impl BufRead) -> Option<(String, Vec<u8>)> {
    let head: Vec<String> = stream.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    stream.read_exact(&mut body).ok()?;
    Some((head.into_iter().next()?, body))
}
