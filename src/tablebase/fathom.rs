//! A safe wrapper around Fathom, the C library that reads the tables.
#![expect(unsafe_code, reason = "calls a C library")]

use std::ffi::{CString, OsString, c_int, c_void};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use fathom_syzygy_sys as sys;
use tempfile::TempDir;

use super::{MoveProof, Proof, TableSummary, folders, is_in_reach};
use crate::chess::{Color, Position, Role};

/// Fathom's list of results has room for this many moves and an end mark.
const RESULTS: usize = 193;
/// By Fathom's codes.
const PROOFS: [Proof; 5] =
    [Proof::Loss, Proof::SavedLoss, Proof::Draw, Proof::SpoiltWin, Proof::Win];
const PROMOTIONS: [Option<Role>; 5] =
    [None, Some(Role::Queen), Some(Role::Rook), Some(Role::Bishop), Some(Role::Knight)];

/// Fathom keeps its tables in globals, so only one `Tablebase` may exist at a time.
static IS_CLAIMED: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    fn fflush(stream: *mut c_void) -> c_int;
}

/// The process's loaded tables.
pub struct Tablebase {
    pieces: u32,
    /// Unlike the other probe, the root's is not made for threads.
    root_probe: Mutex<()>,
    _masks: Option<TempDir>,
}

impl Tablebase {
    /// Opens the tables in these folders.
    pub fn load(folders: &[PathBuf]) -> io::Result<(Tablebase, TableSummary)> {
        let separator = if cfg!(windows) { ";" } else { ":" };
        let folders::Survey { summary, to_hide } = folders::survey(folders);
        let masks = (!to_hide.is_empty()).then(|| mask(&to_hide)).transpose()?;
        let all = masks.iter().map(TempDir::path).chain(folders.iter().map(PathBuf::as_path));
        let names: Vec<_> = all.map(|folder| folder.to_string_lossy()).collect();
        let list = CString::new(names.join(separator))?;
        if IS_CLAIMED.swap(true, Ordering::Acquire) {
            return Err(io::Error::other("another engine in this process has tables loaded"));
        }
        // SAFETY: the claim keeps every other caller out of Fathom, and `list` ends in a zero.
        // Fathom prints a line for each cut file; flushing keeps that from splitting a later one.
        let pieces = unsafe {
            sys::tb_init(list.as_ptr().cast());
            fflush(std::ptr::null_mut());
            sys::TB_LARGEST
        };
        let summary = TableSummary { pieces, ..summary };
        Ok((Tablebase { pieces, root_probe: Mutex::new(()), _masks: masks }, summary))
    }

    /// The most pieces in any table.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The result, which is known only straight after a capture or pawn move.
    pub fn probe(&self, position: &Position) -> Option<Proof> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passant, turn) =
            self.describe(position)?;
        let clock = position.halfmove_clock();
        // SAFETY: the tables stay loaded while `self` lives, and the position is legal and in reach.
        let code = unsafe {
            sys::tb_probe_wdl(
                white, black, kings, queens, rooks, bishops, knights, pawns, clock, 0, passant,
                turn,
            )
        };
        PROOFS.get(code as usize).copied()
    }

    pub(super) fn probe_moves(&self, position: &Position) -> Option<Vec<MoveProof>> {
        let ([white, black, kings, queens, rooks, bishops, knights, pawns], passant, turn) =
            self.describe(position)?;
        let (clock, mut results) =
            (position.halfmove_clock().min(100), [sys::TB_RESULT_FAILED; RESULTS]);
        let _only_caller = self.root_probe.lock().ok()?;
        // SAFETY: as in `probe`; the lock is held, and `results` has the length that Fathom asks for.
        let code = unsafe {
            let results = results.as_mut_ptr();
            sys::tb_probe_root(
                white, black, kings, queens, rooks, bishops, knights, pawns, clock, 0, passant,
                turn, results,
            )
        };
        if code == sys::TB_RESULT_FAILED {
            return None;
        }
        let proofs = position.legal_moves().into_iter().map(|mv| {
            let result = results
                .iter()
                .take_while(|&&result| result != sys::TB_RESULT_FAILED)
                .find(|&&result| {
                    // The crate's masks for promotion and en passant are swapped, so none is used.
                    let field = |shift: u32, mask: u32| (result >> shift & mask) as usize;
                    field(sys::TB_RESULT_FROM_SHIFT, 63) == mv.from().index()
                        && field(sys::TB_RESULT_TO_SHIFT, 63) == mv.to().index()
                        && PROMOTIONS.get(field(sys::TB_RESULT_PROMOTES_SHIFT, 7))
                            == Some(&mv.promotion())
                })?;
            let proof = *PROOFS.get((result & sys::TB_RESULT_WDL_MASK) as usize)?;
            Some(MoveProof { mv, proof, plies_to_zero: result >> sys::TB_RESULT_DTZ_SHIFT })
        });
        proofs.collect()
    }

    /// The position as Fathom takes it, if the tables could hold it.
    fn describe(&self, position: &Position) -> Option<([u64; 8], u32, u8)> {
        let ([white, black], [pawns, knights, bishops, rooks, queens, kings]) =
            (position.board().colors, position.board().roles);
        let sets = [white, black, kings, queens, rooks, bishops, knights, pawns].map(|set| set.0);
        let passant = position.en_passant().map_or(0, |square| square.index() as u32);
        is_in_reach(position, self.pieces).then_some((
            sets,
            passant,
            (position.turn() == Color::White).into(),
        ))
    }
}

/// Fathom cannot be told to skip a file. But it opens only the first of each name, and skips one of
/// the wrong length, so a folder of empty namesakes hides damaged tables from it.
fn mask(names: &[OsString]) -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("backrank-")?;
    names.iter().try_for_each(|name| fs::write(folder.path().join(name), []))?;
    Ok(folder)
}

impl Drop for Tablebase {
    fn drop(&mut self) {
        // SAFETY: no probe outlives `self`. An empty list unloads; `tb_free` would leave pointers
        // behind that the next load frees again.
        unsafe { sys::tb_init(c"".as_ptr().cast()) };
        IS_CLAIMED.store(false, Ordering::Release);
    }
}
