# Wine from Debian 12 lacks a call that Rust's programs make, so it comes from the release after.
wine() {
  local root=$cache/tradepost-wine
  unshare -m sh -c 'mount -t proc proc "$0/proc" && exec chroot "$0" env WINEDEBUG=-all wine "$@"' "$root" "$@"
}

# Runs a conformance script with a program of Windows's: PROGRAM SHOP SEED SCRIPT
under_wine() {
  local script
  script=/test/$(basename "$4")
  case $1 in
    cli) wine /test/tradepost.exe run "$2" "$script" --seed "$3" --json ;;
    *) wine /test/run.exe "$2" "$3" "$script" ;;
  esac | tr -d '\r'
}

check_windows() {
  need gcc-mingw-w64-x86-64 debootstrap debian-archive-keyring
  local root=$cache/tradepost-wine windows=x86_64-pc-windows-gnu program
  [ -L "$root/usr/bin/wine" ] || debootstrap --variant=minbase --include=wine,wine64 trixie "$root" "$(debian_mirror)" >/dev/null
  conda tradepost-cross rust=1.96 rust-src=1.96 rust-std-aarch64-apple-darwin=1.96
  cargo build --workspace --all-targets --locked
  (
    export PATH="$cache/tradepost-cross/bin:$PATH" CARGO_TARGET_DIR=$CARGO_TARGET_DIR/cross CARGO_PROFILE_DEV_OPT_LEVEL=0
    local godot=(--manifest-path hosts/godot/rust/Cargo.toml --all-features --locked)
    # conda-forge has no standard library for this target, so that is built too.
    RUSTC_BOOTSTRAP=1 cargo build -Zbuild-std --target $windows -p tradepost-cli -p tradepost-ffi --locked
    RUSTC_BOOTSTRAP=1 cargo build -Zbuild-std --target $windows "${godot[@]}"
    # The server has C in it, and there is no compiler here for that target.
    cargo check --target aarch64-apple-darwin --workspace --exclude tradepost-server --locked
    cargo check --target aarch64-apple-darwin "${godot[@]}"
  )
  local made=$CARGO_TARGET_DIR/cross/$windows/debug test=$root/test
  x86_64-w64-mingw32-objdump -p "$made/tradepost_godot.dll" | grep gdext_rust_init >/dev/null
  rm -rf "$test"
  mkdir "$test"
  cp "$made"/{tradepost.exe,tradepost_ffi.dll} hosts/conformance/*.txt "$test"
  x86_64-w64-mingw32-gcc -I hosts/c/include hosts/conformance/run.c "$test/tradepost_ffi.dll" -o "$test/run.exe"
  for program in cli c; do
    hosts/conformance/check "$built/tradepost" bash -c "cache=${cache@Q}; . .ci/windows.sh; under_wine $program \"\$@\"" wine
  done

  # A save is written over an older one there, and opens both there and here.
  printf 'visit chandler\nsave /test/a.save\nbuy rope 2\nsave /test/a.save\nhash\n' >"$test/save.txt"
  printf 'load /test/a.save\nhash\n' >"$test/load.txt"
  local hash
  hash=$(under_wine cli market 5 save.txt | grep -o '"hash":"[^"]*"')
  under_wine c market 0 load.txt | grep -F "$hash" >/dev/null
  sed "s|/test|$test|" "$test/load.txt" | "$built/tradepost" run market - --json | grep -F "$hash" >/dev/null
  echo "a save from Windows opens on both systems"
}
