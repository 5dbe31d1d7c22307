//! The committed header is what the source gives.

#[test]
fn the_header_is_current() {
    let (root, mut generated) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    let config = cbindgen::Config::from_root_or_default(root);
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut generated);
    let path = root.join("include/tradepost.h");
    if std::env::var_os("TRADEPOST_WRITE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(committed.as_bytes() == generated, "run this test with TRADEPOST_WRITE_HEADER=1");
}
