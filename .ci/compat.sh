# The programs in the release's docs must keep working. Those for Bevy, Godot and the web run in those parts.
check_compat() {
  unpack_released compat || return 0
  cargo build --workspace --all-targets --locked
  compat_c
  compat_csharp
  compat_rust
}

# With the released header it is a game that swaps the library; with today's, one that is rebuilt.
compat_c() {
  need gcc valgrind
  local old=$RELEASED/crates/tradepost-ffi header
  for header in "$old" hosts/c; do
    cc -std=c99 -Werror -I "$header/include" "$old/examples/own_wallet.c" \
      -L "$built" -ltradepost_ffi -Wl,-rpath,"$built" -o "$scratch/released_program"
    valgrind --quiet --error-exitcode=1 "$scratch/released_program"
  done
}

compat_csharp() {
  echo 'class Program { static int Main() {
    var hero = new Hero(); hero.GoShopping(); Packed.Load("shop/shop.toml"); return hero.Gold == 36 ? 0 : 1; } }' >"$scratch/Program.cs"
  build_for_mono "$scratch/Program.cs" "$RELEASED"/csharp/Checks/{Example,Packed}.cs
  LD_LIBRARY_PATH="$built" mono "$scratch/Checks.exe"
}

compat_rust() {
  local program
  for program in "$RELEASED"/crates/tradepost/examples/*.rs; do
    rustc "$program" --edition 2024 -A warnings -o "$scratch/released_program" \
      -L "$built/deps" --extern tradepost="$built/libtradepost.rlib"
    "$scratch/released_program" >/dev/null
  done
}
