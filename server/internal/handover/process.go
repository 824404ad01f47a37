package handover

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// cleanExit is what the last server writes to the lifeline if it stops without an error.
const cleanExit = "ok"

// relayExitTime is how long the first process of a container waits for the relays at the end, since its exit would kill them.
const relayExitTime = 5 * time.Second

// A Process is this process's place in a line of servers.
type Process struct {
	// path is where the binary was when the process started. It may be a symbolic link, which the operator can point elsewhere.
	path string
	// lifeline is the end that the current server holds. It is nil until the first restart, and after this process has handed over.
	lifeline *net.UnixConn
	// anchor is the other end. Only the first process has it.
	anchor *net.UnixConn
}

// ThisProcess must be called once, at the start. It returns a Predecessor if a server has started this process to take over from it.
func ThisProcess() (*Process, *Predecessor, error) {
	p := &Process{path: binaryPath()}
	if os.Getenv(variable) == "" {
		return p, nil, nil
	}
	_ = os.Unsetenv(variable) // Unsetenv fails only for an invalid name.
	predecessor, err := inherit()
	if err == nil {
		p.lifeline, err = unixConn(os.NewFile(lifelineFD, "lifeline"))
	}
	return p, predecessor, err
}

// binaryPath prefers the name that the process was started by, because os.Executable resolves symbolic links.
func binaryPath() string {
	running, _ := os.Executable() // If this fails, so will a restart, with an error that names the empty path.
	named, _ := exec.LookPath(os.Args[0])
	runningInfo, runningErr := os.Stat(running)
	namedInfo, namedErr := os.Stat(named)
	absolute, absErr := filepath.Abs(named)
	if errors.Join(runningErr, namedErr, absErr) != nil || !os.SameFile(runningInfo, namedInfo) {
		return running
	}
	return absolute
}

// OnStop calls stop when the first process is asked to stop, or is killed.
func (p *Process) OnStop(stop func()) {
	if lifeline := p.lifeline; lifeline != nil {
		go func() {
			if _, err := lifeline.Read(make([]byte, 1)); !errors.Is(err, net.ErrClosed) {
				stop()
			}
		}()
	}
}

func (p *Process) ensureLifeline() (err error) {
	if p.lifeline != nil {
		return nil
	}
	var far *os.File
	p.anchor, far, err = socketPair()
	if err == nil {
		p.lifeline, err = unixConn(far)
	}
	return err
}

// retire leaves the lifeline to the successor. From now on, the first process has the current server stop when ctx ends.
func (p *Process) retire(ctx context.Context) {
	_ = p.lifeline.Close()
	p.lifeline = nil
	if p.anchor != nil {
		context.AfterFunc(ctx, func() { _ = p.anchor.CloseWrite() })
		reapOrphans()
	}
}

// Finish is called with the result of this process's own work, and returns the result for it to exit with.
// In the first process of several, it waits for the last server to stop.
func (p *Process) Finish(result error) error {
	if p.lifeline != nil {
		if result == nil {
			_, _ = io.WriteString(p.lifeline, cleanExit) // The first process may have been killed.
		}
		return result
	}
	if p.anchor == nil {
		return result
	}
	status, _ := io.ReadAll(p.anchor)
	awaitOrphans(relayExitTime)
	if string(status) != cleanExit {
		return errors.Join(result, errors.New("the server that took over at a restart has failed; its log says why"))
	}
	return result
}
