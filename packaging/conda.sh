# shellcheck shell=bash
# What comes from conda-forge, for those who have a client for it. Sourced by setup.sh.

conda_client() {
    type -P micromamba || type -P mamba || type -P conda
}

# conda_create FOLDER ARGUMENT...: makes an environment from conda-forge alone, whatever channels the user has set.
conda_create() {
    local folder=$1 client
    shift
    client=$(conda_client) || return
    "$client" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" </dev/null >&2
}

# find_ollama FOLDER: prints the path of an Ollama for the tests, installing one in the folder if need be.
find_ollama() {
    local folder=$1 wanted='ollama=0.24.0=cpu*'
    type -P "${OLLAMA:-ollama}" && return
    [[ -z ${OLLAMA:-} ]] || say "OLLAMA is ignored, since $OLLAMA is not a program."
    # An environment cannot be renamed into place, so a file written last says that it is whole.
    if [[ ! -x $folder/bin/ollama || ! -f $folder/made-from || $(<"$folder/made-from") != "$wanted" ]]; then
        conda_client >/dev/null || return
        say "Installing Ollama from conda-forge into ${folder#"$root"/}, for the tests."
        rm -rf "$folder"
        conda_create "$folder" "$wanted" && echo "$wanted" >"$folder/made-from" || return
    fi
    echo "$folder/bin/ollama"
}
