# Fetches other Debian releases with apt, which checks their signatures. Sourced by the scripts
# that build the players and try them. What they fetch stays in the cache.

source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sheen
sdl_source=$cache/sdl-1

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# need PACKAGE…
need() {
  "$source/dev" packages "$@" >&2
}

# The archive that this machine's apt uses, unless SHEEN_DEBIAN_MIRROR names another.
debian_mirror() {
  local mirror=${SHEEN_DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' \
    'Label: Debian' | head -n 1)}
  [ -n "$mirror" ] || fail "apt knows no Debian archive. Set SHEEN_DEBIAN_MIRROR to one"
  echo "$mirror"
}

# debian_root RELEASE VARIANT FOLDER PACKAGE…: makes FOLDER unless it is there.
debian_root() {
  local release=$1 variant=$2 folder=$3 mirror
  shift 3
  [ -d "$folder" ] && return
  need mmdebstrap debian-archive-keyring
  mirror=$(debian_mirror)
  echo "Fetching Debian $release into $folder"
  rm -rf "$folder.partial"
  mkdir -p "$folder.partial"
  # Through an archive, so that the files belong to the user and not to a subordinate id.
  mmdebstrap --quiet --variant="$variant" --include="$(IFS=,; echo "$*")" \
    --dpkgopt=force-unsafe-io "$release" - "deb $mirror $release main" |
    tar -x -C "$folder.partial" --no-same-owner --exclude='./dev/*' \
      --exclude=./usr/share/{doc,locale,man} ||
    fail "Debian $release could not be fetched from $mirror. If that archive no longer has it," \
      "set SHEEN_DEBIAN_MIRROR to one that keeps old releases"
  mv "$folder.partial" "$folder"
}

# debian_source RELEASE PACKAGE FOLDER: unpacks the package's upstream source as FOLDER.
debian_source() {
  local release=$1 package=$2 folder=$3 apt=$3.apt mirror
  [ -d "$folder" ] && return
  mirror=$(debian_mirror)
  rm -rf "$apt"
  mkdir -p "$apt/lists/partial" "$apt/source"
  echo "deb-src $mirror $release main" >"$apt/sources.list"
  local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o APT::Sandbox::User="$(id -un)")
  (cd "$apt" && apt-get "${options[@]}" update &&
    apt-get "${options[@]}" source --download-only --tar-only "$package" &&
    tar -x -f ./*.orig.tar.?z --no-same-owner --strip-components=1 -C source) ||
    fail "the source of $package could not be fetched from $mirror"
  mv "$apt/source" "$folder"
  rm -rf "$apt"
}
