//go:build unix

package e2e

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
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
)

var (
	kills    = flag.Int("kills", 5, "how many times the crash test kills the server")
	killSeed = flag.Uint64("kill-seed", 1, "the seed of its moments and of its bots' moves")
)

const (
	veterans    = 6
	botPassword = "hunter22"
)

func TestAKilledServerKeepsAllItAcknowledgedExactlyOnce(t *testing.T) {
	t.Parallel()
	k := newKey(t)
	pem, err := os.ReadFile(k.private)
	check(t, err)
	signer, err := ssh.ParsePrivateKey(pem)
	check(t, err)
	s := startServer(t, "--size", "5", "--pace", "2ms", "--rate", "0", "--max-per-ip", "0", "--admin-keys", k.public)
	book := &ledger{t: t, accounts: make(map[string]bool), runs: make(map[int64]receipt)}
	moments := rand.New(rand.NewPCG(*killSeed, 0))
	within := func(d time.Duration) { time.Sleep(time.Duration(moments.Int64N(int64(d)))) }

	for round := 0; round < *kills && !t.Failed(); round++ {
		var bots sync.WaitGroup
		before, overSSH, overTelnet := book.count(), s.address("ssh"), s.address("telnet")
		for i := range veterans + 1 {
			b := &bot{book: book, dice: rand.New(rand.NewPCG(*killSeed, uint64(1+round*(veterans+1)+i)))}
			if i < veterans {
				bots.Go(func() { b.keepReturning(overSSH, signer, fmt.Sprint("Veteran", string(rune('A'+i)))) })
			} else {
				bots.Go(func() { b.keepJoining(overTelnet, round) })
			}
		}
		eventually(t, "the bots are playing", func() bool { return book.count() > before })
		within(time.Second)
		s.signal(os.Kill)
		bots.Wait()
		lacks(t, s.log.String(), "level=ERROR")

		if round%4 == 1 { // and once more, while it recovers
			recovering := launch(t, mud(t, serveArgs(s.data, s.flags...)...))
			within(60 * time.Millisecond)
			recovering.signal(os.Kill)
		}
		s.start()
		book.audit(s)
		if book.lastPassword != "" {
			s.tcp().returnsAs(book.lastPassword, botPassword).quits()
			book.lastPassword = ""
		}
	}
	t.Logf("%d kills: %d accounts and %d runs acknowledged, %d runs recorded", *kills, len(book.accounts), len(book.runs), book.audited)
}

// A ledger is all that the server has told the bots is saved.
type ledger struct {
	t *testing.T

	mu           sync.Mutex
	accounts     map[string]bool
	runs         map[int64]receipt
	lastPassword string // the hero who last saved one

	audited int64 // the last run whose replay has been checked
}

// A receipt is a run as its hero was told it.
type receipt struct {
	hero, story string
	gold        int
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

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // none is 0
	return n
}

// note takes in a line that a hero has read, with the one before it.
func (l *ledger) note(hero, previous, line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch told := summaryLines.FindStringSubmatch(previous + "\n" + line); {
	case told != nil:
		id := int64(number(told[3]))
		if earlier, twice := l.runs[id]; twice {
			l.t.Errorf("run %d was acknowledged to %s after %+v", id, hero, earlier)
		}
		l.runs[id] = receipt{hero, told[1], number(told[2])}
	case strings.Contains(line, "Password saved"):
		l.accounts[hero], l.lastPassword = true, hero
	case strings.Contains(line, "Welcome, Veteran"):
		if l.accounts[hero] {
			l.t.Errorf("%s was made a second time", hero)
		}
		l.accounts[hero] = true
	case strings.Contains(line, "cannot be resumed"), strings.Contains(line, "database"), strings.Contains(line, "fault in the server"):
		l.t.Errorf("%s read %q", hero, line)
	}
}

