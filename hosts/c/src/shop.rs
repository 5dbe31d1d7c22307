use std::collections::{BTreeMap, VecDeque};
use std::mem::MaybeUninit;
use std::sync::Mutex;

use tradepost::screen::{Frame, OnlineScreen, Painter, Screen, Theme, Viewport};
use tradepost::{Client, Command, Event, Host, Refusal, Request};

use crate::call::call;
use crate::catalog::TradepostCatalog;
use crate::handles;
use crate::memory::{Kept, TradepostText, place};
use crate::status::{Called, TradepostStatus};

/// One player's shop for one run, with a copy of what that player holds.
pub struct TradepostShop {
    pub(crate) host: Host,
    pub(crate) theme: Theme,
    /// Set if the shop is on a server. `host` then holds only the storefront and the holdings.
    pub(crate) client: Option<Client>,
    /// The variables that have been set since shelves were last stocked.
    pub(crate) fresh_vars: Vec<String>,
    pub(crate) events: Vec<Event>,
    pub(crate) screen: Option<OpenScreen>,
    /// The memory behind each function's latest result.
    kept: BTreeMap<&'static str, Kept>,
}

pub(crate) enum Shown {
    Local(Screen),
    Online(OnlineScreen),
}

pub(crate) struct OpenScreen {
    pub(crate) shown: Shown,
    pub(crate) painter: Painter,
    pub(crate) latest: (Frame, Viewport),
    pub(crate) rate: u32,
    pub(crate) now: f64,
    pub(crate) requests: VecDeque<Command>,
    /// Whether the latest plan came from one of the screen's requests.
    pub(crate) is_waiting: bool,
}

impl OpenScreen {
    pub(crate) fn screen(&mut self) -> &mut Screen {
        match &mut self.shown {
            Shown::Local(screen) => screen,
            Shown::Online(online) => online.screen(),
        }
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        let now = self.now;
        self.screen().refused(refusal, now);
    }
}

impl TradepostShop {
    pub(crate) fn register(host: Host, theme: Theme, client: Option<Client>) -> Called<*mut Self> {
        let (fresh_vars, events, screen, kept) = Default::default();
        handles::register(Mutex::new(Self {
            host,
            theme,
            client,
            fresh_vars,
            events,
            screen,
            kept,
        }))
    }

    /// Stocks any shelf that a change of variables has made due.
    pub(crate) fn stock(&mut self) {
        if !std::mem::take(&mut self.fresh_vars).is_empty() {
            self.host.refresh();
            self.changed(Vec::new());
        }
    }

    pub(crate) fn answer_screen(&mut self, refusal: Option<Refusal>) {
        if let Some(open) = &mut self.screen
            && let (true, Some(refusal)) = (std::mem::take(&mut open.is_waiting), refusal)
        {
            open.refuse(refusal);
        }
    }

    /// Queues the new events, and tells the screen to read the shop again.
    pub(crate) fn changed(&mut self, mut events: Vec<Event>) {
        events.extend(self.host.take_events());
        if let Some(open) = &mut self.screen {
            open.screen().notify(&events);
        }
        self.events.append(&mut events);
    }

    /// Builds a result for the host, and frees the previous result of `function`.
    pub(crate) fn hand_out<T>(
        &mut self,
        function: &'static str,
        make: impl FnOnce(&mut Self, &mut Kept) -> Called<T>,
    ) -> Called<T> {
        let mut kept = Kept::default();
        make(self, &mut kept).inspect(|_| _ = self.kept.insert(function, kept))
    }

    pub(crate) fn hand_out_list<T: Copy + 'static>(
        &mut self,
        function: &'static str,
        (first, count): (&mut MaybeUninit<*const T>, &mut MaybeUninit<usize>),
        make: impl FnOnce(&Self, &mut Kept) -> Vec<T>,
    ) -> Called {
        let list =
            self.hand_out(function, |shop, kept| Ok(make(shop, kept)).map(|list| kept.list(list)))?;
        (_, _) = (first.write(list.0), count.write(list.1));
        Ok(())
    }
}

