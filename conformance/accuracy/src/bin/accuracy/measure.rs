//! What is measured: right answers, their survival under damage, and time.

use crate::detectors::Detector;
use charsniff_accuracy::Document;
use cpu_time::ThreadTime;
use fastrand::Rng;
use std::hint::black_box;
use std::time::Duration;

/// The ways in which real documents come to harm.
#[derive(Clone, Copy)]
pub enum Damage {
    /// A random non-ASCII byte is put at a random offset.
    StrayByte,
    /// The last non-ASCII byte and all after it are lost, which cuts a multi-byte character.
    Cut,
    /// 300 no-break spaces of Latin-1 come first.
    Padding,
}

impl Damage {
    fn done_to(self, bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
        match self {
            Damage::StrayByte => {
                let (before, after) = bytes.split_at(rng.usize(..=bytes.len()));
                [before, &[rng.u8(0x80..)], after].concat()
            }
            Damage::Cut => bytes[..bytes.iter().rposition(|b| !b.is_ascii()).unwrap_or(0)].to_vec(),
            Damage::Padding => [&[0xA0; 300], bytes].concat(),
        }
    }

    /// The percentage of documents whose whole text the guess on a damaged copy still gives.
    pub fn survivors(self, documents: &[&Document], detector: Detector) -> f64 {
        let mut rng = Rng::with_seed(1);
        let damaged = documents.iter().map(|whole| (whole, self.done_to(&whole.bytes, &mut rng)));
        let survived: Vec<bool> = damaged
            .filter(|(_, bytes)| !bytes.is_ascii())
            .map(|(whole, bytes)| whole.is_read_by(detector(&bytes)))
            .collect();
        100.0 * survived.iter().filter(|&&right| right).count() as f64 / survived.len() as f64
    }
}

/// Each detector's microseconds a document, in thread CPU time: the best of interleaved passes.
pub fn microseconds(documents: &[Document], detectors: &[Detector]) -> Vec<f64> {
    let mut best = vec![Duration::MAX; detectors.len()];
    for _ in 0..3 {
        for (best, detector) in best.iter_mut().zip(detectors) {
            let start = ThreadTime::now();
            for document in documents {
                black_box(detector(black_box(&document.bytes)));
            }
            *best = start.elapsed().min(*best);
        }
    }
    best.iter().map(|time| time.as_secs_f64() * 1e6 / documents.len() as f64).collect()
}
