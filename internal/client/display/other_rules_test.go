package display

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

var windows = []Size{{40, 12}, {40, 22}, {55, 15}, {56, 16}, {76, 20}, {80, 24}, {160, 50}}

// inMuseum returns the status of a hero who has no health, levels, gear or money.
func inMuseum() *game.Status {
	s := exploringRealm()
	return &game.Status{
		Hero: "Ana", Game: game.Spec{Kind: s.Game.Kind, Title: "El museo"}, RoomName: "Vestíbulo", Area: "Planta baja", Map: s.Map,
		Sheet: &game.CharacterSheet{Gauges: []game.Gauge{{ID: "sospecha", Name: "sospecha", Value: 30, Max: 100}}},
		Facts: []game.Fact{game.Figure("Pistas", 2, event.Plain).WithID("pistas"), {ID: "humor", Label: "Humor", Value: "sereno"}},
		Exits: []game.ExitView{{Direction: "west"}, {Direction: "up"}}, Friends: []game.Member{{Name: "Bea", IsHere: true}},
	}
}

func reworded(key, phrase string) *wording.Catalog {
	return wording.New(wording.English, &wording.Source{Phrases: map[string]wording.Forms{key: {Others: phrase}}})
}

func TestAPanelShowsOnlyWhatTheRulesHave(t *testing.T) {
	for _, size := range windows {
		d := terminalWith(size, "TERM=xterm", "NO_COLOR=1")
		d.SetWords(wording.New("es", nil))
		d.ShowStatus(inMuseum())
		shown := strings.Join(strings.Fields(strings.Join(panelRows(d), " ")), " ")
		for _, want := range []string{"Sospecha", "30/100", "Pistas 2", "Humor sereno", "Aquí solo tú", "Salidas o, arriba"} {
			if !strings.Contains(shown, want) {
				t.Errorf("%v: want %q in %s", size, want, shown)
			}
		}
		for _, unwanted := range []string{"Salud", "0/0", "Nivel", "Mochila", "Monedas", "combate", "walk", "Here"} {
			if strings.Contains(shown, unwanted) {
				t.Errorf("%v: %q is in %s", size, unwanted, shown)
			}
		}
	}
}

func TestManyValuesLeaveRoomForTheExitsAndTheEnemies(t *testing.T) {
	s := exploringRealm()
	s.Sheet.Gauges = nil
	for i := range 30 {
		name := strings.Repeat("long ", i%9) + "name"
		s.Sheet.Gauges = append(s.Sheet.Gauges, game.Gauge{Name: name, Value: i*i - 9, Max: i * i * i})
		s.Facts = append(s.Facts, game.Figure(name, i, event.Plain))
	}
	fighting := *s
	fighting.Enemies = []game.FighterView{{Number: 1, Name: "Drone", Health: 3, MaxHealth: 9}}
	for want, status := range map[string]*game.Status{"Exits": s, "1. Drone": &fighting} {
		for _, size := range windows {
			d := terminalWith(size, "TERM=xterm", "NO_COLOR=1")
			d.ShowStatus(status)
			rows := panelRows(d)
			all := strings.Join(rows, "\n")
			if len(rows) >= size.Rows/2 || !strings.Contains(all, want) {
				t.Errorf("%v: too tall, or no %q:\n%s", size, want, all)
			}
			for _, row := range rows {
				if text.Width(row) >= size.Cols {
					t.Errorf("%v: too wide: %q", size, row)
				}
			}
		}
	}
}

func TestThePanelShowsTheLevelAndTheMoneyOnce(t *testing.T) {
	s := exploringRealm()
	s.Facts = []game.Fact{
		game.Figure("Level", 12, event.Plain).WithID(game.LevelFactID), game.Figure("Coins", 1234, event.Plain).WithID(game.MoneyFactID),
	}
	for _, size := range windows {
		if shown := panelText(s, size, "xterm"); strings.Count(shown, "Level") != 1 || strings.Count(shown, "Coins") != 1 {
			t.Errorf("%v:\n%s", size, shown)
		}
	}
}

func TestARewordedLabelStaysText(t *testing.T) {
	d := terminalWith(Size{80, 24}, "TERM=vt100")
	d.SetWords(reworded("client_exits", "Vías\x1b[2J\n"+strings.Repeat("!", 500)))
	d.ShowStatus(exploringRealm())
	shown := strings.Join(panelRows(d), " ")
	if strings.ContainsAny(shown, "\x1b\n") || !strings.Contains(shown, "Vias") || !strings.Contains(shown, "! se, d") {
		t.Errorf("the panel is %q", shown)
	}
}

func TestAnArrowKeySendsEnglishAndEchoesTheRealmsWord(t *testing.T) {
	d := terminalWith(Size{80, 24}, "TERM=xterm")
	d.SetWords(wording.New("es", nil))
	d.ShowStatus(inMuseum())
	var sent string
	d.Feed([]byte("\x1b[1;2A"), func(input text.Input) { sent = input.Line })
	d.Accept(sent)
	if shown := flushed(t, d); sent != "north" || !strings.Contains(shown, "> norte") {
		t.Errorf("it sent %q, and showed %q", sent, shown)
	}
}

func TestThePageIsSentOnlyTheWordsThatDiffer(t *testing.T) {
	d := new(Browser)
	sent := func(catalog *wording.Catalog) string {
		d.SetWords(catalog)
		return flushed(t, d)
	}
	const frame = `[{"type":"words","data":{"language":"en","phrases":{%s},"commands":{}}}]`
	for _, step := range []struct {
		catalog *wording.Catalog
		want    string
	}{
		{nil, ""},
		{reworded("client_walk_to", "Float to {name}"), fmt.Sprintf(frame, `"client_walk_to":"Float to {name}"`)},
		{nil, fmt.Sprintf(frame, "")},
		{nil, ""},
	} {
		if got := sent(step.catalog); got != step.want {
			t.Errorf("got %s, want %s", got, step.want)
		}
	}
	var messages []struct{ Data PageWords }
	if err := json.Unmarshal([]byte(sent(wording.New("es", nil))), &messages); err != nil {
		t.Fatal(err)
	}
	if w := messages[0].Data; w.Language != "es" || w.Phrases["client_health"] != "Salud" || w.Commands["north"] != "norte" {
		t.Errorf("the Spanish words are %v", w)
	}
}

func TestVitalsHaveTheValuesOfAnyRules(t *testing.T) {
	clashing := inMuseum()
	clashing.Sheet.Gauges = []game.Gauge{{ID: "hp", Value: 7, Max: 9}}
	clashing.Facts = []game.Fact{game.Figure("XP", 7, event.Plain).WithID("xp"), game.Figure("Hour", 7, event.Plain)}
	const usual = `{"hp":120,"maxhp":150,"gold":1234,"breath":2,"maxbreath":3,"level":12,"xp":450,"lastxp":400,"nextxp":600,"coins":1234}`
	for want, s := range map[string]*game.Status{
		usual: exploringRealm(),
		`{"hp":0,"maxhp":0,"gold":0,"sospecha":30,"maxsospecha":100,"pistas":2,"humor":"sereno"}`: inMuseum(),
		`{"hp":0,"maxhp":0,"gold":0}`: clashing,
	} {
		if got := string(marshal(vitalsOf(s))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := charStatusOf(inMuseum()).Realm; got != "El museo" {
		t.Errorf("a realm with no levels is reported as %q", got)
	}
}
