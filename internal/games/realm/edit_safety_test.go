package realm

import (
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/game"
)

func TestAnAreaThatIsRenamedAndRenamedBackKeepsItsState(t *testing.T) {
	s := newScene(t, `
		[room.hall]
		name = "Hall"
		monsters = ["owl"]
		script = "def do_ring(hero, words):\n  room.set_flag('n', room.flag('n', 0) + 1)\n  hero.tell('Ring %d.' % room.flag('n'))"
		[monster.owl]
		name = "an owl"
		script = "def do_hoot(hero, words):\n  me.set_flag('n', me.flag('n', 0) + 1)\n  after(60)\n  me.say(me.flag('n'))\ndef on_timer(hero, name): me.say('Late.')"`)
	s.play("Ann> custom ring", "Ann> custom hoot", "Ann> drop bread")
	original := s.Zone.Layout
	s.Reopen(load(t, fstest.MapFS{"realm.toml": {Data: []byte(`start = "b/hall"`)}, "b.toml": {Data: []byte(s.area)}}))
	s.Do("Ann enters")
	s.Do("Ann> custom ring")
	s.Reopen(original)
	s.expect("funeral bread", "Ann enters")
	s.expect("Ring 2.", "Ann> custom ring")
	s.expect(`"Late."`, "wait 61")
	s.expect(`"2"`, "Ann> custom hoot")
}

func TestAKeepersOwnStockFollowsEditsAndOutlastsWhatHeroesSell(t *testing.T) {
	const area = `reset = 0
		[room.hall]
		name = "Hall"
		items = [{ item = "pebble", count = 20 }]
		monsters = ["pedlar"]
		[monster.pedlar]
		name = "a pedlar"
		peaceful = true
		buys = true
		sells_once = ["orb", "urn"]
		[item]
		pebble = { name = "a pebble", price = 10 }
		orb = { name = "an orb", price = 1 }
		urn = { name = "an urn", price = 1 }
		wand = { name = "a wand", price = 1 }`
	s := newScene(t, area)
	s.expect("You buy an orb", "Ann> take all", "Ann> sell all.pebble", "Ann> buy orb")
	s.Reopen(load(t, oneArea(strings.Replace(area, `"urn"]`, `"wand"]`, 1))))
	out := s.play("Ann enters", "Ann> list")
	if !strings.Contains(out, "Wand") || strings.Contains(out, "Urn") || strings.Contains(out, "Orb") {
		t.Errorf("only the wand should be in stock:\n%s", out)
	}
}

func TestAnEditOfARoomsItemsDoublesNothingThatWasTaken(t *testing.T) {
	const area = `reset = 600
		[room.hall]
		name = "Hall"
		items = ["crown", { item = "box", inside = ["pearl"] }]
		[item]
		crown.name = "a crown"
		pearl.name = "a pearl"
		candle.name = "a candle"
		box = { name = "a box", holds = 2 }`
	s := newScene(t, area)
	s.play("Ann> take crown", "Ann> take pearl from box")
	s.Reopen(load(t, oneArea(strings.Replace(area, `["crown",`, `["crown", "candle",`, 1))))
	out := s.play("Ann enters", "Ann> look box")
	if !strings.Contains(out, "candle") || strings.Contains(out, "crown") || strings.Contains(out, "pearl") {
		t.Errorf("only the candle should be new:\n%s", out)
	}
	s.expect("You notice a crown", "wait 610")
	s.expect("holds a pearl", "Ann> look box")
}

func TestASavedMonsterStartsAScriptThatIsPublishedLater(t *testing.T) {
	const area = `
		[room.hall]
		name = "Hall"
		monsters = ["crier"]
		[monster.crier]
		name = "a crier"
		peaceful = true
		`
	s := newScene(t, area)
	s.play("Ann> drop bread")
	s.Reopen(load(t, oneArea(area+`script = "def on_reset(): me.say('Oyez!')"`)))
	s.expect("Oyez!", "Ann enters")
	s.expectNo("Oyez!", "the server crashes", "Ann enters")
}

func TestAnEditTakesBackAnOrderToUseWhatNoLongerHasAUse(t *testing.T) {
	const area = `
		[room.hall]
		name = "Hall"
		items = ["pie"]
		monsters = ["ox"]
		[monster.ox]
		name = "an ox"
		health = 500
		[item.pie]
		name = "a pie"
		`
	s := newScene(t, area+"use.heal = 5")
	s.play("Ann> take pie", "Ann has 50 health", "Ann> attack ox", "wait 2", "Ann> use pie")
	s.Step(game.Input{Kind: game.Reload, Layout: load(t, oneArea(area))})
	s.expect("Pie.", "wait 6", "Ann> inventory")
}
