//! Selects the links of a Shift_JIS page. A browser sends a link's query in the page's encoding,
//! and its path in UTF-8.

use anyhow::Result;
use charsniff::{Options, encoding_rs::SHIFT_JIS};
use charsniff_examples::serve;
use reqwest::blocking::{Client, Response};
use scraper::{Html, Selector};
use url::Url;

const PAGE: &str = "<meta charset=shift_jis><a href='/地図?q=東京'>東京の地図</a>";

/// The text and the target of each link.
fn links(response: Response) -> Result<Vec<(String, Url)>> {
    let base = response.url().clone();
    let options = Options::from_headers(response.headers(), &base);
    let bytes = response.bytes()?;
    let page = charsniff::decode(&bytes, &options);

    let encode_query = page.report.decision.encoding.query_encoder();
    let resolver = Url::options().base_url(Some(&base)).encoding_override(Some(&encode_query));
    let document = Html::parse_document(&page.text);
    let anchors = Selector::parse("a").expect("the selector is valid");
    let links = document.select(&anchors).filter_map(|anchor| {
        Some((anchor.text().collect(), resolver.parse(anchor.attr("href")?).ok()?))
    });
    Ok(links.collect())
}

fn fetch() -> Result<Response> {
    let url = serve("text/html", SHIFT_JIS, PAGE)?;
    Ok(Client::builder().no_proxy().build()?.get(url).send()?)
}

fn main() -> Result<()> {
    for (text, url) in links(fetch()?)? {
        println!("{text}: {url}");
    }
    Ok(())
}

#[test]
fn the_query_is_in_shift_jis_and_the_path_in_utf8() -> Result<()> {
    let [(text, url)] = &links(fetch()?)?[..] else { panic!("the page has one link") };
    assert_eq!(text, "東京の地図");
    assert_eq!(url.path(), "/%E5%9C%B0%E5%9B%B3");
    assert_eq!(url.query(), Some("q=%93%8C%8B%9E"));
    Ok(())
}
