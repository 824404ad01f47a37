package handover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

const (
	// trialTimeout allows for a migration of a large database.
	trialTimeout = 10 * time.Minute
	// maxTrialOutput is how much of a successor's standard error is kept until it is ready.
	maxTrialOutput = 64 << 10
)

// A Successor is a new process that has passed its checks, and waits for its turn.
type Successor struct {
	Readiness
	process *Process
	command *exec.Cmd
	channel channel
	exited  chan struct{}
}

// StartSuccessor runs the binary that is now at this process's path, with the same arguments, and waits until it is ready.
// The error holds what the new process printed. The caller still owns the files of the offer's sockets.
func (p *Process) StartSuccessor(ctx context.Context, offer Offer) (*Successor, error) {
	s, stderr, err := p.start(offer)
	if err != nil {
		return nil, err
	}
	defer stderr.Close()
	ctx, cancel := context.WithTimeoutCause(ctx, trialTimeout, fmt.Errorf("it was not ready after %s", trialTimeout))
	defer cancel()
	stopWatching := context.AfterFunc(ctx, func() {
		s.Kill()
		_ = stderr.Close()
	})

	offer.Protocol = protocol
	_ = s.channel.Encode(offer) // If the process has gone already, its output says why.
	// The pipe is closed when the process exits, or when it is ready and takes the real standard error.
	output, _ := io.ReadAll(io.LimitReader(stderr, maxTrialOutput))
	_, _ = io.Copy(io.Discard, stderr)
	err = s.channel.Decode(&s.Readiness)
	if stopWatching() && err == nil {
		_, _ = os.Stderr.Write(output)
		return s, nil
	}
	s.Kill()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	cause := strings.ReplaceAll("\n"+strings.TrimSpace(string(output)), "\nmud: ", "\n")
	return nil, errors.New(cmp.Or(strings.TrimSpace(cause), fmt.Sprintf("%s ended without a word (%s)", p.path, s.command.ProcessState)))
}

func (p *Process) start(offer Offer) (s *Successor, stderr *os.File, err error) {
	if err := p.ensureLifeline(); err != nil {
		return nil, nil, err
	}
	lifeline, err := Duplicate(p.lifeline)
	if err != nil {
		return nil, nil, err
	}
	defer lifeline.Close()
	near, far, err := socketPair()
	if err != nil {
		return nil, nil, err
	}
	defer far.Close()
	stderr, stderrWriter, err := os.Pipe()
	if err != nil {
		return nil, nil, errors.Join(err, near.Close())
	}
	defer stderrWriter.Close()

	command := exec.Command(p.path, os.Args[1:]...)
	command.Env = append(os.Environ(), variable+"=1")
	command.Stdout = os.Stdout
	command.Stderr = stderrWriter
	command.ExtraFiles = []*os.File{far, lifeline, os.Stderr}
	for _, socket := range offer.Sockets {
		command.ExtraFiles = append(command.ExtraFiles, socket.File)
	}
	if err := command.Start(); err != nil {
		if errors.Is(err, syscall.ENOEXEC) {
			err = fmt.Errorf("%s is not a program for this machine", p.path)
		}
		return nil, nil, errors.Join(err, near.Close(), stderr.Close())
	}
	s = &Successor{process: p, command: command, channel: newChannel(near), exited: make(chan struct{})}
	go func() {
		defer close(s.exited)
		_ = command.Wait() // The lifeline, and not the exit status, says how the last server ended.
	}()
	return s, stderr, nil
}

// PID returns the successor's process id.
func (s *Successor) PID() int { return s.command.Process.Pid }

// Kill ends a successor that is not wanted after all, and waits until it has gone.
func (s *Successor) Kill() {
	_ = s.command.Process.Kill() // It may have exited already.
	_ = s.channel.conn.Close()
	<-s.exited
}

// Stop asks a successor that has taken over to shut down.
func (s *Successor) Stop() {
	_ = s.command.Process.Signal(syscall.SIGTERM) // It may have exited already.
}

// Proceed gives the successor its turn, and waits until it has resumed that many sessions. If it fails, this process is still the server.
// Otherwise the end of ctx is passed on to whichever server is running, if this is the first process.
func (s *Successor) Proceed(ctx context.Context, sessions int) error {
	err := s.channel.Encode(proceed{Sessions: sessions})
	if err == nil {
		err = s.channel.Decode(new(struct{}))
	}
	if err != nil {
		// The successor is on its way out, and must be left to log why.
		select {
		case <-s.exited:
		case <-time.After(relayExitTime):
		}
		s.Kill()
		return errors.New("the new server passed its checks but then failed to start; the log says why")
	}
	_ = s.channel.conn.Close()
	s.process.retire(ctx)
	return nil
}
