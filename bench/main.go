//go:build linux

// Bench measures the real mud binary beside TinyMUX and the floor, which is a minimal server with no game in it.
// All run on loopback, under one load generator. Bench prints its results in Markdown.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Only []string `enum:"closed,memory,town,crowd,world,restart,handover,cluster" default:"closed,memory,town,crowd,world,restart,handover,cluster" help:"The parts to run."`

	Servers   string        `placeholder:"REGEXP" help:"Compare only the servers whose names match, while tuning."`
	Runs      int           `default:"5" help:"Runs of each short measure, of which the median is kept."`
	CrowdSpan time.Duration `default:"20s" help:"How long a crowd is measured at each rate."`
	Players   int           `default:"10000" help:"The size of a crowd."`
	OneRate   bool          `help:"Measure each crowd only at the usual rate, and do not look for its capacity."`

	TbaMUD string `name:"tbamud" type:"existingdir" placeholder:"DIR" help:"tbaMUD's lib/world. Without it, a world of its size is generated."`

	Quick bool `help:"Few players and short runs: shows that the benchmark works, and measures nothing."`

	Mud     string `placeholder:"FILE" type:"existingfile" help:"Measure this binary, such as one with a change, in place of a fresh build."`
	Profile string `placeholder:"DIR" help:"Save profiles of mud here. That slows it."`

	Serve []string `hidden:"" help:"Be the floor or NATS, in a process of its own."`
}

// A bench is one run of this program. It keeps its temporary files in dir.
type bench struct {
	options
	dir         string
	countsBytes bool
}

// parts lists what --only can choose, in the order in which the parts run.
var parts = []struct {
	name string
	run  func(*bench)
}{
	{"memory", (*bench).memory},
	{"restart", (*bench).restart},
	{"handover", (*bench).liveRestart},
	{"closed", (*bench).closedLoop},
	{"town", (*bench).town},
	{"world", (*bench).world},
	{"cluster", (*bench).cluster},
	{"crowd", (*bench).crowd},
}

func main() {
	b := new(bench)
	kong.Parse(&b.options, kong.Name("bench"), kong.Description("Example: go run ./bench --only closed --runs 3"))
	if len(b.Serve) > 0 {
		serve(b.Serve[0], b.Serve[1:])
		return
	}
	// Collecting less often keeps the load generator's own pauses out of the servers' figures.
	debug.SetGCPercent(400)
	if b.Quick {
		b.Runs = 1
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() { check(fmt.Errorf("%v", <-interrupts)) }()

	b.dir = must(os.MkdirTemp("", "bench"))
	atExit(func() { _ = os.RemoveAll(b.dir) })
	if b.Mud == "" {
		b.Mud = filepath.Join(b.dir, "mud")
		build := exec.Command("go", "build", "-o", b.Mud, "catacomb/cmd/mud")
		build.Stderr = os.Stderr
		check(build.Run())
	}
	b.writeWorld()

	fmt.Printf("%s, %d cores, %s. Medians of %d.\n", processorName(), runtime.NumCPU(), runtime.Version(), b.Runs)
	for _, part := range parts {
		if slices.Contains(b.Only, part.name) {
			before := readMachineTime()
			part.run(b)
			fmt.Printf("\nThe machine's host took %.0f%% of the processors' time meanwhile.\n", before.percentStolenSince())
		}
	}
	cleanUp()
}

// players returns n, or a much smaller number with --quick.
func (b *bench) players(n int) int {
	if b.Quick {
		return max(1, n/2000) * 2 * playersPerRoom
	}
	return n
}

// span returns d, or a much shorter time with --quick.
func (b *bench) span(d time.Duration) time.Duration {
	if b.Quick {
		return 200 * time.Millisecond
	}
	return d
}

func (b *bench) progress(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "%5.0fs  %s\n", time.Since(started).Seconds(), fmt.Sprintf(format, args...))
}
