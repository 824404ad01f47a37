package e2e

import (
	"os"
	"os/signal"
	"syscall"
)

// Under nohup every server would inherit an ignored SIGHUP, and rightly keep ignoring it.
// A signal that is handled here is back to its default in a child.
func init() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}
