//! `bindgen WASM FOLDER` writes the module's JavaScript side, so that nobody must install a tool
//! whose version has to match the crate's exactly.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen WASM FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("backrank")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
