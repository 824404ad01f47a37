package server

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/build/webeditor"
	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
	"catacomb/server/internal/token"
	"catacomb/session"
)

const fenArea = `
[room.start]
name = "Landing"
exits = { east = "walk", down = "hold" }
[room.walk]
name = "Walk"
exits = { west = "start", south = "hold" }
[room.hold]
name = "Hold"
[room.lost]
name = "Lost"
[monster.eel]
name = "an eel"
topics.mud = "Home."
[item.key]
name = "a key"
`

type idleWorld struct{ wire.World }

func (idleWorld) Ask(context.Context, wire.Query) (wire.Answer, error) { return wire.Answer{}, nil }

// An editorFixture is the web routes of a server on which Ann is building the realm fen. It runs no zones.
type editorFixture struct {
	*services
	t        *testing.T
	handler  http.Handler
	annToken string
}

var annAsBuilder = build.Builder{ID: 1, Name: "Ann"}

func newEditorFixture(t *testing.T) editorFixture {
	t.Parallel()
	db, err := store.Open(t.Context(), storetest.NewDir(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	shelf, _ := shelf.NewShelf(builtin.Worlds, "")
	s := &services{config: Config{Rate: 20}, log: slog.New(slog.DiscardHandler), tokenKey: token.Key("secret"), store: db, host: &session.Host{Store: db}}
	s.buildService = &build.Service{Store: db, Shelf: shelf, World: idleWorld{}, Log: s.log, AnyoneMayBuild: true}
	b := editorFixture{services: s, t: t, handler: webServer{s}.handler()}
	b.annToken = b.registerHero(1, "Ann")
	_, err = s.buildService.Start(t.Context(), annAsBuilder, "fen", "")
	b.must(err)
	b.push(fenArea)
	return b
}

func (b editorFixture) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b editorFixture) push(area string) {
	b.t.Helper()
	_, err := b.buildService.Push(b.t.Context(), annAsBuilder, "fen", "fen", area)
	b.must(err)
}

// registerHero stores a hero who has no password, and returns a token for them.
func (b editorFixture) registerHero(id game.HeroID, name string) (token string) {
	b.must(b.store.CreateHero(b.t.Context(), store.Hero{ID: id, Name: name}, "key of "+name))
	return b.tokenKey.Sign(&wire.Ticket{Hero: id, Name: name, Issued: time.Now().UnixMilli()}, time.Now())
}

func (b editorFixture) send(token, route, body string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""], "/api/build/fen/"+route, strings.NewReader(body))
	r.Header.Set(tokenHeader, token)
	w := httptest.NewRecorder()
	b.handler.ServeHTTP(w, r)
	return w
}

func answerOf[T any](b editorFixture, route, body string, status int) (answer T) {
	b.t.Helper()
	w := b.send(b.annToken, route, body)
	if w.Code != status || w.Header().Get("Content-Type") != "application/json" {
		b.t.Fatalf("%s: want %d in JSON, got %d and %s", route, status, w.Code, w.Body)
	}
	b.must(json.Unmarshal(w.Body.Bytes(), &answer))
	return answer
}

func (b editorFixture) form(key string) webeditor.Form {
	b.t.Helper()
	return answerOf[webeditor.Form](b, "form?key="+url.QueryEscape(key), "", http.StatusOK)
}

func editOf(form webeditor.Form, changes string) string {
	base, _ := json.Marshal(form.Base)
	return fmt.Sprintf(`{"key": %q, "base": %s, "changes": %s}`, form.Key, base, changes)
}

func (b editorFixture) save(form webeditor.Form, changes string) webeditor.Saved {
	b.t.Helper()
	return answerOf[webeditor.Saved](b, "form", editOf(form, changes), http.StatusOK)
}

func (b editorFixture) wantInForm(key, want string) {
	b.t.Helper()
	if got := b.form(key).Base; !strings.Contains(got, want) {
		b.t.Errorf("the %s lacks %q:\n%s", key, want, got)
	}
}

