//! From controls to requests, and from events to beats, sounds and news.

use tradepost_core::{Command, Event, Id, Refusal};

use crate::draw::frame::Request;
use crate::input::control::{Control, Held, List};
use crate::model::reader::Reader;
use crate::model::scene::Scene;
use crate::model::speech::Occasion;
use crate::model::state::Beat;
use crate::model::view::{Job, Task, View, rank_of};
use crate::pages::shell::Shell;

impl Scene {
    /// What working a control asks of the host. A control that only chooses something asks for a refresh.
    pub(crate) fn work(&mut self, control: Control) -> Option<Request> {
        let (view, confirmed) = (&self.view, self.confirming.take() == Some(control));
        let seen = |command: Command, total: Option<i64>| match total {
            Some(total) if confirmed => command.at(total).confirm(),
            Some(total) => command.at(total),
            None => command,
        };
        Some(Request::Command(match control {
            Control::Offer(_) | Control::Sell(_) => {
                let deal = match control {
                    Control::Offer(spot) => &view.card(spot)?.deal,
                    Control::Sell(held) => &view.entry(held)?.deal,
                    _ => return None,
                };
                match self.choices.basket.as_mut() {
                    Some(lines) if deal.obstacle.is_none() => {
                        lines.push((control, deal.clone()));
                        return Some(Request::Refresh);
                    }
                    _ => seen(deal.command.clone(), deal.total),
                }
            }
            Control::Settle => seen(self.choices.settlement(), view.basket.ok().map(i64::abs)),
            Control::Lock(spot) => {
                let (slot, is_locked) = view.card(spot)?.lock?;
                Command::lock(&view.shelves[spot.0].id, Some(slot), !is_locked)
            }
            Control::LockShelf(at) => view
                .shelves
                .get(at)
                .and_then(|row| Some(Command::lock(&row.id, None, !row.is_locked?)))?,
            Control::SellPicked => {
                seen(Command::sell_instances(self.picked.clone()), Some(self.picked_total()))
            }
            Control::Reroll(shelf) => {
                view.shelves.get(shelf).map(|row| seen(Command::reroll(&row.id), row.reroll))?
            }
            Control::Leave => Command::leave(),
            Control::Keep(slot) => Command::choose(slot),
            Control::Roster(id) => Command::roster(id, !view.entry(Held::Copy(id))?.on_roster),
            Control::TakeApart(id) => Command::take_apart(id),
            Control::Job(at) => match view.jobs.get(at)? {
                job if job.task == Task::Assemble => {
                    Command::assemble(&job.id, self.picked.clone())
                }
                &Job { task: Task::BuyBack(number, total), .. } => {
                    Command::buy_back(number).at(total)
                }
                job => Command::craft(&job.id, 1),
            },
            Control::Vendor(at) => {
                return Some(Request::Visit(view.world.as_ref()?.vendors.get(at)?.0.clone()));
            }
            Control::Var { at, up } => {
                let dial = view.world.as_ref()?.dials.get(at)?;
                return Some(Request::Set(dial.id.clone(), dial.steps[usize::from(up)].clone()?));
            }
            Control::GoBack => return self.work(Control::Vendor(self.last_vendor)),
            Control::NextVisit => return Some(Request::NextVisit),
            Control::Restart => return Some(Request::Restart),
            _ => return self.choose(control),
        }))
    }

    /// Why a control cannot add to the open basket: all that there is of it is in there already.
    pub(crate) fn basket_obstacle(&self, control: Control) -> Option<Refusal> {
        let (deal, there, refusal) = match control {
            Control::Offer(spot) => self
                .view
                .card(spot)
                .and_then(|card| Some((&card.deal, card.stock?, Refusal::SoldOut))),
            Control::Sell(held) => {
                self.view.entry(held).map(|entry| (&entry.deal, entry.count, Refusal::NotHeld))
            }
            _ => None,
        }?;
        let added = self.choices.in_basket(control);
        (added > 0 && deal.quantity > there - added).then_some(refusal)
    }

    fn choose(&mut self, control: Control) -> Option<Request> {
        match control {
            Control::Dismiss => self.drawn.clear(),
            Control::Quantity(quantity) => self.choices.quantity = quantity,
            Control::Basket => self.choices.basket = self.choices.basket.is_none().then(Vec::new),
            Control::Undo => {
                self.choices.basket.take_if(|lines| lines.pop().is_none());
            }
            Control::Pick(id) if self.picked.contains(&id) => {
                self.picked.retain(|picked| *picked != id)
            }
            Control::Pick(id) => self.picked.push(id),
            _ => {}
        }
        Some(Request::Refresh)
    }

