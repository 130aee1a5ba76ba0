//! The UCI options: one table that both lists and sets them.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::platform::Engine;
use crate::notation::CastlingStyle;
use crate::search::{self, EngineError, Level, Strength};

const DEFAULT_ELO: u32 = 1700;
const MAX_MOVE_OVERHEAD: i64 = 10_000;

/// The engine, and the options that only UCI knows.
pub(super) struct Settings {
    pub engine: Engine,
    pub chess960: bool,
    pub show_wdl: bool,
    arena_castling: bool,
    level: Strength,
    skill: Strength,
    limits_strength: bool,
    elo: Strength,
    /// The last `SyzygyPath` that loaded without a problem.
    syzygy_path: Option<String>,
}

/// What setting an option has to say.
type Outcome = Result<Vec<String>, EngineError>;
type SetNumber = dyn Fn(&mut Settings, i64) -> Result<(), EngineError>;

enum Kind {
    Button(fn(&mut Settings)),
    /// False by default.
    Check(fn(&mut Settings, bool)),
    Spin {
        default: i64,
        min: i64,
        max: i64,
        set: Box<SetNumber>,
    },
    Level,
    /// Empty by default.
    Path(fn(&mut Settings, Option<&str>) -> Outcome),
}

pub(super) struct UciOption {
    name: &'static str,
    kind: Kind,
}

fn spin<N: TryInto<i64>>(
    [default, min, max]: [N; 3],
    set: impl Fn(&mut Settings, i64) -> Result<(), EngineError> + 'static,
) -> Kind {
    let [default, min, max] = [default, min, max].map(|n| n.try_into().unwrap_or(i64::MAX));
    Kind::Spin { default, min, max, set: Box::new(set) }
}

/// Every option, in the order in which it is listed.
pub(super) fn all() -> Vec<UciOption> {
    let overhead = search::Settings::DEFAULT_MOVE_OVERHEAD.as_millis() as i64;
    let options = [
        (
            "Hash",
            spin([search::Settings::DEFAULT_HASH, 1, search::Settings::MAX_HASH], |s, n| {
                s.engine.set_hash(n as usize)
            }),
        ),
        ("Clear Hash", Kind::Button(|s| s.engine.clear_hash())),
        ("Threads", spin([1, 1, Engine::MAX_THREADS], |s, n| s.engine.set_threads(n as usize))),
        (
            "MultiPV",
            spin([1, 1, search::Settings::MAX_MULTI_PV], |s, n| s.engine.set_multi_pv(n as usize)),
        ),
        // It only tells the client that `go ponder` is understood.
        ("Ponder", Kind::Check(|_, _| {})),
        (
            "Move Overhead",
            spin([overhead, 0, MAX_MOVE_OVERHEAD], |s, n| {
                s.engine.set_move_overhead(Duration::from_millis(n as u64));
                Ok(())
            }),
        ),
        ("UCI_Chess960", Kind::Check(|s, on| s.chess960 = on)),
        ("UCI_ShowWDL", Kind::Check(|s, on| s.show_wdl = on)),
        ("Arena Castling", Kind::Check(|s, on| s.arena_castling = on)),
        (
            "EvalFile",
            Kind::Path(|s, path| s.engine.set_network(path.map(Path::new)).map(|name| vec![name])),
        ),
        ("SyzygyPath", Kind::Path(Settings::set_syzygy_path)),
        (
            "SyzygyProbeLimit",
            spin([crate::tablebase::MAX_PIECES, 0, crate::tablebase::MAX_PIECES], |s, n| {
                s.engine.set_probe_limit(n as u32);
                Ok(())
            }),
        ),
        (
            "SyzygyProbeDepth",
            spin([1, 1, 100], |s, n| {
                s.engine.set_probe_depth(n as u32);
                Ok(())
            }),
        ),
        ("Level", Kind::Level),
        (
            "Skill Level",
            spin([Strength::MAX_SKILL, 0, Strength::MAX_SKILL], |s, n| {
                Strength::from_skill(n as u32).map(|skill| s.skill = skill)
            }),
        ),
        ("UCI_LimitStrength", Kind::Check(|s, on| s.limits_strength = on)),
        (
            "UCI_Elo",
            spin([DEFAULT_ELO, Strength::MIN_ELO, Strength::MAX_ELO], |s, n| {
                Strength::from_elo(n as u32).map(|elo| s.elo = elo)
            }),
        ),
        (
            "Seed",
            spin([0, 0, i32::MAX], |s, n| {
                s.engine.set_seed((n != 0).then_some(n as u64));
                Ok(())
            }),
        ),
    ];
    options.into_iter().chain(tunables()).map(|(name, kind)| UciOption { name, kind }).collect()
}

