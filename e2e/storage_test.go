//go:build unix

package e2e

import (
	"bytes"
	"database/sql"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"catacomb/internal/store"
)

func (s *server) databaseFile() string { return filepath.Join(s.data, store.File) }

// openDatabase opens the server's database file directly. The caller must close it.
func (s *server) openDatabase() *sql.DB {
	s.t.Helper()
	db, err := sql.Open("sqlite", s.databaseFile()+"?_pragma=busy_timeout(5000)")
	check(s.t, err)
	return db
}

// selectOne runs a statement that gives one value.
func (s *server) selectOne(statement string) (value string) {
	s.t.Helper()
	db := s.openDatabase()
	defer db.Close()
	check(s.t, db.QueryRow(statement).Scan(&value))
	return value
}

func TestABackupRestoresHeroesAndTheirRuns(t *testing.T) {
	t.Parallel()
	s, backup := startFirstServer(t, treasureFlags...), filepath.Join(t.TempDir(), "backup.db")
	ann := s.tcp().login("Ann").savePassword("hunter22").bank46Gold()
	ann.send("play belfry", "west", "take lantern")
	ann.quit()
	eventually(t, "the run is parked", func() bool { return s.selectOne(`SELECT COUNT(*) FROM zones WHERE node = 0`) == "1" })
	contains(t, s.admin("backup", backup).ok(), backup)
	s.admin("backup", backup).fails("already exists")
	s.admin("backup", filepath.Join(backup, "below")).fails("folder")
	s.tcp().login("Bob").savePassword("hunter22")

	// These are the steps for a restore in docs/hosting/storage.md.
	s.signal(os.Kill)
	check(t, exec.Command("sh", "-c", `rm -f "$1"/catacomb.db* && cp "$2" "$1"/catacomb.db`, "sh", s.data, backup).Run())
	s.start()

	ann = s.tcp().loginWithPassword("Ann", "hunter22")
	ann.send("inventory", "score", "replay 1")
	ann.expect("lantern", "Banked gold: 46", "You have escaped")
	// Bob registered after the backup, so his name is free again.
	s.tcp().login("Bob")
}

