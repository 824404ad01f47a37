//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience is the longest that any wait may take, and only a failing test reaches it. It is shorter than the server's
// timeouts for a stalled write and for a login, so a test cannot pass merely because one of those has expired.
const patience = 20 * time.Second

// A recording is output that a test can wait on while it is written.
type recording struct {
	mu      sync.Mutex
	text    strings.Builder
	ended   bool
	changed chan struct{}
}

func newRecording() *recording { return &recording{changed: make(chan struct{}, 1)} }

func (r *recording) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *recording) Write(p []byte) (int, error) {
	r.update(func() { r.text.Write(p) })
	return len(p), nil
}

func (r *recording) end() { r.update(func() { r.ended = true }) }

func (r *recording) snapshot() (text string, ended bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.text.String(), r.ended
}

func (r *recording) String() string {
	text, _ := r.snapshot()
	return text
}

// await waits for a condition, and reports whether it became true before the output ended or the wait timed out.
func (r *recording) await(holds func(text string, ended bool) bool) bool {
	deadline := time.After(patience)
	for {
		text, ended := r.snapshot()
		if ok := holds(text, ended); ok || ended {
			return ok
		}
		select {
		case <-r.changed:
		case <-deadline:
			return false
		}
	}
}

// eventually polls for a condition that no output announces. It polls less often as time passes, because many conditions
// start a process.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); {
		waited := time.Since(began)
		if waited > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(min(20*time.Millisecond+waited/4, 500*time.Millisecond))
	}
}

// command prepares a program that is isolated from the user's settings, home directory, SSH agent and terminal.
func command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "TERM=xterm", "LANG=C.UTF-8", "GORACE=atexit_sleep_ms=0"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

// mud prepares the binary under test.
func mud(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	check(t, dependOnSources())
	return command(t, binary, args...)
}

// externalCommand prepares a program that may not be installed. If it is missing, the test is skipped, or fails when CI is set.
func externalCommand(t *testing.T, program string, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("%s is not installed, and CI is set", program)
		}
		t.Skipf("%s is not installed", program)
	}
	return command(t, program, args...)
}

// A process is a running program. It is killed when its test ends.
type process struct {
	t    *testing.T
	cmd  *exec.Cmd
	done chan struct{}
}

// launch starts a program, and ends the recordings when it exits.
func launch(t *testing.T, cmd *exec.Cmd, outputs ...*recording) *process {
	t.Helper()
	check(t, cmd.Start())
	p := &process{t, cmd, make(chan struct{})}
	go func() {
		defer close(p.done)
		// The wait method reports the exit status.
		_ = cmd.Wait()
		for _, r := range outputs {
			r.end()
		}
	}()
	t.Cleanup(func() { p.signal(os.Kill) })
	return p
}

// wait returns the exit status, which is -1 after a fatal signal.
func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(patience):
		p.t.Errorf("%s did not exit", p.cmd)
		_ = p.cmd.Process.Kill()
		<-p.done
	}
	return p.cmd.ProcessState.ExitCode()
}

// signal sends a signal and returns the exit status.
func (p *process) signal(sig os.Signal) int {
	p.t.Helper()
	// The process may have exited already.
	_ = p.cmd.Process.Signal(sig)
	return p.wait()
}

// freeze suspends the program. It waits until every thread has stopped, because the program could still answer until then.
func (p *process) freeze() (thaw func()) {
	p.t.Helper()
	check(p.t, p.cmd.Process.Signal(syscall.SIGSTOP))
	var status syscall.WaitStatus
	if _, err := syscall.Wait4(p.cmd.Process.Pid, &status, syscall.WUNTRACED, nil); err != nil || status.Exited() || status.Signaled() {
		p.t.Fatalf("%s did not freeze: status %#x, %v", p.cmd, status, err)
	}
	return func() { check(p.t, p.cmd.Process.Signal(syscall.SIGCONT)) }
}

// A result is the output and exit status of a finished program.
type result struct {
	t              *testing.T
	stdout, stderr string
	status         int
}

// run gives a program its whole input and waits for it to exit.
func run(t *testing.T, cmd *exec.Cmd, input string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	status := launch(t, cmd).wait()
	lacks(t, stderr.String(), "DATA RACE")
	return result{t, stdout.String(), stderr.String(), status}
}

// ok requires success, and returns standard output.
func (r result) ok() string {
	r.t.Helper()
	if r.status != 0 {
		r.t.Fatalf("exit status %d:\n%s", r.status, tail(r.stdout+r.stderr))
	}
	return r.stdout
}

// decode requires success, and reads standard output as JSON.
func (r result) decode(into any) {
	r.t.Helper()
	check(r.t, json.Unmarshal([]byte(r.ok()), into))
}

// fails requires that the program failed, and printed one line of error that contains all the wanted texts.
func (r result) fails(wants ...string) {
	r.t.Helper()
	if r.status <= 0 || r.stdout != "" {
		r.t.Errorf("want a failure and no output, got status %d and %q", r.status, r.stdout)
	}
	occurs(r.t, r.stderr, "\n", 1)
	contains(r.t, r.stderr, wants...)
}

// failsWithLines is like fails, but it accepts an error of several lines.
func (r result) failsWithLines(wants ...string) {
	r.t.Helper()
	r.stderr = strings.ReplaceAll(strings.TrimSpace(r.stderr), "\n", " ") + "\n"
	r.fails(wants...)
}
