//! The committed C header, and the generated parts of the C# wrapper and the Godot add-on, are what
//! the source gives.

mod csharp;
mod protocol;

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
    if std::env::var_os("TRADEPOST_GENERATE").is_some() {
        std::fs::write(&path, generated).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(committed == generated, "{file} is stale: run this test with TRADEPOST_GENERATE=1");
}

#[test]
fn the_header_is_current() {
    assert_current("include/tradepost.h", &header());
}

#[test]
fn the_csharp_declarations_are_current() {
    assert_current("../csharp/Tradepost/Runtime/Native.cs", &csharp::declarations(&header()));
}

#[test]
fn the_hosts_have_every_command_and_event_of_the_protocol() {
    let schema = serde_json::from_str(&tradepost::protocol_schema()).unwrap();
    assert_current("../csharp/Tradepost/Runtime/Protocol.cs", &protocol::csharp(&schema));
    assert_current("../godot/addons/tradepost/commands.gd", &protocol::gdscript(&schema));
}
