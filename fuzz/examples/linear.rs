//! Times every shape at one size and at ten times that, under every profile.
//!
//! It prints the slowest profile's nanoseconds a byte, and the worst growth in time.

#[path = "../../crates/charsniff/tests/shapes/mod.rs"]
mod shapes;

use charsniff::{Decoder, Options, Profile};
use cpu_time::ThreadTime;
use std::hint::black_box;

const SMALL: usize = 100_000;
const LARGE: usize = 10 * SMALL;

type Interface = fn(&[u8], &Options);

const INTERFACES: &[(&str, Interface)] = &[
    ("decode", |page, options| drop(black_box(charsniff::decode(page, options)))),
    ("byte by byte", |page, options| {
        let (mut decoder, mut text) = (Decoder::new(options), String::new());
        page.chunks(1).for_each(|byte| decoder.feed(byte, &mut text));
        black_box((decoder.finish(&mut text), text));
    }),
    ("explain", |page, options| drop(black_box(charsniff::explain(page, options)))),
    ("check", |page, options| drop(black_box(charsniff_check::check(page, options)))),
    ("convert", |page, options| drop(black_box(charsniff_check::convert(page, options)))),
];

fn main() {
    print!("{:28}", "");
    INTERFACES.iter().for_each(|(name, _)| print!("{name:>16}"));
    println!();
    for shape in shapes::all() {
        print!("{:28}", shape.name);
        let (small, large) = (shape.take(SMALL), shape.take(LARGE));
        for (_, interface) in INTERFACES {
            let (mut slowest, mut growth) = (0.0_f64, 0.0_f64);
            for &profile in Profile::ALL {
                let options = Options::new().profile(profile);
                let time = |page| {
                    let start = ThreadTime::now();
                    interface(page, &options);
                    start.elapsed().as_nanos() as f64
                };
                let (small, large) = (time(&small), time(&large));
                slowest = slowest.max(large / LARGE as f64);
                // Below a nanosecond a byte, the ratio measures the cache.
                growth = growth.max(large / small.max(SMALL as f64));
            }
            print!("{slowest:>8.1} ns {growth:>3.0}x");
        }
        println!();
    }
}
