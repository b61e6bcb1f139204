# shellcheck shell=bash
# What the steps declare in their files runs.conf; see "Add a step" in doc/contributing.md.
# For ./course and tools/launch to source, with `root` set to the course's folder.

# declared PROGRAM KEY: prints the value of that key for a program such as step-06, if it has one.
declared() {
  local file line
  for file in "${root:?}/$1"-*/runs.conf; do
    [[ $1 == step-?? && -f $file ]] || continue
    while read -r line || [[ -n $line ]]; do
      [[ ! $line =~ ^$2[[:space:]]*=[[:space:]]*(.*[^[:space:]]) ]] || echo "${BASH_REMATCH[1]}"
    done <"$file"
  done
}

# default_steps: prints the programs of a plain `./course run`, one a line.
default_steps() {
  local folder
  for folder in "$root"/step-[0-9][0-9]-*; do
    folder=${folder##*/}
    [[ $(declared "${folder:0:7}" default) != yes ]] || echo "${folder:0:7}"
  done
}

# spoken PROGRAM: "step 6" for step-06, and "step 12" for step-12.
spoken() {
  local name=${1/step-0/step-}
  echo "${name/step-/step }"
}
