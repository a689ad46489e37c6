//! The loopback server that the examples fetch from.

use charsniff::encoding_rs::Encoding;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

/// Serves `text` in `encoding` until the process ends, and returns its URL.
pub fn serve(content_type: &str, encoding: &'static Encoding, text: &str) -> io::Result<String> {
    let body = encoding.encode(text).0;
    let head = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\n\
         Connection: close\r\n\r\n",
        body.len()
    );
    let response = [head.as_bytes(), &body].concat();
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = format!("http://{}/", listener.local_addr()?);
    thread::spawn(move || listener.incoming().try_for_each(|stream| answer(&stream?, &response)));
    Ok(url)
}

fn answer(mut stream: &TcpStream, response: &[u8]) -> io::Result<()> {
    for line in BufReader::new(stream).lines() {
        if line?.is_empty() {
            break;
        }
    }
    stream.write_all(response)
}
