# Programs that were written against the release must keep working.
check_compat() {
  if ! git cat-file -e "$released" 2>/dev/null && ! git fetch -q origin "$released"; then
    skipped "ALL OF compat: the released commit $released is not in this clone, and could not be fetched"
    return
  fi
  local old="$scratch/released"
  mkdir "$old"
  git archive "$released" | tar -x -C "$old"
  cargo build --workspace --all-targets --locked
  compat_c "$old"
  compat_csharp "$old"
  compat_rust "$old"
}

# With the released header it is a game that swaps the library; with today's, one that is rebuilt.
compat_c() {
  need gcc valgrind
  local ffi=crates/tradepost-ffi header program
  for header in "$1" .; do
    for program in examples/own_wallet tests/misuse; do
      cc -std=c99 -Werror -I "$header/$ffi/include" "$1/$ffi/$program.c" \
        -L "$built" -ltradepost_ffi -Wl,-rpath,"$built" -o "$scratch/released_program"
      valgrind --quiet --error-exitcode=1 "$scratch/released_program"
    done
  done
}

compat_csharp() {
  local wrapper
  for wrapper in "$1" .; do
    build_for_mono "$wrapper" "$1"
    LD_LIBRARY_PATH="$built" mono "$scratch/Checks.exe"
  done
}

compat_rust() {
  # cargo-semver-checks sees neither through re-exports nor into types. So it also checks the crates
  # behind `tradepost`, and the compiler checks the released names and examples against the front.
  local front="$1/crates/tradepost" crates=(tradepost tradepost-{core,load,screen,audit,sim,egui})
  local program side crate
  sed -E '/doc\(hidden\)/,/;/d; /^\/\/|^#/d; s/tradepost_(core|load)/tradepost/; s/tradepost_screen/tradepost::screen/' \
    "$front/src/lib.rs" >"$front/examples/names.rs"
  for program in "$front"/examples/*.rs; do
    rustc "$program" --edition 2024 --crate-type lib --emit metadata --out-dir "$scratch" -A warnings \
      -L "$built/deps" --extern tradepost="$built/libtradepost.rlib"
  done

  # Unoptimised, it builds in a fraction of the time, and checks a crate in seconds.
  local version=0.51.0
  local tool="$cache/tradepost-semver-$version"
  [ -d "$tool/bin" ] || cargo install cargo-semver-checks --version "$version" --locked --debug \
    --config 'profile.dev.package."*".opt-level=0' --root "$tool" --target-dir "$scratch/tool"

  # Left to itself, it would build every crate's dependencies twice over, and ignore Cargo.lock.
  local docs="$CARGO_TARGET_DIR/compat"
  for side in "old:$1" new:.; do
    local where=(--manifest-path "${side#*:}/Cargo.toml" --target-dir "$docs" --locked)
    # Cargo would take one checkout's crates for the other's.
    cargo clean --workspace "${where[@]}"
    RUSTC_BOOTSTRAP=1 \
      RUSTDOCFLAGS="-Zunstable-options --output-format=json --document-private-items --document-hidden-items --cap-lints=allow" \
      cargo doc --lib --no-deps --all-features "${crates[@]/#/-p}" "${where[@]}"
    mv "$docs/doc" "$scratch/${side%%:*}"
  done
  for crate in "${crates[@]//-/_}"; do
    echo "$crate, against the release:"
    # The versions are equal, so it is told what to allow: additions, and no more.
    "$tool/bin/cargo-semver-checks" semver-checks --release-type minor \
      --baseline-rustdoc "$scratch/old/$crate.json" --current-rustdoc "$scratch/new/$crate.json"
  done
}
