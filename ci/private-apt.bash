# shellcheck shell=bash
# Fetches from Debian's archive into folders of our own, so that the machine's packages stay as they are.
# What is fetched and built from it is kept under $DECALBENCH_CACHE.
cache=${DECALBENCH_CACHE:-$PWD/build-cache}

# private_apt NAME ARGUMENT...: apt-get, on the package lists that `open_archive NAME` made.
private_apt() {
    local state=$cache/apt/$1
    shift
    APT_CONFIG=$state/apt.conf apt-get -qq -y "$@"
}

# open_archive NAME deb|deb-src ARCHITECTURE SUITE...: uses the machine's Debian mirror, or $DEBIAN_MIRROR.
open_archive() {
    local name=$1 type=$2 architecture=$3 state=$cache/apt/$1 mirror suite
    shift 3
    # shellcheck disable=SC2016 # it is apt's variable
    mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    : "${mirror:?apt knows no Debian mirror: run apt-get update, or set DEBIAN_MIRROR}"
    mkdir -p "$state"/{lists/partial,archives/partial,empty}
    touch "$state/status"
    for suite; do
        echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$state/sources.list"
    cat >"$state/apt.conf" <<CONF
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state";
Dir::Etc::sourcelist "$state/sources.list";
Dir::Etc::sourceparts "$state/empty";
APT::Architecture "$architecture";
APT::Architectures { "$architecture"; };
APT::Install-Recommends "false";
APT::Sandbox::User "$(id -un)";
CONF
    private_apt "$name" update
}

# unpack_packages NAME ROOT ARGUMENT...: unpacks what `apt-get install ARGUMENT...` would put on an empty machine.
unpack_packages() {
    local name=$1 root=$2 package link
    shift 2
    private_apt "$name" install --download-only "$@"
    # With a database that is enough for `dpkg-query --admindir`.
    mkdir -p "$root"/var/lib/dpkg/info
    for package in "$cache/apt/$name"/archives/*.deb; do
        dpkg-deb --vextract "$package" "$root" | sed 's/^\.//; s|\(.\)/$|\1|; s|^/$|/.|' \
            >"$root/var/lib/dpkg/info/$(dpkg-deb --field "$package" Package).list"
        dpkg-deb --field "$package" Package Source Version Architecture Maintainer Description
        printf 'Status: install ok installed\n\n'
    done >"$root/var/lib/dpkg/status"
    # An absolute link would lead out of ROOT.
    find "$root" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$root$(readlink "$link")" "$link"
    done
}

# unpack_source NAME PACKAGE FOLDER: a source package, with Debian's patches applied.
unpack_source() {
    local download=$3.download
    [[ -d $3 ]] && return
    rm -rf "$download"
    mkdir -p "$download"
    (cd "$download" && private_apt "$1" source --download-only "$2" && dpkg-source -q --no-check -x ./*.dsc tree)
    mv "$download/tree" "$3"
    rm -rf "$download"
}

# once STAMP COMMAND...: runs COMMAND unless it has finished before.
once() {
    local stamp=$cache/done/$1
    shift
    [[ -e $stamp ]] && return
    echo "== ${stamp##*/}" >&2
    "$@" >&2
    mkdir -p "${stamp%/*}"
    touch "$stamp"
}

# with_arm64 ROOT COMMAND...: runs COMMAND where arm64 programs start under qemu, with the libraries under ROOT. The
# kernel is told so in a namespace of the command's own, which takes Linux 6.7.
with_arm64() {
    local rule=':arm64:M::\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00:'
    rule+='\xff\xff\xff\xff\xff\xff\xff\x00\xff\xff\xff\xff\xff\xff\xff\xff\xfe\xff\xff\xff:'
    # shellcheck disable=SC2016 # they are the inner shell's
    QEMU_LD_PREFIX=$1 unshare --map-root-user --mount sh -ec 'mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
        printf %s "$0" >/proc/sys/fs/binfmt_misc/register
        exec "$@"' "$rule$(command -v qemu-aarch64):" "${@:2}"
}
