# Fetches other Debian releases with apt, which checks their signatures. Sourced by the scripts
# that build the players and try them. Nothing here changes the machine outside the cache.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/sheen

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# need COMMAND PACKAGE
need() {
  command -v "$1" >/dev/null || fail "$1 is missing. Install it with: sudo apt-get install $2"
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
  need mmdebstrap mmdebstrap
  mirror=$(debian_mirror)
  echo "Fetching Debian $release into $folder"
  rm -rf "$folder.partial"
  mkdir -p "$folder.partial"
  # Through an archive, so that the files belong to the user and not to a subordinate id.
  mmdebstrap --quiet --variant="$variant" --include="$(IFS=,; echo "$*")" \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/man/*' \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
    "$release" - "deb $mirror $release main" |
    tar -x -C "$folder.partial" --exclude='./dev/*' --no-same-owner
  mv "$folder.partial" "$folder"
}

# debian_source RELEASE PACKAGE FOLDER: unpacks the package's source as FOLDER.
debian_source() {
  local release=$1 package=$2 folder=$3 apt=$3.apt mirror
  [ -d "$folder" ] && return
  need dpkg-source dpkg-dev
  mirror=$(debian_mirror)
  rm -rf "$apt"
  mkdir -p "$apt/lists/partial"
  echo "deb-src $mirror $release main" >"$apt/sources.list"
  local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt" -o APT::Sandbox::User="$(id -un)")
  (cd "$apt" && apt-get "${options[@]}" update &&
    apt-get "${options[@]}" source --download-only "$package" &&
    dpkg-source --no-check -x ./*.dsc source >/dev/null)
  mv "$apt/source" "$folder"
  rm -rf "$apt"
}
