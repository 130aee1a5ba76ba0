//! The order of things: which commands act at once during a search, and which wait their turn.

use std::io::{self, Write};
use std::time::Duration;

use crossbeam_channel::{Receiver, never, unbounded};

use super::backlog::{self, Backlog, Urgency};
use super::command::Command;
use super::go::Go;
use super::output;
use super::platform::{self, Moment, Stopper};
use super::reader::Input;
use super::session::Session;
use crate::chess::Move;
use crate::search::{Event, Report};

/// How long a task runs before input is read beyond an ample backlog, in case a `stop` lies there.
const READ_DELAY: Duration = Duration::from_millis(50);

/// What can happen. Each source ends with none.
pub(super) enum Message {
    Input(Option<Input>),
    Search(Option<Event>),
    Count(Option<(Move, u64)>),
}

/// When the next line of input is wanted.
pub(super) enum Appetite {
    Now,
    From(Moment),
    None,
}

/// What the engine is busy with.
enum Task {
    Search(Searching),
    Perft(Counting),
}

struct Searching {
    events: Receiver<Event>,
    stopper: Stopper,
    /// Only `stop` may release the move.
    is_infinite: bool,
    /// `ponderhit` may release it too.
    is_pondering: bool,
    /// The result, if it came before it may be told.
    held: Option<Report>,
}

struct Counting {
    counts: Receiver<(Move, u64)>,
    stopper: Stopper,
    moves_left: usize,
    total: u64,
}

pub(super) struct Controller<W> {
    pub session: Session<W>,
    task: Option<Task>,
    /// When the last task began or ended.
    last_change: Moment,
    backlog: Backlog,
    /// Whether commands were refused since the backlog was last empty.
    has_overflowed: bool,
    /// Whether one of those was a `position`.
    has_lost_position: bool,
    /// A `stop` holds for the task and the whole backlog, and no input is taken until both are done.
    is_stopping: bool,
    is_input_closed: bool,
    is_quitting: bool,
}

impl<W: Write> Controller<W> {
    pub fn new(session: Session<W>) -> Self {
        Controller {
            last_change: platform::now(&session.settings.engine),
            session,
            task: None,
            backlog: Backlog::default(),
            has_overflowed: false,
            has_lost_position: false,
            is_stopping: false,
            is_input_closed: false,
            is_quitting: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.task.is_none() && (self.is_quitting || self.is_input_closed)
    }

    /// A script that is far ahead waits in its pipe, unless only a command could end the task.
    pub fn appetite(&self) -> Appetite {
        let is_endless =
            matches!(&self.task, Some(Task::Search(task)) if task.is_infinite || task.is_pondering);
        if self.is_stopping || self.is_input_closed || self.backlog.is_full() && !is_endless {
            Appetite::None
        } else if self.backlog.is_ample() && self.now() < self.last_change + READ_DELAY {
            Appetite::From(self.last_change + READ_DELAY)
        } else {
            Appetite::Now
        }
    }

    /// Where the running task's news come from: a search's, or a count's.
    pub fn sources(&self) -> (Receiver<Event>, Receiver<(Move, u64)>) {
        match &self.task {
            Some(Task::Search(task)) if task.held.is_none() => (task.events.clone(), never()),
            Some(Task::Perft(task)) => (never(), task.counts.clone()),
            _ => (never(), never()),
        }
    }

    pub fn take(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Input(Some(input)) => self.accept(input)?,
            Message::Input(None) => self.is_input_closed = true,
            Message::Search(event) => self.follow_search(event)?,
            Message::Count(count) => self.follow_perft(count)?,
        }
        self.settle()
    }

    fn now(&self) -> Moment {
        platform::now(&self.session.settings.engine)
    }

    fn accept(&mut self, input: Input) -> io::Result<()> {
        match (input.command(), &mut self.task) {
            (command, None) => return self.execute(command, input.arrived.max(self.last_change)),
            (Command::Nothing, _) => {}
            (Command::Stop, _) => self.is_stopping = true,
            (Command::IsReady, Some(Task::Search(_))) => self.session.say("readyok")?,
            (Command::Debug(on), _) => self.session.debug = on,
            (Command::Quit, Some(Task::Search(_))) => {
                self.backlog = Backlog::default();
                (self.is_stopping, self.is_quitting) = (true, true);
            }
            (Command::PonderHit, Some(Task::Search(task))) if task.is_pondering => {
                task.is_pondering = false;
                task.stopper.ponder_hit();
            }
            (command, _) if self.backlog.is_full() => self.overflow(&command)?,
            // That includes `isready` and `quit` during a count, as scripts expect.
            (command, _) => self.backlog.push(&command, input.line),
        }
        Ok(())
    }

    /// Drops a command for which there is no room, and says so once.
    fn overflow(&mut self, command: &Command) -> io::Result<()> {
        self.has_lost_position |= matches!(command, Command::Position(_));
        if std::mem::replace(&mut self.has_overflowed, true) {
            return Ok(());
        }
        let limit = backlog::MAX_MEGABYTES;
        self.session
            .complain(&format!("commands beyond the {limit} MB that may wait for stop are dropped"))
    }

