complete -c mud -a '(COMP_LINE=(commandline -cp) mud)'
