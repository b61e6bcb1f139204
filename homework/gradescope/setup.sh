#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image. The deal.II of its Ubuntu is too old, so
# we make a Debian 12 in a folder, and mark in there. Unlike an old mmdebstrap, debootstrap does that
# without the right to mount.
set -euo pipefail

source=/autograder/source
system=/autograder/debian

export DEBIAN_FRONTEND=noninteractive
apt-get -q update
apt-get -q install --yes --no-install-recommends debootstrap
debootstrap --variant=minbase --keyring="$source/debian-archive-keyring.gpg" bookworm "$system"

cp -r "$source/course" "$system/course"
chmod -R a+rX "$system/course"
# shellcheck disable=SC2016
chroot "$system" bash -ec 'source /course/tools/machine.sh; need "${for_exercises[@]}"; apt-get clean'
install -d -o 65534 -g 65534 "$system/bench"
bash "$source/run_autograder" --prepare