// audit holds the database to the ledger, and to itself.
func (l *ledger) audit(s *server) {
	t, db := l.t, s.openDatabase()
	defer db.Close()
	tx, err := db.Begin() // one view, while the server finishes the fights it found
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
	each(`SELECT hero, record FROM runs ORDER BY id`, func() {
		var run game.Run
		check(t, json.Unmarshal(record, &run))
		if runs[run.ID] == (receipt{run.Name, run.Describe(), run.Gold}) {
			delete(runs, run.ID)
		}
		// A run that was resumed after its end would overlap itself.
		if last := latest[hero]; run.Began < last.Ended || run.Began == last.Began && last.Outcome != game.Reseeded {
			t.Errorf("one run is recorded twice:\n%+v\n%+v", last, run)
		}
		if latest[hero] = run; run.ID > l.audited {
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
			FROM runs GROUP BY hero HAVING counted > 0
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

// auditReplay requires a catacomb's replay to show each move and coin once, however many crashes the run has spanned.
func auditReplay(t *testing.T, tx *sql.Tx, run game.Run) {
	if run.Spec.Game() != catacomb.Game {
		return
	}
	var events string
	check(t, tx.QueryRow(`SELECT group_concat(events, '' ORDER BY start) FROM tapes WHERE run = $1`, run.ID).Scan(&events))
	gold := 0
	for _, found := range goldLine.FindAllStringSubmatch(events, -1) {
		gold += number(found[1])
	}
	if moves := strings.Count(events, "\x1f> "); gold != run.Gold+run.Lost || moves != run.Moves {
		t.Errorf("the replay has %d gold and %d moves, for %+v:\n%q", gold, moves, run, events)
	}
}

// A bot plays until its connection fails, which is how it learns of a kill.
type bot struct {
	book *ledger
	dice *rand.Rand
	name string
	out  io.Writer
	in   *bufio.Reader
}

// does sends lines, and reads until they have all run.
func (b *bot) does(lines ...string) bool {
	if _, err := io.WriteString(b.out, strings.Join(lines, "\n")+"\nsay done\n"); err != nil {
		return false
	}
	for previous := ""; ; {
		line, err := b.in.ReadString('\n')
		if err != nil {
			return false
		}
		line = strings.TrimSpace(line)
		if b.book.note(b.name, previous, line); strings.HasSuffix(line, "You say: done") {
			return true
		}
		previous = line
	}
}

// finishes takes any run to its end, from wherever the last connection left it.
func (b *bot) finishes() bool {
	moves := strings.Fields("east east east east east east south south south south south south")
	b.dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return b.does(append(moves, "next", "next", "retire")...)
}

func (b *bot) starts() bool {
	games := []string{"catacomb", "catacomb", "private 5", "arena survival easy", "daily"}
	return b.does("play "+games[b.dice.IntN(len(games))], "yes") // to leaving gold behind, if it is asked
}

// keepReturning plays one hero by key, hanging up in mid-run now and then.
func (b *bot) keepReturning(address string, signer ssh.Signer, name string) {
	b.name = name
	config := &ssh.ClientConfig{Auth: []ssh.AuthMethod{ssh.PublicKeys(signer)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	for alive := true; alive; {
		conn, err := ssh.Dial("tcp", address, config)
		if err != nil {
			return
		}
		alive = b.visits(conn)
		_ = conn.Close()
	}
}

func (b *bot) visits(conn *ssh.Client) bool {
	channel, requests, err := conn.OpenChannel("session", nil)
	if err != nil {
		return false
	}
	go ssh.DiscardRequests(requests)
	b.out, b.in = channel, bufio.NewReader(channel)
	_, err = channel.SendRequest("shell", true, nil)
	alive := err == nil && b.does(b.name)
	for alive && b.dice.IntN(5) > 0 {
		alive = b.finishes() && b.starts() && b.does("east", "south")
		if alive && b.dice.IntN(30) == 0 {
			alive = b.does("reseed")
		}
	}
	return alive
}

// keepJoining plays a run as one guest after another, and keeps each with a password.
func (b *bot) keepJoining(address string, round int) {
	for n, alive := 0, true; alive; n++ {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return
		}
		b.name, b.out, b.in = fmt.Sprintf("Guest%d-%d", round, n), conn, bufio.NewReader(conn)
		alive = b.does(b.name) && b.finishes() && b.does("password", botPassword, botPassword)
		_ = conn.Close()
	}
}
