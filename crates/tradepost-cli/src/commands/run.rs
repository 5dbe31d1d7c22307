use std::io::{self, Write};
use std::path::PathBuf;

use tradepost::{Script, ScriptError, Session};

use crate::failure::{Failure, show};
use crate::shop_args::ShopArgs;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    shop: ShopArgs,
    /// The script's file, or - for standard input
    script: PathBuf,
    /// The run's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each command
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut session = Session::new(self.shop.open()?.catalog(), self.seed);
        let script = match self.script.to_str() {
            Some("-") => Script::read("standard input", io::stdin()),
            _ => Script::open(&self.script),
        }?;
        let (mut out, mut refused, mut result) = (anstream::stdout().lock(), None, Ok(()));
        for statement in script.statements() {
            let outcome = match statement.run(&mut session, refused) {
                Ok(outcome) => outcome,
                Err(ScriptError::Unmet(diagnostic)) => {
                    show(&[diagnostic]);
                    result = Err(Failure::Unmet);
                    continue;
                }
                Err(error) => return Err(error.diagnostic().clone().into()),
            };
            refused = outcome.refused;
            show(&outcome.warnings);
            match statement.verb() {
                "expect" => {}
                _ if self.json => writeln!(out, "{}", statement.to_json(&outcome, &session))?,
                _ => write!(
                    out,
                    "{}{}",
                    terminal::echo(&statement),
                    terminal::narrate(&statement, &outcome, &session)
                )?,
            }
        }
        result
    }
}
