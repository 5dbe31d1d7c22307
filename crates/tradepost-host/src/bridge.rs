//! A host as one call that takes and gives JSON, for engines whose games are not written in Rust.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tradepost_core::{Command, Event, InstanceId, Mistake, Request};
use tradepost_load::{Diagnostic, Diagnostics};

use crate::{Answer, Holdings, Host, OnlineRequest, Prompt};

/// One player's shop behind [`send`](Self::send). An engine's own code needs only a loop around that.
///
/// | It sends | `done` has |
/// | --- | --- |
/// | `{"request": REQUEST}` | The protocol's reply |
/// | `"begin"`, `"next_visit"` | The same, for all that leads to that visit |
/// | `"holdings"`, `"save"`, `"hash"` | What the player holds; a save; the state's hash |
/// | `{"restore": SAVE}`, `{"run": SCRIPT}` | The warnings; a line of JSON for each command |
/// | `{"set": [VARIABLE, DECIMAL]}`, `{"also_buys": [VENDOR, ITEM, true]}`, `"refresh"` | Nothing |
/// | `{"destroy": INSTANCE}` | Whether it was held |
/// | `{"as": NAME}` | Nothing. It changes to another player, who is new the first time. The first is `player` |
/// | `{"guest": REQUEST}` | The answer to the text of a request from [a peer's client](crate::Client::of_peer), if a player may ask that |
///
/// With `done` come the `events`, or `null` if nothing has changed. A failure has `problems` instead,
/// and a `code`: `bad_request`, `bad_player` or `busy`.
///
/// With a game's own player, it first gets prompts: `ask` is `holdings`, `has_room` or `apply`, with any
/// `changes`. The engine calls that method of the game's, and sends `{"answer": RESULT}` or
/// `{"fault": [MESSAGE, FIX]}`. Meanwhile the game can ask questions, and change nothing.
#[derive(Debug)]
pub struct Bridge {
    host: Host,
    /// The message that is waiting for the game to report the player's holdings.
    waiting: Option<Message>,
    /// The JSON of the holdings that were last reported. Most calls get the same text, and can skip
    /// parsing it.
    held: String,
    /// Whether the holdings have changed since the game last got events.
    has_news: bool,
    /// Whether the latest exchange is for a `plan` request.
    is_planning: bool,
    /// It is called through this pointer, so that a program without scripts links none of their code.
    run_script: Option<RunScript>,
}

type RunScript = fn(&mut Host, &str) -> Result<(String, Vec<Event>), Diagnostics>;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Request(Box<RawValue>),
    Begin,
    NextVisit,
    Holdings,
    Save,
    Hash,
    Restore(String),
    Run(String),
    Set(String, String),
    AlsoBuys(String, String, bool),
    Refresh,
    Destroy(InstanceId),
    As(String),
    Guest(String),
    Answer(Box<RawValue>),
    Fault(String, String),
}

