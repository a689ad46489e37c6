//! The response headers that `curl -D` writes.

use anyhow::ensure;

/// The Content-Type lines of the last response. Redirects and `100 Continue` come before it.
pub fn content_types(file: &str) -> anyhow::Result<Vec<String>> {
    let mut values: Vec<String> = Vec::new();
    let (mut is_header_file, mut is_in_value, mut has_ended) = (false, false, false);
    for line in file.trim_start().replace("\r\n", "\n").split(['\r', '\n']) {
        if line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("HTTP/")) {
            values.clear();
            (is_header_file, is_in_value, has_ended) = (true, false, false);
        } else if has_ended || line.trim().is_empty() {
            // Trailers, or a body, may follow the blank line.
            has_ended = true;
        } else if line.starts_with([' ', '\t']) {
            values
                .last_mut()
                .filter(|_| is_in_value)
                .into_iter()
                .for_each(|value| value.push_str(line));
        } else {
            let value =
                line.split_once(':').filter(|(name, _)| name.eq_ignore_ascii_case("content-type"));
            is_in_value = value.is_some();
            is_header_file |= is_in_value;
            values.extend(value.map(|(_, value)| value.to_owned()));
        }
    }
    ensure!(
        is_header_file,
        "it has no HTTP status line and no Content-Type; write it with `curl -D FILE`"
    );
    Ok(values)
}

#[test]
fn only_the_last_response_counts() {
    let cases: [(&str, &str, &[&str]); 7] = [
        ("HTTP/2", "HTTP/2 200 \r\ncontent-type: a/b\r\n\r\n", &[" a/b"]),
        (
            "redirect",
            "HTTP/1.1 301 Moved\r\nContent-Type: a/b\r\n\r\nHTTP/1.1 200 OK\r\nX: y\r\n\r\n",
            &[],
        ),
        ("two lines", "HTTP/1.1 200\nContent-Type: a/b\nCONTENT-TYPE:c/d\n", &[" a/b", "c/d"]),
        ("folded line", "HTTP/1.1 200\nContent-Type: a/b;\n c=d\nX: y\n z\n", &[" a/b; c=d"]),
        ("trailer", "HTTP/1.1 200\n\nContent-Type: a/b\n", &[]),
        ("blank lines first", "\r\n\r\nHTTP/1.1 200\r\nContent-Type: a/b", &[" a/b"]),
        ("no status line", "Content-Type: a/b", &[" a/b"]),
    ];
    for (rule, file, expected) in cases {
        assert_eq!(content_types(file).unwrap(), expected, "{rule}");
    }
    assert!(content_types("<!doctype html>").is_err());
}
