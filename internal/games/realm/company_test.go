package realm

import (
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/state"
)

const farmRealm = `
start = "farm/yard"
title = "The farm"
board.eggs = { title = "Eggs", weekly = true }
board.fame = {}
script = '''
def do_lay(hero, words):
    hero.add_score("eggs", int(words))
    hero.add_score("fame", int(words))

def do_trade(hero, words):
    if hero.take("bread"):
        hero.add_score("fame", 10)

def do_count(hero, words):
    hero.tell("%s %d" % (realm.top(words), hero.score(words)))

def do_dub(hero, words):
    hero.give_title(words)

def do_boast(hero, words):
    hero.announce(words)

def do_cry(hero, words):
    realm.announce(words)
'''
`

const farmArea = `
[room.yard]
name = "The yard"
monsters = ["farmer"]
exits = { east = "field", north = "loft", west = "pen" }
script = '''
def on_leave(hero, way):
    if way == "north" and not any([friend.flag("ladder") for friend in hero.group]):
        hero.tell("There is no ladder.")
        return False

def do_build(hero, words):
    hero.set_flag("ladder")
'''

[room.field]
name = "The field"
monsters = ["crow"]
exits.west = "yard"

[room.loft]
name = "The loft"
items = ["egg"]
exits.south = "yard"

[room.pen]
name = "The pen"
monsters = ["goat"]
exits.east = "yard"
script = '''
def do_calm(hero, words):
    for one in room.heroes if words else [hero]:
        one.overcome("goat", experience = 7)
    if words == "away":
        room.monsters[0].remove()
'''

[monster]
farmer = { name = "a farmer", peaceful = true }
crow = { name = "a crow", health = 1, coins = 10, experience = 10, loot = ["feather", "bead"] }
goat = { name = "a goat" }

[item]
feather = { name = "a feather", price = 50 }
bead = { name = "a bead", price = 50 }
egg = { name = "an egg" }

[quest.crow]
giver = "farmer"
announce = "has plucked the crow."
reward.title = "the Plucker"
stage = [{ fetch = "feather", hint = ["Birds have them.", "Look east.", "Kill the crow."] }]

[quest.goat]
giver = "farmer"
after = "crow"
stage = [{ slay = "goat", count = 3, hint = "Be kind to Mr. Goat. Type calm." }, { get = "egg" }]
`

// farm plays some lines, which semicolons part, in a realm that has had some text replaced.
func farm(t *testing.T, lines string, pairs ...string) *gametest.Stage {
	t.Helper()
	area := strings.NewReplacer(pairs...).Replace(farmArea)
	layout := load(t, fstest.MapFS{"realm.toml": {Data: []byte(farmRealm)}, "farm.toml": {Data: []byte(area)}})
	s := gametest.NewStage(t, open(layout, 1, gametest.Pace), append(rollbackSetUps(), setUps...)...)
	t.Cleanup(func() {
		if out := s.Out.String(); t.Failed() {
			t.Log(out[max(0, len(out)-2500):])
		}
	})
	playLines(s, lines)
	return s
}

// playLines returns what the lines have shown.
func playLines(s *gametest.Stage, lines string) string {
	from := s.Out.Len()
	for line := range strings.SplitSeq(lines, "; ") {
		s.Do(line)
		if strings.Contains(line, "> attack") {
			s.WaitForFights()
		}
	}
	return s.Out.String()[from:]
}

// expectLines plays some lines, which must show each of the wants. They must not show one that starts with an exclamation mark.
func expectLines(s *gametest.Stage, lines string, wants ...string) {
	s.Helper()
	out := strings.Join(strings.Fields(playLines(s, lines)), " ")
	for _, want := range wants {
		if words, isUnwanted := strings.CutPrefix(want, "!"); strings.Contains(out, words) == isUnwanted {
			s.Fatalf("after %q, want %q", lines, want)
		}
	}
}

const (
	annAndBob = "Ann enters; Bob enters; Bob> follow Ann"
	pluckCrow = "Ann> talk farmer; Ann> east; Ann> attack crow; Ann> take feather; Ann> west; Ann> talk farmer"
)

