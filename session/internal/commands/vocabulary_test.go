package commands

import (
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

func vocabularyIn(kind game.Kind, room game.RulesInputState) *Vocabulary {
	v := NewVocabulary(true)
	v.Update(&game.InputState{Spec: game.Spec{Kind: kind}, RulesInputState: room}, nil, nil)
	return v
}

// meaningOf returns the name of a line's command, or "exit" or "script".
func (v *Vocabulary) meaningOf(line string) string {
	c, _ := v.resolve(line)
	switch c {
	case v.table.exit:
		return "exit"
	case v.table.scriptVerb:
		return "script"
	}
	return c.Name
}

func TestAbbreviationsKeepTheirMeaning(t *testing.T) {
	for kind, meanings := range map[game.Kind]map[string]string{
		"catacomb": {
			"a": "again", "g": "go", "l": "look", "m": "map", "t": "tell", "r": "reply", "h": "help", "p": "play", "q": "quit",
			"sa": "say", "st": "stop", "wh": "who", "de": "delete",
		},
		"adventure": {"a": "exit", "inv": "inventory", "t": "take", "dr": "drop", "res": "exit", "re": "reply"},
		"arena":     {"a": "attack", "n": "next", "au": "auto", "r": "retire", "s": "say", "e": "emote", "w": "who", "d": "delete"},
		"realm": {
			"a": "attack", "h": "help", "j": "join", "p": "play", "q": "quit", "r": "reply", "t": "take",
			"sc": "score", "sh": "shout", "st": "stop", "we": "west", "wh": "who",
		},
	} {
		v := vocabularyIn(kind, game.RulesInputState{})
		for word, want := range meanings {
			if got := v.meaningOf(word); got != want {
				t.Errorf("in %s, %q is %q, want %q", kind, word, got, want)
			}
		}
	}
}

func TestOnlyABasicCommandOutranksAnExit(t *testing.T) {
	for _, kind := range []game.Kind{"adventure", "realm"} {
		for _, name := range vocabularyIn(kind, game.RulesInputState{}).Names() {
			want := "exit"
			if content.IsBasicCommand(name) {
				want = name
			}
			if got := vocabularyIn(kind, game.RulesInputState{Words: []string{name}}).meaningOf(name); got != want {
				t.Errorf("in %s, with an exit of that name, %q is %q, want %q", kind, name, got, want)
			}
		}
	}
}

func TestAnExitForAnyWordLeavesTheEssentialCommands(t *testing.T) {
	v := vocabularyIn("adventure", game.RulesInputState{Words: []string{content.AnyVerb}})
	for word, want := range map[string]string{
		"take": "take", "l": "look", "restart": "restart", "pass": "password", "pw": "password",
		"examine": "exit", "top": "exit", "smile": "exit", "xyzzy": "exit",
	} {
		if got := v.meaningOf(word); got != want {
			t.Errorf("%q is %q, want %q", word, got, want)
		}
	}
}

func TestAScriptGetsNoPrivateTalkOrPassword(t *testing.T) {
	for want, words := range map[bool]string{
		true:  "pray take attack score time top gossip",
		false: "tell reply whisper gsay gt mail report alias afk password pasword pw login admin quit",
	} {
		for _, word := range strings.Fields(words) {
			v := vocabularyIn("realm", game.RulesInputState{Verbs: []string{word}})
			if got := v.meaningOf(word+" secret") == "script"; got != want {
				t.Errorf("a script gets %q: %v, want %v", word, got, want)
			}
		}
	}
}

func TestAScriptTakesNoOrderInAFight(t *testing.T) {
	v := vocabularyIn("realm", game.RulesInputState{Verbs: []string{"attack", "flee"}})
	v.fighting = true
	for _, word := range v.scriptVerbs {
		if got := v.meaningOf(word); got != word {
			t.Errorf("%q is %q", word, got)
		}
	}
}
