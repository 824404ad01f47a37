package realm

import (
	"strings"
	"testing"

	"catacomb/internal/game"
)

const clockScript = `
script = '''
def on_hour():
    realm.echo("Bell %d in %s." % (realm.hour, room.id))

def on_dawn():
    realm.echo("Cock %d." % realm.day)

def do_sleep(hero, words):
    after(20)
    realm.pass_hours(int(words))

def on_timer(hero, name):
    realm.echo("The timer is due.")
'''
`

const clockRules = "rules = 'none'\nclock = { hour = 60, start = 4, dawn = 6 }" + clockScript

func TestTheRealmsScriptHearsEachHourAndDawnOnce(t *testing.T) {
	s := newSceneWithRules(t, clockRules, ratCellar)
	s.expectNo("Bell", "Bob enters", "Ann> east", "wait 50")
	out := s.play("wait 80")
	for _, want := range []string{"Ann | Bell 5 in hall.", "Ann | Bell 6 in hall.", "Ann | Cock 1."} {
		if strings.Count(out, want) != 1 {
			t.Errorf("%q is not once in:\n%s", want, out)
		}
	}
	s.expectNo("Cock", "wait 120")
	s.play("Ann> leave", "Bob> leave")
	s.Now += 24 * game.Minute
	s.expectNo("Bell", "Ann enters", "wait 6")
	s.expect("day 2", "Ann> time")
}

func TestAScriptMovesTheClockOn(t *testing.T) {
	s := newSceneWithRules(t, clockRules, ratCellar)
	out := s.play("Ann> sleep 72", "wait 6")
	if strings.Count(out, "Bell") != 1 || strings.Count(out, "Cock 4.") != 1 || strings.Contains(out, "timer") {
		t.Errorf("three days pass as:\n%s", out)
	}
	s.expect("4:00 on day 4", "the server crashes", "Bob enters", "Bob> time")
	s.expectNo("Cock", "Bob> sleep 1")
	s.expect("Cock 4.", "Bob> sleep 1")
}

func TestPassHoursSaysWhyItCannot(t *testing.T) {
	newSceneWithRules(t, clockRules, ratCellar).expect("takes 1 to 240 hours", "Ann> sleep 0")
	newSceneWithRules(t, clockRules, ratCellar).expect("takes 1 to 240 hours", "Ann> sleep 241")
	newSceneWithRules(t, "rules = 'none'"+clockScript, ratCellar).expect("the realm has no clock", "Ann> sleep 1")
}

func TestAnHourThatPassesAnotherComesToAnEnd(t *testing.T) {
	s := newSceneWithRules(t, "rules = 'none'\nclock = { hour = 60, start = 4 }\nscript = 'def on_hour(): realm.pass_hours(1)'", ratCellar)
	s.expect("13:00 on day 1", "wait 70", "Ann> time")
}
