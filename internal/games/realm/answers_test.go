package realm

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/text"
)

const answeringRealm = `
start = "a/office"
topics.forge = "It is up the hill."
answers.look-sky = "It is grey."
answers.push = "It will not budge."
answers.do = "You feel silly."
`

const answeringArea = `
[room.office]
name = "The office"
description = "Papers cover the desk. A hatch leads up."
details.barometer-glass = "It says FAIR."
answers.tap-barometer = "The needle shivers."
answers.rap-barometer = "It cracks."
answers.take-papers = "They are in order."
answers.whisk-papers = "They fly about."
exits.up = "roof"
monsters = ["keel", "gull"]
items = "whistle"

[room.roof]
name = "The roof"
exits.down = "office"

[monster.keel]
name = "Mrs Keel"
description = "She is square. Her buttons shine."
peaceful = true
greeting = "I have lost my umbrella."
topics.tide = "It is late."
answers.ask = "She shrugs."
answers.ask-age = "She glares."
sells = "pie"

[monster.gull]
name = "a gull"
answers.talk = "It screams."

[item]
whistle = { name = "a whistle", answers.blow = "It is shrill." }
pie = { name = "a pie", price = 4 }
`

func inTheOffice(t *testing.T) *bot {
	files := fstest.MapFS{"realm.toml": {Data: []byte(answeringRealm)}, "a.toml": {Data: []byte(answeringArea)}}
	return newBot(gametest.NewStage(t, open(load(t, files), 1, gametest.Pace)), "Ann", "warden")
}

func TestBuildersAnswerVerbsWithoutScripts(t *testing.T) {
	inTheOffice(t).readsEach(
		"tap barometer", "needle shivers", "knock on the barometer", "needle shivers", "rap barometer", "It cracks.",
		"take papers", "in order", "blow whistle", "shrill", "get whistle", "You take", "toot whistle", "shrill", "get whistle", "already",
		"shove desk", "will not budge", "bury desk", "You feel silly.", "push unicorn", "nothing called unicorn", "push keel", "gives you a look",
		"push gull", "no mood", "push pie", "for sale", "look sky", "It is grey.", "talk gull", "It screams.", "ask gull about forge", "It screams.",
	)
}

func TestNounsAreFoundInTheProse(t *testing.T) {
	inTheOffice(t).readsEach(
		"look desks", "Papers cover the desk.", "look keel's buttons", "Her buttons shine.", "look at the barometer closely", "FAIR",
		"look barometer", "FAIR", "tap it", "needle shivers", "follow hatch", "Type up", "look office", "Exits",
	)
}

func TestAQuestionFindsItsAnswer(t *testing.T) {
	inTheOffice(t).readsEach(
		"ask about the tide", "It is late.", "ask the way to the forge", "up the hill", "ask keel about umbrella", "lost my umbrella",
		"ask keel about pies", "4 coins", "ask keel about barometer", "FAIR", "ask keel about unicorns", "She shrugs.", "order pie", "costs 4",
		"ask keel about her age", "She glares.", "talk to old keel", "umbrella",
		"say when is the tide?", "It is late.", "walk forge", "up the hill", "up", "", "ask about forge", "up the hill", "out", "The office",
	)
}

func TestALineIsInterpretedOnlyIfItHasAPlainMeaning(t *testing.T) {
	for line, want := range map[string]string{
		"whisk papers": "fly about", "where is the forge?": "up the hill", "check barometer": "FAIR", "head up": "The roof", "leave": "The roof",
		"report to keel": "umbrella", "stop gull": "no mood", "defenestrate desk": "silly", "eat whistle": "", "help gull": "",
		"lok desk": "", "defenestrate unicorn": "", "watch Zed": "", "play catacomb": "", "who 2": "", "xyzzy": "",
	} {
		b := inTheOffice(t)
		b.Out.Reset()
		b.Send(b.Name, game.Input{Kind: game.Interpret, Text: line})
		if got := b.Out.String(); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%q should be answered with %q, and not:\n%s", line, want, got)
		}
	}
}

var stockReply = regexp.MustCompile(`Nothing comes of|nothing to say|knows nothing about that\.|can't take|(nothing|nobody) called|no such way`)

func TestLowWaterHasAnAnswerForEverything(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	for id, kind := range b.Zone.Catalog.Monsters {
		verb := "talk"
		if kind.Greeting != "" && id != "marsh/piper" {
			verb = "ask"
		}
		hasAnswer := func(d content.Detail) bool { return d.Keywords == verb }
		if strings.Contains(id, "/") && !slices.ContainsFunc(kind.Answers, hasAnswer) {
			t.Errorf("%s has no answer to %s", id, verb)
		}
	}
	reply := func(line string) string {
		b.Out.Reset()
		b.enter(line)
		if stockReply.MatchString(b.Out.String()) {
			t.Errorf("in %s:\n%s", b.Hero.Room, &b.Out)
		}
		return b.Out.String()
	}
	actions.Receive(b.realm(), b.Hero, b.realm().NewThing("town/lantern"))
	for i := range b.Zone.Layout.Rooms {
		room := &b.Zone.Layout.Rooms[i]
		isFierce := func(s content.Spawn) bool { return b.Zone.Catalog.Monsters[s.Kind].Aggressive }
		if slices.ContainsFunc(room.Monsters, isFierce) {
			continue
		}
		b.Do("Ann stands at " + string(room.ID))
		b.enter("look")
		for _, detail := range room.Details {
			word, _ := text.CutWord(detail.Keywords)
			reply("take " + word)
			reply("touch " + word)
		}
		for _, spawn := range room.Monsters {
			kind := b.Zone.Catalog.Monsters[spawn.Kind]
			if !kind.Peaceful {
				continue
			}
			for name := range strings.FieldsSeq("sea bell Joan Margery Keel Gannet Company Tare whale Pilling") {
				if got := reply("ask " + kind.Name + " about " + name); !strings.Contains(got, " says") {
					t.Errorf("%s has nothing to say of %s:\n%s", kind.ID, name, got)
				}
			}
		}
	}
}
