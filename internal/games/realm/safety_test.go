package realm

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
)

// A scene is a realm of one area, with Ann in its first room.
type scene struct {
	*gametest.Stage
	area string
}

func newScene(t *testing.T, area string) *scene {
	s := &scene{gametest.NewStage(t, open(load(t, oneArea(area)), 1, gametest.Pace), setUps...), area}
	s.Do("Ann enters")
	return s
}

// play carries out lines, and returns all that they showed. After each, a crash would lose nothing.
func (s *scene) play(lines ...string) string {
	s.Helper()
	s.Out.Reset()
	for _, line := range lines {
		s.Do(line)
		checkSaved(s.Stage)
	}
	return s.Out.String()
}

func (s *scene) expect(want string, lines ...string) {
	s.Helper()
	if out := s.play(lines...); !strings.Contains(out, want) {
		s.Fatalf("after %q there is no %q in:\n%s", lines, want, out)
	}
}

func (s *scene) expectNo(unwanted string, lines ...string) {
	s.Helper()
	if out := s.play(lines...); strings.Contains(out, unwanted) {
		s.Fatalf("after %q there is %q in:\n%s", lines, unwanted, out)
	}
}

// button returns the line of the nth button, from 0, whose label starts with some words.
func (s *scene) button(label string, nth int) string {
	s.Helper()
	choices := slices.DeleteFunc(s.Zone.Status(s.Hero("Ann")).Choices(), func(c event.Choice) bool { return !strings.HasPrefix(c.Label, label) })
	if nth >= len(choices) {
		s.Fatalf("the only buttons for %q are %v", label, choices)
	}
	return "Ann> " + choices[nth].Line
}

func TestWhatIsUniqueStaysSoThroughACrash(t *testing.T) {
	s := newScene(t, `reset = 0
		[room.hall]
		name = "Hall"
		items = ["crown"]
		monsters = ["king", "pedlar"]
		[monster.king]
		name = "the king"
		health = 1
		loot = ["sceptre"]
		[monster.pedlar]
		name = "a pedlar"
		peaceful = true
		buys = true
		sells_once = ["orb"]
		[item.crown]
		name = "a crown"
		price = 10
		[item.sceptre]
		name = "a sceptre"
		[item.orb]
		name = "an orb"
		price = 1`)
	s.play("Ann> take crown", "Ann> attack king", "wait for the fight", "Ann> take sceptre", "Ann> buy orb", "Ann> sell crown")
	out := s.play("the server crashes", "Ann enters", "wait 600", "Ann> look", "Ann> list")
	for _, gone := range []string{"There is a crown", "king", "sceptre", "Orb"} {
		if strings.Contains(out, gone) {
			t.Errorf("%q is back:\n%s", gone, out)
		}
	}
	if !strings.Contains(out, "1. Crown") {
		t.Errorf("the pedlar has lost the crown:\n%s", out)
	}
}

func TestLootNeverDestroysWhatAHeroHasLeft(t *testing.T) {
	s := newScene(t, `reset = 1
		[room.pit]
		name = "Pit"
		items = ["bag"]
		monsters = ["rat"]
		[monster.rat]
		name = "a rat"
		health = 1
		loot = [{ item = "tail", count = 10 }]
		[item.tail]
		name = "a tail"
		[item.bag]
		name = "a bag"
		holds = 5`)
	s.play("Ann> take bag", "Ann> put bread in bag", "Ann> drop bag")
	for range 20 {
		s.play("Ann> attack rat", "wait for the fight", "wait 3")
	}
	s.expect("The tail is trampled", "Ann> attack rat", "wait for the fight")
	s.expect("The bag holds some funeral bread", "Ann> look bag")
}

