//! A studio's client, as a command. Its process cannot be forked, so a copy gets back to its own
//! state by sending its run again from `reset`, which also shows whether the answers stay the same.

use std::cell::RefCell;
use std::rc::Rc;

use super::process::Process;
use super::wire::{Line, Wire};
use crate::files::mapping::irreversible;
use crate::files::splice;
use crate::model::{Breach, Client, Event, Message, Reply, Time, words};

/// Copies share one process, which starts with the first message and again after a breach.
#[derive(Clone)]
pub struct Outside {
    link: Rc<RefCell<Link>>,
    /// The run so far.
    history: Vec<Rc<Exchange>>,
}

struct Exchange {
    t: Time,
    message: Message,
    replies: Vec<Reply>,
}

#[derive(Default)]
struct Link {
    command: String,
    process: Option<Process>,
    wire: Wire,
    /// The exchange that the process has just had.
    at: Option<Rc<Exchange>>,
    /// That of the last process, once it is gone.
    stderr: String,
}

impl Outside {
    pub fn new(command: &str) -> Self {
        Self {
            link: Rc::new(RefCell::new(Link { command: command.to_owned(), ..Link::default() })),
            history: Vec::new(),
        }
    }

    /// Sends the run so far again, and checks that it is answered as before.
    pub fn replay(&self) -> Result<(), Breach> {
        let mut link = self.link.borrow_mut();
        for exchange in &self.history {
            let replies = link.ask(exchange.t, &exchange.message)?;
            if replies != exchange.replies {
                return Err(contradiction(exchange, &replies));
            }
        }
        link.at = self.history.last().cloned();
        Ok(())
    }
}

/// What a process holds cannot be seen, so only the very same history is known to be the same state.
impl PartialEq for Outside {
    fn eq(&self, other: &Self) -> bool {
        self.history.last().map(Rc::as_ptr) == other.history.last().map(Rc::as_ptr)
    }
}

impl Client for Outside {
    fn send(&mut self, t: Time, message: &Message) -> Result<Vec<Reply>, Breach> {
        if let Message::Reset { game, .. } = message {
            irreversible(game).map_or(Ok(()), |reason| Err(Breach::Unstartable(reason)))?;
            self.history.clear();
        } else if self.link.borrow().at.as_ref().map(Rc::as_ptr) != self.history.last().map(Rc::as_ptr) {
            self.replay()?;
        }
        let mut link = self.link.borrow_mut();
        let replies = link.ask(t, message)?;
        let exchange = Rc::new(Exchange { t, message: message.clone(), replies: replies.clone() });
        link.at = Some(self.history.push_mut(exchange).clone());
        Ok(replies)
    }

    fn stderr(&self) -> String {
        let link = self.link.borrow();
        link.process.as_ref().map_or_else(|| link.stderr.clone(), Process::stderr)
    }
}

impl Link {
    fn ask(&mut self, t: Time, message: &Message) -> Result<Vec<Reply>, Breach> {
        self.at = None;
        let unstartable =
            |cause: &str| Breach::Unstartable(format!("cannot start the client `{}`: {cause}", self.command));
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(Process::start(&self.command).map_err(|error| unstartable(&error.to_string()))?),
        };
        let (line, mut replies) = (self.wire.write(t, message), Vec::new());
        let take = |line: &str| {
            match self.wire.read(line)? {
                Line::Idle => return Ok(true),
                Line::Reply(reply) => replies.push(reply),
                Line::Nothing => {}
            }
            Ok(false)
        };
        let Err(breach) = process.exchange(&line, take, || named(t, message)) else { return Ok(replies) };
        self.stderr = self.process.take().map(|process| process.stderr()).unwrap_or_default();
        Err(if let Breach::Unstartable(cause) = &breach { unstartable(cause) } else { breach })
    }
}

/// "`receipt` at 0.15 s".
fn named(t: Time, message: &Message) -> String {
    let kind = match message {
        Message::Reset { .. } => "reset",
        Message::Input(input) => input.into(),
        Message::Tick => "tick",
    };
    format!("`{kind}` at {t}")
}

fn contradiction(first: &Exchange, second: &[Reply]) -> Breach {
    let same = first.replies.iter().zip(second).take_while(|(a, b)| a == b).count();
    let [once, then] = [&first.replies[..], second].map(|replies| match replies.get(same) {
        Some(Reply::Event(event @ Event::Client { .. })) => format!("`{}`", splice::text_of(event)),
        Some(Reply::Event(event)) => format!("`{}`", words::brief(event.kind())),
        Some(Reply::Invalid(_)) => "an invalid event".to_owned(),
        Some(Reply::Animate { length, .. }) => format!("an animation of {}", length.length()),
        Some(Reply::Wake { after }) => format!("a wake after {}", after.length()),
        None => "`idle`".to_owned(),
    });
    Breach::Protocol(format!(
        "The client answered the same run in two ways. To {} it once gave {once}, and then {then}.",
        named(first.t, &first.message)
    ))
}