#[cfg(feature = "tune")]
fn tunables() -> impl Iterator<Item = (&'static str, Kind)> {
    search::params::Params::TUNABLES.iter().enumerate().map(|(index, tunable)| {
        let set = move |settings: &mut Settings, value| {
            if let Some(param) = settings.engine.settings.options.params.values_mut().nth(index) {
                *param = value as i32;
            }
            Ok(())
        };
        (tunable.name, spin([tunable.default, tunable.min, tunable.max], set))
    })
}

#[cfg(not(feature = "tune"))]
fn tunables() -> impl Iterator<Item = (&'static str, Kind)> {
    std::iter::empty()
}

impl fmt::Display for UciOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match self.kind {
            Kind::Button(_) => f.write_str("button"),
            Kind::Check(_) => f.write_str("check default false"),
            Kind::Spin { default, min, max, .. } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            Kind::Level => {
                write!(f, "combo default {}", Level::Expert)?;
                Level::ALL.iter().try_for_each(|level| write!(f, " var {level}"))
            }
            Kind::Path(_) => f.write_str("string default <empty>"),
        }
    }
}

impl Settings {
    pub fn new(engine: Engine) -> Result<Settings, EngineError> {
        Ok(Settings {
            engine,
            chess960: false,
            show_wdl: false,
            arena_castling: false,
            level: Strength::FULL,
            skill: Strength::FULL,
            limits_strength: false,
            elo: Strength::from_elo(DEFAULT_ELO)?,
            syzygy_path: None,
        })
    }

    pub fn castling_style(&self) -> CastlingStyle {
        match (self.chess960, self.arena_castling) {
            (false, _) => CastlingStyle::Classical,
            (true, false) => CastlingStyle::KingTakesRook,
            (true, true) => CastlingStyle::Letters,
        }
    }

    fn set_syzygy_path(&mut self, list: Option<&str>) -> Outcome {
        // Tournament managers repeat every option before every game.
        if list.is_some() && list == self.syzygy_path.as_deref() {
            return Ok(Vec::new());
        }
        // A colon belongs to a drive letter on Windows; elsewhere either mark separates.
        let names = list.unwrap_or_default().split(|c| c == ';' || c == ':' && !cfg!(windows));
        let names = names.map(|name| name.trim().trim_matches('"')).filter(|name| !name.is_empty());
        self.syzygy_path = None;
        let found = self.engine.set_tablebases(&names.map(Into::into).collect::<Vec<_>>())?;
        if found.problems.is_empty() && found.wdl_tables > 0 {
            self.syzygy_path = list.map(Into::into);
        }
        let total = format!(
            "found {} WDL and {} DTZ tables, of up to {} pieces",
            found.wdl_tables, found.dtz_tables, found.pieces
        );
        let problems = found.problems.iter().map(|problem| format!("ERROR SyzygyPath: {problem}"));
        Ok(problems.chain(list.map(|_| total)).collect())
    }

    /// Sets an option. Success may come with messages; failure names the cause.
    pub fn set(&mut self, name: &str, value: &str) -> Result<Vec<String>, String> {
        let option = all().into_iter().find(|option| option.name.eq_ignore_ascii_case(name));
        let UciOption { name, kind } =
            option.ok_or_else(|| format!("no option is named '{name}'"))?;
        let refusal = |wanted: &str| format!("{name} must be {wanted}, not '{value}'");
        let outcome = match kind {
            Kind::Button(press) => {
                press(self);
                Ok(Vec::new())
            }
            Kind::Check(set) => {
                set(
                    self,
                    value.to_ascii_lowercase().parse().map_err(|_| refusal("true or false"))?,
                );
                Ok(Vec::new())
            }
            Kind::Spin { min, max, set, .. } => {
                let number = value.parse().ok().filter(|number| (min..=max).contains(number));
                let wanted = format!("a whole number from {min} to {max}");
                set(self, number.ok_or_else(|| refusal(&wanted))?).map(|()| Vec::new())
            }
            Kind::Level => value.parse::<Level>().map(|level| {
                self.level = level.into();
                Vec::new()
            }),
            Kind::Path(set) => {
                // Windows puts quotes around a copied path.
                let path = value.trim_matches('"');
                set(self, Some(path).filter(|&path| !path.is_empty() && path != "<empty>"))
            }
        };
        // The weakest setting in force wins, so their order never matters.
        let by_elo = if self.limits_strength { self.elo } else { Strength::FULL };
        self.engine.set_strength(self.level.min(self.skill).min(by_elo));
        outcome.map_err(|error| format!("{name}: {error}"))
    }
}
