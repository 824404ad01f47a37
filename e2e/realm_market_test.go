//go:build unix

package e2e

import (
	"bufio"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

const marketQuests = 150

// Nothing in the market respawns, so a second relic or crown in a stall can only be a duplicate.
const marketArea = `reset = 0
monster.rat = { name = "a rat", health = 1, coins = 0, loot = "tail" }
monster.ogre = { name = "an ogre", health = 1, coins = 0, loot = "relic" }
monster.clerk = { name = "the clerk", peaceful = true }
item.chest = { name = "a chest", holds = 10, fixed = true }
item.token = { name = "a token", price = 1 }
item.tail = { name = "a tail", price = 4 }
item.crown = { name = "a crown", price = 10 }
item.relic = { name = "a relic" }
item.charm = { name = "a charm" }
room.gate.name = "The gate"
room.gate.script = '''
def do_stall(hero, words):
    hero.move("stall" + words)
'''
monster.keeper.name = "the keeper"
monster.keeper.peaceful = true
monster.keeper.buys = true
monster.keeper.sells = ["token", "tail"]
monster.keeper.sells_once = ["crown"]
monster.keeper.script = '''
def do_stake(hero, words):
    me.set_flag("mark", "new")
    hero.give_coins(1000)

def do_chalk(hero, words):
    owner, mark = words.split(" ")
    {"room": room, "keeper": me, "hero": hero}[owner].set_flag("mark", mark)
    hero.tell("Marked.")

def do_wish(hero, words):
    hero.give("charm")

def do_whistle(hero, words):
    room.spawn("rat")
    hero.tell("Whistled.")

def do_recite(hero, words):
    hero.tell("room=%s; keeper=%s; hero=%s;" % (room.flag("mark", ""), me.flag("mark", ""), hero.flag("mark", "")))

def do_dust(hero, words):
    me.set_flag("dusted", me.flag("dusted", 0) + 1)
'''
`

// Each stall has its own kind of bell, because all the copies of an item share its flags.
const marketStall = `room.stall%[1]d = { name = "A stall", items = ["chest", "bell%[1]d"], monsters = ["keeper", "clerk", "ogre"] }
item.bell%[1]d.name = "a bell"
item.bell%[1]d.fixed = true
item.bell%[1]d.script = '''
def do_ring(hero, words):
    if words:
        me.set_flag("mark", words)
    hero.tell("bell=" + (words or me.flag("mark", "")) + ";")
'''
`

// marketFlags writes a realm with some stalls, and returns the flags of a server that opens in it.
func marketFlags(t *testing.T, stalls int) []string {
	var area strings.Builder
	area.WriteString(marketArea)
	for stall := range stalls {
		fmt.Fprintf(&area, marketStall, stall)
	}
	for quest := range marketQuests {
		fmt.Fprintf(&area, "quest.q%d = { giver = \"clerk\", stage = [{ talk = \"clerk\" }], reward = { experience = 300 } }\n", quest)
	}
	worlds := t.TempDir()
	check(t, os.Mkdir(filepath.Join(worlds, "market"), 0o700))
	check(t, os.WriteFile(filepath.Join(worlds, "market", "realm.toml"), []byte(`start = "m/gate"`), 0o600))
	check(t, os.WriteFile(filepath.Join(worlds, "market", "m.toml"), []byte(area.String()), 0o600))
	return []string{"--worlds", worlds, "--start", "market", "--pace", "0", "--rate", "0", "--max-per-ip", "0"}
}

// facts describe one stall and its traders. They give the place of each kind of thing ("relic": "chest"),
// the flag of each owner ("mark of room": "3") and the coins of each trader. What does not exist has no entry.
type facts map[string]string

// A stallState is the expected state of a stall after one command.
type stallState struct {
	command string
	facts   facts
	// progress has the levels and the numbers of finished quests that the traders have been told of.
	progress map[string]int
	// answeredAt is zero if the command was sent and never answered.
	answeredAt time.Time
	// isConfirmed is true if the server promises to save the command before it answers.
	isConfirmed bool
}

// A team is three traders who have a stall to themselves. They take turns, so the stall has a single history.
type team struct {
	t       *testing.T
	stall   int
	history []stallState
	traders []*trader
	// shouldContinue is called after each answer. When it returns false, the traders stay connected and do nothing more.
	shouldContinue func(latest stallState) bool
}

type trader struct {
	name string
	conn net.Conn
	in   *bufio.Reader
}

func newTeam(t *testing.T, stall int) *team {
	tm := &team{t: t, stall: stall}
	tm.resetHistory(facts{}, map[string]int{})
	return tm
}

// resetHistory starts the history again from a state that is known to be saved.
func (tm *team) resetHistory(saved facts, progress map[string]int) {
	tm.history = []stallState{{command: "the start", facts: saved, progress: progress, answeredAt: time.Unix(1, 0), isConfirmed: true}}
}

func (tm *team) latest() stallState { return tm.history[len(tm.history)-1] }

func (tm *team) names() (names []string) {
	for _, letter := range "abc" {
		names = append(names, fmt.Sprintf("T%d%c", tm.stall, letter))
	}
	return names
}

func (tm *team) disconnect() {
	for _, tr := range tm.traders {
		_ = tr.conn.Close() // The server may have closed it first.
	}
	tm.traders = nil
}

// ask sends lines and reads up to the given text. After an error, it returns the part of the answer that has arrived.
func (tr *trader) ask(until string, lines ...string) (answer string, err error) {
	if err := tr.conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return "", err
	}
	_, err = fmt.Fprintln(tr.conn, strings.Join(lines, "\n"))
	for !strings.HasSuffix(answer, until) && err == nil {
		var b byte
		b, err = tr.in.ReadByte()
		answer += string(b)
	}
	return answer, err
}

