//go:build unix

package e2e

import (
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"catacomb/internal/game"
	"catacomb/internal/games/catacomb"
	"catacomb/internal/games/realm"
)

var (
	kills    = flag.Int("kills", 5, "how many times the crash test kills the server")
	killSeed = flag.Uint64("kill-seed", 1, "the seed of its moments and of its bots' moves")
)

const botPassword = "hunter22"

func TestAKilledServerKeepsAllItAcknowledgedExactlyOnce(t *testing.T) {
	t.Parallel()
	k := newKey(t)
	signer := k.signer(t)
	s := startFirstServer(t, "--size", "5", "--pace", "2ms", "--rate", "0", "--max-per-ip", "0", "--admin-keys", k.public,
		"--worlds", mixWorlds(t))
	acks := newLedger(t)
	moments := rand.New(rand.NewPCG(*killSeed, 0))
	within := func(d time.Duration) { time.Sleep(time.Duration(moments.Int64N(int64(d)))) }

	for round := 0; round < *kills && !t.Failed(); round++ {
		var bots sync.WaitGroup
		before, overSSH, overTelnet := acks.count(), s.address("ssh"), s.address("telnet")
		const botsInRound = len(veteranGames) + 2
		newBot := func(i int) *bot {
			return &bot{ledger: acks, dice: rand.New(rand.NewPCG(*killSeed, uint64(1+round*botsInRound+i)))}
		}
		acks.played.resetPlayed()
		for i, games := range veteranGames {
			b := newBot(i)
			b.name = fmt.Sprint("Veteran", string(rune('A'+i)))
			b.games = games
			bots.Go(func() { b.playAsVeteran(overSSH, signer) })
		}
		bots.Go(func() { newBot(len(veteranGames)).playAsGuests(overTelnet, round) })
		bots.Go(func() { newBot(len(veteranGames)+1).playQuests(overSSH, signer, round, t.Failed) })
		eventually(t, "a run has ended", func() bool { return acks.count() > before })
		acks.played.await(t)
		if round%4 == 2 {
			s.restartLive()
			acks.played.resetPlayed()
			acks.played.await(t)
		}
		within(time.Second)
		s.killAll()
		bots.Wait()
		lacks(t, s.log.String(), "level=ERROR")

		// Some rounds kill the server again while it is recovering.
		if round%4 == 1 {
			recovering := launch(t, mud(t, serveArgs(s.data, s.flags...)...))
			within(60 * time.Millisecond)
			recovering.signal(os.Kill)
		}
		s.start()
		acks.audit(s)
		if acks.lastRegistered != "" {
			s.tcp().loginWithPassword(acks.lastRegistered, botPassword).quit()
			acks.lastRegistered = ""
		}
	}
	t.Logf("%d kills: %d accounts and %d runs acknowledged, %d runs recorded", *kills, len(acks.accounts), len(acks.runs), acks.audited)
	acks.requireEveryGame()
}

func (k key) signer(t *testing.T) ssh.Signer {
	pem, err := os.ReadFile(k.private)
	check(t, err)
	signer, err := ssh.ParsePrivateKey(pem)
	check(t, err)
	return signer
}

// A ledger records everything that the server has told the bots is saved.
type ledger struct {
	t *testing.T

	mu       sync.Mutex
	accounts map[string]bool
	runs     map[int64]runSummary
	quests   map[string]questProgress
	// lastRegistered is the hero who most recently saved a password.
	lastRegistered string

	played tally

	// audited is the ID of the latest run whose replay has been checked.
	audited int64
	// found counts the acknowledged runs of each game that the latest audit found.
	found map[*game.Game]int
}

func newLedger(t *testing.T) *ledger {
	return &ledger{t: t, accounts: make(map[string]bool), runs: make(map[int64]runSummary), quests: make(map[string]questProgress)}
}

// requireEveryGame fails the test unless the latest audit checked something from each game.
func (l *ledger) requireEveryGame() {
	l.t.Log(&l.played)
	for _, p := range gamePlans[:builtInPlans] {
		found, what := l.found[p.game], "runs"
		if p.game == realm.Game {
			what = "purchases"
			for _, told := range l.quests {
				found += told.pies
			}
		}
		l.t.Logf("%s: %d acknowledged %s audited", p.game.Title, found, what)
		if found == 0 {
			l.t.Errorf("nothing was audited in %s", p.game.Title)
		}
	}
}

// A runSummary is what the server told a hero at the end of a run.
type runSummary struct {
	hero, outcome string
	gold          int
}

func (l *ledger) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.runs)
}

var (
	summaryLines = regexp.MustCompile(`^Run over: ([^.]+)\.(?: You bank (\d+) gold\.)?.*\nType replay (\d+) `)
	goldLine     = regexp.MustCompile(`You (?:find|take) (\d+) gold`)
)

func parseNumber(digits string) int {
	// An empty string counts as 0.
	n, _ := strconv.Atoi(digits)
	return n
}

