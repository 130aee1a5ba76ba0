//! `backrank play` as its page sees it: the real program, over HTTP, with a real database.

#![cfg(feature = "play")]

mod analysis;
mod archive;
mod computer;
mod connections;
mod games;
mod guard;
mod migration;
mod profiles;
mod random_games;
mod server;
mod storage;
mod training;
