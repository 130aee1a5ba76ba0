//! All games, profiles and reviews as one file, which any club can take in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ErrorKind::{Failed, Invalid};
use super::analysis::KeptReview;
use super::{
    Club, Download, GameId, Profile, ProfileId, Result, SavedGame, Selection, Store, name, profiles,
};

const FORMAT: &str = "backrank-club";
const VERSION: u32 = 1;
/// The largest file that is taken in.
pub const MAX_ARCHIVE_BYTES: usize = 128 << 20;

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Archive {
    format: String,
    version: u32,
    profiles: Vec<Profile>,
    games: Vec<SavedGame>,
    reviews: Vec<(String, KeptReview)>,
}

/// How much of a file was new.
#[derive(Default, Serialize)]
pub struct Imported {
    games: usize,
    profiles: usize,
}

impl<S: Store> Club<S> {
    /// Everything but the games that nobody has begun.
    pub fn export(&self) -> Result<Download> {
        let mut games = all_games(&self.store)?;
        games.reverse();
        let (profiles, reviews) = (self.store.profiles()?, self.store.reviews()?);
        let archive = Archive { format: FORMAT.into(), version: VERSION, profiles, games, reviews };
        let text = serde_json::to_string(&archive).map_err(|cause| Failed.because(cause))?;
        Ok(Download { name: "backrank-games.json".into(), text })
    }

    /// Adds what the club lacks, all or nothing. Profiles of one name become one.
    pub fn import(&mut self, file: &[u8]) -> Result<Imported> {
        let Archive { profiles, games, reviews, .. } = read(file)?;
        self.store.atomically(|store| {
            let mut imported = Imported::default();
            let ids = adopt_profiles(store, profiles, &mut imported)?;
            let mut known = BTreeMap::<_, Vec<_>>::new();
            all_games(store)?
                .into_iter()
                .for_each(|game| known.entry(game.dealt_at).or_default().push(game));
            for game in games {
                let game = checked(&game, &ids)?;
                if let Some(id) = place(&game, known.get(&game.dealt_at).map_or(&[], Vec::as_slice))
                {
                    store.save_game(&SavedGame { id, ..game })?;
                    imported.games += 1;
                }
            }
            reviews.iter().try_for_each(|(key, review)| store.save_review(key, review))?;
            Ok(imported)
        })
    }
}

fn all_games(store: &impl Store) -> Result<Vec<SavedGame>> {
    store.games(Selection::Before(GameId::MAX), u32::MAX)
}

fn read(file: &[u8]) -> Result<Archive> {
    if file.len() > MAX_ARCHIVE_BYTES {
        return Err(Invalid.because(format!(
            "the file is larger than the limit of {} MB",
            MAX_ARCHIVE_BYTES >> 20
        )));
    }
    // An editor may have saved it with a byte-order mark.
    let (text, ..) = encoding_rs::UTF_8.decode(file);
    let foreign =
        |cause| Invalid.because(format!("this is no whole export of backrank's games: {cause}"));
    match serde_json::from_str(&text).map_err(foreign)? {
        Label { format, .. } if format != FORMAT => {
            Err(Invalid.because(format!("this file's format is {format}, not {FORMAT}")))
        }
        Label { version: VERSION, .. } => serde_json::from_str(&text).map_err(foreign),
        Label { version, .. } => Err(Invalid
            .because(format!("this file has version {version}; a newer backrank can read it"))),
    }
}

/// The numbers that the file's profiles have here.
fn adopt_profiles(
    store: &mut impl Store,
    theirs: Vec<Profile>,
    imported: &mut Imported,
) -> Result<BTreeMap<ProfileId, ProfileId>> {
    let mut adopt = |profile: Profile| {
        if let Some(known) = profiles::find(store, &profile.name)? {
            return Ok((profile.id, known.id));
        }
        imported.profiles += 1;
        let name = name::inherit(&profile.name).map_err(|cause| {
            Invalid.because(format!("profile {} of the file is damaged: {cause}", profile.id))
        })?;
        Ok((profile.id, store.save_profile(&Profile { id: 0, name, signed_in: false })?))
    };
    theirs.into_iter().map(&mut adopt).collect()
}

/// The game with its moves replayed, so that its result and points are its own, and its clock stopped.
fn checked(game: &SavedGame, ids: &BTreeMap<ProfileId, ProfileId>) -> Result<SavedGame> {
    let damaged =
        |cause| Invalid.because(format!("game {} of the file is damaged: {cause}", game.id));
    let mut record = game.restore(None).map_err(damaged)?;
    record.interrupt_clock();
    let profile_id = game.profile_id.and_then(|id| ids.get(&id).copied());
    Ok(SavedGame { profile_id, ..SavedGame::of(&record) })
}

/// The number under which to store a game, given those of the same deal: none if one of them holds
/// it already, that of one which it continues, and otherwise 0 for a new one.
fn place(game: &SavedGame, known: &[SavedGame]) -> Option<GameId> {
    let continues = |later: &SavedGame, earlier: &SavedGame| {
        earlier.ending.is_none()
            && earlier.played_at <= later.played_at
            && later.moves.starts_with(&earlier.moves)
    };
    let is_same = |other: &SavedGame| (&other.moves, &other.ending) == (&game.moves, &game.ending);
    let mut known = known.iter().filter(|other| other.start_fen == game.start_fen);
    let is_held = known.clone().any(|other| is_same(other) || continues(other, game));
    (!is_held).then(|| known.find(|other| continues(game, other)).map_or(0, |other| other.id))
}