/// A code, and the problems.
struct Failure(&'static str, Diagnostics);

impl From<Mistake> for Failure {
    fn from(mistake: Mistake) -> Self {
        Self::of("bad_request", mistake)
    }
}

impl Failure {
    fn of(code: &'static str, Mistake { message, fix, .. }: Mistake) -> Self {
        Self(code, Diagnostic::new("", message, fix).into())
    }
}

fn holdings(json: &str) -> Result<Holdings, Mistake> {
    serde_json::from_str(json).map_err(|error| {
        let fix = "give whole numbers, and instances as they were stored";
        Mistake::new(format!("the player's holdings cannot be read: {error}"), fix)
    })
}

impl Bridge {
    /// Wraps a host.
    pub fn new(host: Host) -> Self {
        Self { run_script: Some(Host::run), ..Self::without_scripts(host) }
    }

    /// The same, but it refuses `run`. That makes a program smaller.
    pub fn without_scripts(host: Host) -> Self {
        let (waiting, held, has_news, is_planning, run_script) = Default::default();
        Self { host, waiting, held, has_news, is_planning, run_script }
    }

    /// The host.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// Takes one message. `has_player` says whether the game has a player of its own.
    pub fn send(&mut self, message: &str, has_player: bool) -> Value {
        self.take(message, has_player).unwrap_or_else(|Failure(code, problems)| {
            json!({"code": code, "problems": Vec::from_iter(problems.iter().map(Diagnostic::to_value))})
        })
    }

    fn take(&mut self, message: &str, has_player: bool) -> Result<Value, Failure> {
        let message = serde_json::from_str(message);
        let message = message.map_err(|error| Mistake::new(error, "check the arguments' types"))?;
        match message {
            Message::Answer(json) => return self.resume(Ok(json.get())),
            Message::Fault(message, fix) => return self.resume(Err(Mistake::new(message, &fix))),
            _ if self.waiting.is_some() || self.host.exchange.is_some() => {
                return self.answer_meanwhile(message);
            }
            _ => self.host.has_stand_in = !has_player,
        }
        // Leaving skips the holdings prompt, so that a bug in the game cannot trap the player at
        // the counter.
        let is_leaving = matches!(&message, Message::Request(json)
            if Request::parse(json.get()) == Ok(Request::Execute(Command::leave())));
        if !has_player
            || is_leaving
            || matches!(
                message,
                Message::Save | Message::Restore(_) | Message::AlsoBuys(..) | Message::As(_)
            )
        {
            return self.act(message);
        }
        self.waiting = Some(message);
        Ok(json!({"ask": "holdings"}))
    }

    /// Handles a message that the game sends while it is answering a prompt.
    fn answer_meanwhile(&mut self, message: Message) -> Result<Value, Failure> {
        let request = match &message {
            Message::Holdings => return Ok(json!({"done": self.host.holdings()})),
            Message::Refresh => return Ok(json!({"done": null})),
            Message::Request(json) => Some(Request::parse(json.get())?),
            _ => None,
        };
        let question = request.filter(|it| !matches!(it, Request::Execute(_) | Request::Plan(_)));
        let question = question.ok_or_else(|| {
            let message = "the shop cannot be changed or saved from within its `player`'s methods";
            Failure::of("busy", Mistake::new(message, "do that when the shop tells of the trade"))
        })?;
        Ok(json!({"done": self.host.ask(&question)?}))
    }

    fn resume(&mut self, json: Result<&str, Mistake>) -> Result<Value, Failure> {
        let Some(message) = self.waiting.take() else {
            let answer = json.and_then(Answer::parse).unwrap_or_else(Answer::Failed);
            let prompt = self.host.resume(answer);
            return self.pass_on(prompt);
        };
        json.and_then(|json| self.hold(json)).map_err(|it| Failure::of("bad_player", it))?;
        self.act(message)
    }

    fn hold(&mut self, json: &str) -> Result<(), Mistake> {
        if json != self.held {
            let before = self.host.holdings();
            self.host.hold(holdings(json)?)?;
            self.has_news |= before != self.host.holdings();
            self.held = json.to_owned();
        }
        Ok(())
    }

    fn act(&mut self, message: Message) -> Result<Value, Failure> {
        self.is_planning = false;
        let (host, mut events) = (&mut self.host, Vec::new());
        let done = match message {
            Message::Request(json) => return self.request(Request::parse(json.get())?),
            Message::As(name) => {
                self.held.clear();
                host.session_mut().act_as(&name)?;
                return Ok(json!({"done": null}));
            }
            Message::Guest(json) => {
                let asked = OnlineRequest::parse(&json)?.of_guest(host.session())?;
                let Some(request) = asked else { return self.act(Message::Holdings) };
                return self.request(request);
            }
            Message::Begin | Message::NextVisit => {
                let prompt = host.exchange_run_commands(matches!(message, Message::Begin));
                return self.pass_on(prompt);
            }
            Message::Holdings => return Ok(json!({"done": host.holdings()})),
            Message::Save => return Ok(json!({"done": host.save()})),
            Message::Hash => {
                return Ok(json!({"done": format!("{:016x}", host.session.state_hash())}));
            }
            Message::Refresh if self.has_news => Value::Null,
            Message::Refresh | Message::Answer(_) | Message::Fault(..) => {
                return Ok(json!({"done": null}));
            }
            Message::Restore(save) => {
                let damaged =
                    |error| Failure("bad_request", Diagnostic::of_save("", &error).into());
                host.restore(&save).map_err(damaged)?.iter().map(ToString::to_string).collect()
            }
            Message::Run(_) | Message::Destroy(_) if !host.has_stand_in => {
                let message = "a script or `destroy` cannot change the game's own player";
                return Err(
                    Mistake::new(message, "give commands, or change the player itself").into()
                );
            }
            Message::Run(script) => {
                let lacking =
                    || Mistake::new("this runtime has no scripts", "give commands instead");
                let run = self.run_script.ok_or_else(lacking)?;
                let lines;
                (lines, events) = run(host, &script).map_err(|it| Failure("bad_request", it))?;
                lines.into()
            }
            Message::Destroy(id) => host.session_mut().player.destroy(id).into(),
            Message::Set(variable, value) => {
                let wrong = |why| Mistake::new(format!("`{value}` {why}"), "give a number");
                host.set_var(&variable, value.parse().map_err(wrong)?)?;
                host.refresh();
                Value::Null
            }
            Message::AlsoBuys(vendor, item, takes) => {
                host.set_also_buys(&vendor, &item, takes)?.into()
            }
        };
        events.extend(self.host.take_events());
        self.has_news = false;
        Ok(json!({"done": done, "events": events}))
    }

    fn request(&mut self, request: Request) -> Result<Value, Failure> {
        let prompt = match request {
            Request::Execute(command) => {
                self.host.session.counter().check(&command)?;
                self.host.exchange(command)
            }
            Request::Plan(_) if !self.host.has_stand_in => {
                let reply = self.host.ask(&request)?;
                self.is_planning = true;
                self.host.try_room(reply)
            }
            _ => return Ok(json!({"done": self.host.ask(&request)?})),
        };
        self.pass_on(prompt)
    }

    fn pass_on(&mut self, prompt: Prompt) -> Result<Value, Failure> {
        Ok(match prompt {
            Prompt::HasRoom(changes) => json!({"ask": "has_room", "changes": changes}),
            Prompt::Apply(changes) => {
                self.held.clear();
                json!({"ask": "apply", "changes": changes})
            }
            Prompt::Report(_) => json!({"ask": "holdings"}),
            Prompt::Failed(fault) => return Err(Failure::of("bad_player", fault)),
            Prompt::Done(reply) => {
                let has_traded = !self.is_planning && reply.refused.is_none();
                let events =
                    Some(self.host.take_events()).filter(|it| has_traded || !it.is_empty());
                json!({"done": reply, "events": events})
            }
        })
    }
}

impl Answer {
    /// Parses an answer from JSON: `true` or `false` for room, `null` after changes are applied, or
    /// else holdings.
    ///
    /// # Errors
    /// If it is none of those.
    pub fn parse(json: &str) -> Result<Self, Mistake> {
        match serde_json::from_str::<Option<bool>>(json) {
            Ok(answer) => Ok(answer.map_or(Self::Applied, Self::Room)),
            Err(_) => holdings(json).map(Self::Holdings),
        }
    }
}