    fn execute(&mut self, command: Command, arrived: Moment) -> io::Result<()> {
        let session = &mut self.session;
        match command {
            Command::Nothing | Command::Stop | Command::PonderHit => {}
            Command::Uci => session.introduce()?,
            Command::IsReady => session.say("readyok")?,
            Command::NewGame => session.settings.engine.new_game(),
            Command::SetOption { name, value } => session.set_option(&name, &value)?,
            Command::Position(game) => session.set_game(game)?,
            Command::Go(go) => self.start_search(*go, arrived)?,
            Command::Perft(depth) => self.start_perft(depth)?,
            Command::Quit => self.is_quitting = true,
            Command::Debug(on) => session.debug = on,
            Command::Help => session.say(output::HELP)?,
            Command::Eval => session.evaluate()?,
            Command::Display => session.display()?,
            #[cfg(feature = "tune")]
            Command::Spsa => session.say(&output::spsa_table())?,
            Command::Invalid(cause) => session.complain(&cause)?,
        }
        Ok(())
    }

    fn start_search(&mut self, mut go: Go, arrived: Moment) -> io::Result<()> {
        let Some(game) = self.session.game()? else { return self.session.say(output::NO_MOVE) };
        // A mistyped limit must not turn into a search without end.
        let is_refused = !(go.errors.is_empty() || go.has_limit() || go.infinite);
        let limits = go.resolve(game.position());
        go.errors.iter().try_for_each(|cause| self.session.complain(cause))?;
        if is_refused {
            return self.session.say(output::NO_MOVE);
        }
        let ((news, events), is_pondering) = (unbounded(), limits.ponder);
        let listener = move |event| drop(news.send(event));
        self.task = Some(Task::Search(Searching {
            is_infinite: go.infinite || !go.has_limit(),
            is_pondering,
            stopper: self.session.settings.engine.search_with(arrived, &game, limits, listener),
            events,
            held: None,
        }));
        self.last_change = self.now();
        while let Some(line) = self.backlog.pop_urgent(Urgency::AnySearch) {
            self.resume(line)?;
        }
        let hit = is_pondering.then(|| self.backlog.pop_urgent(Urgency::PonderSearch)).flatten();
        hit.map_or(Ok(()), |line| self.resume(line))
    }

    fn start_perft(&mut self, depth: Result<u32, String>) -> io::Result<()> {
        // A script waits for the closing line, whatever has gone wrong.
        let game = match &depth {
            Ok(_) => self.session.game()?,
            Err(cause) => self.session.complain(cause).map(|()| None)?,
        };
        let (Ok(depth), Some(game)) = (depth, game) else {
            return self.session.say(&output::perft_total(0));
        };
        if depth == 0 {
            return self.session.say(&output::perft_total(1));
        }
        let moves_left = game.position().legal_moves().len();
        let (counts, stopper) = self.session.settings.engine.divide(*game.position(), depth);
        self.task = Some(Task::Perft(Counting { counts, stopper, moves_left, total: 0 }));
        self.last_change = self.now();
        Ok(())
    }

    fn follow_search(&mut self, event: Option<Event>) -> io::Result<()> {
        let Some(Task::Search(task)) = &mut self.task else { return Ok(()) };
        match event {
            Some(Event::Progress(report) | Event::Swing(report)) => self.session.show(&report)?,
            Some(Event::Pulse(pulse)) => {
                self.session.say(&output::pulse(&pulse, self.session.settings.castling_style()))?
            }
            Some(Event::Finished(report)) => task.held = Some(report),
            None => {
                self.task = None;
                self.session.complain("the search failed")?;
                self.session.say(output::NO_MOVE)?;
            }
        }
        Ok(())
    }

    fn follow_perft(&mut self, count: Option<(Move, u64)>) -> io::Result<()> {
        let Some(Task::Perft(task)) = &mut self.task else { return Ok(()) };
        if let Some((mv, leaves)) = count {
            (task.moves_left, task.total) = (task.moves_left - 1, task.total + leaves);
            let mv = mv.uci(self.session.settings.castling_style());
            return self.session.say(&format!("{mv}: {leaves}"));
        }
        let total = (task.moves_left == 0).then_some(task.total);
        (self.task, self.last_change) = (None, self.now());
        total.map_or(Ok(()), |total| self.session.say(&output::perft_total(total)))
    }

    /// Stops, releases and starts whatever the last message has made due.
    fn settle(&mut self) -> io::Result<()> {
        loop {
            match &self.task {
                Some(Task::Perft(task)) => {
                    if self.is_stopping {
                        task.stopper.stop();
                    }
                    return Ok(());
                }
                Some(Task::Search(task)) => {
                    let must_wait = task.is_infinite || task.is_pondering;
                    // With the input closed, nothing else could ever end the wait.
                    let is_stopped = self.is_stopping || must_wait && self.is_input_closed;
                    if is_stopped {
                        task.stopper.stop();
                    }
                    let Some(report) = task.held.as_ref().filter(|_| is_stopped || !must_wait)
                    else {
                        return Ok(());
                    };
                    self.session.answer(report)?;
                    (self.task, self.last_change) = (None, self.now());
                }
                None => match self.backlog.pop().filter(|_| !self.is_quitting) {
                    Some(line) => self.resume(line)?,
                    None => {
                        (self.is_stopping, self.has_overflowed) = (false, false);
                        if std::mem::take(&mut self.has_lost_position) {
                            self.session.set_game(Err("the last position was dropped".into()))?;
                        }
                        return Ok(());
                    }
                },
            }
        }
    }

    /// Takes a waiting command as if it arrived now, so that each search of a piped script gets its
    /// full time.
    fn resume(&mut self, line: Vec<u8>) -> io::Result<()> {
        self.accept(Input { line, arrived: self.now() })
    }
}