func TestAThousandParcelsGoOneLoadAtATime(t *testing.T) {
	s := newScene(t, `
		[room.yard]
		name = "Yard"
		monsters = ["clerk", "porter"]
		[monster.clerk]
		name = "a clerk"
		[monster.porter]
		name = "a porter"
		[item.box]
		name = "a box"
		[quest.haul]
		giver = "clerk"
		stage = [{ deliver = "box", count = 1000, to = "porter" }]
		reward.items = [`+strings.Repeat(`"box", `, 200)+`]`)
	for range 1000 / 29 {
		s.expectNo("Quest finished", "Ann> talk clerk", "Ann> talk porter")
		if held := len(s.Hero("Ann").Pack); held != 1 {
			t.Fatalf("after a load the pack holds %d things", held)
		}
	}
	s.expect("Your pack is too full for 141 things", "Ann> talk clerk", "Ann> talk porter")
	s.expect("You receive a box", "Ann> drop all", "the server crashes", "Ann enters", "wait 3")
}

const bracingBoss = `
	[room.lair]
	name = "Lair"
	monsters = ["wall"]
	[monster.wall]
	name = "the wall"
	health = 1000000
	boss = true
	moves = ["brace"]
	script = "def on_enter(hero):\n  me.attack(hero)\n  after(1)\ndef on_timer(hero, name):\n  if hero: on_enter(hero)"`

func TestNoFightHoldsAHeroForEver(t *testing.T) {
	t.Run("a stalemate is broken off", func(t *testing.T) {
		s := newScene(t, bracingBoss)
		s.expect("This fight is getting nowhere", "wait 40")
		s.expect("departed", "Ann> leave")
	})
	t.Run("a hero who has gone is let go", func(t *testing.T) {
		newScene(t, bracingBoss).expect("departed", "Ann drops", "wait 40")
	})
	t.Run("a hero can be expelled at once", func(t *testing.T) {
		s := newScene(t, bracingBoss)
		s.Send("Ann", game.Input{Kind: game.Expel})
		if len(s.Zone.Heroes)+len(s.Zone.Fights)+len(s.Zone.Monsters) > 0 {
			t.Errorf("the realm still has %v, %v and %v", s.Zone.Heroes, s.Zone.Fights, s.Zone.Monsters)
		}
	})
	t.Run("a chain of short fights is broken off", func(t *testing.T) {
		s := newScene(t, `
			[room.lair]
			name = "Lair"
			monsters = ["head"]
			[monster.head]
			name = "a head"
			health = 1
			boss = true
			script = "def on_reset():\n  for h in room.heroes: me.attack(h)\ndef on_death(hero): room.spawn('head')"`)
		s.expect("This fight is getting nowhere", "Ann gains 900000 experience", fmt.Sprint("wait ", pacesPerRound*actions.MaxRoundsInARow))
	})
}

func TestEachTestOfADraftStartsAsItWasBuilt(t *testing.T) {
	layout := load(t, oneArea(`reset = 0
		[room.yard]
		name = "Yard"
		exits.north = { to = "lair", door = "gate", key = "key", locked = true }
		items = ["key"]
		script = "def do_ring(hero, words):\n  hero.tell('Rung: %s' % room.flag('rung'))\n  room.set_flag('rung')"
		[item.key]
		name = "a key"`+bracingBoss))
	s := &scene{Stage: gametest.NewStage(t, game.New(game.ZoneConfig{Spec: DraftOf("mill"), World: layout, Pace: gametest.Pace}), setUps...)}
	s.Do("Ann enters")
	for range 2 {
		s.expect("There is a key here.\n  Ann | Exits: north (locked gate)", "Ann> draft-test 1")
		s.expect("Rung: None", "Ann> custom ring")
		s.expect("The wall attacks you", "wait 11", "Ann> take key", "Ann> open gate", "Ann> north")
		s.expect("You are building again", "Ann> draft-test", "Ann> draft-goto a/yard")
		s.play("the server crashes", "Ann enters")
	}
}

const twins = `
	[room.inn]
	name = "Inn"
	items = ["dear", "cheap", "bag", "bag"]
	monsters = ["host", "weak", "strong"]
	[monster.host]
	name = "the host"
	peaceful = true
	buys = true
	sells = ["ale", "beer"]
	[monster.weak]
	name = "a guard"
	[monster.strong]
	name = "a guard"
	level = 9
	[item.dear]
	name = "a small sword"
	slot = "weapon"
	damage = [9, 9]
	price = 100
	[item.cheap]
	name = "a small sword"
	slot = "weapon"
	damage = [1, 1]
	price = 10
	[item.ale]
	name = "a bottle"
	keywords = "bottle ale"
	price = 22
	[item.beer]
	name = "a bottle"
	keywords = "bottle beer"
	price = 11
	[item.bag]
	name = "a ship in a bag"
	holds = 2`

