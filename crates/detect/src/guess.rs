//! Settles clear cases from byte statistics, and asks chardetng about the rest.

use crate::Domain;
use crate::contenders::Contenders;
use crate::sample::Sample;
use crate::signs::has_only_lone_signs;
use crate::words::ask_chardetng;
use encoding_rs::{Encoding, ISO_8859_8, WINDOWS_1251, WINDOWS_1252, X_MAC_CYRILLIC};

/// How many more non-ASCII bytes are drawn each time that the case is still unclear.
const DRAWS: [usize; 3] = [128, 512, 16_384];
/// A lead of this many bits ends the reading.
const CLEAR_LEAD: u16 = 64;
/// chardetng's verdict makes up for this many bits.
const VOTE: u16 = 12;

/// The likeliest legacy encoding, or `None` if the bytes are all ASCII.
///
/// It is never UTF-8 or ISO-2022-JP: see [`Utf8Tally`](crate::Utf8Tally) and
/// [`is_iso_2022_jp`](crate::is_iso_2022_jp). The domain decides only where the bytes leave doubt.
///
/// ```
/// use charsniff_detect::{Domain, guess};
/// use encoding_rs::SHIFT_JIS;
///
/// let (page, ..) = SHIFT_JIS.encode("<p>今日は天気が良いので、散歩しました");
/// let cut = &page[..page.len() - 1];
/// assert_eq!(guess(cut, &Domain::default()), Some(SHIFT_JIS));
/// ```
pub fn guess(bytes: &[u8], domain: &Domain) -> Option<&'static Encoding> {
    let mut sample = Sample::of(bytes)?;
    if has_only_lone_signs(bytes) && domain.default_encoding() == WINDOWS_1252 {
        return Some(WINDOWS_1252);
    }
    let mut ceiling = 0xFF;
    for quota in DRAWS {
        sample.draw(quota, ceiling);
        if sample.is_complete() {
            break;
        }
        // Bytes above the highest disputed one cannot change the text, so they are skipped.
        let disputed = Contenders::within(CLEAR_LEAD, &sample).disputed();
        let Some(highest) = disputed.checked_ilog2() else { break };
        ceiling = 0x80 + highest as u8;
    }

    let contenders = Contenders::within(VOTE, &sample);
    let disputed = contenders.disputed();
    let proposal = match disputed & sample.values {
        // All give the same text, so only the name is left. ISO-8859-8's means visual order.
        0 if contenders.leader == ISO_8859_8 => ISO_8859_8,
        0 => domain.default_encoding(),
        _ => match ask_chardetng(&sample, disputed, contenders.leader, domain) {
            // chardetng does not know Mac Cyrillic, and takes it for its sibling.
            verdict if verdict == WINDOWS_1251 && contenders.leader == X_MAC_CYRILLIC => {
                X_MAC_CYRILLIC
            }
            verdict => verdict,
        },
    };
    Some(if contenders.contains(proposal) { proposal } else { contenders.leader })
}
