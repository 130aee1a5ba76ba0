//! The server behind `backrank play`. It alone knows the rules and the score; the page in `web`
//! draws what it is told.

mod assets;
mod club;
mod computer;
mod connections;
mod error;
mod guard;
mod leaderboard;
mod name;
mod record;
mod routes;
mod store;
mod view;
mod words;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};

use club::Club;
use computer::Computer;
use store::Store;

/// A server that holds its port and its database, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    club: Club,
}

impl Server {
    pub fn bind(port: u16, folder: &Path, move_time: Duration) -> Result<Server> {
        let listener = listen(port)?;
        let club = Club::new(Store::open(folder)?, Computer::new(move_time)?);
        Ok(Server { address: listener.local_addr()?, listener, club })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends. Nothing is held back in memory, so any end is a clean one.
    pub fn run(self) -> Result<()> {
        let router = routes::router(self.club, self.address.port());
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            connections::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        })
    }
}

fn listen(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {port} is in use. If `backrank play` is already running, open \
             http://127.0.0.1:{port}/; otherwise choose another port with --port"
        ),
        _ => anyhow!("cannot listen on port {port} ({error}): choose another with --port"),
    })
}
