package webeditor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"testing"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/shelf"
	_ "catacomb/internal/games"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
)

type idleWorld struct{ wire.World }

func (idleWorld) Ask(context.Context, wire.Query) (wire.Answer, error) { return wire.Answer{}, nil }

const fen = `
room.start = { name = "Start" }
monster.eel = { name = "an eel" }
item.oar = { name = "an oar" }
item.box = { name = "a box", holds = 1 }
shop.stall = { keeper = "eel" }
quest.eels = { giver = "eel" }
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newEditor(t *testing.T) Editor {
	db, err := store.Open(t.Context(), storetest.NewDir(t))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	shelf, _ := shelf.NewShelf(nil, "")
	buildService := &build.Service{Store: db, Shelf: shelf, World: idleWorld{}, Log: slog.New(slog.DiscardHandler)}
	e := Editor{Context: t.Context(), Service: buildService, Who: build.Builder{ID: 1, Name: "Ann", IsAdmin: true}, Realm: "fen"}
	_, err = buildService.Start(t.Context(), e.Who, "fen", "")
	must(t, err)
	_, err = buildService.Push(t.Context(), e.Who, "fen", "fen", fen)
	must(t, err)
	return e
}

func TestAFormsAdviceIsAboutTheForm(t *testing.T) {
	e := newEditor(t)
	toml := regexp.MustCompile(` = |\[\[|\[\d|least, most|on line`)
	for _, c := range []struct{ key, changes, want string }{
		{"item fen/oar", `{"slot": "weapon", "damage": "[2, 9]"}`, "Saved."},
		{"item fen/oar", `{"damage": "[9, 2]"}`, "damage: \"damage\" has its larger number first; write 2-9."},
		{"item fen/oar", `{"damage": null}`, "set Damage to 2-5."},
		{"item fen/oar", `{"slot": null}`, "set Slot to weapon."},
		{"item fen/box", `{"armor": "3"}`, "choose a Slot."},
		{"monster fen/eel", `{"moves": ["call"]}`, "fill in Calls."},
		{"shop fen/stall", `{"pays": "10"}`, "tick Buys."},
		{"room fen/start", `{"exits": [["up", {"to": "start", "locked": true, "closed": "false"}]]}`, "set Closed to its default"},
		{"room fen/start", `{"exits": [["n", {"to": "start"}], ["north", {"to": "start"}]]}`, "is there twice"},
		{"room fen/start", `{"items": [{"item": "box", "inside": [{"item": "oar", "count": "2"}]}]}`, "Holds to 2 or more."},
		{"quest fen/eels", `{"stage": [{"slay": "eel"}, {"task": "Wait."}]}`, "stage.1: The stage has no goal; fill in one of Slay,"},
		{"quest fen/eels", `{"giver": null, "stage": [{"count": "2"}]}`, "stage.0: The stage has no goal"},
		{"quest fen/eels", `{"stage": [{"slay": "eel", "visit": "start"}]}`, "stage.0: The stage has both slay and visit; add a stage for each."},
		{"quest fen/eels", `{"stage": [{"deliver": "oar"}]}`, "stage.0: The stage does not say whom to deliver to; fill in To."},
		{"quest fen/eels", `{"offer": "Later."}`, "Saved. The quest has no stage yet"},
	} {
		form, err := e.Form(native.ParseKey(c.key))
		must(t, err)
		edit := Edit{Key: c.key, Base: form.Base}
		must(t, json.Unmarshal([]byte(c.changes), &edit.Changes))
		saved, err := e.Save(edit)
		said := "Saved. " + strings.Join(saved.Notes, " ")
		if rejection, isRejected := errors.AsType[*Rejection](err); isRejected {
			said = rejection.Words
			for _, p := range rejection.Problems {
				said += fmt.Sprintf(" %s: %s", strings.Join(p.Path, "."), p.Words)
			}
		} else {
			must(t, err)
		}
		if !strings.Contains(said, c.want) || toml.MatchString(said) {
			t.Errorf("%s\n got: %s\nwant: %s", c.changes, said, c.want)
		}
		for _, field := range form.Records[form.Root] {
			if toml.MatchString(field.Doc) {
				t.Errorf("the help for %s is %q", field.Key, field.Doc)
			}
		}
	}
}
