use std::io::Write;

use crate::failure::Failure;

pub(crate) fn run(protocol: bool) -> Result<(), Failure> {
    let schema = if protocol { tradepost::protocol_schema() } else { tradepost::screen::schema() };
    Ok(writeln!(std::io::stdout(), "{schema}")?)
}
