# shellcheck shell=bash
# The packages that Halation needs, and their installation. The other scripts source this.

PLAY_PACKAGES=(
    cmake dpkg-dev file gcc libc6-dev make pkg-config python3-glad
    libcjson-dev libegl-dev libfontconfig-dev libfreetype-dev libglfw3-dev libglib2.0-dev
    libharfbuzz-dev liblo-dev libpango1.0-dev libpng-dev libturbojpeg0-dev libuv1-dev
    libasound2-dev libkissfft-dev libpulse-dev libsndfile1-dev libsoundio-dev
    libavahi-client-dev libqrencode-dev libwebsockets-dev libwebsockets-evlib-uv
    libjack-jackd2-dev librtmidi-dev libxss-dev zlib1g-dev
    libegl-mesa0 libgl1 libgl1-mesa-dri
    fontconfig fonts-inter fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core fonts-quicksand
    ffmpeg liblo-tools
)

TEST_PACKAGES=(
    clang-format clang-tidy glslang-tools libclang-rt-dev shellcheck
    desktop-file-utils man-db zsh
    libcmocka-dev ninja-build
    python3-numpy python3-pil python3-pytest python3-pytest-xdist python3-venv python3-xlib
    openbox x11-xserver-utils xauth xdotool xserver-xorg-core xserver-xorg-video-dummy xvfb
    pulseaudio pulseaudio-utils jackd2
    chromium chromium-driver python3-selenium python3-websockets
    avahi-daemon dbus-bin dbus-daemon iproute2 mount python3-zeroconf zbar-tools
)

BREW_PACKAGES=(
    cmake pkgconf python3 cjson ffmpeg fontconfig freetype glfw glib harfbuzz jpeg-turbo liblo libpng
    libsndfile libsoundio libuv libwebsockets pango qrencode rtmidi
    font-inter font-quicksand
)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here, so nothing is installed; scripts/packages.sh lists the needs."
        return
    fi
    local package missing=()
    for package in "$@"; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -x installed >/dev/null || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# Homebrew has no glad, so that goes into the build folder.
install_with_brew() {
    local tools=$1/tools
    if [[ ! -x $tools/bin/glad ]]; then
        brew install "${BREW_PACKAGES[@]}"
        python3 -m venv "$tools"
        "$tools/bin/pip" install --quiet 'glad2==2.*'
    fi
    PATH=$tools/bin:$PATH
}

install_for_tests() {
    install_missing "${PLAY_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    # Node.js often comes from its own makers, whose package conflicts with Debian's npm.
    command -v npm >/dev/null || install_missing npm
}
