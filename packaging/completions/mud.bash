complete -o default -C mud mud
