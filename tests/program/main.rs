//! The real binary: UCI conversations and the command line.

mod client;
mod command_line;
mod loads;
mod perft;
mod review;
#[cfg(fathom)]
mod syzygy;
mod uci_input;
mod uci_options;
mod uci_order;
mod uci_search;

const BACK_RANK_MATE: &str = "fen 6k1/5ppp/8/8/8/8/8/2R3K1 w - - 0 1";