func TestOnlyABuilderWhoCouldLogInReachesADraft(t *testing.T) {
	b, ctx := newEditorFixture(t), t.Context()
	edit := editOf(b.form("monster fen/eel"), `{"level": "9"}`)
	refused := func(who, token string, status int) {
		t.Helper()
		for route, body := range map[string]string{"map?room=fen/start": "", "lists?area=fen": "", "offers?kind=monster": "", "form?key=realm": "", "form": edit} {
			if w := b.send(token, route, body); w.Code != status || strings.Contains(w.Body.String(), "eel") {
				t.Errorf("%s, at %s: want %d, got %d and %s", who, route, status, w.Code, w.Body)
			}
		}
	}
	ticket := &wire.Ticket{Hero: 1, Name: "Ann"}
	refused("nobody", "", http.StatusUnauthorized)
	refused("a forger", token.Key("guess").Sign(ticket, time.Now()), http.StatusUnauthorized)
	refused("an old token", b.tokenKey.Sign(ticket, time.Now().Add(-time.Hour)), http.StatusUnauthorized)
	refused("a guest", b.tokenKey.Sign(&wire.Ticket{Hero: 90, Name: "Gil"}, time.Now()), http.StatusUnauthorized)
	refused("a guest who had the name", b.tokenKey.Sign(&wire.Ticket{Hero: 91, Name: "Ann"}, time.Now()), http.StatusUnauthorized)
	refused("an outsider", b.registerHero(2, "Bob"), http.StatusForbidden)

	for i, c := range []struct {
		name   string
		status int
		end    func(game.HeroID, string) error
	}{
		{"Rekeyed", http.StatusUnauthorized, func(id game.HeroID, _ string) error { return b.store.SetPassword(ctx, id, "new") }},
		{"Quitter", http.StatusUnauthorized, func(id game.HeroID, _ string) error { return b.store.CancelTickets(ctx, id, time.Now().UnixMilli()+1) }},
		{"Deleted", http.StatusUnauthorized, func(id game.HeroID, _ string) error { return b.store.DeleteHero(ctx, id) }},
		{"Banned", http.StatusUnauthorized, func(_ game.HeroID, name string) error {
			return b.store.SetAdminRule(ctx, store.AdminRule{Kind: store.Ban, Subject: store.NameSubject(name)})
		}},
		{"Removed", http.StatusForbidden, func(_ game.HeroID, name string) error {
			_, err := b.buildService.SetMember(ctx, annAsBuilder, "fen", name, false)
			return err
		}},
	} {
		id := game.HeroID(10 + i)
		token := b.registerHero(id, c.name)
		_, err := b.buildService.SetMember(ctx, annAsBuilder, "fen", c.name, true)
		b.must(err)
		if b.send(token, "form?key=realm", "").Code != http.StatusOK {
			t.Errorf("%s is refused while still a builder", c.name)
		}
		b.must(c.end(id, c.name))
		refused(c.name, token, c.status)
	}
	if level := b.form("monster fen/eel").Values["level"]; level != nil {
		t.Errorf("somebody has set the level to %v", level)
	}
	// The requests that httptest makes come from this range.
	b.must(b.store.SetAdminRule(ctx, store.AdminRule{Kind: store.Ban, Subject: store.RangeSubject(netip.MustParsePrefix("192.0.2.0/24"))}))
	refused("a banned address", b.annToken, http.StatusUnauthorized)
}

func TestTwoFormsLoseNothingInSilence(t *testing.T) {
	b := newEditorFixture(t)
	opened := b.form("monster fen/eel")
	first := b.save(opened, `{"level": "3", "topics": [["mud", "Home."], ["reeds", "Tall."]]}`)
	if second := b.save(opened, `{"boss": true, "armor": "2"}`); second.Revision != first.Revision+1 {
		t.Errorf("a save of two keys led from revision %d to %d", first.Revision, second.Revision)
	}
	if again := b.save(opened, `{"boss": true, "armor": "2"}`); again.Revision != 0 {
		t.Errorf("the same save made revision %d", again.Revision)
	}

	clash := answerOf[webeditor.Rejection](b, "form", editOf(opened, `{"level": "5", "topics": [["mud", "Wet."]]}`), http.StatusConflict)
	if got := fmt.Sprint(clash.Problems); got != "[{[level] Meanwhile another builder has made this:\n3 0}]" {
		t.Errorf("the problems are %s", got)
	}
	b.wantInForm("monster fen/eel", `topics.mud = "Home."`)
	mine, _ := json.Marshal(clash.Mine)
	b.save(*clash.Form, string(mine))
	b.wantInForm("monster fen/eel", "level = 5\narmor = 2\nboss = true\ntopics.mud = \"Wet.\"\ntopics.reeds = \"Tall.\"")
}

