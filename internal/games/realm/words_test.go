package realm

import (
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

const quayArea = `
[room.quay]
name = "The quay"
details.bollard = "It has a dip."
details.telescope = "You see mud."
details.sluice = "It hangs half way."
details.gulls-sound = "They are laughing."
details.net = "It is snarled."
exits.west = "west"
exits.north = { to = "far", door = "secret door", hidden = true }
monsters = "keel"
items = ["ship", "sack", "letter", "adze", "bat"]
choices = "pull net"
script = """
def do_pull(hero, words):
    if words != "net":
        return False
    hero.set_flag("pulled", True)
"""

[room.west]
name = "The west quay"
exits.east = "quay"
exits.west = "far"

[room.far]
name = "Far end"
exits.east = "west"

[monster.keel]
name = "Mrs Keel"
peaceful = true
greeting = "Good day."
topics.rope = "It is hemp."
topics.secret = '{if flag("pulled")}Now you know.{end}'

[item]
ship.name = "a ship in a bottle"
letter.name = "a letter to the king"
sack = { name = "a sack", holds = 2 }
adze = { name = "an adze", slot = "weapon", damage = [3, 7] }
bat = { name = "a bat", slot = "weapon", damage = [2, 9] }

[quest.giant]
name = "Giant"
giver = "keel"
offer = "He is overgrown."
stage = [{ visit = "far", task = "Scour the giant." }, { talk = "keel", task = "Bring Joan to Mrs Keel.", done = "There she is." }]
`

func onTheQuay(t *testing.T) *bot {
	files := fstest.MapFS{"realm.toml": {Data: []byte(`start = "a/quay"`)}, "a.toml": {Data: []byte(quayArea)}}
	return newBot(gametest.NewStage(t, open(load(t, files), 1, gametest.Pace)), "Ann", "warden")
}

// readsEach takes pairs of a command and what its answer must contain.
func (b *bot) readsEach(pairs ...string) {
	b.Helper()
	for i := 0; i < len(pairs); i += 2 {
		b.Out.Reset()
		b.enter(pairs[i])
		_, reply, _ := strings.Cut(b.Out.String(), "\n")
		if !strings.Contains(reply, pairs[i+1]) || strings.Contains(reply, "\n  !") {
			b.Errorf("%q should be answered with %q, and not:\n%s", pairs[i], pairs[i+1], reply)
		}
	}
}

func TestIdleWordsAreAnsweredFromWhatIsHere(t *testing.T) {
	onTheQuay(t).readsEach(
		"listen", "They are laughing.", "smell", "You smell nothing", "smell net", "It is snarled.", "knock", "nobody comes",
		"sit on bollard", "It has a dip.", "stand on bollard", "It has a dip.", "climb bollard", "It has a dip.",
		"look through telescope", "You see mud.", "use telescope", "You see mud.", "open sluice", "It hangs half way.",
		"push the sluice with the bat", "It hangs half way.", "pull bollard", "It has a dip.", "follow gulls", "They are laughing.",
		"kick net", "you could type pull net", "touch unicorn", "nothing called unicorn", "follow Zed", "Zed",
		"talk keel", "New quest", "scour giant", "Scour the giant.", "find giant", "Scour the giant.",
	)
}

func TestANameMayHaveAPrepositionInIt(t *testing.T) {
	b := onTheQuay(t)
	newBot(b.Stage, "Bob", "warden")
	b.readsEach(
		"get ship in a bottle", "ship in a bottle", "put ship in a bottle in sack", "You put the ship in a bottle in the sack",
		"get ship in a bottle from sack", "ship in a bottle from the sack",
		"get letter to the king", "You take", "give letter to the king to Bob", "You give",
	)
}

func TestCompareShowsBothThings(t *testing.T) {
	onTheQuay(t).readsEach(
		"compare adze bat", "Adze", "compare adze with bat", "Bat", "compare", "Name one or two",
		"get bat", "bat", "wield bat", "bat", "compare adze", "Bat",
	)
}

func TestAHiddenDoorIsNotFoundByTheWordDoor(t *testing.T) {
	onTheQuay(t).readsEach(
		"open door", "nothing called door", "open", "Open what?", "look door", "nothing called door",
		"open secret door", "You open", "close door", "You close",
	)
}

func TestWalkPrefersAWholeNameAndFindsPeople(t *testing.T) {
	onTheQuay(t).readsEach(
		"west", "west quay", "west", "Far end", "walk quay", "The quay", "walk quay", "there already",
		"walk far", "Far end", "go back to the quay", "The quay", "walk far", "Far end", "walk to keel", "The quay",
	)
}

func TestPeopleAnswerHoweverTheyAreAddressed(t *testing.T) {
	b := onTheQuay(t)
	b.readsEach(
		"hi", "New quest", "hello, Mrs Keel!", "Good day.", "ask keel about Joan's rope", "It is hemp.", "ask keel for rope", "It is hemp.",
		"ask keel about the giant", "Scour the giant.", "ask keel about secret", "knows nothing", "talk keel", "about rope.",
		"pull net", "", "talk keel", "rope or secret", "ask keel about secret", "Now you know.",
	)
	for _, line := range []string{"give joan to keel", "take joan to keel", "show keel the bell", "ask keel about joan"} {
		onTheQuay(t).readsEach("talk keel", "", "west", "", "west", "", "walk quay", "", line, "There she is.")
	}
}

func TestLowWaterAnswersWhatItsProseSuggests(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	b.enter("talk tib")
	for _, visit := range []struct {
		room  string
		pairs []string
	}{
		{"town/quay", []string{"sit on bollard", "same size as Tib", "smell", "smell where it is", "ask tib about coat", "up the ladder"}},
		{"town/office", []string{"ask keel about sea", "nine days late", "ask keel about rope", "knows nothing", "ring joan", "Not in my office"}},
		{"town/lookout", []string{"look through telescope", "You see mud"}},
		{"town/pier-foot", []string{"knock on door", "nobody comes", "open door", "The harbour office"}},
		{"town/pier-end", []string{"ring joan", "nothing here to ring"}},
		{"marsh/rope-yard", []string{"ask hester about rope", "Any fool", "smell", "retting pond"}},
		{"marsh/sluice", []string{"open sluice", "Elvers"}},
		{"marsh/quakes", []string{"catch wisp", "follow it", "follow the light", "first tussock", "follow light", "The slough"}},
		{"marsh/decoy", []string{"follow piper", "The pipe", "follow Zed", "Zed"}},
		{"marsh/parlour", []string{"ask jenny for hair", "Nobody has ever asked"}},
		{"downs/giant-feet", []string{"scour giant", "further up the hill"}},
		{"downs/giant-heart", []string{"scrub heart", "his heart shines"}},
		{"downs/stones", []string{"count stones", "A tall one"}},
		{"works/boiler", []string{"untie valve", "George's knot"}},
		{"works/engine", []string{"catch governor", "attack governor"}},
		{"deep/cable", []string{"listen", "TIN FIRM"}},
		{"deep/edge", []string{"ask sea to come home", "Hang Joan", "please", "asleep"}},
	} {
		b.Send(b.Name, game.Input{Kind: game.StaffPrefix + "goto", Text: visit.room, Role: game.Staff})
		b.readsEach(visit.pairs...)
	}
}
