use std::io::Write;

use tradepost::printable;

use crate::failure::{Failure, show};
use crate::shop_args::ShopArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    shop: ShopArgs,
}

impl Args {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let shop = self.shop.open()?;
        let (catalog, warnings) = (shop.file.catalog(), shop.warnings());
        show(&warnings);
        let items = catalog.items();
        let priced = items.iter().filter(|item| item.is_traded()).count();
        let unpriced =
            items.iter().filter(|item| !item.is_traded() && item.part_count() == 0).count();
        writeln!(
            anstream::stdout(),
            "{}: {} ({priced} with a price, {unpriced} without), {}, {}; {}",
            printable(&self.shop.shop.display().to_string()),
            counted(items.len(), "item"),
            counted(catalog.vendors().len(), "vendor"),
            counted(catalog.recipes().len(), "recipe"),
            if warnings.is_empty() {
                "all is well".to_owned()
            } else {
                counted(warnings.len(), "warning")
            },
        )?;
        Ok(())
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
