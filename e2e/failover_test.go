//go:build unix

package e2e

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"catacomb/internal/game"
)

// pauseBetweenRuns slows the bots down. Most games never wait for a combat round, so the bots would use all the
// processors.
const pauseBetweenRuns = 100 * time.Millisecond

func TestBotsPlayThroughEveryFailureOfACluster(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = []string{"--size", "5", "--pace", "10ms", "--rate", "0", "--worlds", mixWorlds(t)}
	worlds := []*server{c.node("world"), c.node("world")}
	gateways := []*server{c.node("gateway", withMetrics), c.node("gateway")}
	settle := func() {
		t.Helper()
		for _, gateway := range gateways {
			gateway.awaitWorlds(len(worlds))
		}
	}
	settle()

	acks := newLedger(t)
	var playing sync.WaitGroup
	var over atomic.Bool
	defer playing.Wait()
	defer over.Store(true)
	rounds := make([]atomic.Int64, len(veteranGames))
	for i := range rounds {
		conn := gateways[i%2].dial("telnet")
		dice := rand.New(rand.NewPCG(1, uint64(i)))
		b := &bot{ledger: acks, dice: dice, name: fmt.Sprint("Bot", i), games: veteranGames[i], out: conn, in: bufio.NewReader(conn)}
		playing.Go(func() {
			alive := b.runCommands(b.name, "password", botPassword, botPassword)
			for ; alive && !over.Load(); rounds[i].Add(1) {
				time.Sleep(pauseBetweenRuns)
				alive = conn.SetDeadline(time.Now().Add(2*patience)) == nil && b.playNextRun()
			}
			if !alive {
				t.Errorf("%s was dropped, or left waiting", b.name)
			}
		})
	}
	questBot, address, signer := &bot{ledger: acks}, gateways[1].address("ssh"), newKey(t).signer(t)
	playing.Go(func() {
		stop := func() bool {
			time.Sleep(pauseBetweenRuns)
			return over.Load()
		}
		if !questBot.playQuests(address, signer, 0, stop) {
			t.Errorf("%s was dropped, or left waiting", questBot.name)
		}
	})
	allPlayOn := func() {
		t.Helper()
		acks.played.resetPlayed()
		for i := range rounds {
			before := rounds[i].Load()
			eventually(t, fmt.Sprint("Bot", i, " plays on"), func() bool { return rounds[i].Load() > before+1 })
		}
		acks.played.await(t)
	}
	allPlayOn()

	// Ann walks to and fro over SSH, and Bob, on the other gateway, must see every step.
	ann, bob := gateways[0].ssh().login("Ann"), gateways[1].tcp().login("Bob")
	for _, hero := range []*client{bob, ann} {
		hero.send("play belfry")
		hero.expect("Room 1")
	}
	walkDuring := func(disrupt func()) {
		t.Helper()
		const trips = 200
		bob.sync()
		ann.send(strings.Repeat("north\nsouth\n", trips) + "say home")
		disrupt()
		// Each step has its own timeout, so a slow machine is not mistaken for a stuck server.
		walked := ann.expect(append(slices.Repeat([]string{"Causeway\n"}, trips), "You say: home")...)
		watched := bob.expect("Ann says: home")
		occurs(t, walked, "Causeway\n", trips)
		lacks(t, walked, "You can't", "camp", "may have been lost")
		occurs(t, watched, "Ann goes north.", trips)
		occurs(t, watched, "Ann arrives from the north.", trips)
		settle()
		allPlayOn()
	}

	t.Log("a rolling restart")
	for _, world := range worlds {
		walkDuring(func() {
			if status := world.signal(syscall.SIGTERM); status != 0 {
				t.Errorf("a world node exited with status %d", status)
			}
			world.start()
		})
	}

	t.Log("a NATS restart")
	walkDuring(func() {
		c.stopNATS()
		watcher := *bob
		watcher.expect("The world is paused")
		c.startNATS()
	})

	t.Log("a kill")
	gateways[0].awaitSaved()
	killed := time.Now()
	worlds[0].signal(os.Kill)
	ann.send("look")
	ann.expect("Room 1")
	allPlayOn()
	t.Logf("every bot had played on %s after the kill", time.Since(killed).Round(time.Second/10))
	worlds[0].start()
	settle()

	t.Log("a freeze")
	thaw := worlds[1].freeze()
	ann.send("north")
	ann.expect("Causeway")
	allPlayOn()
	thaw()
	if !worlds[1].log.await(func(text string, _ bool) bool { return strings.Contains(text, "has lost its zones") }) {
		t.Fatal("the frozen node has not noticed its loss")
	}
	settle()
	ann.send("look")
	ann.expect("Causeway")

	t.Log("NATS comes back empty")
	gateways[0].awaitSaved()
	c.stopNATS()
	c.options.StoreDir = t.TempDir()
	c.startNATS()
	ann.send("south")
	ann.expect("Room 1")
	allPlayOn()

	over.Store(true)
	playing.Wait()
	auditPostgres(t, c.database, acks)
	acks.requireEveryGame()
}

// auditPostgres checks that every acknowledged run and quest step is in the database exactly once.
func auditPostgres(t *testing.T, url string, acks *ledger) {
	db, err := sql.Open("pgx", url)
	check(t, err)
	defer db.Close()
	acks.auditQuests(db)
	acks.found = make(map[*game.Game]int)
	rows, err := db.Query(`SELECT hero, record, totals.gold FROM runs JOIN totals USING (hero) ORDER BY id`)
	check(t, err)
	defer rows.Close()
	acknowledged, latest, unaccounted := len(acks.runs), make(map[int64]game.Run), make(map[int64]int)
	for rows.Next() {
		var hero int64
		var record []byte
		var total int
		var run game.Run
		check(t, rows.Scan(&hero, &record, &total))
		check(t, json.Unmarshal(record, &run))
		if acks.runs[run.ID] == (runSummary{run.Name, run.Describe(), run.Gold}) {
			delete(acks.runs, run.ID)
			acks.found[run.Spec.Game()]++
		}
		last, seen := latest[hero]
		if !seen {
			unaccounted[hero] = total
		} else if run.Began < last.Began || run.Began == last.Began && !mayShareItsStart(last) {
			t.Errorf("one run is recorded twice:\n%+v\n%+v", last, run)
		}
		latest[hero] = run
		unaccounted[hero] -= run.Gold
	}
	check(t, rows.Err())
	for hero, gold := range unaccounted {
		if gold != 0 {
			t.Errorf("%s has %d gold more than their runs", latest[hero].Name, gold)
		}
	}
	if len(acks.runs) > 0 || acknowledged == 0 {
		t.Errorf("of %d acknowledged runs, these are lost or changed: %v", acknowledged, acks.runs)
	}
}
