//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"catacomb/internal/store"
)

func TestALostDatabaseStopsTheStartAndALostHostKeyIsWarnedOf(t *testing.T) {
	t.Parallel()
	s := startFirstServer(t)
	s.tcp().login("Ann").savePassword("hunter22").quit()
	s.signal(syscall.SIGTERM)
	lacks(t, s.log.String(), "host key is missing")
	kept, keyFile := filepath.Join(t.TempDir(), "kept"), filepath.Join(s.data, hostKeyFile)
	check(t, os.Rename(s.databaseFile(), kept))
	run(t, mud(t, serveArgs(s.data)...), "").fails(s.databaseFile(), "it is missing", "restore a backup")
	check(t, os.WriteFile(s.databaseFile(), nil, 0o600))
	run(t, mud(t, serveArgs(s.data)...), "").fails(s.databaseFile(), "it is empty", "restore a backup")

	// A host key that is provided before the first start does not mean that a database was lost.
	provided := t.TempDir()
	check(t, os.Rename(keyFile, filepath.Join(provided, filepath.Base(keyFile))))
	pipe(t, mud(t, serveArgs(provided)...)).expect("Data: ")

	check(t, os.Rename(kept, s.databaseFile()))
	s.start()
	s.tcp().loginWithPassword("Ann", "hunter22")
	contains(t, s.log.String(), "host key is missing", keyFile)
}

func TestADatabaseThatMayNotBeOpenedIsNotCalledDamaged(t *testing.T) {
	t.Parallel()
	s := startFirstServer(t)
	s.signal(syscall.SIGTERM)
	refused := func(args ...string) {
		t.Helper()
		cmd := mud(t, args...)
		// Root ignores file modes, so the command runs without that privilege.
		if os.Geteuid() == 0 {
			unprivileged := []string{"--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all", binary}
			cmd = externalCommand(t, "setpriv", append(unprivileged, args...)...)
		}
		r := run(t, cmd, "")
		r.fails(store.File, "permission denied", "owner and mode")
		lacks(t, r.stderr, "damaged", "afresh")
	}
	check(t, os.Chmod(s.databaseFile(), 0o400))
	refused(serveArgs(s.data)...)
	check(t, os.Chmod(s.databaseFile(), 0))
	refused(serveArgs(s.data)...)
	refused("replay", "--data", s.data, "1")
}

func TestABackupThatTheCallerWouldNotFindIsAnError(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux gives a process folders of its own")
	}
	data := t.TempDir()
	serve, backup := mud(t, serveArgs(data)...), mud(t, "admin", "--data", data, "backup", "/proc/self/cwd/x.db")
	// With different working directories, the path names a different file in each process.
	serve.Dir, backup.Dir = t.TempDir(), t.TempDir()
	pipe(t, serve).expect("Data: ")
	run(t, backup, "").fails("not the one seen from here")
}

func TestABackupIntoSystemdsPrivateTmpIsRefused(t *testing.T) {
	t.Parallel()
	if err := exec.Command("unshare", "--map-root-user", "--mount", "true").Run(); err != nil {
		t.Skip("this system gives no mount namespace: ", err)
	}
	check(t, dependOnSources())
	data, tmp, private := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "systemd-private-1-catacomb.service-x", "tmp")
	check(t, os.MkdirAll(private, 0o700))
	const script = `mount --bind "$1" "$2" && shift 2 && exec "$@"`
	asSystemdDoes := []string{"--map-root-user", "--mount", "sh", "-c", script, "sh", private, tmp, binary}
	pipe(t, command(t, "unshare", append(asSystemdDoes, serveArgs(data)...)...)).expect("Data: ")
	run(t, mud(t, "admin", "--data", data, "backup", filepath.Join(tmp, "x.db")), "").fails("no backup was made", "PrivateTmp")
	if left, _ := os.ReadDir(private); len(left) > 0 {
		t.Errorf("the private folder holds %v", left)
	}
	run(t, mud(t, "admin", "--data", data, "backup", filepath.Join(t.TempDir(), "x.db")), "").ok()
}