const realmPrompt = "What next?"

var (
	levelMessage     = regexp.MustCompile(`You are now level (\d+)`)
	confirmedMessage = regexp.MustCompile(`You (buy|sell|give|receive|gain \d+ coins|are now level)|Quest finished`)
)

// play sends one command and adds it to the history. It ends the goroutine if the connection fails or the team must stop.
func (tm *team) play(tr *trader, command, want string, changes facts) {
	next := stallState{command: tr.name + ": " + command, facts: maps.Clone(tm.latest().facts), progress: maps.Clone(tm.latest().progress)}
	maps.Copy(next.facts, changes)
	maps.DeleteFunc(next.facts, func(_, value string) bool { return value == "" })

	answer, err := tr.ask(realmPrompt, command)
	next.isConfirmed = confirmedMessage.MatchString(answer)
	next.progress["quests of "+tr.name] += strings.Count(answer, "Quest finished")
	for _, told := range levelMessage.FindAllStringSubmatch(answer, -1) {
		next.progress["level of "+tr.name], _ = strconv.Atoi(told[1])
	}
	if err == nil || next.isConfirmed {
		next.answeredAt = time.Now()
	}
	tm.history = append(tm.history, next)
	if os.IsTimeout(err) || err == nil && !strings.Contains(answer, want) {
		tm.t.Errorf("%s: want %q in %q", next.command, want, answer)
	}
	if err != nil || tm.t.Failed() || !tm.shouldContinue(next) {
		runtime.Goexit()
	}
}

// lastOfTurn is the command that ends each turn. The crown is then on the floor, and the relic is in the chest.
const lastOfTurn = "put relic in chest"

