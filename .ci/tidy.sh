check_tidy() {
  need shellcheck
  conda tradepost-linters cargo-deny actionlint
  local tools=$cache/tradepost-linters/bin manifest
  # The parts of this script share its variables, and some split words on purpose.
  shellcheck --shell bash --severity warning --exclude SC2034,SC2046,SC2154 .ci/*.sh hosts/web/toolchain \
    $(git grep -l '^#!/usr/bin/env bash')
  "$tools/actionlint" .github/workflows/*.yml
  for manifest in . hosts/bevy hosts/godot/rust hosts/web/rust; do
    "$tools/cargo-deny" --manifest-path "$manifest/Cargo.toml" --locked --log-level error check --config deny.toml licenses
  done
}
