//! Proves that a shop cannot be farmed, or shows how it can.
//!
//! In a game's own tests it takes one line:
//!
//! ```
//! tradepost_audit::assert_safe("market");
//! ```
//!
//! An [`Audit`] gives the whole [`Report`]:
//!
//! ```
//! use tradepost::Loader;
//! use tradepost_audit::{Audit, FindingKind, Verdict};
//!
//! let shop = Loader::new().set("pricing.fraction=2").open("tavern")?;
//! let report = Audit::new(&shop).run();
//! assert_eq!((report.verdict, report.findings[0].kind), (Verdict::Exploit, FindingKind::Flip));
//! println!("{}", report.findings[0].script());
//! # Ok::<(), tradepost::Diagnostics>(())
//! ```

mod audit;
mod check;
mod clock;
mod model;
mod outline;
mod proof;
mod show;
mod witness;

pub use audit::Audit;
pub use show::report::{Finding, Fix, Report, Verdict};
pub use tradepost_core::internals::definition::FindingKind;

/// Audits a shop file, or a bundled shop by name.
///
/// # Panics
/// With the report, unless the shop loads and is proven safe.
#[track_caller]
pub fn assert_safe(shop: impl AsRef<std::path::Path>) {
    match tradepost::Loader::new().open(shop).map(|file| Audit::new(&file).run()) {
        Ok(report) => assert!(report.verdict == Verdict::Safe, "\n{report}"),
        Err(diagnostics) => panic!("\n{diagnostics}"),
    }
}
