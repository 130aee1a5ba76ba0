//! The name of a profile.

use unicode_normalization::UnicodeNormalization;

use super::error::{Error, Result};

const MAX_CHARACTERS: usize = 30;

/// A name that is composed, evenly spaced, and neither empty nor too long.
pub struct Name(String);

impl Name {
    pub fn parse(typed: &str) -> Result<Name> {
        let visible = typed.replace(is_invisible, "");
        let name: String = visible.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if name.is_empty() {
            Err(Error::invalid("a name needs at least one character"))
        } else if name.chars().count() > MAX_CHARACTERS {
            Err(Error::invalid(format!("a name has at most {MAX_CHARACTERS} characters")))
        } else if name.contains(char::is_control) {
            Err(Error::invalid("a name cannot hold control characters"))
        } else {
            Ok(Name(name))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What all spellings of one profile share.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }
}

/// Zero-width spaces and direction marks come along with pasted text, and would make twins.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}' | '\u{feff}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
