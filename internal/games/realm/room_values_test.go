package realm

import (
	"slices"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
)

const fieldRules = `rules = "none"
script = '''
def do_flood(hero, words):
    vault = find_room("vault")
    vault.set_value("wet", 1)
    vault.change("wet", int(words))
    hero.tell("The vault has %d, and had %d." % (vault.value("wet"), vault.value("twice") // 2))

def do_drain(hero, words):
    hero.change(words, -9)
    hero.tell("Left: %d." % room.value(words))
'''
value.luck = { start = 1 }
skill.water = { for = "everyone", outcomes = [{ change = "wet", amount = 2, tell = "Wet {show wet}.", otherwise = ["Soaked."] }] }
`

const wetRules = `
value.wet = { of = "room", start = 1, max = 4, show = "fact" }
value.twice = { of = "room", formula = "2 * wet" }
`

func TestARoomsValueIsSharedAndSaved(t *testing.T) {
	s := newSceneWithRules(t, fieldRules+wetRules, ratCellar)
	s.expect("Wet 3.", "Bob enters", "Ann> water")
	s.expect("Wet 4.", "Bob> water")
	s.expect("Soaked.", "Ann> water")
	s.expect("Wet: 1", "Ann> east", "Ann> score")
	s.expect("Wet: 4", "Bob> leave", "wait 2000", "the server crashes", "Ann enters", "Ann> west", "Ann> score")

	s.editRules("rules = 'none'")
	s.play("Ann> east", "the server stops", "Ann enters", "Ann> west")
	s.editRules(fieldRules + wetRules)
	s.expect("Wet: 4", "Ann> score")
}

func TestABuildersResetClearsARoomsValue(t *testing.T) {
	s := newSceneWithRules(t, fieldRules+wetRules, ratCellar)
	s.play("Ann> water", "Ann> east")
	actions.In(s.Zone).AskForReset(s.Zone.Layout.Start().Area)
	s.expect("Wet: 1", "Ann> west", "Ann> score")
}

func TestAScriptChangesARoomsValue(t *testing.T) {
	s := newSceneWithRules(t, fieldRules+wetRules, ratCellar)
	s.expect("The vault has 4, and had 1.", "Ann> flood 9")
	s.expect("The vault has 0, and had 4.", "Ann> flood -9")
	s.expect("Left: 0.", "Ann> drain wet")
	s.expect("Wet: 0", "Ann> score")
	s.expect("twice cannot be changed, since it has a formula", "Ann> drain twice")
	s = newSceneWithRules(t, fieldRules+wetRules, ratCellar)
	s.expect("luck is no value of rooms", "Ann> drain luck")
}

func TestARoomsValueRedrawsOnlyThoseInTheRoom(t *testing.T) {
	s := newSceneWithRules(t, fieldRules+wetRules, ratCellar)
	s.play("Bob enters", "Cat enters", "Cat> east")
	verbs := s.Zone.Verbs()
	water := verbs[slices.IndexFunc(verbs, func(v game.Verb) bool { return v.Name == "water" })]
	changed := s.Send("Ann", game.Input{Kind: water.InputKind()}).ChangedHeroes
	if !slices.Contains(changed, s.Hero("Bob")) || slices.Contains(changed, s.Hero("Cat")) {
		t.Errorf("the changed heroes are %v", changed)
	}
}

func TestAMonstersMoveChangesItsRoomsValue(t *testing.T) {
	const splash = "skill.splash = { for = 'monsters', outcomes = [{ change = 'wet', amount = 9 }] }"
	s := newSceneWithRules(t, splash+wetRules, ratCellar+"moves = 'splash'")
	s.expect("Wet: 4", "Ann> attack rat", "wait 6", "Ann> score")
}
