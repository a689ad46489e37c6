//! Prints the detector's accuracy, survival of damage and speed beside its peers, as Markdown.

mod detectors;
mod measure;

use anyhow::{Result, ensure};
use charsniff_accuracy::{Document, feeds, transcoded};
use clap::Parser;
use detectors::{DETECTORS, Detector, chardetng, exact, ours};
use encoding_rs::{UTF_8, X_MAC_CYRILLIC};
use measure::{Damage, microseconds};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The run fails if fewer of the suite's legacy documents are right.
const FEEDS_NEEDED: usize = 353;

/// Measures the detector beside its peers.
#[derive(Parser)]
struct Arguments {
    /// chardet's test documents: the folder that holds labels.tsv.
    suite: PathBuf,
    /// The folder that build_corpora.py filled.
    #[arg(long)]
    corpora: Option<PathBuf>,
}

type Set = (&'static str, Vec<Document>);

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut sets: Vec<Set> = vec![("feeds", feeds(&arguments.suite)?)];
    if let Some(corpora) = arguments.corpora {
        for name in ["pages", "messages", "untuned"] {
            sets.push((name, transcoded(&corpora.join(name))?));
        }
    }
    sets.iter().for_each(print_by_language);
    let (feeds, last) = (&sets[0].1, &sets[sets.len() - 1].1);
    let excerpts = |length| last.iter().filter_map(|document| document.excerpt(length)).collect();
    let derived = [
        ("titles", excerpts(20)),
        ("sentences", excerpts(80)),
        ("1 KB", last.iter().filter_map(|document| document.start(1024)).collect()),
        ("4 MiB", joined(last, 4 << 20)),
    ];
    print_summary(sets.iter().chain(&derived));
    print_exact_speed(&sets);

    let right = read_right(feeds, ours).len();
    ensure!(right >= FEEDS_NEEDED, "only {right} feeds are right, and {FEEDS_NEEDED} must be");
    Ok(())
}

/// A few long documents, each made of all those that share a language and an encoding.
fn joined(documents: &[Document], length: usize) -> Vec<Document> {
    let join = |model: &Document| {
        let alike =
            documents.iter().filter(|d| d.group == model.group && d.encoding == model.encoding);
        let bytes = alike.cycle().flat_map(|d| &d.bytes).copied().take(length);
        model.with_bytes(bytes.collect())?.start(length)
    };
    documents.iter().step_by(documents.len().div_ceil(10).max(1)).filter_map(join).collect()
}

fn read_right<'a>(
    documents: impl IntoIterator<Item = &'a Document>,
    detector: Detector,
) -> Vec<&'a Document> {
    documents
        .into_iter()
        .filter(|document| document.is_read_by(detector(&document.bytes)))
        .collect()
}

fn print_head(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn print_by_language((name, documents): &Set) {
    let mut groups: BTreeMap<&str, Vec<&Document>> = BTreeMap::new();
    for document in documents {
        groups.entry(&document.group).or_default().push(document);
    }
    let names = DETECTORS.iter().map(|(name, _)| *name);
    let columns: Vec<_> = ["Language", "Documents"].into_iter().chain(names).collect();
    print_head(&format!("Right, by language: {name}"), &columns);
    for (group, documents) in groups {
        print!("| {group} | {} |", documents.len());
        for &(_, detector) in DETECTORS {
            print!(" {} |", read_right(documents.iter().copied(), detector).len());
        }
        println!();
    }
}

fn print_summary<'a>(sets: impl Iterator<Item = &'a Set>) {
    let columns = "Set,Detector,Right,Without Mac Cyrillic,Stray,Cut,Padding,µs,Times ours";
    print_head("Summary", &columns.split(',').collect::<Vec<_>>());
    let detectors: Vec<_> = DETECTORS.iter().map(|&(_, detector)| detector).collect();
    for (set, documents) in sets {
        let times = microseconds(documents, &detectors);
        for (&(name, detector), time) in DETECTORS.iter().zip(&times) {
            let right = read_right(documents, detector);
            let not_mac = right.iter().filter(|document| document.encoding != X_MAC_CYRILLIC);
            print!(
                "| {set} ({}) | {name} | {} | {} |",
                documents.len(),
                right.len(),
                not_mac.count()
            );
            for damage in [Damage::StrayByte, Damage::Cut, Damage::Padding] {
                print!(" {:.1}% |", damage.survivors(&right, detector));
            }
            println!(" {time:.1} | {:.1} |", time / times[0]);
        }
    }
}

fn print_exact_speed(sets: &[Set]) {
    print_head("Speed of `exact`, in times plain chardetng", &["Set", "Legacy", "As UTF-8"]);
    let speed_up = |documents: &[Document]| {
        let times = microseconds(documents, &[exact, chardetng]);
        times[1] / times[0]
    };
    for (set, documents) in sets {
        let in_utf8 = |document: &Document| Document {
            group: String::new(),
            encoding: UTF_8,
            bytes: document.text().into_owned().into_bytes(),
        };
        let utf8: Vec<_> = documents.iter().map(in_utf8).collect();
        println!("| {set} | {:.1} | {:.0} |", speed_up(documents), speed_up(&utf8));
    }
}
