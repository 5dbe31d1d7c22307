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
  local ffi=hosts/c header program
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
  local front="$1/crates/tradepost" program
  # One more program imports every name that the released crate showed.
  sed -E '/doc\(hidden\)/,/;/d; /^\/\/|^#/d; s/tradepost_(core|load)/tradepost/; s/tradepost_screen/tradepost::screen/' \
    "$front/src/lib.rs" >"$front/examples/names.rs"
  echo "fn main() {}" >>"$front/examples/names.rs"
  for program in "$front"/examples/*.rs; do
    rustc "$program" --edition 2024 -A warnings -o "$scratch/released_program" \
      -L "$built/deps" --extern tradepost="$built/libtradepost.rlib"
    "$scratch/released_program" >/dev/null
  done
}
