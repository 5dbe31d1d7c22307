use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use tradepost::{Catalog, Chances, Diagnostic, Number, Session, read_save};

use crate::failure::Failure;
use crate::shop_args::ShopArgs;
use crate::terminal::{BOLD, DIM, MONEY, PLAIN, Table, paint};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    shop: ShopArgs,
    /// A loot's id, or a drawn shelf as VENDOR/SHELF
    of: String,
    /// Give the odds for the player in this save, rather than for a new one
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Set a variable, as in `--var luck=3`
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = super::prices::variable)]
    vars: Vec<(String, Number)>,
    /// Print shares from 0 to 1 as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let file = self.shop.open()?.file;
        let mut session = Session::new(file.catalog(), 0);
        if let Some(path) = &self.save {
            let restored = session.restore(&read_save(path)?);
            restored.map_err(|error| Diagnostic::of_save(path.display(), &error))?;
        }
        super::prices::set_vars(&mut session, &self.vars)?;
        let counter = session.counter();
        let now =
            counter.chances(&self.of).map_err(|it| Diagnostic::new("odds", it.message, it.fix))?;
        let long_run = counter.long_run_chances(&self.of);
        let mut out = anstream::stdout().lock();
        if self.json {
            let mut all = json!({ "now": now, "long_run": long_run.as_ref().ok() });
            long_run.err().into_iter().for_each(|why| all["why"] = why.to_string().into());
            return Ok(writeln!(out, "{all}")?);
        }
        write!(out, "{}", table(file.catalog(), &now, long_run.as_ref().ok()))?;
        Ok(long_run.err().map_or(Ok(()), |why| writeln!(out, "{}", paint(DIM, why)))?)
    }
}

fn table(catalog: &Catalog, now: &Chances, long_run: Option<&Chances>) -> Table {
    let mut table = Table::new(&["Outcome", "Id", ">Now", ">Long run", ">One in"]);
    let mut row = |style, name: &str, id: &str, share: &dyn Fn(&Chances) -> Option<f64>| {
        let [now, long] = [Some(now), long_run].map(|it| it.map(|it| share(it).unwrap_or(0.0)));
        let percent =
            |share: Option<f64>| share.map_or_else(String::new, |it| format!("{:.4}%", 100.0 * it));
        let one_in =
            long.filter(|it| *it > 0.0).map_or_else(String::new, |it| format!("{:.2}", 1.0 / it));
        if now.into_iter().chain(long).any(|share| share > 0.0) {
            let cells = [name.to_owned(), id.to_owned(), percent(now), percent(long), one_in];
            table.row([style, DIM, MONEY, MONEY, PLAIN].into_iter().zip(cells));
        }
    };
    let mut rarities = Vec::from_iter(catalog.rarities());
    rarities.sort_by_key(|rarity| -rarity.rank());
    for rarity in rarities {
        row(BOLD, rarity.name(), &format!("rarity:{}", rarity.id()), &|it| {
            it.rarities.get(rarity.id()).copied()
        });
    }
    for item in catalog.items() {
        row(PLAIN, item.name(), item.id(), &|it| it.items.get(item.id()).copied());
    }
    row(DIM, "Nothing", "", &|it| Some(it.nothing));
    table
}
