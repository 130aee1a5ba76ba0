//! Signing in and out, and renaming and deleting profiles.

use super::ErrorKind::Conflict;
use super::{Club, Leaderboard, Profile, Result, Store, name};

impl<S: Store> Club<S> {
    /// Who is signed in, and who has won what.
    pub fn leaderboard(&self) -> Result<Leaderboard> {
        let with_wins = |profile: Profile| Ok((self.store.tallies(Some(profile.id))?, profile));
        let profiles = self.store.profiles()?.into_iter().map(with_wins).collect::<Result<_>>()?;
        Ok(Leaderboard::new(&self.store.tallies(None)?, profiles))
    }

    /// Signs in under a new or known name. The profile takes over the guest's games, and those
    /// that nobody has begun.
    pub fn sign_in(&mut self, typed: &str) -> Result<Leaderboard> {
        self.change_profiles(|store| {
            let profile = match find(store, typed)? {
                Some(known) => known,
                None => Profile { id: 0, name: name::parse(typed)?, signed_in: false },
            };
            sign_out(store)?;
            let id = Some(store.save_profile(&Profile { signed_in: true, ..profile })?);
            store.move_games(None, id)?;
            store.move_untouched_games(id)
        })
    }

    /// Leaves the board to a guest.
    pub fn sign_out(&mut self) -> Result<Leaderboard> {
        self.change_profiles(|store| {
            sign_out(store)?;
            store.move_untouched_games(None)
        })
    }

    /// Gives a profile a name that no other has.
    pub fn rename_profile(&mut self, name: &str, typed: &str) -> Result<Leaderboard> {
        self.change_profiles(|store| {
            let (profile, name) = (expect(store, name)?, name::parse(typed)?);
            if let Some(other) = find(store, &name)?.filter(|other| other.id != profile.id) {
                return Err(Conflict.because(format!(
                    "there is a profile {0} already. To give it these games and points, delete \
                     this profile and sign in as {0}",
                    other.name
                )));
            }
            store.save_profile(&Profile { name, ..profile }).map(drop)
        })
    }

    /// Deletes a profile. Its games and points become the guest's.
    pub fn delete_profile(&mut self, name: &str) -> Result<Leaderboard> {
        self.change_profiles(|store| {
            let id = expect(store, name)?.id;
            store.move_games(Some(id), None)?;
            store.remove_profile(id)
        })
    }

    fn change_profiles(&mut self, work: impl FnOnce(&mut S) -> Result<()>) -> Result<Leaderboard> {
        self.store.atomically(work)?;
        self.leaderboard()
    }
}

pub fn signed_in(store: &impl Store) -> Result<Option<Profile>> {
    Ok(store.profiles()?.into_iter().find(|profile| profile.signed_in))
}

fn sign_out(store: &mut impl Store) -> Result<()> {
    let Some(profile) = signed_in(store)? else { return Ok(()) };
    store.save_profile(&Profile { signed_in: false, ..profile }).map(drop)
}

/// An older store may hold twins and blank names. Each stays within reach by its exact spelling.
pub fn find(store: &impl Store, typed: &str) -> Result<Option<Profile>> {
    let (profiles, key) = (store.profiles()?, name::key(typed));
    let exact = profiles.iter().find(|profile| profile.name == typed);
    let alike = || profiles.iter().find(|known| !key.is_empty() && name::key(&known.name) == key);
    Ok(exact.or_else(alike).cloned())
}

fn expect(store: &impl Store, name: &str) -> Result<Profile> {
    find(store, name)?.ok_or_else(|| Conflict.because(format!("there is no profile {name}")))
}
