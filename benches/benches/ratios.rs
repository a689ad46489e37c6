//! Prints each comparison as a ratio, beside its target. An argument filters by name.
//!
//! The two sides take turns and the best turn of each counts, so that a noisy machine is fair.

use charsniff_benches::Target;
use std::time::{Duration, Instant};

const TURN: Duration = Duration::from_micros(300);
const BUDGET: Duration = Duration::from_millis(150);

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!(
        "{:44} {:>11} {:>11} {:15} {:>8}  target",
        "", "charsniff µs", "peer µs", "peer", "speed"
    );
    charsniff_benches::each_comparison(|mut comparison| {
        if !comparison.name.contains(&filter) {
            return;
        }
        let (mut ours, mut peer, start) = (f64::MAX, f64::MAX, Instant::now());
        for _ in (0..).take_while(|&turns| turns < 3 || start.elapsed() < BUDGET) {
            ours = ours.min(microseconds(&mut comparison.ours));
            peer = peer.min(microseconds(&mut comparison.peer));
        }
        let verdict = |is_met| if is_met { "met" } else { "MISSED" };
        let target = match comparison.target {
            Target::None => String::new(),
            Target::Faster(ratio) => {
                format!("{ratio}× the speed: {}", verdict(peer >= ratio * ours))
            }
            Target::Within(ratio, slack) => {
                let or = if slack > 0.0 { format!(" or +{slack} µs") } else { String::new() };
                format!(
                    "{ratio}× the time{or}: {}",
                    verdict(ours <= (ratio * peer).max(peer + slack))
                )
            }
        };
        println!(
            "{:44} {ours:12.2} {peer:11.2} {:15} {:7.2}×  {target}",
            comparison.name,
            comparison.peer_name,
            peer / ours
        );
    });
}

/// The mean time of one call, over one turn.
fn microseconds(work: &mut dyn FnMut() -> usize) -> f64 {
    let (start, mut calls) = (Instant::now(), 0);
    while start.elapsed() < TURN {
        // Doubling keeps the clock out of the figure.
        for _ in 0..=calls {
            std::hint::black_box(work());
        }
        calls = 2 * calls + 1;
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
}
