//! Other values for some of the search's parameters.

use anyhow::{Context, Result, ensure};
use backrank::internals::{Params, Tunable};

/// Parameters by their indices, with their new values.
#[derive(Clone, Debug)]
pub struct Change {
    pub text: String,
    values: Vec<(usize, i32)>,
}

impl Change {
    /// Reads `a=1,b=2`.
    pub fn parse(text: &str) -> Result<Change> {
        let read = |setting: &str| {
            let (name, value) = setting.split_once('=').context("write it as name=value")?;
            let (index, value) = (parameter(name)?, value.trim().parse()?);
            let Tunable { name, min, max, .. } = Params::TUNABLES[index];
            ensure!((min..=max).contains(&value), "{name} must be from {min} to {max}");
            Ok((index, value))
        };
        Ok(Change { text: text.into(), values: text.split(',').map(read).collect::<Result<_>>()? })
    }

    pub fn apply(&self, params: &mut Params) {
        for &(index, new) in &self.values {
            params.values_mut().skip(index).take(1).for_each(|value| *value = new);
        }
    }
}

/// The index of the parameter with this name.
pub fn parameter(name: &str) -> Result<usize> {
    let index = Params::TUNABLES.iter().position(|tunable| tunable.name == name.trim());
    index.with_context(|| format!("no parameter is named '{name}'"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tuning_change_sets_its_parameters_within_their_ranges() {
        let mut params = Params::DEFAULT;
        Change::parse("knight_value=300, pawn_value = 90").unwrap().apply(&mut params);
        let bishop = Params::TUNABLES[2].default;
        assert_eq!(
            params.values_mut().map(|value| *value).take(3).collect::<Vec<_>>(),
            [90, 300, bishop]
        );
        let complaint = |text| Change::parse(text).unwrap_err().to_string();
        assert_eq!(complaint("pawn_value=1"), "pawn_value must be from 60 to 200");
        assert_eq!(complaint("pawn_value"), "write it as name=value");
    }
}
