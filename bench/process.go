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

// cleanUp keeps the lock, so that nothing can be started after it.
func cleanUp() {
	cleanups.Lock()
	for _, f := range slices.Backward(cleanups.all) {
		f()
	}
}

var failing sync.Mutex

// check ends the benchmark at any fault: a run with a wrong reply is not a fast run.
func check(err error) {
	if err != nil {
		failing.Lock() // for good: the faults that follow from this one would bury it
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
	cmd    *exec.Cmd
	log    string
	done   chan struct{}
	killed sync.Once // afterwards its id may be another's
}

func (b *bench) launch(cmd *exec.Cmd) *process {
	log := must(os.CreateTemp(b.dir, "log"))
	defer log.Close()
	cmd.Stdout, cmd.Stderr, cmd.Env = log, log, append(cmd.Environ(), "GODEBUG=gctrace=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(cmd.Start())
	p := &process{cmd: cmd, log: log.Name(), done: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // it is killed in the end, so its status says nothing
		close(p.done)
	}()
	atExit(p.kill)
	return p
}

// kill ends its whole group, since TinyMUX's helper would outlive it.
func (p *process) kill() {
	p.killed.Do(func() {
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) // fails only if it has already gone
	})
	<-p.done
}

// await returns once the process takes connections at an address.
func (p *process) await(network, address string) {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if conn, err := net.Dial(network, address); err == nil {
			check(conn.Close())
			return
		}
	}
	check(fmt.Errorf("%s did not start:\n%s", p.cmd.Path, must(os.ReadFile(p.log))))
}

// cpu returns the time that all its threads have run, in the kernel and out.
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

// kibibytes returns VmRSS, the memory that it holds, or VmHWM, the most that it has.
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

// sleepUntil is exact to some microseconds, where Go's timers can be a millisecond late.
func sleepUntil(due time.Time) {
	for left := time.Until(due); left > 0; left = time.Until(due) {
		span := syscall.NsecToTimespec(int64(left))
		_ = syscall.Nanosleep(&span, nil) // an interrupted sleep is taken up again
	}
}

// A machineTime is the ticks of all processors, and those that a virtual machine's host has kept for others.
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
