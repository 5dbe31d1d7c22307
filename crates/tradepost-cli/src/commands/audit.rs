use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tradepost::write_atomically;
use tradepost_audit::{Audit, Verdict};

use crate::failure::Failure;
use crate::shop_args::ShopArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    shop: ShopArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Write the first finding as a script for `run` and `render`
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Give up after this many seconds, with the verdict "unknown"
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    time_limit: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let file = self.shop.open()?.file;
        let style =
            ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("it is well formed");
        let spinner = ProgressBar::new_spinner().with_style(style);
        spinner.enable_steady_tick(Duration::from_millis(120));
        let audit = Audit::new(&file).time_limit(Duration::from_secs(self.time_limit));
        let report = audit.on_progress(|work| spinner.set_message(work.to_owned())).run();
        spinner.finish_and_clear();

        let mut text = if self.json { report.to_json() } else { report.styled() };
        if let Some(path) = &self.script {
            let finding = report.findings.iter().find(|finding| !finding.lap.is_empty());
            finding.map(|finding| write_atomically(path, finding.script())).transpose()?;
            if !self.json {
                text += &finding.map_or("\nthere is no script to write".to_owned(), |finding| {
                    format!("\nwrote {}: run it with --seed {}", path.display(), finding.seed)
                });
            }
        }
        // The verdict still counts once the reader has gone, as with `| head`.
        let written = writeln!(anstream::stdout(), "{text}");
        match report.verdict {
            Verdict::Safe => Ok(written?),
            Verdict::Exploit => Err(Failure::Unmet),
            Verdict::Unknown => Err(Failure::Undecided),
        }
    }
}
