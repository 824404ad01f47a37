package realm

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/verbs"
	"catacomb/internal/text"
)

// riddleAnswers are the only lines that a tapper may type.
var riddleAnswers = []string{"say Joan", "say lethera", "say please"}

// A tapper plays as on a phone with no keyboard. It decides as a bot does, and then must find a button that does that.
type tapper struct {
	*bot
	clock *band
}

func newTapper(t *testing.T) tapper {
	s := lowWater(t, 1)
	s.Do("Ann enters")
	return tapper{&bot{Stage: s, Hero: s.Hero("Ann"), lowest: 100}, &band{Stage: s}}
}

func (p tapper) status() *game.Status { return p.Zone.Status(p.Hero) }

// buttons returns the line of every button that the tapper has now.
func (p tapper) buttons() (lines []string) {
	status := p.status()
	for _, choice := range slices.Concat(status.Offers, status.Details, status.Choices()) {
		lines = append(lines, choice.Line)
	}
	for _, exit := range status.Exits {
		lines = append(lines, exit.Direction)
	}
	return lines
}

// tap is the only way in which a tapper acts, apart from answering a riddle.
func (p tapper) tap(line string) {
	p.Helper()
	if !slices.Contains(p.buttons(), line) {
		p.Fatalf("%s has no button for %q, but only %q", p.Hero.Room, line, p.buttons())
	}
	p.enter(line)
}

// buttonOf returns the line of a verb's button on the monster or the thing with a name, or "" if there is none.
func (p tapper) buttonOf(verb, name string) string {
	status := p.status()
	views := slices.DeleteFunc(slices.Concat(status.NPCs, status.Items, status.Wares, status.Sheet.Gear), func(v game.ItemView) bool {
		_, has := v.Action(verb)
		return !has
	})
	names := func(v game.ItemView) (string, string) {
		if monster := p.Zone.Catalog.Monsters[v.ID]; monster != nil {
			return v.Name, monster.Keywords
		}
		return v.Name, p.Zone.Catalog.ItemKeywords(v.ID)
	}
	for _, named := range noun.Match(noun.Parse(name), views, names) {
		action, _ := named.Action(verb)
		return action.Line
	}
	return ""
}

// buttonFor returns the line of the button that does what a typed command would. It returns the command if it finds none.
func (p tapper) buttonFor(command string) string {
	verb, name := text.CutWord(command)
	for _, enemy := range p.status().Enemies {
		if verb == "attack" && (name == strconv.Itoa(enemy.Number) || strings.Contains(strings.ToLower(enemy.Name), name)) {
			return enemy.Actions[0].Line
		}
	}
	_, topic, isQuestion := strings.Cut(command, " about ")
	for _, line := range p.buttons() {
		isDetail := verb == "look" && strings.HasPrefix(line, command)
		if line == command || isDetail || strings.HasPrefix(line, "choices "+command) || isQuestion && strings.HasSuffix(line, " about "+topic) {
			return line
		}
	}
	verb = cmp.Or(map[string]string{"eat": "use", "get": "take"}[verb], verb)
	return cmp.Or(p.buttonOf(verb, name), command)
}

func (p tapper) press(command string) {
	p.Helper()
	p.tap(p.buttonFor(command))
}

func (p tapper) fight() {
	for len(p.Zone.Fights) > 0 {
		fight := p.Zone.Fights[0]
		round := fight.Round
		p.press(p.order())
		p.clock.await("a round", func() bool { return p.Zone.Fights.In(fight.Room) != fight || fight.Round != round })
		if p.Hero.Room != fight.Room {
			p.Fatalf("the hero died in %s", fight.Room)
		}
	}
}

func (p tapper) dress() {
	for _, t := range slices.Clone(p.Pack) {
		if old, isBetter := p.replaces(p.Item(t)); isBetter {
			for _, off := range old {
				p.tap("remove " + off.ID.Ref())
			}
			p.tap("wear " + t.ID.Ref())
		}
	}
}

func (p tapper) shop() {
	const meals = 3
	p.dress()
	for _, t := range slices.Clone(p.Pack) {
		item := p.Item(t)
		isSpare := item.Slot != "" && !item.Light && item.Level <= state.Level(p.Hero)
		if sale := "sell " + t.ID.Ref(); isSpare && slices.Contains(p.buttons(), sale) {
			p.tap(sale)
		}
	}
	wares := p.status().Wares
	itemOf := func(ware game.ItemView) *content.Item { return p.Zone.Catalog.Item(ware.ID) }
	food := slices.MaxFunc(wares, func(x, y game.ItemView) int { return heals(itemOf(x)) - heals(itemOf(y)) })
	for n := len(state.HeldOfKind(p.Hero, food.ID)); n < meals && heals(itemOf(food)) > 0 && food.Price <= p.Gold; n++ {
		p.tap(food.Actions[0].Line)
	}
	for _, ware := range wares {
		if _, isBetter := p.replaces(itemOf(ware)); isBetter && ware.Price <= p.Gold {
			p.tap(ware.Actions[0].Line)
			p.dress()
		}
	}
}

func (p tapper) beat(monster string) {
	p.dress()
	if p.Health < p.MaxHealth {
		p.tap("rest")
	}
	p.clock.await(monster, func() bool {
		p.fight()
		return p.Health == p.MaxHealth && p.Sheet().Breath == p.Sheet().MaxBreath && p.buttonOf("attack", monster) != ""
	})
	p.press("attack " + monster)
	p.fight()
	for _, thing := range p.status().Items {
		if take, canTake := thing.Action("take"); canTake {
			p.tap(take.Line)
		}
	}
}

