package admin

import (
	"errors"
	"fmt"
)

// A Restart is a new server that is ready to take over.
type Restart struct {
	Version string
	PID     int
	// Begin starts the handover, and does not wait for it.
	Begin func()
}

type restartCommand struct{}

func (restartCommand) Help() string {
	return "It runs the binary that is now at the server's path, which first tries its configuration, its worlds and any migration. " +
		"If one of them is bad, the running server plays on."
}

func (restartCommand) Run(in *invocation) error {
	next, err := in.PrepareRestart(in.ctx)
	if err != nil && in.Lifetime.Err() != nil {
		return errors.New("the server is shutting down instead")
	}
	if err != nil {
		return fmt.Errorf("the server has not restarted, and plays on: %w", err)
	}
	in.printf("Version %s has passed its checks, and takes over as process %d.", next.Version, next.PID)
	in.afterAudit = next.Begin
	return nil
}
