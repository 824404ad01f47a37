//go:build unix

// Package e2e tests the real mud binary from outside, with the clients that players use. The harness is in main_test.go
// and the harness_*_test.go files.
//
// Each test starts its own server on loopback. A test waits for the output that it expects, and not for a fixed time.
package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
)

var (
	// binary is the path of the mud program under test.
	binary string
	// raceEnabled is true if the binary was built with the race detector.
	raceEnabled bool
)

var prebuiltBinary = flag.String("mud", "", "test the binary at this absolute path, and build none")

// shortTests are the tests that -short runs. Together they exercise each main feature of the binary once.
var shortTests = []string{
	"TestAFightIsSharedAndHeardOnlyNextDoor",
	"TestANamePasswordAndCommandsInOnePacketAllRun",
	"TestAServerOpensInARealm",
	"TestABackupRestoresHeroesAndTheirRuns",
	"TestAConfirmedEditSurvivesAKillAndIsInABackupAndAnExport",
	"TestTheDocs.*",
}

func TestMain(m *testing.M) {
	// Most tests spend their time waiting, but more than four at once starve each other on two cores. The command line can
	// override this default.
	_ = flag.Set("test.parallel", strconv.Itoa(max(4, runtime.GOMAXPROCS(0))))
	flag.Parse()
	if testing.Short() && flag.Lookup("test.run").Value.String() == "" {
		_ = flag.Set("test.run", "^("+strings.Join(shortTests, "|")+")$")
	}
	restoreSIGHUP()
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "catacomb-e2e")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	defer closeSharedPostgres()

	binary = *prebuiltBinary
	if binary != "" {
		m.Run()
		return nil
	}
	binary = filepath.Join(dir, "mud")
	if info, ok := debug.ReadBuildInfo(); ok {
		raceEnabled = slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	}
	// The linker is quicker without a debugger's tables, and stack traces do not need them.
	build := exec.Command("go", "build", fmt.Sprint("-race=", raceEnabled), "-buildvcs=false", "-ldflags=-w", "-o", binary, "catacomb/cmd/mud")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build mud: %w\n%s", err, out)
	}
	m.Run()
	return nil
}

// dependOnSources reads every folder of the module, so that go test drops its cached result after an edit. The go tool
// cannot otherwise see which files the binary was built from.
var dependOnSources = sync.OnceValue(func() error {
	return filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != ".." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return nil
	})
})

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, tail(got))
		}
	}
}

func lacks(t *testing.T, got string, unwanted ...string) {
	t.Helper()
	for _, s := range unwanted {
		if strings.Contains(got, s) {
			t.Errorf("did not want %q in:\n%s", s, tail(got))
		}
	}
}

func occurs(t *testing.T, got, want string, times int) {
	t.Helper()
	if n := strings.Count(got, want); n != times {
		t.Errorf("want %q %d times, got %d in:\n%s", want, times, n, tail(got))
	}
}

// tail returns the last lines of some output, quoted so that control characters are safe to print.
func tail(output string) string {
	var b strings.Builder
	for line := range strings.Lines(output[max(0, len(output)-3000):]) {
		fmt.Fprintf(&b, "  %q\n", line)
	}
	return b.String()
}

// restoreSIGHUP lets the servers receive SIGHUP when the tests run under nohup. A child process inherits an ignored
// signal, but it gets the default behaviour for a signal that its parent handles.
func restoreSIGHUP() {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
}
