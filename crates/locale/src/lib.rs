//! The legacy encoding to assume for a user's locale, or for a top-level domain.
//!
//! ```
//! assert_eq!(charsniff_locale::for_locale("ru_RU.UTF-8").name(), "windows-1251");
//! assert_eq!(charsniff_locale::for_locale("zh-Hant-HK").name(), "Big5");
//! ```
#![no_std]

use encoding_rs::*;

type Table = &'static [(&'static Encoding, &'static [&'static str])];

/// The last step of <https://html.spec.whatwg.org/#encoding-sniffing-algorithm>, less Chinese.
/// `iw` is the former code of Hebrew, which Java and Android still give.
static LANGUAGES: Table = &[
    (WINDOWS_1250, &["cs", "hr", "sk"]),
    (WINDOWS_1251, &["ba", "be", "bg", "kk", "ky", "mk", "ru", "sah", "sr", "tg", "tt", "uk"]),
    (WINDOWS_1254, &["az", "ku", "tr"]),
    (WINDOWS_1255, &["he", "iw"]),
    (WINDOWS_1256, &["ar", "fa"]),
    (WINDOWS_1257, &["et", "lt", "lv"]),
    (WINDOWS_1258, &["vi"]),
    (WINDOWS_874, &["th"]),
    (ISO_8859_2, &["hu", "pl", "sl"]),
    (ISO_8859_7, &["el"]),
    (SHIFT_JIS, &["ja"]),
    (EUC_KR, &["ko"]),
];

/// The scripts and regions that may follow `zh`.
static CHINESE: Table = &[(GBK, &["hans", "cn", "sg"]), (BIG5, &["hant", "hk", "mo", "tw"])];

/// Blink, `text_resource_decoder_builder.cc`. Its Arabic and Baltic rows are swapped there too.
static DOMAINS: Table = &[
    (WINDOWS_1250, &["cz", "hr", "sk"]),
    (WINDOWS_1251, &["bg", "mk", "rs", "ru", "ua"]),
    (WINDOWS_1252, &["au", "bd", "br", "ca", "ch", "de", "dk", "et", "fi", "fr"]),
    (WINDOWS_1252, &["gb", "is", "it", "nl", "no", "pt", "se", "tz", "us", "xa"]),
    (WINDOWS_1254, &["az", "tr"]),
    (WINDOWS_1255, &["il"]),
    (WINDOWS_1256, &["ee", "lt", "lv"]),
    (WINDOWS_1257, &["eg", "ir", "xb"]),
    (WINDOWS_1258, &["vn"]),
    (WINDOWS_874, &["th"]),
    (ISO_8859_2, &["hu", "pl", "ro", "si"]),
    (ISO_8859_7, &["gr"]),
    (GBK, &["cn"]),
    (BIG5, &["hk", "tw"]),
    (SHIFT_JIS, &["jp"]),
    (EUC_KR, &["kr"]),
];

/// The HTML standard's default for a BCP 47 tag or a POSIX locale name, in any letter case.
///
/// The language decides. For Chinese the script does, or else the region; bare `zh` is GBK.
/// Any locale that the standard does not list gets windows-1252.
pub fn for_locale(locale: &str) -> &'static Encoding {
    let language = language(locale);
    if language.eq_ignore_ascii_case("zh") {
        return subtags(locale).find_map(|subtag| find(CHINESE, subtag)).unwrap_or(GBK);
    }
    find(LANGUAGES, language).unwrap_or(WINDOWS_1252)
}

/// The language of a locale, as written: `ru` in `ru_RU.UTF-8`.
pub fn language(locale: &str) -> &str {
    subtags(locale).next().unwrap_or_default()
}

/// Chrome's default for a top-level domain such as `ru`, if it has one.
pub fn for_domain(top_level_domain: &str) -> Option<&'static Encoding> {
    find(DOMAINS, top_level_domain)
}

/// Stops at a POSIX code set or modifier, and after the first entry of a list.
fn subtags(locale: &str) -> impl Iterator<Item = &str> {
    let tag = locale.trim().split(['.', '@', ',', ';', ':']).next().unwrap_or_default();
    tag.split(['-', '_'])
}

fn find(table: Table, key: &str) -> Option<&'static Encoding> {
    let row = table.iter().find(|(_, keys)| keys.iter().any(|k| k.eq_ignore_ascii_case(key)))?;
    Some(row.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locales_are_read_as_people_write_them() {
        let cases = [
            ("bare language", "ru", WINDOWS_1251),
            ("region", "ru-RU", WINDOWS_1251),
            ("POSIX name", "ru_RU.UTF-8", WINDOWS_1251),
            ("POSIX modifier", "be@latin", WINDOWS_1251),
            ("Accept-Language", " ja,en;q=0.5", SHIFT_JIS),
            ("three letters", "sah", WINDOWS_1251),
            ("a prefix is no match", "rue", WINDOWS_1252),
            ("any letter case", "ZH-tw", BIG5),
            ("script and region", "zh-Hant-HK", BIG5),
            ("script beats region", "zh-Hans-HK", GBK),
            ("bare Chinese", "zh", GBK),
            ("the region of another language", "en-HK", WINDOWS_1252),
            ("Romanian is not listed", "ro", WINDOWS_1252),
            ("empty", "", WINDOWS_1252),
        ];
        for (rule, locale, expected) in cases {
            assert_eq!(for_locale(locale), expected, "{rule}");
        }
    }

    #[test]
    fn only_some_domains_have_a_default() {
        assert_eq!(for_domain("RU"), Some(WINDOWS_1251));
        assert_eq!(for_domain("de"), Some(WINDOWS_1252));
        assert_eq!(for_domain("com"), None);
    }
}
