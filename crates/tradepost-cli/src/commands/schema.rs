use std::io::Write;

use crate::failure::Failure;

pub(crate) fn run() -> Result<(), Failure> {
    Ok(writeln!(std::io::stdout(), "{}", tradepost::screen::schema())?)
}
