//! A briefing for people to read.

use std::fmt::{self, Display, Formatter};

use backrank::Color;
use backrank::study::{Briefing, Continuation};

/// It tells of White's side only where Black's is the same.
pub struct Sheet<'a>(pub &'a Briefing);

impl Display for Sheet<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Briefing { best, loose_pawns, castling, traps, .. } = self.0;
        writeln!(f, "Best first moves, with White's score and chances")?;
        for Continuation { score, chances, text, .. } in best {
            writeln!(f, "  {score:>5}  {chances:2.0}%  {text}")?;
        }
        writeln!(f, "\nUndefended pawns")?;
        loose_pawns.iter().try_for_each(|pawn| writeln!(f, "  {}", pawn.text))?;
        if loose_pawns.is_empty() {
            writeln!(f, "  None.")?;
        }
        writeln!(f, "\nCastling, for White; Black's is the mirror image")?;
        for plan in castling.iter().filter(|plan| plan.color == Color::White) {
            writeln!(f, "  {:?}: {}", plan.wing, plan.text)?;
        }
        write!(f, "\nTraps")?;
        for trap in traps {
            write!(f, "\n  {}{}  {}", trap.line.text, trap.judgement.symbol(), trap.reason.text)?;
            write!(f, "\n      {} ({})", trap.refutation.text, trap.refutation.score)?;
            write!(f, ". Better is {}.", trap.better.san[0])?;
        }
        if traps.is_empty() {
            write!(f, "\n  None found: no natural first move or reply loses material.")?;
        }
        Ok(())
    }
}