// trade plays until the connection fails or shouldContinue returns false. It needs its own goroutine, which play ends.
func (tm *team) trade(address string) {
	for _, name := range tm.names() {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return
		}
		tr := &trader{name: name, conn: conn, in: bufio.NewReader(conn)}
		tm.traders = append(tm.traders, tr)
		if _, err := tr.ask("The gate", name); err != nil {
			return
		}
		goToStall := fmt.Sprint("stall ", tm.stall)
		if _, err := tr.ask("You say: ready", "password", botPassword, botPassword, goToStall, "say ready"); err != nil {
			return
		}
	}
	a, b, c := tm.traders[0], tm.traders[1], tm.traders[2]
	coins := 1000
	purse := "coins of " + a.name
	earn := func(amount int) string {
		coins += amount
		return strconv.Itoa(coins)
	}
	tm.play(a, "stake", "1000 coins", facts{purse: earn(0), "mark of keeper": "new", "relic": "ogre", "crown": "keeper", "chest": "floor"})
	tm.play(a, "kill ogre", "falls to the floor", facts{"relic": "floor"})
	tm.play(a, "get relic", "You take", facts{"relic": a.name})
	tm.play(a, "put relic into chest", "You put", facts{"relic": "chest"})
	for turn := 0; ; turn++ {
		mark := strconv.Itoa(turn)
		tm.play(a, "buy crown", "You buy", facts{"crown": a.name, purse: earn(-10)})
		tm.play(b, "chalk room "+mark, "Marked", facts{"mark of room": mark})
		tm.play(tm.traders[turn%3], "talk clerk", "", nil)
		tm.play(c, "ring "+mark, "bell=", facts{"mark of bell": mark})

		tm.play(a, "buy token", "You buy", facts{"token": a.name, purse: earn(-1)})
		tm.play(a, "give token to "+b.name, "You give", facts{"token": b.name})
		tm.play(b, "drop token", "You drop", facts{"token": "floor"})
		tm.play(c, "get token", "You take", facts{"token": c.name})
		tm.play(c, "put token in chest", "You put", facts{"token": "chest"})
		tm.play(b, "get token from chest", "You take", facts{"token": b.name})
		tm.play(b, "junk token", "You destroy", facts{"token": ""})

		tm.play(c, "wish", "You receive", facts{"charm": c.name})
		tm.play(c, "chalk hero "+mark, "Marked", facts{"mark of " + c.name: mark})
		tm.play(c, "junk charm", "You destroy", facts{"charm": ""})

		tm.play(a, "whistle", "Whistled", facts{"tail": "rat"})
		tm.play(a, "kill rat", "falls to the floor", facts{"tail": "floor"})
		tm.play(a, "get tail", "You take", facts{"tail": a.name})
		tm.play(a, "sell tail", "You sell", facts{"tail": "", purse: earn(2)})
		tm.play(b, "chalk keeper "+mark, "Marked", facts{"mark of keeper": mark})

		tm.play(b, "get relic from chest", "You take", facts{"relic": b.name})
		tm.play(b, "give relic to "+c.name, "You give", facts{"relic": c.name})
		tm.play(a, "drop crown", "You drop", facts{"crown": "floor"})
		tm.play(c, lastOfTurn, "You put", facts{"relic": "chest"})
		tm.play(a, "get crown", "You take", facts{"crown": a.name})
		tm.play(a, "sell crown", "You sell", facts{"crown": "keeper", purse: earn(5)})
	}
}

// inspect logs the traders in, and checks that the server shows them what was saved.
func (tm *team) inspect(s *server, saved facts) {
	t := tm.t
	t.Helper()
	if len(saved) == 0 {
		return // The traders may not have reached their stall, or have no passwords.
	}
	shows := func(place, shown string, kinds ...string) {
		t.Helper()
		for _, kind := range kinds {
			want := 0
			if saved[kind] == place {
				want = 1
			}
			if strings.Count(strings.ToLower(shown), kind) != want {
				t.Errorf("stall %d was saved as %v, but the server shows this for the %s in %s:\n%s",
					tm.stall, saved, kind, place, tail(shown))
			}
		}
	}
	movable := []string{"relic", "crown", "token", "charm", "tail"}
	for i, name := range tm.names() {
		hero := s.tcp()
		hero.send(name, botPassword)
		hero.expect("A stall")
		hero.sync()
		answer := func(command string) string {
			hero.send(command)
			return hero.sync()
		}
		shows(name, answer("inventory"), movable...)
		marks := fmt.Sprintf("room=%s; keeper=%s; hero=%s;", saved["mark of room"], saved["mark of keeper"], saved["mark of "+name])
		contains(t, answer("recite"), marks)
		if i == 0 {
			room := answer("look")
			shows("floor", room, movable...)
			if strings.Contains(room, "ogre") != (saved["relic"] == "ogre") {
				t.Errorf("stall %d was saved as %v, which does not fit the ogre in:\n%s", tm.stall, saved, tail(room))
			}
			shows("chest", answer("look in chest"), movable...)
			shows("keeper", answer("list"), "crown")
			contains(t, answer("ring"), "bell="+saved["mark of bell"]+";")
			answer("dust") // The room is then saved again, so a later audit finds anything that loading it has lost.
		}
		check(t, hero.in.Close())
	}
}
