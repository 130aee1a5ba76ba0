//! The searches of the analysis board, for its workers.

use std::time::Duration;

use backrank::club::analysis::{Attempt, BriefingRequest, Inspection, LinesRequest, ReviewRequest};
use backrank::study::Analyst;
use backrank::{Report, Searcher};
use wasm_bindgen::prelude::*;

use crate::host::{self, Answer, Listener, RangeError, answer};
use crate::search::Slice;
use crate::study::Reporter;

/// Searches for live lines, in slices.
#[wasm_bindgen]
pub struct Inspector {
    searcher: Searcher,
    /// With when it began.
    inspection: Option<(Inspection, Duration)>,
}

#[wasm_bindgen]
impl Inspector {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Inspector, RangeError> {
        let searcher = Searcher::new().map_err(|cause| host::refusal(cause.into()))?;
        Ok(Inspector { searcher, inspection: None })
    }

    pub fn search(&mut self, request: &str, listener: &Listener) -> Answer {
        answer(request, |request: LinesRequest| {
            let (inspection, start) =
                &*self.inspection.insert((Inspection::new(&request)?, host::now()));
            self.searcher.set_multi_pv(inspection.lines)?;
            let mut slice =
                Slice { listener, start: *start, show: &|report| show(inspection, report) };
            let report =
                self.searcher.search(&inspection.game, inspection.limits.clone(), &mut slice);
            Ok(inspection.show(&report)?)
        })
    }

    pub fn resume(&mut self, listener: &Listener) -> Option<String> {
        let (inspection, start) = self.inspection.as_ref()?;
        let mut slice = Slice { listener, start: *start, show: &|report| show(inspection, report) };
        self.searcher.resume(&mut slice).map(|report| show(inspection, &report))
    }
}

fn show(inspection: &Inspection, report: &Report) -> String {
    host::json(&inspection.show(report).expect("a search gives legal moves"))
}

#[wasm_bindgen(js_name = reviewForPage)]
pub fn review(request: &str, listener: &Listener) -> Answer {
    answer(request, |it: ReviewRequest| {
        Ok(it.review(&mut Analyst::new()?, &Reporter(Some(listener)))?)
    })
}

#[wasm_bindgen(js_name = judgeForPage)]
pub fn judge(request: &str, listener: &Listener) -> Answer {
    answer(request, |it: Attempt| Ok(it.judge(&mut Analyst::new()?, &Reporter(Some(listener)))?))
}

#[wasm_bindgen(js_name = briefForPage)]
pub fn brief(request: &str, listener: &Listener) -> Answer {
    answer(request, |it: BriefingRequest| {
        Ok(it.brief(&mut Analyst::new()?, &Reporter(Some(listener)))?)
    })
}
