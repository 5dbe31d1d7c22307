check_web() {
  need chromium imagemagick
  local shared="$CARGO_TARGET_DIR"
  cargo build --workspace --all-targets --locked
  (
    cd hosts/web || exit
    export CARGO_TARGET_DIR="$shared/web" TRADEPOST_TABLES="${TRADEPOST_TABLES:-$PWD/../../../shared/tables}"
    ./build
    cargo fmt --all --check --manifest-path rust/Cargo.toml
    cargo clippy --manifest-path rust/Cargo.toml --workspace --all-features --locked -- -D warnings
    npx prettier --check .
    npx eslint
    npx tsc -p studio
    npx tsc -p examples/phaser
    tests/run "$built/tradepost" "$scratch/web"
  )
}
