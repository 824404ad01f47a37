//go:build unix

package e2e

import (
	"bufio"
	"database/sql"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	firms       = 2 // of three traders each
	tokens      = 8 // kinds that each firm has to itself, and buys in turn
	marketTasks = 150
)

// market writes a realm with a stall for each firm. A token can be had only by buying it, so each stands for one item.
func market(t *testing.T) (worlds string) {
	area := `reset = 1
		room.gate = { name = "The gate", exits = { stall0 = "stall0", stall1 = "stall1" } }
		monster.rat = { name = "a rat", health = 1, coins = 10, loot = "tail" }
		monster.clerk = { name = "the clerk", peaceful = true }
		item.tail = { name = "a tail", price = 4 }
	`
	for firm := range firms {
		var stock []string
		for token := range tokens {
			stock = append(stock, fmt.Sprintf(`"token%d%d"`, firm, token))
			area += fmt.Sprintf("item.token%d%d = { name = \"a token%[1]d%d\", price = 1 }\n", firm, token)
		}
		area += fmt.Sprintf(`room.stall%d = { name = "A stall", exits.out = "gate", monsters = ["keeper%[1]d", "clerk", { monster = "rat", count = 25 }] }
			monster.keeper%[1]d = { name = "the keeper", peaceful = true, buys = true, sells = [%s] }
		`, firm, strings.Join(stock, ", "))
	}
	for task := range marketTasks {
		area += fmt.Sprintf("quest.q%d = { giver = \"clerk\", stage = [{ talk = \"clerk\" }], reward = { coins = 5, experience = 300 } }\n", task)
	}
	worlds = t.TempDir()
	check(t, os.Mkdir(filepath.Join(worlds, "market"), 0o700))
	check(t, os.WriteFile(filepath.Join(worlds, "market", "realm.toml"), []byte(`start = "m/gate"`), 0o600))
	check(t, os.WriteFile(filepath.Join(worlds, "market", "m.toml"), []byte(area), 0o600))
	return worlds
}

// A trader knows the least that must be saved of it.
type trader struct {
	name          string
	conn          net.Conn
	in            *bufio.Reader
	level, quests int
}

var levelTold = regexp.MustCompile(`You are now level (\d+)`)

// does returns the answer to some lines, and ends the goroutine if the server has gone.
func (tr *trader) does(until string, lines ...string) (answer string) {
	_, err := fmt.Fprintln(tr.conn, strings.Join(lines, "\n"))
	for !strings.HasSuffix(answer, until) && err == nil {
		var b byte
		b, err = tr.in.ReadByte()
		answer += string(b)
	}
	tr.quests += strings.Count(answer, "Quest finished")
	for _, told := range levelTold.FindAllStringSubmatch(answer, -1) {
		tr.level, _ = strconv.Atoi(told[1])
	}
	if err != nil {
		runtime.Goexit()
	}
	return answer
}

// A firm passes one token at a time from hand to hand.
type firm struct {
	number  int
	traders []*trader
	token   string
	holders []string // who may have it, given what has been told and what has been asked; "" is nobody
}

func (f *firm) trade(t *testing.T, address string, round int, told *atomic.Int64) {
	const prompt = "What next?"
	var hands []*trader
	for i := range 3 {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return
		}
		defer conn.Close()
		tr := &trader{name: fmt.Sprintf("T%dx%dx%d", round, f.number, i), conn: conn, in: bufio.NewReader(conn)}
		tr.does("A stall", tr.name, "password", botPassword, botPassword, fmt.Sprint("stall", f.number))
		tr.does("You say", "say ready")
		hands, f.traders = append(hands, tr), append(f.traders, tr)
	}
	a, b, c := hands[0], hands[1], hands[2]
	step := func(tr *trader, line, want string, after string) {
		f.holders = append(f.holders, after)
		if answer := tr.does(prompt, line); !strings.Contains(answer, want) {
			t.Errorf("%s: %s: %s", tr.name, line, answer)
		}
		told.Add(1)
	}
	saved := func(tr *trader, line, want string, holder *trader) {
		step(tr, line, want, holder.name)
		f.holders = []string{holder.name}
	}
	for turn := 0; !t.Failed(); turn++ {
		for _, line := range []string{"talk clerk", "kill rat", "get all.tail", "sell all.tail"} {
			hands[turn%3].does(prompt, line)
		}
		if turn%3 != 0 { // so that the first always has coins
			a.does(prompt, "talk clerk")
		}
		f.token, f.holders = fmt.Sprintf("token%d%d", f.number, turn%tokens), []string{""}
		saved(a, "buy "+f.token, "You buy", a)
		saved(a, "give "+f.token+" to "+b.name, "You give", b)
		saved(b, "give "+f.token+" to "+c.name, "You give", c)
		step(c, "drop "+f.token, "You drop", "")
		step(a, "get "+f.token, "You take", a.name)
		saved(a, "give "+f.token+" to "+b.name, "You give", b)
		step(b, "junk "+f.token, "You destroy", "")
	}
}

