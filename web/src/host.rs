//! What every JavaScript host has, and how requests and answers cross over to it.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn steady_milliseconds() -> f64;

    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    pub fn milliseconds_since_1970() -> f64;

    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;

    /// Follows a search or a study.
    #[wasm_bindgen(typescript_type = "{ shouldStop(): boolean, progress(json: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method, js_name = shouldStop)]
    pub fn should_stop(this: &Listener) -> bool;

    #[wasm_bindgen(method)]
    pub fn progress(this: &Listener, json: &str);

    pub type RangeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;
}

/// JSON, or what JavaScript throws.
pub type Answer = Result<String, RangeError>;

pub fn now() -> Duration {
    Duration::from_secs_f64(steady_milliseconds() / 1000.0)
}

pub fn entropy() -> u64 {
    (random() * 2_f64.powi(64)) as u64
}

pub fn milliseconds(count: f64) -> anyhow::Result<Duration> {
    Duration::try_from_secs_f64(count / 1000.0)
        .map_err(|_| anyhow::anyhow!("{count} is no number of milliseconds"))
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every answer has text for keys")
}

pub fn refusal(cause: anyhow::Error) -> RangeError {
    RangeError::new(&format!("{cause:#}"))
}

pub fn answer<T: DeserializeOwned, A: Serialize>(
    request: &str,
    work: impl FnOnce(T) -> anyhow::Result<A>,
) -> Answer {
    // Read as a value first, so that errors name no line of a text that the caller never saw.
    let request = serde_json::from_str(request).and_then(serde_json::from_value);
    request.map_err(Into::into).and_then(work).map(|answer| json(&answer)).map_err(refusal)
}
