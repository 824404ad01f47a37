//go:build !windows

package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// localGetenv reads the variables that describe the terminal.
var localGetenv = os.Getenv

// watchWindow calls changed whenever the terminal is resized.
func watchWindow(ctx context.Context, changed func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGWINCH)
	for {
		select {
		case <-signals:
			changed()
		case <-ctx.Done():
			return
		}
	}
}
