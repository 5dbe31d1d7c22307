//! The committed C header and C# declarations are what the source gives.

mod csharp;

use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn header() -> String {
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_root_or_default(ROOT))
        .with_src(Path::new(ROOT).join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut generated);
    String::from_utf8(generated).unwrap()
}

fn assert_current(file: &str, generated: &str) {
    let path = Path::new(ROOT).join(file);
    if std::env::var_os("TRADEPOST_WRITE_HEADER").is_some() {
        std::fs::write(&path, generated).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(committed == generated, "{file} is stale: run this test with TRADEPOST_WRITE_HEADER=1");
}

#[test]
fn the_header_is_current() {
    assert_current("include/tradepost.h", &header());
}

#[test]
fn the_csharp_declarations_are_current() {
    assert_current("../csharp/Tradepost/Runtime/Native.cs", &csharp::declarations(&header()));
}
