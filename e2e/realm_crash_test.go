//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const firmsPerRound = 2

// A killSeries kills one server again and again. Each round adds new teams, and audits the teams of every round so far.
type killSeries struct {
	t     *testing.T
	s     *server
	dice  *rand.Rand
	firms []*firm
	told  atomic.Int64

	latestBackup string
	// backedUp has the teams that were trading while the latest backup was taken.
	backedUp []*firm

	backups, quietRounds, confirmed int
}

func TestAKilledRealmLosesNothingSavedAndDoublesNothing(t *testing.T) {
	t.Parallel()
	s := startServer(t, marketFlags(t, firmsPerRound*(*kills+1))...)
	series := &killSeries{t: t, s: s, dice: rand.New(rand.NewPCG(*killSeed, 1))}
	for round := 0; round < *kills && !t.Failed(); round++ {
		series.playRound(round%2 == 0, round%3 == 1)
	}
	levels, quests := 0, 0
	for _, f := range series.firms {
		for _, name := range f.names() {
			levels += max(0, f.latest().progress["level of "+name]-1)
			quests += f.latest().progress["quests of "+name]
		}
	}
	t.Logf("%d kills, %d of them after a quiet second; %d backups; %d commands, %d of them confirmed; %d levels; %d quests",
		*kills, series.quietRounds, series.backups, series.told.Load(), series.confirmed, levels, quests)
	if series.latestBackup != "" && !t.Failed() {
		series.restoreBackup()
		series.playRound(false, false)
	}
}

// playRound trades, kills the server and restarts it. In a quiet round, the teams first stop at an unconfirmed command and
// wait a second. That tests the periodic save, since a later confirmed command would otherwise save the earlier ones too.
func (k *killSeries) playRound(takesBackup, isQuiet bool) {
	t, s := k.t, k.s
	var trading sync.WaitGroup
	var isStopping atomic.Bool
	address := s.address("telnet")
	for range firmsPerRound {
		f := newFirm(t, len(k.firms))
		f.goesOn = func(latest moment) bool {
			k.told.Add(1)
			return latest.isConfirmed || !isStopping.Load()
		}
		k.firms = append(k.firms, f)
		trading.Go(func() { f.trade(address) })
	}
	defer trading.Wait()
	defer isStopping.Store(true)

	var backupPromise promise
	if takesBackup {
		k.awaitRandomMoment()
		backupPromise = promiseAt(time.Now())
		k.takeBackup()
	}
	k.awaitRandomMoment()
	if isQuiet {
		k.quietRounds++
		isStopping.Store(true)
		trading.Wait()
		time.Sleep(time.Second)
	}
	killPromise := promiseAt(time.Now())
	s.signal(os.Kill)
	trading.Wait()
	killPromise.confirmedBefore = time.Now() // A confirmation can be read after the server that sent it has died.
	lacks(t, s.log.String(), "level=ERROR")

	if takesBackup {
		readMarket(t, "sqlite", k.latestBackup).requireSound(t, "in a backup", k.firms, backupPromise)
	}
	s.start()
	saved := readMarket(t, "sqlite", s.databaseFile()+"?_pragma=busy_timeout(5000)")
	saved.requireSound(t, "after a kill", k.firms, killPromise)
	for _, f := range k.newestFirms() {
		for _, past := range f.history[1:] {
			if past.isConfirmed {
				k.confirmed++
			}
		}
		f.disconnect()
		f.settle(saved.stateOf(f))
		f.inspect(s, f.latest().facts)
	}
}

func (k *killSeries) newestFirms() []*firm { return k.firms[len(k.firms)-firmsPerRound:] }

func (k *killSeries) awaitRandomMoment() {
	goal := k.told.Load() + 1 + k.dice.Int64N(80)
	eventually(k.t, "the firms have traded", func() bool { return k.told.Load() >= goal || k.t.Failed() })
	time.Sleep(time.Duration(k.dice.Int64N(int64(25 * time.Millisecond))))
}

func (k *killSeries) takeBackup() {
	if k.latestBackup != "" {
		check(k.t, os.Remove(k.latestBackup))
	}
	k.backups++
	k.backedUp = k.newestFirms()
	k.latestBackup = filepath.Join(k.t.TempDir(), fmt.Sprintf("backup%d.db", k.backups))
	k.s.admin("backup", k.latestBackup).ok()
}

// restoreBackup follows the steps in docs/hosting/storage.md.
func (k *killSeries) restoreBackup() {
	t, s := k.t, k.s
	saved := readMarket(t, "sqlite", k.latestBackup)
	s.signal(syscall.SIGTERM)
	files, err := filepath.Glob(s.databaseFile() + "*")
	check(t, err)
	for _, file := range files {
		check(t, os.Remove(file))
	}
	check(t, os.Rename(k.latestBackup, s.databaseFile()))
	s.start()
	for _, f := range k.firms {
		f.settle(saved.stateOf(f))
	}
	for _, f := range k.backedUp {
		f.inspect(s, f.latest().facts)
	}
}

// tradeOneTurn returns a team that has left a thing on its floor, another in its chest, and a flag on every kind of owner.
func tradeOneTurn(t *testing.T, s *server) *firm {
	t.Helper()
	f := newFirm(t, 0)
	t.Cleanup(f.disconnect)
	f.goesOn = func(latest moment) bool { return !strings.HasSuffix(latest.command, lastOfTurn) }
	address := s.address("telnet")
	var trading sync.WaitGroup
	trading.Go(func() { f.trade(address) })
	trading.Wait()
	if f.goesOn(f.latest()) {
		t.Fatalf("the firm stopped at %q", f.latest().command)
	}
	return f
}