func TestAButtonActsOnWhatItShowsOrOnNothing(t *testing.T) {
	s := newScene(t, twins)
	s.play("Ann has 100 gold", "Ann> take all.sword", "Ann> put bread in 2.bag")
	s.expect("You take the funeral bread from", s.button("Empty", 0))
	s.play(s.button("Wear", 1))
	if worn := s.Hero("Ann").Worn[0].Kind; worn != "a/cheap" {
		t.Errorf("the hero wields %s", worn)
	}
	s.play("Ann> remove sword")
	sell := s.button("Sell for 5", 1)
	s.expect("for 5 coins", sell)
	s.expect("That is no longer there.", sell)
	buy := s.button("Buy", 1)
	s.expect("for 11 coins", buy)
	s.expect("is level 9", s.button("Consider", 1))
	attack := s.button("Attack", 0)
	s.expect("has been defeated", "Ann gains 9000 experience", attack, "wait for the fight")
	s.expect("That is no longer there.", attack)
	s.Step(game.Input{Kind: game.Reload, Layout: load(t, oneArea(strings.Replace(twins, "price = 11", "price = 50", 1)))})
	s.expect("no longer for sale", buy)
	take := s.button("Take", 0)
	s.expect("You take the ship", "the server crashes", "Ann enters", take)
}

func TestThingsThatShareANameCanBeToldApartInWords(t *testing.T) {
	s := newScene(t, twins)
	s.expect("2. Bottle [beer], 11 coins", "Ann has 100 gold", "Ann> list")
	s.expect("for 11 coins", "Ann> buy bottle [beer]")
	s.expect("Small sword [a/cheap]: hits for 1-1", "Ann> take all.sword", "Ann> inventory")
	s.expect("for 5 coins", "Ann> sell small sword [a/cheap]")
	s.expect("is level 9", "Ann> consider guard [a/strong]")
}

func TestAScriptIsAskedOnlyAboutWhatWouldSucceed(t *testing.T) {
	s := newScene(t, `
		[room.hall]
		name = "Hall"
		items = ["charm", { item = "pebble", count = 40 }]
		monsters = ["ox"]
		[monster.ox]
		name = "an ox"
		health = 200
		[item.pebble]
		name = "a pebble"
		[item.charm]
		name = "a charm"
		use.heal = 5
		script = "def on_give(hero, item): hero.give_coins(3)\ndef on_use(hero, item): hero.give_coins(3)"`)
	s.play("Ann> take charm", "Bob enters", "Bob> take all")
	s.expectNo("You gain", "Ann> give charm to Bob", "Ann> give charm to ox", "Ann> use charm", "Ann> use charm on nobody")
	s.expectNo("You gain", "Ann has 50 health", "Ann> attack ox", "Ann> use charm", "Ann> use charm", "Ann> attack", "wait 3")
	if paid := strings.Count(s.play("Ann> use charm", "Ann> use charm", "wait 3"), "You gain 3 coins"); paid != 1 {
		t.Errorf("one use paid %d times", paid)
	}
}

