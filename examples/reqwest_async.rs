//! Decodes a response chunk by chunk, in a task that can move between threads.

use anyhow::Result;
use charsniff::{Decoder, Options, Report, encoding_rs::EUC_KR};
use charsniff_examples::serve;
use reqwest::{Client, Response};

const PARAGRAPH: &str = "<p>오늘은 날씨가 좋아서 강변을 따라 천천히 걸었습니다.";

async fn text(mut response: Response) -> reqwest::Result<(String, Report)> {
    let mut decoder = Decoder::new(&Options::from_headers(response.headers(), response.url()));
    let mut text = String::new();
    while let Some(chunk) = response.chunk().await? {
        decoder.feed(&chunk, &mut text);
    }
    let report = decoder.finish(&mut text);
    Ok((text, report))
}

async fn fetch(page: &str) -> Result<(String, Report)> {
    let url = serve("text/html", EUC_KR, page)?;
    let response = Client::builder().no_proxy().build()?.get(url).send().await?;
    Ok(tokio::spawn(text(response)).await??)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (text, report) = fetch(PARAGRAPH).await?;
    println!("{} ({}): {text}", report.decision.encoding, report.decision.source);
    Ok(())
}

#[tokio::test]
async fn an_undeclared_page_of_many_chunks_is_detected() -> Result<()> {
    let page = PARAGRAPH.repeat(5_000);
    let (text, report) = fetch(&page).await?;
    assert_eq!(report.decision.encoding, EUC_KR);
    assert!(text == page);
    Ok(())
}
