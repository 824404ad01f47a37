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
	if err == nil {
		_, err = os.Stdout.Write(script)
	}
	return err
}

// completeLine answers a shell that asks how COMP_LINE could go on, and then exits.
func completeLine(parser *kong.Kong) {
	// Plain mud is mud serve, so it has the same flags.
	if program, rest, _ := strings.Cut(os.Getenv("COMP_LINE"), " "); strings.HasPrefix(rest, "-") {
		if point, err := strconv.Atoi(os.Getenv("COMP_POINT")); err == nil {
			_ = os.Setenv("COMP_POINT", strconv.Itoa(point+len("serve ")))
		}
		_ = os.Setenv("COMP_LINE", program+" serve "+rest)
	}
	kongplete.Complete(parser)
}
