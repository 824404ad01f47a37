package main

import "fmt"

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCommand) Help() string { return "Example: source <(mud completion bash)" }

// Each script has the shell ask mud itself, so none of them goes out of date.
var completions = map[string]string{
	"bash": "complete -o default -C mud mud",
	"zsh":  "#compdef mud\n_mud() { compadd -- ${(f)\"$(COMP_LINE=\"${words[1,CURRENT]}\" mud)\"} || _files }\ncompdef _mud mud\n[[ $funcstack[1] != _mud ]] || _mud",
	"fish": "complete -c mud -a '(COMP_LINE=(commandline -cp) mud)'",
}

func (c *completionCommand) Run() error {
	_, err := fmt.Println(completions[c.Shell])
	return err
}