type savedCharacter struct {
	Level, Coins, Kills int
	Pack, Worn          []struct{ Kind string }
	Quests              []struct{ Done bool }
}

func (c savedCharacter) questsDone() (done int) {
	for _, quest := range c.Quests {
		if quest.Done {
			done++
		}
	}
	return done
}

func (f *firm) audit(t *testing.T, saved map[string]savedCharacter) {
	holders := make(map[string][]string)
	for _, tr := range f.traders {
		character := saved[tr.name]
		if character.Level < tr.level || character.questsDone() < tr.quests {
			t.Errorf("%s was told of level %d and %d quests, but has %+v", tr.name, tr.level, tr.quests, character)
		}
		for _, thing := range character.Pack {
			holders[thing.Kind] = append(holders[thing.Kind], tr.name)
		}
	}
	for kind, names := range holders {
		if strings.Contains(kind, "token") && len(names) > 1 {
			t.Errorf("%s is with %v", kind, names)
		}
	}
	if holder := append(holders["m/"+f.token], "")[0]; f.token != "" && !slices.Contains(f.holders, holder) {
		t.Errorf("%s is with %q, want one of %q", f.token, holder, f.holders)
	}
}

func savedCharacters(t *testing.T, db *sql.DB) map[string]savedCharacter {
	rows, err := db.Query(`SELECT name, record FROM characters JOIN heroes ON id = hero`)
	check(t, err)
	defer rows.Close()
	saved := make(map[string]savedCharacter)
	for rows.Next() {
		var name string
		var record []byte
		var character savedCharacter
		check(t, rows.Scan(&name, &record))
		check(t, json.Unmarshal(record, &character))
		saved[name] = character
	}
	check(t, rows.Err())
	return saved
}

func TestAKilledRealmLosesNothingSavedAndDoublesNothing(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--worlds", market(t), "--start", "market", "--pace", "0", "--rate", "0", "--max-per-ip", "0")
	moments := rand.New(rand.NewPCG(*killSeed, 1))
	var all []*firm
	var told atomic.Int64
	for round := 0; round < *kills && !t.Failed(); round++ {
		var bots sync.WaitGroup
		goal, address := told.Load()+1+moments.Int64N(60), s.address("telnet")
		for number := range firms {
			f := &firm{number: number}
			all = append(all, f)
			bots.Go(func() { f.trade(t, address, round, &told) })
		}
		eventually(t, "the bots have traded", func() bool { return told.Load() >= goal || t.Failed() })
		time.Sleep(time.Duration(moments.Int64N(int64(25 * time.Millisecond))))
		s.signal(os.Kill)
		bots.Wait()
		lacks(t, s.log.String(), "level=ERROR")
		s.start()
		db := s.openDatabase()
		saved := savedCharacters(t, db)
		check(t, db.Close())
		for _, f := range all {
			f.audit(t, saved)
		}
	}
	levels, quests := 0, 0
	for _, f := range all {
		for _, tr := range f.traders {
			levels, quests = levels+max(0, tr.level-1), quests+tr.quests
		}
	}
	t.Logf("%d kills; %d trades, %d levels and %d quests were told", *kills, told.Load(), levels, quests)
}
