//! Chooses the network to embed, and finds out whether this build has Fathom.

use std::env;
use std::path::Path;

fn main() {
    choose_network();
    detect_fathom();
}

/// The project's own, or the file that `EVALFILE` names.
fn choose_network() {
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let chosen = env::var("EVALFILE").ok().filter(|path| !path.is_empty());
    // Seen from src/eval. An absolute path would go stale in a moved or shared target folder.
    let path = Path::new("../..").join(chosen.as_deref().unwrap_or("networks/default.nnue"));
    println!("cargo::rustc-env=BACKRANK_NETWORK={}", path.display());
}

/// Sets the cfg `fathom` by the rule that `Cargo.toml` has for that dependency.
fn detect_fathom() {
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|found| found == value);
    let can_compile = !is("CARGO_CFG_TARGET_OS", "unknown")
        && (!is("CARGO_CFG_TARGET_ENV", "msvc") || is("CARGO_CFG_MSVC_C11_ATOMICS", ""));
    println!("cargo::rustc-check-cfg=cfg(fathom)");
    if can_compile && is("CARGO_FEATURE_SYZYGY", "1") {
        println!("cargo::rustc-cfg=fathom");
    }
}
