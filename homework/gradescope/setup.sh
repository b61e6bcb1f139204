#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image. The deal.II of its Ubuntu is too old, so
# we make the labs' Debian in a folder, and mark in there.
set -euo pipefail

source=/autograder/source
system=/autograder/debian

export DEBIAN_FRONTEND=noninteractive
apt-get -q update
apt-get -q install --yes --no-install-recommends mmdebstrap gpg
cp "$source/debian-archive-keyring.gpg" /usr/share/keyrings/
bash "$source/course/tools/lab" make "$system"

cp -r "$source/course" "$system/course"
chmod -R a+rX "$system/course"
install -d -o 65534 -g 65534 "$system/bench"
bash "$source/run_autograder" --prepare
