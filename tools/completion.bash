# Bash completion for squall. The words come from --help, and anything else is a file.
_squall() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local command=("${COMP_WORDS[0]}") word help words
  local verbs='/^Subcommands:/I,/^Example/ s/^  \([a-z]*\)  .*/\1/p'

  help=$("${command[@]}" --help 2>/dev/null)
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if sed -n "$verbs" <<<"$help" | grep -qxF -- "$word"; then
      command+=("$word")
      help=$("${command[@]}" --help 2>/dev/null)
    fi
  done

  if [[ $current == -* ]]; then
    words=$(grep -E '^ +-' <<<"$help" | grep -oE -- '--[a-z][a-z-]*')
  elif [[ $previous == -* ]]; then
    words=$(grep -E -- "[ ,]${previous//[^a-zA-Z-]/}[ ,]" <<<"$help" | grep -oP ':\{\K[^}]*' | tr , ' ')
  elif [[ $previous == "${command[-1]}" ]]; then
    words=$(sed -n "$verbs" <<<"$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _squall squall
