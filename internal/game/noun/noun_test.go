package noun

import (
	"strings"
	"testing"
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
