//! The progress bar that every command shows.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar with rate and time left, over `total` of `unit`.
pub fn bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!(
        "{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{per_sec:0}}, {{eta}} left {{msg}}"
    );
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(total).with_style(style)
}
