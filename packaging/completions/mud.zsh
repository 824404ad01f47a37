#compdef mud
_mud() { compadd -- ${(f)"$(COMP_LINE="${words[1,CURRENT]}" mud)"} || _files }
compdef _mud mud
[[ $funcstack[1] != _mud ]] || _mud