    /// Takes the view that `events` have led to. `worked` is the control that caused them.
    pub(crate) fn advance(
        &mut self,
        view: View,
        events: &[Event],
        worked: Option<Control>,
        shell: &mut Shell,
        now: f64,
    ) {
        let (old, theme) = (std::mem::replace(&mut self.view, view), shell.state.theme.clone());
        let entered = self.view.vendor.is_some()
            && events.iter().any(|event| matches!(event, Event::Entered { .. }));
        let left = old.vendor.is_some() && self.view.vendor.is_none();
        if entered || left {
            self.turn_page(
                shell,
                entered,
                old.vendor.is_some()
                    && worked.is_some_and(|control| matches!(control, Control::Vendor(_))),
            );
            shell.state.mark(if entered { Beat::Entered } else { Beat::Left }, now);
            let (name, sound) = if entered {
                ("open", &theme.0.sound.open)
            } else {
                ("leave", &theme.0.sound.leave)
            };
            shell.play(name, sound, 0, now);
        }
        let mut news = Vec::new();
        for (at, event) in events.iter().enumerate() {
            // A batch sounds once.
            let repeats =
                at > 0 && std::mem::discriminant(event) == std::mem::discriminant(&events[at - 1]);
            self.react(event, &old, worked, shell, now, !repeats);
            self.speak(event);
            news.extend(self.say(event, shell, now).filter(|_| news.len() < 4));
        }
        self.reveal(events, worked, shell, now);
        if self.view.coin != old.coin {
            self.money_before = self.view.money;
        } else if self.view.money != old.money {
            self.money_before = old.money;
            shell.state.mark(Beat::MoneyChanged, now);
            news.push(
                shell.state.words.with(
                    "you-have",
                    [
                        ("money", self.view.show(self.view.money).into()),
                        (
                            "currency",
                            Reader::new(&self.view.catalog, &shell.state)
                                .coins(self.view.coin(), self.view.money)
                                .into(),
                        ),
                    ],
                ),
            );
        }
        if !news.is_empty() {
            shell.state.announcement = news.join(" ");
        }
        if let Some(Control::TakeApart(_)) = worked {
            // The nearest control would be a part's Sell button, one more Enter from a loss.
            shell.state.focus.wanted = self.view.pack.iter().find_map(|entry| match entry.held {
                Held::Copy(id) if old.entry(entry.held).is_none() => Some(Control::Pick(id)),
                _ => None,
            });
        }
        self.picked.retain(|&id| self.view.entry(Held::Copy(id)).is_some());
        if left {
            self.left = Some(old);
        }
    }

    fn speak(&mut self, event: &Event) {
        let (occasion, item) = match event {
            Event::Entered { .. } => (Occasion::Greeting, None),
            Event::Bought { item, .. } | Event::BoughtBack { item, .. } => {
                (Occasion::Purchase, Some(item))
            }
            Event::Sold { item, .. } => (Occasion::Sale, Some(item)),
            _ => return,
        };
        self.speech.react(self.view.trader(), occasion, item);
    }

    /// Shows what loot has given, unless the player has just chosen it.
    fn reveal(&mut self, events: &[Event], worked: Option<Control>, shell: &mut Shell, now: f64) {
        let (catalog, has_chosen) = (&self.view.catalog, matches!(worked, Some(Control::Keep(_))));
        let reader = Reader::new(catalog, &shell.state);
        let drawn = events.iter().filter(|_| !has_chosen).filter_map(|event| match event {
            Event::Drawn { item: Some(item), rarity, .. } => Some(reader.look(
                catalog.item(item)?,
                rarity.as_ref().and_then(|id| catalog.rarity(id)),
                &[],
            )),
            _ => None,
        });
        let mut drawn = Vec::from_iter(drawn);
        drawn.sort_by_key(|look| std::cmp::Reverse(look.rank));
        let is_offered =
            has_chosen || events.iter().any(|event| matches!(event, Event::Offered { .. }));
        let first = match drawn.is_empty() {
            false => Control::Dismiss,
            true if is_offered && !self.view.choice.is_empty() => Control::Keep(Some(1)),
            true => return,
        };
        (self.drawn, shell.state.focus.wanted) = (drawn, Some(first));
        shell.state.mark(Beat::Drawn, now);
    }

    fn turn_page(&mut self, shell: &mut Shell, entered: bool, keeps_focus: bool) {
        let state = &mut shell.state;
        state.beats.retain(|(beat, _)| matches!(beat, Beat::Pressed(Control::Leave) if !entered));
        state.focus.offsets[List::Shelves as usize] = 0.0;
        state.focus.offsets[List::Pack as usize] = 0.0;
        state.focus.focused = state.focus.focused.filter(|_| keeps_focus);
        (state.panel, self.left, self.inspected) = (None, None, None);
        let vendors = self.view.world.iter().flat_map(|world| &world.vendors);
        let here = self
            .view
            .vendor
            .as_ref()
            .and_then(|(here, _)| vendors.map(|(id, _)| id).position(|id| id == here));
        self.last_vendor = here.unwrap_or(self.last_vendor);
    }

