package realm

import (
	"slices"
	"testing"
	"testing/fstest"

	"catacomb/internal/game/gametest"
)

const shedArea = `
[room.shed]
name = "Shed"
details.beam = "Oak."
details.crack = '{if flag("pulled")}It is new.{end}'
exits.north = { to = "yard", door = "gate", key = "key", closed = false }
exits.ladder = "yard"
monsters = "owl"
items = ["key", "sack", "whistle"]
choices = [{ do = "pull rope", if = 'not flag("pulled")' }, { do = "ladder", label = "Climb" }, "gt boo", "mail Bob boo", "@purge"]
script = """
def do_pull(hero, words):
    hero.set_flag("pulled", True)
    hero.give("medal", bound = True)
"""

[room.yard]
name = "Yard"
exits.south = { to = "shed", door = "gate", key = "key", closed = false }

[monster.owl]
name = "an owl"
peaceful = true
topics."mice;quit" = "Too few."
topics.mice = "Too few."
choices = "look owl"

[item]
key.name = "a key"
medal.name = "a medal"
sack = { name = "a sack", holds = 2 }
whistle = { name = "a whistle", choices = "look whistle" }
`

func inTheShed(t *testing.T) tapper {
	files := fstest.MapFS{"realm.toml": {Data: []byte(`start = "a/shed"`)}, "a.toml": {Data: []byte(shedArea)}}
	s := gametest.NewStage(t, open(load(t, files), 1, gametest.Pace))
	s.Do("Ann enters")
	return tapper{bot: &bot{Stage: s, Hero: s.Hero("Ann")}}
}

func (p tapper) checkButtons(isWanted bool, lines ...string) {
	p.Helper()
	for _, line := range lines {
		if slices.Contains(p.buttons(), line) != isWanted {
			p.Errorf("%q should be there: %v; the buttons are %q", line, isWanted, p.buttons())
		}
	}
}

func TestAChoiceIsOfferedOnlyWhileItHolds(t *testing.T) {
	p := inTheShed(t)
	p.checkButtons(true, "choices pull rope", "choices look owl", "choices look whistle", "look beam")
	p.checkButtons(false, "look crack")
	p.reads("choices", "2. Climb")
	p.reads("choices 1", "a medal")
	p.checkButtons(true, "look crack")
	p.reads("choices pull rope", "not one of your choices")
	p.reads("choices 99", "not one of your choices")

	p.press("get whistle")
	p.reads("choices ladder", "Yard")
	p.checkButtons(true, "choices look whistle")
	p.checkButtons(false, "choices look owl", "choices ladder")
}

func TestAChoiceNeitherSpeaksNorLeavesTheRealm(t *testing.T) {
	p := inTheShed(t)
	for _, command := range []string{"gt boo", "mail Bob boo", "@purge"} {
		p.reads("choices "+command, "Nothing happens")
	}
}

func TestBagsLocksAndTopicsHaveButtons(t *testing.T) {
	p := inTheShed(t)
	p.reads(p.buttonFor("ask owl about mice"), "Too few.")
	p.checkButtons(false, "lock north", p.buttonFor("ask owl about mice")+";quit")
	p.press("get key")
	p.tap("lock north")
	p.tap("open north")
	p.tap("close north")

	key, sack := p.Pack[len(p.Pack)-1].ID.Ref(), p.status().Items[0].Ref
	p.tap("choices pull rope")
	medal := p.Pack[len(p.Pack)-1].ID.Ref()
	p.checkButtons(false, "drop "+medal, "put "+medal+" in "+sack)
	p.checkButtons(true, "put "+key+" in "+sack)
	p.reads("put "+key+" in "+sack, "You put the key in the sack")
}
