//! The server behind `backrank play`. It gives the library's club a database, an engine and the
//! time, and serves the page in `web`, which draws what it is told.

mod analysis;
mod assets;
mod computer;
mod connections;
mod error;
mod feed;
mod guard;
mod house;
mod routes;
mod store;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use backrank::club::TICK;

use house::House;
use store::Database;

/// A study searches on the thread of its request.
const STACK_BYTES: usize = 32 << 20;

/// A server that holds its port and its database, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    house: Arc<House>,
}

impl Server {
    pub fn bind(port: u16, folder: &Path, move_time: Duration) -> Result<Server> {
        let listener = listen(port)?;
        let house = Arc::new(House::new(Database::open(folder)?, move_time)?);
        Ok(Server { address: listener.local_addr()?, listener, house })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends. Nothing is held back in memory, so any end is a clean one.
    pub fn run(self) -> Result<()> {
        let router = routes::router(Arc::clone(&self.house), self.address.port());
        thread::Builder::new().spawn(move || keep_time(&self.house))?;
        self.listener.set_nonblocking(true)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(STACK_BYTES).build()?.block_on(async {
            connections::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        })
    }
}

fn keep_time(house: &House) -> ! {
    loop {
        thread::sleep(TICK);
        // A failing database shows in the next request, and the time without ticks is not counted.
        let _ = house.club().tick();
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