func TestAGroupSharesAQuest(t *testing.T) {
	s := farm(t, annAndBob+"; Cy enters")
	expectLines(s, "Ann> talk farmer", "Bob | Ann talks to the farmer", "Bob | New quest: Crow", "!Cy |")
	expectLines(s, "Ann> east; Ann> attack crow; Ann> take feather", "Ann | You receive", "Bob | You receive a feather", "!You take")
	if feathers := state.HeldOfKind(s.Hero("Bob"), "farm/feather"); len(feathers) != 1 || !feathers[0].Bound {
		t.Fatalf("Bob has %v", feathers)
	}
	expectLines(s, "Ann> west; Bob> talk farmer", "Ann | Quest finished: Crow", "Bob | Quest finished: Crow", "Ann | New quest: Goat")
	expectLines(s, "Ann> west; Ann> custom calm", "Ann | Quest: Goat. Slay a goat. (1 of 3)", "Bob | Quest: Goat. Slay a goat. (1 of 3)")
	expectLines(s, "Ann> custom calm all", "Bob | Quest: Goat. Slay a goat. (2 of 3)", "!egg")
	expectLines(s, "Bob> custom calm; Ann> east; Ann> custom build; Ann> north; Ann> take egg", "Bob | Quest finished: Goat")
}

func TestOvercomingRewardsOnlyThoseForWhomItCounts(t *testing.T) {
	s := farm(t, "Ann enters; "+pluckCrow+"; Bob enters; Bob> follow Ann; Ann> west")
	expectLines(s, "Bob> custom calm", "Ann | You gain 7 experience", "!Bob | You gain")
}

func TestAnExclusiveQuestIsDoneAlone(t *testing.T) {
	s := farm(t, annAndBob, "[quest.crow]", "[quest.crow]\nexclusive = true")
	expectLines(s, "Ann> talk farmer", "!Bob |")
	expectLines(s, "Bob> talk farmer; Ann> east; Ann> attack crow", "!You receive")
	expectLines(s, "Ann> take feather; Cy enters; Cy> talk farmer; Cy> east", "beaten lately")
}

func TestAGateOpensOnlyForAGroupThatIsTogether(t *testing.T) {
	s := farm(t, annAndBob+"; Cy enters; Cy> follow Ann")
	expectLines(s, "Ann> north", "Ann | There is no ladder")
	expectLines(s, "Bob> custom build; Ann> north", "Ann | The loft", "Bob | The loft", "Cy | The loft")
	expectLines(s, "Cy> south; Cy> north", "Cy | There is no ladder")
}

func TestNobodyWaitsForAMonsterThatAnotherHasSlain(t *testing.T) {
	s := farm(t, "Ann enters; Bob enters; Bob> talk farmer; Bob> east; Ann> talk farmer; Ann> east; Ann> attack crow")
	expectLines(s, "Bob> attack crow; Bob> take feather", "Bob | You gain 10 coins", "Bob | You take")
	expectLines(s, "the server crashes; Cy enters; Cy> talk farmer; Cy> east", "Cy | A crow is here")
}

func TestAMonsterThatWasSentAwayComesBackForAnother(t *testing.T) {
	s := farm(t, "Ann enters; Bob enters; "+pluckCrow+"; "+strings.ReplaceAll(pluckCrow, "Ann", "Bob"))
	expectLines(s, "Ann> west; Ann> custom calm away; wait 5; Ann> look", "beaten lately")
	expectLines(s, "Bob> west", "Bob | A goat is here")
}

func TestASecondAccountBringsNoMoreKills(t *testing.T) {
	s := farm(t, "Ann enters; Bob enters; Bob> talk farmer; Bob> east; Ann> east; Ann> attack crow; Ann> take all")
	ann := s.Hero("Ann")
	coins, experience, things := ann.Gold, ann.Experience, len(ann.Pack)
	expectLines(s, "Bob> look; the server crashes; Ann enters; Bob enters; Ann> attack crow", "so you earn nothing")
	for range 5 {
		playLines(s, "Bob> look; Ann> attack crow; Ann> take all")
	}
	ann = s.Hero("Ann")
	if ann.Gold != coins || ann.Experience != experience || len(ann.Pack) != things || ann.Kills != 4 {
		t.Errorf("Ann has %d coins, %d experience, %d things and %d kills", ann.Gold, ann.Experience, len(ann.Pack), ann.Kills)
	}
}

