//! Puts a `Reader` in front of a consumer that accepts only UTF-8. The body is streamed.

use anyhow::Result;
use charsniff::{Options, Reader, encoding_rs::ISO_8859_2};
use charsniff_examples::serve;
use reqwest::blocking::{Client, Response};
use std::io::{self, BufRead};

/// The consumer. `lines` fails on anything but UTF-8.
fn first_column(table: impl BufRead) -> io::Result<Vec<String>> {
    table.lines().map(|line| Ok(line?.split('\t').take(1).collect())).collect()
}

fn cities(response: Response) -> io::Result<Vec<String>> {
    let options = Options::from_headers(response.headers(), response.url());
    first_column(Reader::new(response, &options))
}

fn fetch() -> Result<Response> {
    let url = serve("text/plain; charset=latin2", ISO_8859_2, "Łódź\tPL\nPlzeň\tCZ\n")?;
    Ok(Client::builder().no_proxy().build()?.get(url).send()?)
}

fn main() -> Result<()> {
    println!("{}", cities(fetch()?)?.join(", "));
    Ok(())
}

#[test]
fn the_consumer_works_only_behind_a_reader() -> Result<()> {
    let error = first_column(io::BufReader::new(fetch()?)).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    assert_eq!(cities(fetch()?)?, ["Łódź", "Plzeň"]);
    Ok(())
}