/// Restocks any due shelves, then runs `body`. Restocking waits until here, so that a game can set
/// variables in any order.
pub(crate) fn with_shop(
    handle: *mut TradepostShop,
    body: impl FnOnce(&mut TradepostShop) -> Called,
) -> TradepostStatus {
    with_player(handle, |shop| {
        shop.stock();
        body(shop)
    })
}

pub(crate) fn with_player(
    handle: *mut TradepostShop,
    body: impl FnOnce(&mut TradepostShop) -> Called,
) -> TradepostStatus {
    locked(handle, |shop| match shop.client {
        Some(_) => Err(TradepostStatus::BadArgument
            .because("this shop is on a server, so ask it with `tradepost_send`")),
        None => body(shop),
    })
}

/// Like `with_shop`, but also accepts a shop on a server.
pub(crate) fn with_any(
    handle: *mut TradepostShop,
    body: impl FnOnce(&mut TradepostShop) -> Called,
) -> TradepostStatus {
    locked(handle, |shop| {
        shop.stock();
        body(shop)
    })
}

fn locked(
    handle: *mut TradepostShop,
    body: impl FnOnce(&mut TradepostShop) -> Called,
) -> TradepostStatus {
    call(|| {
        let shop = handles::find::<Mutex<TradepostShop>, _>(handle)?;
        body(&mut *shop.lock().map_err(|_| {
            TradepostStatus::Panic.because("this shop has panicked before; free it")
        })?)
    })
}

/// Creates a new shop. The same seed and commands give the same goods on every platform.
///
/// If `stand_in` is 0, the game owns the money and the items. It reports them with
/// `tradepost_set_balance` and the other setters, and applies each command's changes. Otherwise the
/// shop owns them: they start as the file's `[player]` says, and are part of the shop's save.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_shop_new(
    catalog: *mut TradepostCatalog,
    seed: u64,
    stand_in: u32,
    shop: Option<&mut MaybeUninit<*mut TradepostShop>>,
) -> TradepostStatus {
    call(|| {
        let (out, loaded) = (place(shop)?, handles::find::<TradepostCatalog, _>(catalog)?);
        let new = if stand_in != 0 { Host::new } else { Host::for_game };
        out.write(TradepostShop::register(new(&loaded.catalog, seed), loaded.theme.clone(), None)?);
        Ok(())
    })
}

/// Frees a shop. Every pointer that it has returned becomes invalid.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_shop_free(shop: *mut TradepostShop) -> TradepostStatus {
    call(|| handles::free::<Mutex<TradepostShop>, _>(shop))
}

/// The shop's state as one line of text, to keep inside the game's own save.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_save(
    shop: *mut TradepostShop,
    save: Option<&mut MaybeUninit<TradepostText>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        let text = shop.host.save();
        place(save)?.write(shop.hand_out("save", |_, kept| Ok(kept.text(&text)))?);
        Ok(())
    })
}

/// Restores a saved state. `warnings` gets a line for each thing in the save that the catalog no
/// longer has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tradepost_restore(
    shop: *mut TradepostShop,
    save: TradepostText,
    warnings: Option<&mut MaybeUninit<TradepostText>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        // SAFETY: the host vouches for its pointers.
        let (out, save) = (place(warnings)?, unsafe { save.read() }?);
        let restored = shop.host.restore(save);
        let warnings = restored.map_err(|error| TradepostStatus::BadSave.because(error))?;
        let lines = Vec::from_iter(warnings.iter().map(ToString::to_string)).join("\n");
        shop.events.clear();
        shop.changed(Vec::new());
        out.write(shop.hand_out("restore", |_, kept| Ok(kept.text(&lines)))?);
        Ok(())
    })
}

