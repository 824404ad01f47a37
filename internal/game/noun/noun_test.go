package noun

import (
	"strings"
	"testing"

	"catacomb/internal/content/wording"
)

func TestNounsAreMatchedAsPeopleTypeThem(t *testing.T) {
	things := [][2]string{
		{"OIL", "a flask of lantern oil"}, {"LANTERN", "a horn lantern"}, {"KEYS", "the sexton’s keys"},
		{"RAT", "a wharf rat"}, {"KING", "a king rat"}, {"COIN", "a bent coin"}, {"PENNY", "a copper coin"},
	}
	for typed, want := range map[string]string{
		"lantern": "LANTERN", "The LANTERN": "LANTERN", "horn lantern": "LANTERN", "a horn": "LANTERN", "lantern oil": "OIL",
		"lant": "OIL", "ｌａｎｔｅｒｎ": "LANTERN", "the\u00a0lantern.": "LANTERN", "key": "KEYS", "sexton's keys": "KEYS",
		"rat": "RAT", "2.rat": "KING", "3.rat": "", "0.rat": "", "king rat": "KING",
		"all.coin": "COIN PENNY", "all the coins": "COIN PENNY", "all": "OIL LANTERN KEYS RAT KING COIN PENNY", "all.gem": "",
		"": "", "horn rat": "", "l": "", "...": "",
	} {
		var got []string
		for _, thing := range Match(Parse(typed), things, func(t [2]string) (string, string) { return t[0], t[1] }) {
			got = append(got, thing[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q is %v, want %q", typed, got, want)
		}
	}
}

func TestAPhraseIsCutAtItsPreposition(t *testing.T) {
	if thing, holder := CutPhrase("in tray FROM old chest", "from", "in"); thing != "in tray" || holder != "old chest" {
		t.Errorf("got %q and %q", thing, holder)
	}
}

func TestSpanishNounsNeedNoAccentsOrArticles(t *testing.T) {
	things := []string{"lamparilla", "lámpara", "papá", "papa", "vela roja", "vela azul"}
	spanish := wording.New("es", nil)
	for typed, want := range map[string]string{
		"lampara": "lámpara", "LÁMPARA": "lámpara", "la lampara": "lámpara", "a la lampara": "lámpara", "lamp": "lamparilla",
		"papa": "papa", "papá": "papá", "al papá": "papá", "véla azul": "vela azul", "2.vela": "vela azul",
		"todas las velas": "vela roja, vela azul", "todo.vela": "vela roja, vela azul", "el": "", "\u0301": "",
		"todo": strings.Join(things, ", "),
	} {
		got := Match(Parse(Translate(spanish, typed)), things, func(name string) (string, string) { return name, "" })
		if strings.Join(got, ", ") != want {
			t.Errorf("%q is %q, want %q", typed, got, want)
		}
	}
	if count, name := CutCount(Translate(spanish, "dos velas")); count != 2 || name != "velas" {
		t.Errorf("dos velas is %d of %q", count, name)
	}
	if got := Translate(nil, "la lampara"); got != "la lampara" {
		t.Errorf("English reads %q", got)
	}
}
