//! Any text is refused, or gives a position whose FENs and moves all read back the same.
#![no_main]

use backrank::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(position) = Position::from_fen(text) else { return };
    assert_eq!(Position::from_fen(&position.shredder_fen()), Ok(position));
    for mv in position.legal_moves() {
        let next = position.play(mv).unwrap();
        assert_eq!(Position::from_fen(&next.fen()), Ok(next));
        assert_eq!(position.parse_move(&position.san(mv).unwrap()), Ok(mv));
    }
});
