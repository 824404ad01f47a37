package gear_test

import (
	"regexp"
	"slices"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest/yard"
	"catacomb/internal/game/gear"
)

func TestBareRulesBringNoTalkOfCallingsMoneyOrHealth(t *testing.T) {
	y := yard.New(t, "en", "", &content.Catalog{Items: map[string]*content.Item{"note": {Name: "a note"}}})
	y.Ann.Pack = []game.Thing{{Kind: "note"}}
	y.Expect("Ann> inventory", "Your pack holds 1 of 30 things.", "Note.")
	read := y.Reads("Ann> inventory") + gear.DescribeHero(y.Ann)
	if word := regexp.MustCompile(`You are| is a |breath|coin|health|attack`).FindString(read); word != "" {
		t.Errorf("%q is in:\n%s", word, read)
	}
	for _, verb := range gear.Verbs {
		isNeeded := verb.Needs == nil || verb.Needs(y.Zone.Catalog.Rules)
		if isNeeded != (verb.Name == "inventory" || verb.Name == "give") {
			t.Errorf("the need for %s is %v", verb.Name, isNeeded)
		}
	}
}

func TestTheInventoryNamesARealmsOwnValues(t *testing.T) {
	y := yard.New(t, "en", `
money = "scrip"
value.oxygen.max = 40
skill.weld.summary = "mends a hull"
calling.tester = { name = "engineer", about = "mends things", skills.weld = 1 }`, new(content.Catalog))
	y.Expect("Ann> inventory", "You are an engineer, with 40 of 40 oxygen and 0 scrip.", "Weld: mends a hull.")
	if got := gear.Callings(y.Zone.Catalog).Text(event.Actor); got != "An engineer mends things.\n  Weld: mends a hull." {
		t.Errorf("the callings are %q", got)
	}
}

func spanishYard(t *testing.T) *yard.Yard {
	y := yard.New(t, "es", "slots.feet = 1", &content.Catalog{Items: map[string]*content.Item{
		"lamp":  {Name: "una lámpara"},
		"boots": {Name: "unas botas", Slot: "feet"},
	}})
	y.Ann.Pack = []game.Thing{{Kind: "lamp"}, {Kind: "boots"}}
	y.Expect("Bob enters", "Bob llega desde el norte.")
	return y
}

func TestGearIsHandledInSpanish(t *testing.T) {
	y := spanishYard(t)
	y.Expect("Ann> inventory", "Llevas 2 cosas en la mochila", "Lámpara.")
	y.Expect("Ann> wear la lampara", "No puedes ponerte la lámpara.")
	y.Expect("Ann> wear sombrero", "No llevas nada que se llame sombrero. En la mochila llevas una lámpara y unas botas.")
	y.Do("Ann> wear las botas")
	if got := gear.RemoveFirst(y.Ann, y.Ann.Worn[0]); got != "Llevas las botas encima. Quítatelas primero." {
		t.Errorf("got %q", got)
	}
	y.Do("Ann> give todo a Bob")
	if got := y.Hero("Bob").Pack; !slices.Equal(got, []game.Thing{{Kind: "lamp"}}) {
		t.Errorf("Bob has %v", got)
	}
}

func TestButtonsSendSpanishCommands(t *testing.T) {
	y := spanishYard(t)
	words := y.Zone.Words
	want := []event.Choice{
		{Label: "Soltar", Line: words.CommandWord("drop") + " lámpara"},
		{Label: "Dar a Bob", Line: words.CommandWord("give") + " lámpara a Bob"},
	}
	if got := y.Zone.Status(y.Ann).Sheet.Gear[0].Actions; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
