package main

import (
	"os"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/willabides/kongplete"

	"catacomb/packaging/completions"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (*completionCommand) Help() string { return "Example: source <(mud completion bash)" }

func (c *completionCommand) Run() error {
	script, err := completions.Scripts.ReadFile("mud." + c.Shell)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(script)
	return err
}

// exitIfCompleting does nothing unless a shell has set COMP_LINE to ask how a command line could go on.
// In that case it prints the possible words and exits.
func exitIfCompleting(parser *kong.Kong) {
	program, args, _ := strings.Cut(os.Getenv("COMP_LINE"), " ")
	// Plain mud means mud serve, so a flag straight after the program's name is completed as a flag of serve.
	if strings.HasPrefix(args, "-") {
		if cursor, err := strconv.Atoi(os.Getenv("COMP_POINT")); err == nil {
			_ = os.Setenv("COMP_POINT", strconv.Itoa(cursor+len("serve ")))
		}
		_ = os.Setenv("COMP_LINE", program+" serve "+args)
	}
	kongplete.Complete(parser)
}
