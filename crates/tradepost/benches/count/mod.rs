//! Counts instructions, for the benchmarks of every crate. They print each figure as `NAME: NUMBER`,
//! which `.ci/run counts` compares with docs/performance.md.

use std::process::Command;

/// The benchmark's own arguments, without the one that Cargo adds.
pub(crate) fn arguments() -> Vec<String> {
    std::env::args().skip(1).filter(|argument| argument != "--bench").collect()
}

/// The instructions that this program takes with these arguments, starting up included.
pub(crate) fn instructions(arguments: &[&str]) -> Result<u64, String> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]);
    let output =
        std::env::current_exe().and_then(|program| valgrind.arg(program).args(arguments).output());
    let output = output.map_err(|error| {
        format!("instructions are counted by valgrind, which did not start: {error}")
    })?;
    let report = String::from_utf8_lossy(&output.stderr);
    let count = report.rsplit_once("refs:").filter(|_| output.status.success());
    count
        .and_then(|(_, count)| count.trim().replace(',', "").parse().ok())
        .ok_or_else(|| report.to_string())
}