// note records a line that a hero has read. The heading is the first line of the run summary that is being read, if any.
func (l *ledger) note(hero, heading, line string) {
	l.played.note(line)
	l.mu.Lock()
	defer l.mu.Unlock()
	if strings.HasPrefix(hero, questHeroPrefix) {
		l.quests[hero] = l.quests[hero].after(line)
	}
	switch told := summaryLines.FindStringSubmatch(heading + "\n" + line); {
	case told != nil:
		id := int64(parseNumber(told[3]))
		if earlier, twice := l.runs[id]; twice {
			l.t.Errorf("run %d was acknowledged to %s after %+v", id, hero, earlier)
		}
		l.runs[id] = runSummary{hero, told[1], parseNumber(told[2])}
	case strings.Contains(line, "Password saved"):
		l.accounts[hero] = true
		l.lastRegistered = hero
	case strings.Contains(line, "Welcome, Veteran"), strings.Contains(line, "Welcome, "+questHeroPrefix):
		if l.accounts[hero] {
			l.t.Errorf("%s was made a second time", hero)
		}
		l.accounts[hero] = true
	case strings.Contains(line, "cannot be resumed"), strings.Contains(line, "database"), strings.Contains(line, "fault in the server"):
		l.t.Errorf("%s read %q", hero, line)
	}
}

// audit checks that the database has everything in the ledger, and that its tables agree with each other.
func (l *ledger) audit(s *server) {
	t, db := l.t, s.openDatabase()
	defer db.Close()
	l.auditQuests(db)
	// The transaction gives a consistent view while the server finishes the fights that it has recovered.
	tx, err := db.Begin()
	check(t, err)
	defer func() { _ = tx.Rollback() }()
	each := func(query string, visit func(), columns ...any) {
		t.Helper()
		rows, err := tx.Query(query)
		check(t, err)
		defer rows.Close()
		for rows.Next() {
			check(t, rows.Scan(columns...))
			visit()
		}
		check(t, rows.Err())
	}

	var name string
	accounts := maps.Clone(l.accounts)
	each(`SELECT name FROM heroes`, func() { delete(accounts, name) }, &name)

	var hero int64
	var record []byte
	runs, latest := maps.Clone(l.runs), make(map[int64]game.Run)
	l.found = make(map[*game.Game]int)
	each(`SELECT hero, record FROM runs ORDER BY id`, func() {
		var run game.Run
		check(t, json.Unmarshal(record, &run))
		if runs[run.ID] == (runSummary{run.Name, run.Describe(), run.Gold}) {
			delete(runs, run.ID)
			l.found[run.Spec.Game()]++
		}
		// A run that was resumed after its end would overlap itself.
		if last := latest[hero]; run.Began < last.Ended || run.Began == last.Began && !mayShareItsStart(last) {
			t.Errorf("one run is recorded twice:\n%+v\n%+v", last, run)
		}
		latest[hero] = run
		if run.ID > l.audited {
			l.audited = run.ID
			auditReplay(t, tx, run)
		}
	}, &hero, &record)
	if len(accounts)+len(runs) > 0 {
		t.Errorf("acknowledged, and now lost or changed: %v %v", accounts, runs)
	}

	for fault, query := range map[string]string{
		"totals that are not the sum of their runs": `SELECT hero FROM (SELECT hero, SUM(record ->> 'gold'), COUNT(*) FROM runs GROUP BY hero
			EXCEPT SELECT hero, gold, runs FROM totals)`,
		"weeks that do not add up to their gold": `SELECT hero FROM (SELECT hero, SUM((record ->> 'gold') - COALESCE(record ->> 'recounted_gold', 0)) AS counted
			FROM runs WHERE record ->> '$.game.kind' NOT IN ('descent', 'adventure') GROUP BY hero HAVING counted > 0
			EXCEPT SELECT hero, SUM(score) FROM bests WHERE board LIKE 'week %' GROUP BY hero)`,
		"an arena score that is not their best": `SELECT hero FROM (SELECT hero, MAX(record ->> 'rounds') FROM runs
			WHERE record ->> '$.game.difficulty' = 'easy' GROUP BY hero EXCEPT SELECT hero, score FROM bests WHERE board = 'arena easy')`,
		"a place in no zone":           `SELECT hero FROM places WHERE zone NOT IN (SELECT id FROM zones)`,
		"a place in a finished run":    `SELECT hero FROM places WHERE tape IN (SELECT tape FROM runs)`,
		"a zone that no server serves": `SELECT hero FROM places JOIN zones ON zones.id = zone WHERE node <> 0 AND node NOT IN (SELECT id FROM nodes)`,
	} {
		each(query, func() { t.Errorf("hero %d has %s", hero, fault) }, &hero)
	}
}

// mayShareItsStart reports whether a run took no time and the next began at once, as after a reseed or an adventure's ending.
func mayShareItsStart(run game.Run) bool {
	return run.Began == run.Ended && (run.Outcome == game.Reseeded || run.Outcome.IsEnding())
}

// auditReplay requires a catacomb's replay to show each move and coin once, however many crashes the run has spanned.
func auditReplay(t *testing.T, tx *sql.Tx, run game.Run) {
	if run.Spec.Game() != catacomb.Game {
		return
	}
	var events string
	check(t, tx.QueryRow(`SELECT group_concat(events, '' ORDER BY start) FROM tapes WHERE run = $1`, run.ID).Scan(&events))
	gold := 0
	for _, found := range goldLine.FindAllStringSubmatch(events, -1) {
		gold += parseNumber(found[1])
	}
	if moves := strings.Count(events, "\x1f> "); gold != run.Gold+run.Lost || moves != run.Moves {
		t.Errorf("the replay has %d gold and %d moves, for %+v:\n%q", gold, moves, run, events)
	}
}
