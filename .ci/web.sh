check_web() {
  need chromium imagemagick
  unpack_released web || true
  cargo build --workspace --all-targets --locked
  export TRADEPOST_TABLES="${TRADEPOST_TABLES:-$PWD/../shared/tables}"
  CARGO_TARGET_DIR="$CARGO_TARGET_DIR/web" hosts/web/build
  hosts/web/tests/run "$built/tradepost" "$scratch/web"
}