    fn react(
        &mut self,
        event: &Event,
        old: &View,
        worked: Option<Control>,
        shell: &mut Shell,
        now: f64,
        aloud: bool,
    ) {
        let theme = shell.state.theme.clone();
        let (sound, rank) = (&theme.0.sound, |id: &Option<Id>| {
            rank_of(id.as_ref().and_then(|id| old.catalog.rarity(id)))
        });
        let (name, sound, rank, delay) = match event {
            Event::Bought { offer, rarity, .. } => {
                let found = old.cards().find(|(_, card)| card.offer == *offer);
                self.bought.retain(|(spot, _)| found.is_none_or(|(again, _)| again != *spot));
                self.bought.extend(found.map(|(spot, card)| (spot, card.clone())));
                let spot = found.map(|(spot, _)| Beat::Bought(spot));
                spot.into_iter().chain([Beat::Gained]).for_each(|beat| shell.state.mark(beat, now));
                self.gained_rank = rank(rarity);
                ("purchase", &sound.purchase, rank(rarity), 0.0)
            }
            Event::SoldOut { .. } => {
                shell.state.mark(Beat::Emptied, now);
                ("empty", &sound.empty, 0, theme.0.motion.bought.end(0))
            }
            Event::Rerolled { shelf, .. } | Event::Stocked { shelf, .. } => {
                let Some(at) = old.shelves.iter().position(|row| row.id == *shelf) else { return };
                self.flipped.retain(|(flipped, _)| *flipped != at);
                self.flipped.push((at, old.shelves[at].cards.iter().take(200).cloned().collect()));
                shell
                    .state
                    .beats
                    .retain(|(beat, _)| !matches!(beat, Beat::Bought((shelf, _)) if *shelf == at));
                shell.state.mark(Beat::Rerolled(at), now);
                ("reroll", &sound.reroll, 0, 0.0)
            }
            Event::Sold { rarity, .. } => {
                let button = worked
                    .and_then(|control| shell.state.focus.find(control))
                    .map(|target| target.trigger);
                self.sale = (button.unwrap_or(crate::Rect::SCREEN).center(), rank(rarity));
                shell.state.mark(Beat::Sold, now);
                ("sale", &sound.sale, rank(rarity), 0.0)
            }
            Event::BoughtBack { .. } => ("purchase", &sound.purchase, 0, 0.0),
            Event::Locked { .. }
            | Event::Crafted { .. }
            | Event::Assembled { .. }
            | Event::TakenApart { .. }
            | Event::Rostered { .. } => ("click", &sound.click, 0, 0.0),
            _ => return,
        };
        if aloud {
            shell.play(name, sound, rank, now + f64::from(delay));
        }
    }

    /// An event in words, for screen readers. What no motion shows is also put on the screen.
    fn say(&self, event: &Event, shell: &mut Shell, now: f64) -> Option<String> {
        let (view, words) = (&self.view, &shell.state.words);
        let reader = Reader::new(&view.catalog, &shell.state);
        let name = |item: &Id| {
            ("name", reader.text(view.catalog.item(item).map_or(item, |item| item.name())).into())
        };
        let money = |amount: &i64| ("price", view.show(*amount).into());
        let (text, shown) = match event {
            Event::Entered { .. } => (view.vendor.as_ref()?.1.name.clone(), None),
            Event::Bought { item, quantity, total, .. }
            | Event::BoughtBack { item, quantity, total, .. } => {
                (words.with("bought", [name(item), ("count", quantity.into()), money(total)]), None)
            }
            Event::Sold { item, quantity, total, .. } => (
                words.with("was-sold", [name(item), ("count", quantity.into()), money(total)]),
                None,
            ),
            Event::SoldOut { .. } => (words.get("all-sold"), None),
            Event::Rerolled { price, .. } => (words.with("rerolled", [money(price)]), None),
            Event::Earned { amount, .. } => (words.with("earned", [money(amount)]), None),
            Event::Crafted { recipe, .. } => {
                let job =
                    view.jobs.iter().find(|job| job.task == Task::Craft && job.id == *recipe)?;
                (words.with("made", [("name", job.look.name.as_str().into())]), Some(false))
            }
            Event::Drawn { item: Some(item), .. } => (words.with("drawn", [name(item)]), None),
            Event::Drawn { .. } | Event::Offered { quantity: 0, .. } => {
                (words.get("drawn-nothing"), Some(true))
            }
            Event::Offered { .. } => (words.get("keep-one"), None),
            Event::Assembled { item, .. } => (words.with("made", [name(item)]), Some(false)),
            Event::TakenApart { item, .. } => {
                (words.with("taken-apart", [name(item)]), Some(false))
            }
            Event::MoneyLost { amount, .. } => (words.with("lost", [money(amount)]), Some(true)),
            _ => return None,
        };
        if let Some(is_bad) = shown {
            shell.tell(text.clone(), is_bad, now);
        }
        Some(text)
    }
}
