//! The progress bars that commands show. Each clears itself when it is dropped.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar with rate and time left, over `total` of `unit`.
pub fn bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!(
        "{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{per_sec:0}}, {{eta}} left {{msg}}"
    );
    ProgressBar::new(total).with_style(style(&template))
}

/// A count of `unit` with its rate, for work that ends by the clock.
pub fn counter(unit: &str) -> ProgressBar {
    let template = format!("{{spinner}} {{human_pos}} {unit}, {{per_sec:0}}, {{msg}}");
    ProgressBar::no_length().with_style(style(&template))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}