// walk takes the shortest way to a room, through rooms that the tapper has seen.
func (p tapper) walk(isThere func(*content.Room) bool) {
	for !isThere(p.here().Room) {
		firstWays := map[*content.Room]string{p.here().Room: ""}
		queue := []*content.Room{p.here().Room}
		for ; len(queue) > 0 && !isThere(queue[0]); queue = queue[1:] {
			for _, exit := range queue[0].Exits {
				if _, isQueued := firstWays[exit.Room()]; !isQueued && state.Of(p.Hero).HasSeen(exit.Room()) {
					firstWays[exit.Room()] = cmp.Or(firstWays[queue[0]], exit.Verb)
					queue = append(queue, exit.Room())
				}
			}
		}
		if len(queue) == 0 {
			p.Fatalf("there is no way on from %s", p.Hero.Room)
		}
		p.step(firstWays[queue[0]])
	}
}

func (p tapper) step(way string) {
	from := p.Hero.Room
	if slices.Contains(p.buttons(), "open "+way) {
		p.tap("open " + way)
	}
	p.tap(way)
	if p.Hero.Room == from {
		p.Fatalf("the hero cannot go %s from %s", way, from)
	}
	p.fight()
}

// take carries out one step of the walkthrough.
func (p tapper) take(step string) {
	var count int
	var item, monster string
	_, _ = fmt.Sscanf(step, "win %d %s from %s", &count, &item, &monster) // Any other step leaves the count at 0.
	switch verb, rest := text.CutWord(step); {
	case count > 0:
		for range count {
			p.beat(monster)
		}
	case verb == "beat":
		p.beat(rest)
	case verb == "shop":
		p.shop()
	case verb == "walk":
		p.walk(verbs.PlaceNamed(p.realm(), rest))
	case verb == "recall" && p.Hero.Room == p.Zone.Layout.Start().ID:
	case content.DirectionOf(step) != nil:
		p.step(step)
	case slices.Contains(riddleAnswers, step):
		p.enter(step)
	default:
		p.press(step)
	}
	p.fight()
}

// playThrough follows the walkthrough. Some steps, named by their quest and their words, may be replaced by others.
func (p tapper) playThrough(instead map[[2]string]string) {
	file, err := os.ReadFile("testdata/low-water/walkthrough.txt")
	if err != nil {
		p.Fatal(err)
	}
	const wrongThenRight = "signal red, signal red, signal white, signal green, signal red, signal green"
	instead[[2]string{"flats/gannet", "signal green red green"}] = wrongThenRight
	for _, part := range strings.Split(string(file), "\n[")[1:] {
		heading, steps, _ := strings.Cut(part, "\n")
		id, _, _ := strings.Cut(heading, "]")
		p.Out.Reset()
		for step := range strings.FieldsFuncSeq(steps, func(r rune) bool { return r == ',' || r == '\n' }) {
			step = strings.TrimSpace(step)
			for one := range strings.SplitSeq(cmp.Or(instead[[2]string{id, step}], step), ", ") {
				p.take(one)
			}
		}
		if id != "" && !p.hasFinished(id) {
			p.Fatalf("%s is not finished", id)
		}
	}
	if left := p.unfinished(); left != nil {
		p.Errorf("%v are not finished", left)
	}
}

func TestEveryQuestOfLowWaterCanBeFinishedByTaps(t *testing.T) {
	newTapper(t).playThrough(map[[2]string]string{})
}

func TestEveryPeacefulWayCanBeTapped(t *testing.T) {
	newTapper(t).playThrough(map[[2]string]string{
		{"town/landing", "buy pie"}:            "buy pie, buy pie",
		{"town/mudlarks", "beat king"}:         "give pie to king",
		{"marsh/piper", "beat otter"}:          "juggle",
		{"marsh/wisp", "win 1 glow from wisp"}: "catch wisp",
		{"marsh/rope", "walk willows"}:         "walk windpump, up, get waders, walk willows",
		{"marsh/rope", "beat jenny"}:           "ask jenny about hair, give waders to jenny",
		{"downs/flock", "beat wolf"}:           "unbutton skin",
		{"deep/salvage", "beat admiral"}:       "salute",
		{"deep/council", "beat crier"}:         "hush",
		{"deep/council", "beat mayor"}:         "adjourn",
	})
}

func TestLowWatersSecretsCanBeTapped(t *testing.T) {
	p := newTapper(t)
	for _, secret := range [][3]string{
		{"town/skittles", "bowl right", "town/jersey"},
		{"town/lost-property", "search ridge", "town/wedding-ring"},
		{"flats/shrine", "kneel", "flats/pilgrim-badge"},
		{"downs/fiddler", "dance", "downs/dancing-shoes"},
	} {
		p.standAt(content.RoomID(secret[0]))
		p.press(secret[1])
		if state.HeldOfKind(p.Hero, secret[2]) == nil {
			t.Errorf("%q gives no %s", secret[1], secret[2])
		}
	}
}

func TestEachDetailsButtonShowsThatDetail(t *testing.T) {
	p := newTapper(t)
	p.Pack = append(slices.Clip(p.Pack), p.realm().NewThing("town/lantern"))
	for _, room := range p.Zone.Layout.Rooms {
		p.Zone.MoveHero(p.Hero, p.realm().Room(room.ID).ID)
		var want []string
		for _, detail := range room.Details {
			if words := p.realm().Prose(p.Hero, detail.Text); words != "" {
				want = append(want, words)
			}
		}
		shows := func(button event.Choice, words string) bool {
			return p.looksAt(strings.TrimPrefix(button.Line, "look ")) == words
		}
		if buttons := p.status().Details; !slices.EqualFunc(buttons, want, shows) {
			t.Errorf("%s: the buttons %v do not show its details", room.ID, buttons)
		}
	}
}
