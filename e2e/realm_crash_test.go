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

const teamsPerRound = 2

// A killSeries kills one server again and again. Each round adds new teams, and audits the teams of every round so far.
type killSeries struct {
	t        *testing.T
	s        *server
	dice     *rand.Rand
	teams    []*team
	answered atomic.Int64

	latestBackup string
	// backedUp has the teams that were trading while the latest backup was taken.
	backedUp []*team

	backups, quietRounds, confirmed int
}

func TestAKilledRealmLosesNothingSavedAndDoublesNothing(t *testing.T) {
	t.Parallel()
	s := startFirstServer(t, marketFlags(t, teamsPerRound*(*kills+1))...)
	series := &killSeries{t: t, s: s, dice: rand.New(rand.NewPCG(*killSeed, 1))}
	for round := 0; round < *kills && !t.Failed(); round++ {
		series.playRound(roundPlan{takesBackup: round%2 == 0, isQuiet: round%3 == 1, restarts: round%4 == 1})
	}
	levels, quests := 0, 0
	for _, tm := range series.teams {
		for _, name := range tm.names() {
			levels += max(0, tm.latest().progress["level of "+name]-1)
			quests += tm.latest().progress["quests of "+name]
		}
	}
	t.Logf("%d kills, %d of them after a quiet second; %d backups; %d commands, %d of them confirmed; %d levels; %d quests",
		*kills, series.quietRounds, series.backups, series.answered.Load(), series.confirmed, levels, quests)
	if series.latestBackup != "" && !t.Failed() {
		series.restoreBackup()
		series.playRound(roundPlan{})
	}
}

// A roundPlan says what happens before a round's kill. With restarts, the teams trade on through mud admin restart.
type roundPlan struct{ takesBackup, isQuiet, restarts bool }

// playRound trades, kills the server and restarts it. In a quiet round, the teams first stop at an unconfirmed command and
// wait a second. That tests the periodic save, since a later confirmed command would otherwise save the earlier ones too.
func (k *killSeries) playRound(plan roundPlan) {
	t, s := k.t, k.s
	var trading sync.WaitGroup
	var isStopping atomic.Bool
	address := s.address("telnet")
	for range teamsPerRound {
		tm := newTeam(t, len(k.teams))
		tm.shouldContinue = func(latest stallState) bool {
			k.answered.Add(1)
			return latest.isConfirmed || !isStopping.Load()
		}
		k.teams = append(k.teams, tm)
		trading.Go(func() { tm.trade(address) })
	}
	defer trading.Wait()
	defer isStopping.Store(true)

	var backupGuarantee saveGuarantee
	if plan.takesBackup {
		k.awaitRandomMoment()
		backupGuarantee = guaranteeAt(time.Now())
		k.takeBackup()
	}
	k.awaitRandomMoment()
	if plan.restarts {
		s.restartLive()
		k.awaitRandomMoment()
	}
	if plan.isQuiet {
		k.quietRounds++
		isStopping.Store(true)
		trading.Wait()
		time.Sleep(time.Second)
	}
	killGuarantee := guaranteeAt(time.Now())
	s.killAll()
	trading.Wait()
	killGuarantee.confirmedBefore = time.Now() // A confirmation can be read after the server that sent it has died.
	lacks(t, s.log.String(), "level=ERROR")

	if plan.takesBackup {
		readMarket(t, "sqlite", k.latestBackup).requireConsistent(t, "in a backup", k.teams, backupGuarantee)
	}
	s.start()
	saved := readMarket(t, "sqlite", s.databaseFile()+"?_pragma=busy_timeout(5000)")
	saved.requireConsistent(t, "after a kill", k.teams, killGuarantee)
	for _, tm := range k.newestTeams() {
		for _, past := range tm.history[1:] {
			if past.isConfirmed {
				k.confirmed++
			}
		}
		tm.disconnect()
		tm.resetHistory(saved.stateOf(tm))
		tm.inspect(s, tm.latest().facts)
	}
}

func (k *killSeries) newestTeams() []*team { return k.teams[len(k.teams)-teamsPerRound:] }

func (k *killSeries) awaitRandomMoment() {
	goal := k.answered.Load() + 1 + k.dice.Int64N(80)
	eventually(k.t, "the teams have traded", func() bool { return k.answered.Load() >= goal || k.t.Failed() })
	time.Sleep(time.Duration(k.dice.Int64N(int64(25 * time.Millisecond))))
}

func (k *killSeries) takeBackup() {
	if k.latestBackup != "" {
		check(k.t, os.Remove(k.latestBackup))
	}
	k.backups++
	k.backedUp = k.newestTeams()
	k.latestBackup = filepath.Join(k.t.TempDir(), fmt.Sprintf("backup%d.db", k.backups))
	k.s.admin("backup", k.latestBackup).ok()
}

// restoreBackup follows the steps in docs/hosting/storage.md.
func (k *killSeries) restoreBackup() {
	t, s := k.t, k.s
	saved := readMarket(t, "sqlite", k.latestBackup)
	s.signal(syscall.SIGTERM)
	run(t, mud(t, "restore", "--data", s.data, k.latestBackup), "").ok()
	s.start()
	for _, tm := range k.teams {
		tm.resetHistory(saved.stateOf(tm))
	}
	for _, tm := range k.backedUp {
		tm.inspect(s, tm.latest().facts)
	}
}

// tradeOneTurn returns a team that has left a thing on its floor, another in its chest, and a flag on every kind of owner.
func tradeOneTurn(t *testing.T, s *server) *team {
	t.Helper()
	tm := newTeam(t, 0)
	t.Cleanup(tm.disconnect)
	tm.shouldContinue = func(latest stallState) bool { return !strings.HasSuffix(latest.command, lastOfTurn) }
	address := s.address("telnet")
	var trading sync.WaitGroup
	trading.Go(func() { tm.trade(address) })
	trading.Wait()
	if tm.shouldContinue(tm.latest()) {
		t.Fatalf("the team stopped at %q", tm.latest().command)
	}
	return tm
}
