//! Finds out whether a game has made a trade's changes, and how to take back what it did.

use tradepost_core::{Change, Command, Game, Mistake, Refusal, Shop};

use crate::Holdings;

const FIX: &str = "make every change at once, and report what the player then holds";

/// What is wrong with `now`, if anything, and the changes that lead back to `before`. Only what
/// `changes` are about is compared. If `now` could not be read, all of them are taken to have been made.
pub(crate) fn review(
    before: &Holdings,
    changes: &[Change],
    now: Result<Holdings, Mistake>,
) -> (Option<Mistake>, Vec<Change>) {
    let due = before.after(changes).touched_by(changes);
    let now = match now {
        Ok(now) => now.touched_by(changes),
        Err(fault) => return (Some(fault), due.changes_to(before)),
    };
    let miscount = now.totals().zip(due.totals()).find(|(now, due)| now != due);
    let miscount = miscount.map(|((id, now), (_, due))| {
        format!("the player has {now} of `{id}` after the trade's changes, and should have {due}")
    });
    // A pack that keeps no instances may take a new one as a plain copy.
    let lost = due.copies_not_in(&now).filter(|copy| before.instances.contains(copy));
    let wrong_copy = now.copies_not_in(&due).chain(lost).next().map(|copy| {
        format!(
            "the instance {} of `{}` is not as the trade's changes leave it",
            copy.id.0, copy.item
        )
    });
    (miscount.or(wrong_copy).map(|it| Mistake::new(it, FIX)), now.changes_to(before))
}

/// As [`Shop::execute`], but it reads the game's purse and pack again to see that the changes took.
///
/// # Errors
/// If they did not. Whatever did take has then been taken back, and the shop is as it was.
pub fn execute_checked(
    shop: &mut Shop,
    command: Command,
    game: &mut dyn Game,
) -> Result<Result<(), Refusal>, Mistake> {
    let plan = match shop.plan(command, game) {
        Ok(plan) => plan,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let (changes, before) = (plan.changes(), Holdings::read(game, plan.changes()));
    changes.iter().cloned().for_each(|change| change.apply(game));
    let (Some(fault), undo) = review(&before, changes, Ok(Holdings::read(game, changes))) else {
        shop.accept(plan);
        return Ok(Ok(()));
    };
    undo.into_iter().for_each(|change| change.apply(game));
    Err(fault)
}
