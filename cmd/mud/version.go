package main

import (
	"fmt"
	"runtime"

	"catacomb/internal/ops/version"
)

type versionCommand struct{}

func (versionCommand) Help() string { return "Example: mud version" }

func (versionCommand) Run() error {
	_, err := fmt.Printf("mud %s (%s, %s/%s)\n", version.String(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
