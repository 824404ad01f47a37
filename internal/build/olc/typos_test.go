package olc

import (
	"strings"
	"testing"
)

// expect takes pairs of a command and part of its answer. It runs each command, and checks the answer.
func (b *fixture) expect(steps ...string) {
	b.Helper()
	for ; len(steps) > 0; steps = steps[2:] {
		if got := b.do(steps[0]); !strings.Contains(got, steps[1]) {
			b.Errorf("%s\n got: %s\nwant: %s", steps[0], got, steps[1])
		}
	}
}

func TestOtherWordsForAKey(t *testing.T) {
	newFixture(t, nil).expect(
		"create item healing potion", "",
		"create person Meg", "Made the person meg",
		"create quest Errand", "",
		"set potion heal 20", "Set use.heal of the item healing-potion: 20",
		"set potion cost 5", "Set price",
		"set potion zzz 5", "An item has no key",
		"set meg hp 30", "Set health",
		"set meg topic gold Kill for it.", "Set topics.gold of the monster meg: Kill for it.",
		"add potion to meg", "add meg sells healing-potion to have it sold",
		"add quest stage kill meg", `slay = "meg"`,
		"set quest reward 50 coins and 20 xp", "{ coins = 50, experience = 20 }",
		"set quest reward gold 7", "Set reward.coins",
	)
}

func TestASlipTakesOutNothingElse(t *testing.T) {
	newFixture(t, nil).expect(
		"create item potion", "",
		"set potion use heal 20", "",
		"unset potion use hael", `Refused: Use has no key "hael"`,
		"set potion line It glows.", "",
		"set potion line", "Refused: Give line some text",
		"create quest Errand", "",
		"add quest stage fetch potion", "",
		"add quest stage visit start", "",
		"unset quest stage 1", "Took stage.1 out",
	)
}

func TestAFixIsACommandThatWorks(t *testing.T) {
	newFixture(t, nil).expect(
		"create monster rat", "",
		"set rat moves call", "type set monster mill/rat calls MONSTER.",
		"set monster mill/rat calls rat", "Set calls",
		"set rat moves call", "Set moves",
	)
}

func TestAnExitIsReachedUnderItsShortKey(t *testing.T) {
	newFixture(t, nil).expect(
		"dig north Loft", "",
		`set exits { d = "start" }`, "",
		"set down hidden", "Set exits.down.hidden",
		"show here", `exits.d = { to = "start", hidden = true }`,
		"unset d", "Took exits.down out",
	)
}

func TestRenaming(t *testing.T) {
	newFixture(t, nil).expect(
		"rename Fish Market", "Set name of the room start: Fish Market",
		"rename to The Quay", "start: The Quay",
		"rename Road to Ruin", "type set name Road to Ruin",
		"create monster ogre", "",
		"rename ogre to troll", "monster ogre: a troll",
		"rename area to Docks", "Set title",
		"rename", "Refused: Type rename",
		"rooms", "The Quay",
	)
}

func TestRedoRetracesEachUndo(t *testing.T) {
	newFixture(t, nil).expect(
		"set name One", "",
		"redo", "Refused: You have undone nothing",
		"set name Two", "",
		"undo", "", "undo", "",
		"redo", "set name One",
		"undo", "set name One",
		"redo", "set name One",
		"redo", "set name Two",
		"redo", "Refused",
		"show here", `"Two"`,
		"undo", "", "describe Bare.", "",
		"redo", "Refused",
	)
}

func TestANewRiddleReplacesOnlyTheOld(t *testing.T) {
	b := newFixture(t, nil)
	b.expect("dig north Vault", "", "describe Bare.", "", "riddle What pulls the sea? moon opens south", "")
	lines := []string{".keep", "def on_enter(hero):", `    hero.tell("Hush.")`, "."}
	b.Prompt = func(string) (line string, _ error) {
		line = lines[0]
		lines = lines[1:]
		return line, nil
	}
	b.expect("edit script", "Saved", "riddle What pulls the cart? an ox opens south", "say ox")
	if got := b.do("show here"); strings.Contains(got, "moon") || strings.Contains(got, "the sea") || !strings.Contains(got, "Hush.") || !strings.Contains(got, "Bare.") {
		t.Errorf("the room is now:\n%s", got)
	}
}

func TestItIsWhatWasLastMade(t *testing.T) {
	newFixture(t, nil).expect(
		"create person Meg", "",
		"place", "Placed the monster meg",
		"unplace it", "Took the monster meg out",
		"create item pie", "",
		"place it", "Placed the item pie",
		"add meg sells it", "Set sells of the monster meg: pie",
		"destroy it", "Destroyed the monster meg",
	)
}

func TestANumberInANameIsNoCount(t *testing.T) {
	newFixture(t, nil).expect(
		"create monster guard", "",
		"create monster guard 3", "",
		"create item 7 league boots", "",
		"create item chest", "",
		"place guard 3", "Placed the monster guard-3 here.",
		"place monster guard 3 here", "Placed the monster guard-3 here, which makes 2.",
		"place 2 guard 3", "Placed 2 of the monster guard-3",
		"place 3 guard", "Placed 3 of the monster guard here",
		"place guard 2", "Placed 2 of the monster guard here",
		"place chest", "",
		"place 7 league boots in chest", "Placed the item 7-league-boots in",
		"add guard loot 7 league boots", "guard: 7-league-boots",
	)
}

func TestAPrepositionInANameNamesNoHolder(t *testing.T) {
	newFixture(t, nil).expect(
		"create item ship", "",
		"create item ship in a bottle", "",
		"create item box on wheels", "",
		"place box on wheels here", "Placed the item box-on-wheels here.",
		"place 2 ship in a bottle", "Placed 2 of the item ship-in-a-bottle here.",
		"place ship in a bottle in box on wheels", "Placed the item ship-in-a-bottle in",
		"place ship in box on wheels", "Placed the item ship in",
	)
}

func TestAnIdentityOutranksEveryName(t *testing.T) {
	b := newFixture(t, nil)
	b.expect("dig north Edge of the Marsh", "", "dig north Area Marsh", "", "create area The Marsh", "")
	for _, step := range [][2]string{
		{"goto area marsh", "marsh/first"}, {"goto The Marsh", "marsh/first"},
		{"goto mill/area-marsh", "mill/area-marsh"}, {"goto edge", "mill/edge-of-the-marsh"},
	} {
		b.expect("goto mill/start", "", step[0], "")
		if b.Room.ID() != step[1] {
			t.Errorf("%s has led to %s", step[0], b.Room.ID())
		}
	}
	b.expect("destroy area marsh", "Destroyed the area marsh")
}

func TestADoorsNameIsNotReadAsAnOrder(t *testing.T) {
	newFixture(t, nil).expect(
		"dig north Loft", "",
		"create item open", "",
		"door south door with iron bars", "The door with iron bars south is closed",
		"door south lock gate", "The lock gate south is closed",
		"door south gate with the bras key", "Refused: There is no item",
		`door south "none, \"open\" by key" key mill/open locked`, `The none, "open" by key south is locked, on both sides. Its key is open.`,
		`door south "gate" keyless open`, "The gate south is open, on both sides.\n",
		`create monster "called \"Bob\""`, "Made the monster called-bob",
		`dig up "to the Docks"`, "new room to-the-docks",
	)
}