func TestASecondAccountBringsNoMoreKillsToAHeroWhoKeepsTheStageOpen(t *testing.T) {
	s := farm(t, "Ann enters; Bob enters; Ann> talk farmer; Bob> talk farmer; Bob> east; Ann> east; Ann> attack crow; Ann> take all")
	expectLines(s, "Ann> junk feather; Bob> look; Ann> attack crow", "so you earn nothing", "!You gain", "!bead")
}

func TestAStageThatIsKeptOpenGivesNoMore(t *testing.T) {
	s := farm(t, annAndBob+"; Ann> talk farmer; Ann> east; Ann> attack crow")
	expectLines(s, "Ann> drop feather", "!You drop")
	expectLines(s, "Ann> junk feather; Bob> junk feather; Ann> look; wait 5", "beaten lately", "!A crow")
	s.Now += content.DefaultReset * game.Second
	expectLines(s, "Ann> attack crow; Ann> take feather; Bob> take feather", "!You receive", "Ann | You take", "!Bob | You take")
}

func TestHintsComeALittleAtATime(t *testing.T) {
	s := farm(t, "Ann enters; Ann> talk farmer")
	expectLines(s, "Ann> hint", "Birds have them. Ann | Ask again for more.")
	expectLines(s, "Ann> hint", "Look east. Ann | Ask again for the answer.")
	expectLines(s, "Ann> hint; Ann> hint", "Kill the crow.", "!Ask again", "!Birds")
	expectLines(s, pluckCrow+"; Ann> hint", "Goat: Slay a goat.", "!Be kind")
	expectLines(s, "Ann> hint", "Be kind to Mr. Goat.", "!calm")
	expectLines(s, "Ann> hint", "Type calm.")
}

func TestALatecomerIsStartedOnTheGroupsQuest(t *testing.T) {
	s := farm(t, "Ann enters; Bob enters; Cy enters; Ann> talk farmer; Bob> follow Ann")
	expectLines(s, "Ann> east", "Bob | Ann tells you what the farmer has said", "Bob | New quest: Crow")
	expectLines(s, "Ann> attack crow; Ann> west; Ann> talk farmer", "Bob | Quest finished: Crow", "Bob | New quest: Goat")
	expectLines(s, "Ann> follow Cy; wait 10", "!New quest") // Cy has not plucked the crow, and so may not start on the goat.

	s = farm(t, "Ann enters; Bob enters; Ann> talk farmer; Ann> follow Bob")
	expectLines(s, "wait 10", "!New quest") // Bob has not agreed to lead her.
	expectLines(s, "Bob> west; wait 10", "Bob | New quest: Crow")
}

func TestALatecomerIsSparedErrandsButNoWork(t *testing.T) {
	const errand = `stage = [{ visit = "pen" }, `
	const lateStart = "Ann enters; Bob enters; Ann> talk farmer; Ann> west; Ann> east; Bob> follow Ann"
	s := farm(t, lateStart, `stage = [{ fetch`, errand+`{ fetch`)
	expectLines(s, "wait 10", "Bob | New quest: Crow", "feather")
	s = farm(t, lateStart, `stage = [{ fetch = "feather"`, errand+`{ talk = "farmer"`)
	expectLines(s, "wait 10; Ann> talk farmer", "Bob | New quest: Crow", "Ann | Quest finished", "!Bob | Quest finished")
}

func TestAGroupSharesGearOnceAndHasOneToSell(t *testing.T) {
	s := farm(t, annAndBob+"; Cy enters; Cy> follow Ann", `name = "a bead"`, `name = "a bead", slot = "head", armor = 1`)
	expectLines(s, "Ann> east; Ann> attack crow", "Ann | You receive a bead", "Bob | You receive a bead", "Cy | You receive", "!bead falls")
	unbound := 0
	for _, h := range s.Zone.Heroes {
		if !state.HeldOfKind(h, "farm/bead")[0].Bound {
			unbound++
		}
	}
	if unbound != 1 {
		t.Errorf("%d beads can be sold", unbound)
	}
	playLines(s, "Ann> junk bead; Bob> junk bead; the server crashes; "+annAndBob)
	s.Now += content.DefaultReset * game.Second
	expectLines(s, "Ann> attack crow", "bead falls", "!You receive")
}
