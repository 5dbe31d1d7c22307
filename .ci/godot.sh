# Debian's next release has Godot. Its programs are pointed at that release's own libraries.
install_godot() {
  local root="$cache/tradepost-godot" program
  [ ! -x "$root/godot-template-release" ] || return 0
  need debootstrap debian-archive-keyring patchelf
  [ -x "$root/usr/bin/godot-template-release" ] || debootstrap --variant=minbase \
    --include=godot,godot-template-release \
    forky "$root" "$(debian_mirror)" sid >/dev/null
  local libraries="$root/usr/lib/x86_64-linux-gnu"
  cp "$libraries"/pulseaudio/* "$libraries"
  patchelf --remove-rpath "$libraries"/libpulse*.so*
  # The editor crashes in that release's software renderer, so it gets this system's.
  rm -f "$libraries"/lib{GL,EGL,gallium,LLVM}*
  for program in godot godot-template-release; do
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath \
      --set-rpath "$libraries" "$root/usr/bin/$program" --output "$root/$program"
  done
}

check_godot() {
  need xvfb xauth imagemagick zip unzip libgl1 libgl1-mesa-dri \
    libxcursor1 libxi6 libxinerama1 libxrandr2 libxkbcommon0
  [ -n "${GODOT:-}" ] || install_godot
  unpack_released godot || true
  cargo build --workspace --all-targets --locked
  CARGO_TARGET_DIR="$CARGO_TARGET_DIR/godot" PROFILE=dev hosts/godot/package "$scratch/addon.zip"
  xvfb-run -a -s "-screen 0 1280x720x24" hosts/godot/tests/run "$built/tradepost" \
    "${GODOT:-$cache/tradepost-godot/godot}" "${GODOT_TEMPLATE:-$cache/tradepost-godot/godot-template-release}" \
    "$scratch/addon.zip" "$scratch/godot"
}
