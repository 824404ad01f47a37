package main

import (
	"context"
	"os"
	"time"

	"golang.org/x/sys/windows"
	"golang.org/x/term"
)

// localGetenv is os.Getenv, except that it supplies the TERM that a Windows console lacks.
func localGetenv(name string) string {
	if value := os.Getenv(name); value != "" || name != "TERM" {
		return value
	}
	return "xterm"
}

// init turns on escape sequences, which a Windows console would otherwise show as text.
func init() {
	var mode uint32
	out := windows.Handle(os.Stdout.Fd())
	if err := windows.GetConsoleMode(out, &mode); err == nil {
		_ = windows.SetConsoleMode(out, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
	}
}

// watchWindow calls changed whenever the console is resized. Windows has no
// signal for that, so it polls.
func watchWindow(ctx context.Context, changed func()) {
	cols, rows, _ := term.GetSize(int(os.Stdout.Fd()))
	for ctx.Err() == nil {
		time.Sleep(250 * time.Millisecond)
		newCols, newRows, err := term.GetSize(int(os.Stdout.Fd()))
		if err == nil && (newCols != cols || newRows != rows) {
			cols = newCols
			rows = newRows
			changed()
		}
	}
}