func TestAProblemIsToldByItsField(t *testing.T) {
	b := newEditorFixture(t)
	eel := b.form("monster fen/eel")
	for changes, want := range map[string]string{
		`{"level": "99"}`: `[level] "level" cannot be 99`,
		`{"name": null}`:  "[name] This cannot be left empty",
		`{"loot": [{"item": "key"}, {"item": "ky"}]}`: "[loot 1 item] There is no item",
		`{"topics": [["a", "b"], ["A", "c"]]}`:        `[topics A] "a" is here twice`,
		`{"moves": ["dance"]}`:                        "[moves] There is no move",
		`{"boss": [1]}`:                               "[boss] This is not the sort",
		`{"wings": "2"}`:                              "[] The form has a key",
	} {
		if got := fmt.Sprint(answerOf[webeditor.Rejection](b, "form", editOf(eel, changes), http.StatusUnprocessableEntity).Problems); !strings.Contains(got, want) {
			t.Errorf("%s: want %s, got %s", changes, want, got)
		}
	}
	answerOf[any](b, "form", editOf(eel, `{"script": "`+strings.Repeat("#", maxSaveBytes)+`"}`), http.StatusRequestEntityTooLarge)
	answerOf[any](b, "form", "{", http.StatusBadRequest)
	answerOf[any](b, "form", `{"key": "dragon fen/eel"}`, http.StatusNotFound)
	if now := b.form(eel.Key).Base; now != eel.Base {
		t.Errorf("a refused save has left:\n%s", now)
	}
}

func TestAFormsTextStaysText(t *testing.T) {
	b := newEditorFixture(t)
	const name, line = `"<img src=x onerror=alert(1)>"`, `\" """ boss = true [room.x]`
	changes, _ := json.Marshal(map[string]any{"name": name, "line": line + "\x1b\x07", "topics": [][]string{{"x\"\nboss = true", "y"}}})
	b.save(b.form("monster fen/eel"), string(changes))
	if got := b.form("monster fen/eel").Values; got["name"] != name || got["line"] != line || got["boss"] != nil {
		t.Errorf("the monster has %q", got)
	}
	if body := b.send(b.annToken, "lists?area=fen", "").Body.String(); strings.Contains(body, "<") || !strings.Contains(body, "onerror") {
		t.Errorf("the lists are %s", body)
	}
}

func TestADoorInAFormHasTwoSides(t *testing.T) {
	b := newEditorFixture(t)
	b.save(b.form("room fen/start"), `{"exits": [["e", {"to": "walk", "door": "gate", "key": "key", "locked": true}]]}`)
	b.wantInForm("room fen/walk", `exits.west = { to = "start", door = "gate", key = "key", locked = true }`)
}

func TestALargeAreaIsChartedAroundItsBuilder(t *testing.T) {
	b := newEditorFixture(t)
	area := fenArea + "[room.r400]\nname = 'End'\n"
	for i := range 400 {
		area += fmt.Sprintf("[room.r%d]\nname = 'Road'\nexits.east = 'r%d'\n", i, i+1)
	}
	b.push(area)
	chart, at := answerOf[webeditor.AreaMap](b, "map?room=fen/r200", "", http.StatusOK), make(map[string]int)
	for _, room := range chart.Rooms {
		at[room.ID] = room.X
	}
	if chart.Total != 405 || len(at) != 300 || at["fen/r340"]-at["fen/r60"] != 280 {
		t.Errorf("%d rooms of %d are at %v", len(at), chart.Total, at)
	}
	offers := answerOf[webeditor.Listing](b, "offers?kind=room&area=fen&words=road", "", http.StatusOK)
	if offers.Total != 400 || len(offers.Entries) != 100 || offers.Entries[0].ID != "r399" {
		t.Errorf("the offers are %v", offers)
	}
}

func TestAFloodOfRequestsIsRefused(t *testing.T) {
	b := newEditorFixture(t)
	for range 100 * editorBurst {
		if b.send(b.annToken, "form", "{").Code == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("none was refused")
}

func TestAFormOutsideABuildersAreasIsNotSaved(t *testing.T) {
	b := newEditorFixture(t)
	token := b.registerHero(2, "Bob")
	_, err := b.buildService.SetMember(t.Context(), annAsBuilder, "fen", "Bob", true)
	b.must(err)
	if form := b.send(token, "form?key=monster+fen/eel", "").Body.String(); !strings.Contains(form, `"readOnly":"The monster fen/eel is not`) {
		t.Errorf("the form does not say that it is read-only: %.200s", form)
	}
	change := editOf(b.form("monster fen/eel"), `{"level": "3"}`)
	w := b.send(token, "form", change)
	if w.Code != http.StatusUnprocessableEntity || !strings.Contains(w.Body.String(), "not in your areas") {
		t.Errorf("with no area, a save gives %d and %s", w.Code, w.Body)
	}
	_, err = b.buildService.SetAreas(t.Context(), annAsBuilder, "fen", build.Grant{Hero: "Bob", Areas: []string{"fen"}})
	b.must(err)
	b.send(token, "form", change)
	b.wantInForm("monster fen/eel", "level = 3")
}
