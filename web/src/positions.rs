//! The data of `backrank/positions`, which the build writes out so that it loads no engine.

use backrank::BackRank;
use jiff::ToSpan;
use jiff::civil::date;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// Each start's back rank and White's castling files, and the numbers of the days from 1970 on.
#[wasm_bindgen(js_name = positionData)]
pub fn position_data() -> String {
    let start = |back_rank: BackRank| {
        let fen = back_rank.position().shredder_fen();
        format!("{back_rank}{}", &fen.split(' ').nth(2).unwrap_or_default()[..2])
    };
    let days = date(1970, 1, 1).series(1.day()).take(BackRank::COUNT.into());
    let daily = days.flat_map(|day| BackRank::daily(day.year(), day.month(), day.day()));
    json!({
        "starts": BackRank::all().map(start).collect::<String>(),
        "days": daily.map(BackRank::number).collect::<Vec<_>>(),
    })
    .to_string()
}
