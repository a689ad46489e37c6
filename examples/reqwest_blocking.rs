//! In place of reqwest's `text()`, which ignores the meta.

use anyhow::Result;
use charsniff::{Options, encoding_rs::WINDOWS_1251};
use charsniff_examples::serve;
use reqwest::blocking::{Client, Response};

const PAGE: &str = "<meta charset=windows-1251><p>Добрый вечер";

fn text(response: Response) -> reqwest::Result<String> {
    let options = Options::from_headers(response.headers(), response.url());
    Ok(charsniff::decode(&response.bytes()?, &options).text.into_owned())
}

fn fetch(content_type: &str) -> Result<Response> {
    let url = serve(content_type, WINDOWS_1251, PAGE)?;
    Ok(Client::builder().no_proxy().build()?.get(url).send()?)
}

fn main() -> Result<()> {
    println!("reqwest:   {}", fetch("text/html")?.text()?);
    println!("charsniff: {}", text(fetch("text/html")?)?);
    Ok(())
}

#[test]
fn the_meta_is_obeyed() -> Result<()> {
    assert_eq!(text(fetch("text/html")?)?, PAGE);
    Ok(())
}

#[test]
fn the_header_beats_the_meta() -> Result<()> {
    assert!(text(fetch("text/html; charset=latin1")?)?.ends_with("Äîáðûé âå÷åð"));
    Ok(())
}
