# shellcheck shell=bash

# Installs those of Debian's or Ubuntu's packages that are missing.
need_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local as_root=()
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}
