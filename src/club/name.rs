//! The name of a profile.

use icu_casemap::CaseMapper;
use icu_normalizer::ComposingNormalizer;
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, JoinControl, VariationSelector};

use super::ErrorKind::Invalid;
use super::Result;

const MAX_CHARACTERS: usize = 30;
/// It draws nothing, though Unicode counts it as a symbol.
const BRAILLE_BLANK: char = '\u{2800}';

/// A typed name as it is kept: composed, evenly spaced, and neither blank nor too long.
pub fn parse(typed: &str) -> Result<String> {
    let visible = typed.replace(|sign| is_invisible(sign) && !shapes_its_neighbours(sign), "");
    let name = ComposingNormalizer::new_nfc().normalize(&space_evenly(&visible)).into_owned();
    if key(&name).is_empty() {
        return Err(Invalid.because("a name needs at least one visible character"));
    }
    check_characters(&name).map(|()| name)
}

/// The rules that names have always had.
fn check_characters(name: &str) -> Result<()> {
    if name.chars().count() > MAX_CHARACTERS {
        Err(Invalid.because(format!("a name has at most {MAX_CHARACTERS} characters")))
    } else if name.contains(char::is_control) {
        Err(Invalid.because("a name cannot hold control characters"))
    } else {
        Ok(())
    }
}

/// A name from another club. Older ones allowed invisible characters, so such a name stays as it is.
pub fn inherit(name: &str) -> Result<String> {
    let was_allowed = !name.is_empty() && check_characters(name).is_ok();
    parse(name).or_else(|cause| if was_allowed { Ok(name.into()) } else { Err(cause) })
}

/// What all spellings of one name share.
pub fn key(name: &str) -> String {
    let (normalizer, visible) = (ComposingNormalizer::new_nfkc(), name.replace(is_invisible, ""));
    let plain = normalizer.normalize(&visible);
    space_evenly(&normalizer.normalize(&CaseMapper::new().fold_string(&plain)))
}

fn space_evenly(text: &str) -> String {
    text.replace(BRAILLE_BLANK, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_invisible(sign: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(sign)
}

/// Emoji and several scripts need these to look right.
fn shapes_its_neighbours(sign: char) -> bool {
    CodePointSetData::new::<JoinControl>().contains(sign)
        || CodePointSetData::new::<VariationSelector>().contains(sign)
}
