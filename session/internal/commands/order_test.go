package commands

import (
	"slices"
	"testing"

	"catacomb/internal/content/wording"
	"catacomb/internal/game"
)

// vocabularyWith returns the words of a realm that has the usual verbs, and a skill for each name.
func vocabularyWith(words *wording.Catalog, skills ...string) *Vocabulary {
	state := &game.InputState{Spec: game.Spec{Kind: "realm"}}
	own := &game.Vocabulary{Words: words, Verbs: slices.Clone(state.Spec.Game().Verbs)}
	for _, name := range skills {
		own.Verbs = append(own.Verbs, game.Verb{Name: name, Kind: game.InputKind(game.SkillPrefix + name), IsSkill: true})
	}
	v := NewVocabulary(true)
	v.Update(state, own, nil)
	return v
}

func TestASkillIsSentByItsKindAndCompleted(t *testing.T) {
	v := vocabularyWith(wording.New("es", nil), "piratear")
	c, args := v.resolve("pira la puerta")
	if got, want := c.Input(args), (game.Input{Kind: game.SkillPrefix + "piratear", Text: "la puerta"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	r := &Runner{Words: v}
	for typed, want := range map[string]string{"pir": "piratear", "ordene": "órdenes", "ayuda pir": "ayuda piratear"} {
		if got := r.Complete(typed, nil); !slices.Equal(got, []string{want}) {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
}

func TestEveryWordOfALanguageMeansItsCommand(t *testing.T) {
	for _, code := range wording.Languages() {
		words := wording.New(code, nil)
		v := vocabularyWith(words)
		for _, c := range v.usable() {
			if !c.isBuilders() && !words.Has(helpKey(c)) {
				t.Errorf("there is no phrase %s", helpKey(c))
			}
			if c.isBuilders() || c.Verb != nil && c.Verb.Takes == game.Way {
				continue
			}
			for _, word := range append([]string{c.Name}, words.CommandWords(c.Name)...) {
				if got := v.meaningOf(word); got != c.Name {
					t.Errorf("in %s, %q is %q, want %q", code, word, got, c.Name)
				}
			}
		}
	}
}

func TestARealmCannotTakeAProtectedWord(t *testing.T) {
	renamed := wording.New("es", &wording.Source{Commands: map[string][]string{"say": {"decir", "pw"}, "read": {"contar"}}})
	v := vocabularyWith(renamed, "password", "contraseña", "tell", "quit", "gt", "admin")
	for word, want := range map[string]string{
		"password": "password", "contrasena": "password", "pw": "password", "tell": "tell", "contar": "tell", "quit": "quit", "gt": "gsay",
	} {
		if c, _ := v.resolve(word + " secret"); c.Name != want || c.isBuilders() {
			t.Errorf("%q is %+v, want the server's %s", word, c, want)
		}
	}
	for _, line := range []string{"contraseña secreto", "contrasena=secreto", "contrasña secreto", "ajustes contraseña secreto"} {
		if !v.holdsPassword(line) {
			t.Errorf("%q is not masked", line)
		}
	}
}

func TestPrivateTalkIsNeverShownUnderAnotherCommandsWord(t *testing.T) {
	for _, commands := range []map[string][]string{
		{"tell": {"say"}}, {"tell": {"gossip"}}, {"tell": {"get"}}, {"tell": {"'"}}, {"tell": {"zz"}, "say": {"zz"}},
		{"say": {"contar"}}, {"tell": {"zz"}, "shout": {"contar"}},
	} {
		v := vocabularyWith(wording.New("es", &wording.Source{Commands: commands}))
		shown := v.named("tell").shown
		if c, _ := v.resolve(shown + " Bob secret"); c.Name != "tell" {
			t.Errorf("with %v, tell is shown as %q, which is %q", commands, shown, c.Name)
		}
		if c, _ := v.resolve("contar Bob secret"); c.Name == "say" || c.Name == "shout" {
			t.Errorf("with %v, contar is %s", commands, c.Name)
		}
	}
}
