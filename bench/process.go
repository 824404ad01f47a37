//go:build linux

package main

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

var cleanups struct {
	sync.Mutex
	all []func()
}

func atExit(f func()) {
	cleanups.Lock()
	defer cleanups.Unlock()
	cleanups.all = append(cleanups.all, f)
}

// cleanUp runs the functions given to atExit, latest first. It never releases the lock, so nothing can be registered
// afterwards.
func cleanUp() {
	cleanups.Lock()
	for _, f := range slices.Backward(cleanups.all) {
		f()
	}
}

var failing sync.Mutex

// check ends the benchmark at any error, because the figures of a run with a wrong reply mean nothing.
func check(err error) {
	if err != nil {
		// The lock is never released, so the errors that follow from the first one are not printed.
		failing.Lock()
		fmt.Fprintln(os.Stderr, "bench:", err)
		cleanUp()
		os.Exit(1)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// A process is a server that the benchmark has started.
type process struct {
	cmd  *exec.Cmd
	log  string
	done chan struct{}
	// killed makes sure that only one signal is sent, because the id may later belong to another process.
	killed sync.Once
}

func (b *bench) launch(cmd *exec.Cmd) *process {
	log := must(os.CreateTemp(b.dir, "log"))
	defer log.Close()
	cmd.Stdout = log
	cmd.Stderr = log
	cmd.Env = append(cmd.Environ(), "GODEBUG=gctrace=1,"+os.Getenv("GODEBUG"))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(cmd.Start())
	p := &process{cmd: cmd, log: log.Name(), done: make(chan struct{})}
	go func() {
		// Every server is killed in the end, so its exit status means nothing.
		_ = cmd.Wait()
		close(p.done)
	}()
	atExit(p.kill)
	return p
}

// kill ends the process and its whole group, because TinyMUX has a child process that would outlive it.
func (p *process) kill() {
	p.killed.Do(func() {
		// Kill fails only if the group has already gone.
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	})
	<-p.done
}

// await returns once the process takes connections at an address.
func (p *process) await(network, address string) {
	for deadline := time.Now().Add(replyTimeout); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if conn, err := net.Dial(network, address); err == nil {
			check(conn.Close())
			return
		}
	}
	check(fmt.Errorf("%s did not start:\n%s", p.cmd.Path, must(os.ReadFile(p.log))))
}

// cpu returns the CPU time of all the process's threads, in both user and kernel mode.
func (p *process) cpu() time.Duration {
	const schedulerClock = 2
	var t unix.Timespec
	check(unix.ClockGettime(int32(^p.cmd.Process.Pid<<3|schedulerClock), &t))
	return time.Duration(t.Nano())
}

// collections counts the times that Go's collector has run.
func (p *process) collections() int {
	return bytes.Count(must(os.ReadFile(p.log)), []byte(" ms clock, "))
}

// kibibytes returns a field of the process's status: VmRSS for the memory that it holds, or VmHWM for the most that it
// has held.
func (p *process) kibibytes(field string) float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)))
	return must(strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64))
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func processorName() string {
	if name := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(must(os.ReadFile("/proc/cpuinfo"))); name != nil {
		return string(name[1])
	}
	return "An unnamed processor"
}

// sleepUntil is accurate to a few microseconds. Go's own timers can be a millisecond late.
func sleepUntil(due time.Time) {
	for left := time.Until(due); left > 0; left = time.Until(due) {
		span := syscall.NsecToTimespec(int64(left))
		// The loop resumes a sleep that a signal has interrupted.
		_ = syscall.Nanosleep(&span, nil)
	}
}

// A machineTime counts the clock ticks of all processors. Stolen ticks are those that a virtual machine's host gave to
// others.
type machineTime struct{ total, stolen int }

func readMachineTime() machineTime {
	var name string
	var user, nice, system, idle, disk, hard, soft, stolen int
	must(fmt.Sscan(string(must(os.ReadFile("/proc/stat"))), &name, &user, &nice, &system, &idle, &disk, &hard, &soft, &stolen))
	return machineTime{user + nice + system + idle + disk + hard + soft + stolen, stolen}
}

func (before machineTime) percentStolenSince() float64 {
	now := readMachineTime()
	return 100 * float64(now.stolen-before.stolen) / float64(max(1, now.total-before.total))
}
