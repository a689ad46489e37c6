//! What a page does differently once it is in UTF-8.

use super::Converted;
use charsniff_metascan::{Token, tokens};

/// What a converted page will send to its server as UTF-8, and used to send in a legacy encoding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SideEffects {
    /// How many forms have no `accept-charset`.
    pub forms: usize,
    /// How many links have characters outside ASCII in their query.
    pub queries: usize,
}

impl Converted<'_> {
    /// Finds what the server must now expect in UTF-8. It reads the text as HTML.
    pub fn side_effects(&self) -> SideEffects {
        let mut effects = SideEffects::default();
        if !self.decision.encoding.is_legacy() {
            return effects;
        }
        let mut has_own_charset = false;
        for token in tokens(self.text.as_bytes()) {
            match token {
                Token::Attribute { name, value } => match name.as_bytes() {
                    b"accept-charset" => has_own_charset = true,
                    b"href" | b"src" | b"action" => {
                        effects.queries += usize::from(has_non_ascii_query(&self.text[value]))
                    }
                    _ => {}
                },
                Token::Tag(tag) => {
                    effects.forms += usize::from(
                        tag.name.as_bytes() == b"form" && !tag.is_end && !has_own_charset,
                    );
                    has_own_charset = false;
                }
                Token::Text(_) | Token::Comment(_) => {}
            }
        }
        effects
    }
}

/// A path and a fragment are UTF-8 in any page. Only the query follows the page's encoding.
fn has_non_ascii_query(url: &str) -> bool {
    let before_fragment = url.split('#').next().unwrap_or_default();
    before_fragment.split_once('?').is_some_and(|(_, query)| !query.is_ascii())
}
