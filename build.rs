//! Chooses the network to embed: the project's own, or the file that `EVALFILE` names.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let chosen = env::var("EVALFILE").ok().filter(|path| !path.is_empty());
    // Seen from src/eval. An absolute path would go stale in a moved or shared target folder.
    let path = Path::new("../..").join(chosen.as_deref().unwrap_or("networks/default.nnue"));
    println!("cargo::rustc-env=BACKRANK_NETWORK={}", path.display());
}