/// Answers a JSON request, such as `{"execute": {"command": "buy", "item": "rope"}}`, with JSON. A
/// refusal is part of the reply, and the call still succeeds. A misspelt id or field is a bad
/// argument. A game that owns its money must apply the reply's `changes`. The reply's `events` are
/// not queued for `tradepost_events`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tradepost_call(
    shop: *mut TradepostShop,
    request: TradepostText,
    reply: Option<&mut MaybeUninit<TradepostText>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        // SAFETY: the host vouches for its pointers.
        let (out, request, queued) = (place(reply)?, unsafe { request.read() }?, shop.events.len());
        let reply = shop.host.call(request)?;
        shop.changed(Vec::new());
        shop.events.truncate(queued);
        out.write(shop.hand_out("call", |_, kept| Ok(kept.text(&reply)))?);
        Ok(())
    })
}

/// Like `tradepost_call`, for a request that changes nothing. An `execute` is a bad argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tradepost_ask(
    shop: *mut TradepostShop,
    request: TradepostText,
    reply: Option<&mut MaybeUninit<TradepostText>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        // SAFETY: the host vouches for its pointers.
        let (out, request) = (place(reply)?, Request::parse(unsafe { request.read() }?)?);
        let reply = serde_json::json!(shop.host.ask(&request)?).to_string();
        out.write(shop.hand_out("ask", |_, kept| Ok(kept.text(&reply)))?);
        Ok(())
    })
}

/// Gets the commands that advance the file's `[run]`, as one line of JSON each, for the game to
/// execute. They start the run if `begins` is not 0, and otherwise go to its next visit. The run's
/// days and variables change immediately.
#[unsafe(no_mangle)]
pub extern "C" fn tradepost_way_on(
    shop: *mut TradepostShop,
    begins: u32,
    commands: Option<&mut MaybeUninit<TradepostText>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        let (out, way) = (place(commands)?, shop.host.run_commands(begins != 0)?);
        let lines =
            Vec::from_iter(way.iter().map(|it| serde_json::json!(it).to_string())).join("\n");
        shop.changed(Vec::new());
        out.write(shop.hand_out("way", |_, kept| Ok(kept.text(&lines)))?);
        Ok(())
    })
}

/// Runs a script, for debug consoles and tests, and returns what `tradepost run --json` prints. If
/// a line cannot run, nothing changes. A game that owns its money is not told of the changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tradepost_run(
    shop: *mut TradepostShop,
    script: TradepostText,
    json: Option<&mut MaybeUninit<TradepostText>>,
) -> TradepostStatus {
    with_shop(shop, |shop| {
        // SAFETY: the host vouches for its pointers.
        let (out, script) = (place(json)?, unsafe { script.read() }?);
        let (lines, events) =
            shop.host.run(script).map_err(|faults| TradepostStatus::BadFile.because(faults))?;
        shop.changed(events);
        out.write(shop.hand_out("run", |_, kept| Ok(kept.text(&lines)))?);
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_status_and_spoils_only_its_own_shop() {
        let file = tradepost::Loader::new().open("cards").unwrap();
        let loaded =
            TradepostCatalog { catalog: file.catalog().clone(), theme: Theme::of(&file).unwrap() };
        let (catalog, mut out) = (handles::register(loaded).ok().unwrap(), MaybeUninit::uninit());
        let [spoilt, sound] = [(); 2].map(|()| {
            assert_eq!(tradepost_shop_new(catalog, 0, 1, Some(&mut out)), TradepostStatus::Ok);
            // SAFETY: the call has just written it.
            unsafe { out.assume_init() }
        });
        assert_eq!(with_shop(spoilt, |_| panic!("on purpose")), TradepostStatus::Panic);
        assert_eq!(
            // SAFETY: the message lasts until the next failure.
            unsafe { crate::tradepost_message().read() }.ok(),
            Some("Tradepost panicked: on purpose")
        );
        assert_eq!(
            [spoilt, sound].map(|shop| with_shop(shop, |_| Ok(()))),
            [TradepostStatus::Panic, TradepostStatus::Ok]
        );
        assert_eq!(tradepost_shop_free(spoilt), TradepostStatus::Ok);
    }
}
