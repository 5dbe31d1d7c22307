# The server's long run of failures, with a disk that fills, and then its benchmark.
check_server() {
  need postgresql
  cargo test --release -p tradepost-server --test server --no-run --locked
  mkdir "$scratch/disk"
  chmod 755 "$scratch"
  # The small disk exists only for this one command.
  TRADEPOST_CHAOS="${TRADEPOST_CHAOS:-340000,70}" TRADEPOST_SMALL_DISK="$scratch/disk" unshare -m sh -c '
    mount -t tmpfs -o size=3g none "$TRADEPOST_SMALL_DISK" &&
      cargo test --release -p tradepost-server --test server --locked -- --include-ignored --nocapture --test-threads 1 chaos::'
  TRADEPOST_SCALE=1 cargo bench -p tradepost-server --bench purchases --locked
}
