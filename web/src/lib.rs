//! Backrank as WebAssembly. Requests and answers are JSON, and `npm/` gives them their types.

mod cli;
mod club;
mod ending;
mod host;
mod positions;
mod rules;
mod search;
mod study;
mod uci;
