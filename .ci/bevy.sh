check_bevy() {
  need pkg-config libasound2-dev libudev-dev libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 \
    libvulkan1 mesa-vulkan-drivers xvfb xauth
  unpack_released bevy || true
  cd hosts/bevy || exit
  local shared="$CARGO_TARGET_DIR"
  CARGO_TARGET_DIR="$shared/bevy"
  lint --all-features
  cargo clippy --all-targets --locked -- -D warnings
  cargo test --all-features --locked
  if [ -n "${RELEASED:-}" ]; then
    cp "$RELEASED/crates/bevy_tradepost/examples/rounds.rs" examples/released.rs
    cargo check --all-features --locked --example released || { rm examples/released.rs; exit 1; }
    rm examples/released.rs
  fi
  cargo build --manifest-path ../../Cargo.toml --target-dir "$shared" --workspace --all-targets --locked
  xvfb-run -a -s "-screen 0 1280x720x24" \
    cargo run --all-features --locked --example pictures -- "$built/tradepost" "$scratch"
}
