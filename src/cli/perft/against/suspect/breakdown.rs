//! An engine that gave no usable answer.

use std::fmt;
use std::time::Duration;

use super::process::{Process, Silence};

const SHOWN_CHARACTERS: usize = 160;

#[derive(Debug)]
pub struct Breakdown {
    /// What the engine did, as in "the engine hung".
    pub deed: String,
    /// The last commands, the very last included.
    pub sent: Vec<String>,
    printed: Vec<String>,
    pub is_crash: bool,
}

impl Breakdown {
    pub fn nonsense(process: &Process, sent: &[String]) -> Breakdown {
        Breakdown::new("printed something other than a count".into(), process, sent)
    }

    pub fn of(silence: Silence, waited: Duration, process: &Process, sent: &[String]) -> Breakdown {
        let seconds = waited.as_secs_f64();
        let is_crash = matches!(silence, Silence::Ended(status) if !status.success());
        let deed = match silence {
            Silence::Ended(status) if status.success() => "quit without an answer".into(),
            Silence::Ended(status) => format!("crashed ({status})"),
            Silence::Late if process.last_lines.is_empty() => {
                format!("hung: no answer in {seconds:.1} s (--timeout allows more)")
            }
            Silence::Late => format!(
                "hung or printed nonsense: no full answer in {seconds:.1} s (--timeout allows more)"
            ),
        };
        Breakdown { is_crash, ..Breakdown::new(deed, process, sent) }
    }

    fn new(deed: String, process: &Process, sent: &[String]) -> Breakdown {
        Breakdown {
            deed,
            sent: sent.to_vec(),
            printed: process.last_lines.clone().into(),
            is_crash: false,
        }
    }
}

impl fmt::Display for Breakdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the engine {}", self.deed)?;
        if !self.printed.is_empty() {
            write!(f, "\nThe last that it printed:")?;
        }
        for line in &self.printed {
            write!(f, "\n  {line:.SHOWN_CHARACTERS$}")?;
        }
        write!(f, "\nThe last that it got:")?;
        self.sent.iter().try_for_each(|command| write!(f, "\n  {command}"))
    }
}

impl std::error::Error for Breakdown {}