func TestAMonsterCanDoWhatAHeroDoes(t *testing.T) {
	s := newScene(t, `
		[room.hall]
		name = "Hall"
		exits.north = { to = "loft", door = "gate", key = "key", locked = true }
		items = ["key", "box"]
		monsters = ["page"]
		[room.loft]
		name = "Loft"
		[monster.page]
		name = "a page"
		[item.key]
		name = "a key"
		[item.box]
		name = "a box"
		holds = 1`)
	r := actions.In(s.Zone)
	hall := r.Peek("a/hall")
	page, key, box := actions.Monster(hall.Monsters[0]), hall.Floor[0].Thing, hall.Floor[1].Thing
	gate := func() actions.Openable { return actions.DoorIn(hall, hall.Exit("north")) }
	if actions.Operate(r, page, actions.Open, gate()) == nil || actions.Go(r, page, hall.Exit("north")) == nil {
		t.Fatal("the page needs no key")
	}
	for i, act := range []func() error{
		func() error { return actions.Take(r, page, key) },
		func() error { return actions.PutIn(r, page, key, box.ID) },
		func() error { return actions.TakeOut(r, page, key, box.ID) },
		func() error { return actions.Operate(r, page, actions.Open, gate()) },
		func() error { return actions.Give(r, page, actions.Hero(s.Hero("Ann")), key) },
		func() error { return actions.Take(r, page, box) },
		func() error { return actions.Drop(r, page, box) },
		func() error { return actions.Go(r, page, hall.Exit("north")) },
	} {
		if err := act(); err != nil {
			t.Fatalf("action %d: %v", i, err)
		}
	}
	s.Rebase()
	s.expect("A page is here", "the server crashes", "Ann enters", "Ann> drop key", "Ann> north")
}

func TestAShortLossOfLinkCostsNothingInAFightThatWaits(t *testing.T) {
	s := newScene(t, twins)
	s.play("Ann is patient", "Ann> attack guard")
	s.expectNo("hits you", "Ann drops", "wait 9", "Ann returns", "wait 30")
	s.expect("departed", "Ann drops", "wait 60")
}

func TestUsingUpAContainerDestroysNothingInIt(t *testing.T) {
	s := newScene(t, `
		[room.hall]
		name = "Hall"
		items = ["pie"]
		[item.pie]
		name = "a pie"
		holds = 1
		use.heal = 5`)
	s.expect("Empty the pie first", "Ann> take pie", "Ann> put bread in pie", "Ann has 5 health", "Ann> use pie")
	s.expectNo("Empty", "Ann> take bread from pie", "Ann> use pie")
}

func TestAHeroHasAButtonForTheirOwnLoot(t *testing.T) {
	s := newScene(t, `
		[room.pit]
		name = "Pit"
		monsters = ["rat", "rat"]
		[monster.rat]
		name = "a rat"
		health = 1
		loot = ["tail"]
		[item.tail]
		name = "a tail"`)
	s.play("Bob enters", "Bob> attack rat", "wait for the fight", "Ann> attack rat", "wait for the fight")
	s.expect("You take the tail", s.button("Take", 1))
}

func TestAStaleGiveButtonGivesToNobodyElse(t *testing.T) {
	s := newScene(t, twins)
	s.play("Bob enters", "Bobby enters", "Bob> follow Ann")
	give := s.button("Give Bob", 0)
	s.expect("You see nobody called Bob", "Bob> leave", give)
	s.expect("You give", "Ann> give bread to Bob")
}

func TestFullPursesCannotSwellACharacterWithoutEnd(t *testing.T) {
	s := newScene(t, `reset = 1
		[room.hall]
		name = "Hall"
		items = [{ item = "purse", inside = [{ item = "pebble", count = 100 }] }]
		[item]
		purse = { name = "a purse", coins = 1, holds = 100 }
		pebble.name = "a pebble"`)
	s.expect("too full for 41 things", "Ann> take purse")
	s.expect("Your pack is full", "wait 4", "Ann> take purse")
	s.expect("Your pack is full", "Ann> drop all", "Ann> take purse")
}

func TestAnItemWhoseScriptHasPaidIsUsedUpThoughAFriendEndsTheFight(t *testing.T) {
	for _, use := range []string{"heal = 5", "damage = 5", "vanish = true"} {
		s := newScene(t, `
			[room.hall]
			name = "Hall"
			exits.north = "loft"
			items = ["charm"]
			monsters = ["ox"]
			[room.loft]
			name = "Loft"
			[monster.ox]
			name = "an ox"
			health = 1
			[item.charm]
			name = "a charm"
			script = "def on_use(hero, item): hero.give_coins(777)"
			use.`+use)
		s.play("Bob enters", "Bob> take charm", "Bob has 50 health", "Bob> follow Ann")
		s.expect("You gain 777 coins", "Ann> attack ox", "Bob> use charm", "wait 4")
		s.expectNo("Charm", "Bob> inventory")
	}
}
