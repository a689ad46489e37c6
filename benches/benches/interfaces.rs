//! Times both sides of each comparison with criterion.

use criterion::Criterion;
use std::time::Duration;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(200))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    charsniff_benches::each_comparison(|mut comparison| {
        let mut group = criterion.benchmark_group(comparison.name);
        group.bench_function("charsniff", |bencher| bencher.iter(&mut comparison.ours));
        group.bench_function(comparison.peer_name, |bencher| bencher.iter(&mut comparison.peer));
    });
    criterion.final_summary();
}
