package main

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// localEnvironment supplies the TERM that a Windows console lacks.
func localEnvironment(name string) string {
	if value := os.Getenv(name); value != "" || name != "TERM" {
		return value
	}
	return "xterm"
}

// A console shows escape sequences as text until it is told otherwise.
func init() {
	var mode uint32
	if out := windows.Handle(os.Stdout.Fd()); windows.GetConsoleMode(out, &mode) == nil {
		_ = windows.SetConsoleMode(out, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	}
}

// watchWindow calls changed whenever the console is resized. Windows has no
// signal for that, so it polls.
func watchWindow(ctx context.Context, changed func()) {
	cols, rows, _ := term.GetSize(int(os.Stdout.Fd()))
	for ctx.Err() == nil {
		time.Sleep(250 * time.Millisecond)
		if c, r, err := term.GetSize(int(os.Stdout.Fd())); err == nil && (c != cols || r != rows) {
			cols = c
			rows = r
			changed()
		}
	}
}
