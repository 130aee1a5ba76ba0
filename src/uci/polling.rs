//! The protocol on one thread, whose searches and counts look for input as they go.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::task::Poll;
use std::time::Duration;

use crossbeam_channel::{Receiver, TryRecvError};

use super::controller::{Appetite, Controller, Message};
use super::platform::{Engine, Stopper, Work};
use super::reader::{self, Input, MAX_LINE};
use super::session::Session;
use crate::chess::Position;
use crate::search::{Event, Host, Pulse, Report};

/// A count of this depth is too quick to be worth interrupting.
const UNBROKEN_DEPTH: u32 = 4;

/// What a host without threads gives the protocol.
pub trait Source {
    /// The time since any fixed moment.
    fn now() -> Duration;
    /// Decides the errors of weakened play.
    fn entropy() -> u64;
    /// More input, or none at its end. It may be pending only if it need not wait.
    fn read(&mut self, must_wait: bool) -> Poll<Option<Vec<u8>>>;
}

/// Speaks UCI until `quit`, or until the input has ended and its searches have finished.
pub fn run_polling<S: Source>(source: S, output: impl Write) -> io::Result<()> {
    let session = Engine::new(S::now, S::entropy).and_then(|engine| Session::new(engine, output));
    let controller = Controller::new(session.map_err(io::Error::other)?);
    let mut driver = Driver { controller, lines: Lines::new(source), outcome: Ok(()) };
    while !driver.controller.is_done() && driver.outcome.is_ok() {
        match driver.engine().job.take() {
            Some((work, stopper)) => driver.perform(work, &stopper),
            None => driver.wait_for_input(),
        }
    }
    driver.outcome
}

struct Driver<S, W> {
    controller: Controller<W>,
    lines: Lines<S>,
    /// A failure of the output ends everything.
    outcome: io::Result<()>,
}

impl<S: Source, W: Write> Driver<S, W> {
    fn engine(&mut self) -> &mut Engine {
        &mut self.controller.session.settings.engine
    }

    fn perform(&mut self, work: Work, stopper: &Stopper) {
        let (events, counts) = self.controller.sources();
        match work {
            Work::Search { game, limits, mut listener } => {
                let mut searcher =
                    self.engine().searcher.take().expect("one search runs at a time");
                let mut relay =
                    Relay { driver: self, stopper, listener: &mut listener, events: &events };
                let report = searcher.search(&game, limits, &mut relay);
                relay.driver.engine().searcher = Some(searcher);
                relay.tell(Event::Finished(report));
            }
            Work::Count { position, depth, counted } => {
                for mv in position.legal_moves() {
                    let Some(leaves) = self.count(&position.after(mv), depth - 1, stopper) else {
                        break;
                    };
                    let _ = counted.send((mv, leaves));
                    self.pass_on(&counts, Message::Count);
                }
                drop(counted);
                self.pass_on(&counts, Message::Count);
            }
        }
    }

    fn count(&mut self, position: &Position, depth: u32, stopper: &Stopper) -> Option<u64> {
        if self.should_stop(stopper) {
            return None;
        }
        if depth <= UNBROKEN_DEPTH {
            return Some(position.perft(depth));
        }
        let moves = position.legal_moves().into_iter();
        moves.map(|mv| self.count(&position.after(mv), depth - 1, stopper)).sum()
    }

    /// Takes the input that has come, which may stop the task.
    fn should_stop(&mut self, stopper: &Stopper) -> bool {
        while matches!(self.controller.appetite(), Appetite::Now)
            && let Poll::Ready(input) = self.lines.next(false)
        {
            self.send(Message::Input(input));
        }
        stopper.0.is_stopped.get() || self.outcome.is_err()
    }

    fn wait_for_input(&mut self) {
        if let Poll::Ready(input) = self.lines.next(true) {
            self.send(Message::Input(input));
        }
    }

    fn pass_on<T>(&mut self, news: &Receiver<T>, wrap: fn(Option<T>) -> Message) {
        let item = news.try_recv();
        if !matches!(item, Err(TryRecvError::Empty)) {
            self.send(wrap(item.ok()));
        }
    }

    fn send(&mut self, message: Message) {
        if let Err(cause) = self.controller.take(message) {
            self.outcome = Err(cause);
        }
    }
}

/// The driver, as one search's host.
struct Relay<'a, S, W> {
    driver: &'a mut Driver<S, W>,
    stopper: &'a Stopper,
    listener: &'a mut dyn FnMut(Event),
    events: &'a Receiver<Event>,
}

impl<S: Source, W: Write> Relay<'_, S, W> {
    fn tell(&mut self, event: Event) {
        (self.listener)(event);
        self.driver.pass_on(self.events, Message::Search);
    }
}

impl<S: Source, W: Write> Host for Relay<'_, S, W> {
    fn elapsed(&self) -> Duration {
        self.stopper.elapsed()
    }

    fn should_stop(&mut self) -> bool {
        self.driver.should_stop(self.stopper)
    }

    fn ponder_hit(&self) -> Option<Duration> {
        self.stopper.0.ponder_hit.get()
    }

    fn progress(&mut self, report: Report) {
        self.tell(Event::Progress(report));
    }

    fn swing(&mut self, report: Report) {
        self.tell(Event::Swing(report));
    }

    fn pulse(&mut self, pulse: Pulse) {
        self.tell(Event::Pulse(pulse));
    }
}

/// Hands out a line only once it is whole, since reading must not block.
struct Lines<S> {
    source: S,
    bytes: VecDeque<u8>,
    has_ended: bool,
}

impl<S: Source> Lines<S> {
    fn new(source: S) -> Lines<S> {
        Lines { source, bytes: VecDeque::new(), has_ended: false }
    }

    fn next(&mut self, must_wait: bool) -> Poll<Option<Input>> {
        while !self.has_ended && !self.bytes.contains(&b'\n') {
            self.bytes.truncate(MAX_LINE + 1);
            match std::task::ready!(self.source.read(must_wait)) {
                Some(more) => self.bytes.extend(more),
                None => self.has_ended = true,
            }
        }
        Poll::Ready(reader::read(&mut self.bytes, S::now).ok().flatten())
    }
}