func TestAnUnusableDatabaseStopsTheStartAndIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := startFirstServer(t)
	s.signal(syscall.SIGTERM)
	refused := func(wants ...string) []byte {
		t.Helper()
		before, err := os.ReadFile(s.databaseFile())
		check(t, err)
		run(t, mud(t, serveArgs(s.data)...), "").fails(append(wants, s.databaseFile())...)
		if after, _ := os.ReadFile(s.databaseFile()); !bytes.Equal(before, after) {
			t.Error("the database was changed")
		}
		return before
	}
	s.selectOne(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1) RETURNING id`)
	whole := refused("newer version", "upgrade")
	check(t, os.WriteFile(s.databaseFile(), whole[:len(whole)/2], 0o600))
	refused("damaged", "restore a backup")
}

func TestASecondServerIsRefusedAndTheFirstKeepsSaving(t *testing.T) {
	t.Parallel()
	s := startFirstServer(t, treasureFlags...)
	ann := s.tcp().login("Ann")
	run(t, mud(t, serveArgs(s.data)...), "").fails("already running")
	ann.bank46Gold()
}

func TestALoginToADamagedRecordFailsAloneAndChangesNothing(t *testing.T) {
	t.Parallel()
	for _, column := range []string{"settings", "password"} {
		t.Run(column, func(t *testing.T) {
			t.Parallel()
			s := startFirstServer(t)
			s.tcp().login("Ann").savePassword("hunter22").quit()
			s.signal(syscall.SIGTERM)
			s.selectOne(`UPDATE heroes SET ` + column + ` = '{rubbish' RETURNING id`)
			s.start()

			ann := s.tcp()
			ann.send("Ann", "hunter22")
			ann.expectWithout("the record is damaged", "Welcome")
			s.tcp().login("Bob").savePassword("hunter22")
			contains(t, s.selectOne(`SELECT `+column+` FROM heroes WHERE name = 'Ann'`), "{rubbish")
			contains(t, s.log.String(), "damaged")
		})
	}
}

func TestAFullDiskIsShownAndNeverReportedAsASave(t *testing.T) {
	t.Parallel()
	s := startFirstServer(t, treasureFlags...)
	limitFiles := func(bytes string) {
		run(t, externalCommand(t, "prlimit", fmt.Sprint("--pid=", s.cmd.Process.Pid), "--fsize="+bytes+":"), "").ok()
	}
	ann, bob := s.tcp().login("Ann").savePassword("hunter22"), s.tcp().login("Bob")
	limitFiles("0")

	ann.send(append(slices.Concat(wayToGold, wayOnToExit), "score")...)
	ann.expect("You have escaped", "This run is not saved yet", "Banked gold: 0")
	bob.expect("nothing is being saved")
	bob.send("password", "hunter22", "hunter22")
	bob.expectWithout("remains a guest", "Password saved")
	contains(t, s.admin("status").ok(), "Storage: failing: ")
	contains(t, s.log.String(), "cannot save")
	lacks(t, ann.out.String(), "You bank")

	limitFiles("unlimited")
	ann.expect("The database is back", "You bank 46 gold")
	contains(t, s.admin("status").ok(), "Storage: ok")
	s.signal(os.Kill)
	s.start()
	contains(t, run(t, s.sshCommand("score", "Ann"), "").ok(), "Banked gold: 46\nRuns: 1,")
}

var fixture = flag.String("fixture", "", "write a database with a little of everything to this new file")

// TestWriteFixture makes the files in internal/store/testdata, one for each format.
func TestWriteFixture(t *testing.T) {
	if *fixture == "" {
		t.Skip("no -fixture")
	}
	s := startFirstServer(t, append([]string{"--worlds", hollowWorlds(t)}, treasureFlags...)...)
	flo := s.tcp().login("Flo").savePassword("fixture")
	flo.send("play hollow", "talk reeve", "get key", "open trap", "drop bread", "east", "kill rat",
		"get tail", "west", "north", "get sack", "put tail in sack")
	flo.quit()
	hal := s.tcp().login("Hal").savePassword("fixture")
	s.admin("builder", "Hal").ok()
	hal.send("build new mill", "dig north The Loft", "create item a rope", "place rope", "builders add Flo",
		"publish", "describe Not yet published.",
		"alias hi say Hello.", "chat Kept.", "mail flo A letter.")
	hal.quit()
	// Stopping the server saves the realm's floors and doors.
	s.restart()

	ann := s.ssh("-i", newKey(t).private).login("Ann").savePassword("fixture").bank46Gold()
	ann.send("play private 10", "east")
	ann.quit()
	for name, lines := range map[string][]string{
		"Bob": {"play arena survival easy", "next"}, "Cy": {"play belfry", "west", "take lantern"}, "Gus": {"play descent", "east"},
	} {
		c := s.tcp().login(name).savePassword("fixture")
		c.send(lines...)
		c.quit()
	}
	s.admin("grant", "Ann").ok()
	s.admin("ban", "Eve", "--reason", "rude").ok()
	s.admin("schedule", "descent", "--at", "2100-01-01 12:00", "--zone", "UTC", "--for", "1h", "--title", "The Cup").ok()

	// Di is still playing, and so is saved as a snapshot and steps.
	s.admin("reseed", "--seed", "1").ok()
	di := s.tcp().login("Di").savePassword("fixture")
	eventually(t, "all have a place", func() bool { return s.selectOne(`SELECT COUNT(*) FROM places`) == "5" })
	di.send(wayToGold...)
	eventually(t, "the moves are saved", func() bool {
		return s.selectOne(`SELECT COALESCE(SUM(json_array_length(CAST(steps AS TEXT))), 0) FROM steps`) == fmt.Sprint(len(wayToGold))
	})
	s.admin("backup", *fixture).ok()
}
