package native

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// FuzzLoad checks that any files give either problems that say where they are, or a realm in which every id exists.
func FuzzLoad(f *testing.F) {
	seed := everyKey(f)
	f.Add(seed["realm.toml"], seed["port.toml"], seed["cave.toml"])
	f.Add(`start = "port/hall"`, hall+"monsters = 'rat'\n"+gate+back+key+rat+quest+"fetch = 'key'", "")
	f.Fuzz(func(t *testing.T, realm, port, cave string) {
		world, err := files{"realm.toml": realm, "port.toml": port, "cave.toml": cave}.load()
		if err == nil {
			checkConsistent(t, world.Layout)
			return
		}
		joined, ok := err.(interface{ Unwrap() []error })
		if !ok {
			t.Fatalf("only the catalog caught this: %v", err)
		}
		for _, err := range joined.Unwrap() {
			if p, _ := errors.AsType[worldfile.Problem](err); p.File == "" || p.Cause == "" || p.Fix == "" {
				t.Fatalf("incomplete: %#v", err)
			}
		}
	})
}

func checkConsistent(t *testing.T, l *content.Layout) {
	catalog := l.Realm.Catalog
	must := func(holds bool, what any) {
		if !holds {
			t.Fatalf("broken: %+v", what)
		}
	}
	var things func([]content.Placement)
	things = func(all []content.Placement) {
		for _, p := range all {
			must(catalog.Items[p.Kind] != nil && len(p.Inside) <= catalog.Items[p.Kind].Holds && len(all) <= content.MaxThings, p)
			things(p.Inside)
		}
	}
	for _, room := range l.Rooms {
		said := room.Name + strings.ReplaceAll(room.Description, "\n", "")
		must(room.Name != "" && strings.IndexFunc(said, unicode.IsControl) < 0 && text.Clean(room.Name) == room.Name, room)
		things(room.Items)
		for _, exit := range room.Exits {
			must(l.Room(exit.To) != nil && (exit.Door == nil || exit.Door.Key == "" || catalog.Items[exit.Door.Key] != nil), exit)
		}
		for _, spawn := range room.Monsters {
			must(catalog.Monsters[spawn.Kind] != nil, spawn)
			things(spawn.Carries)
		}
	}
	for _, c := range catalog.Monsters {
		things(c.Loot)
	}
	for _, q := range l.Realm.Quests {
		must(catalog.Monsters[q.Giver] != nil && len(q.Stages) > 0, q)
		for _, id := range q.After {
			must(l.Realm.Quest(id) != nil, q)
		}
		for _, s := range q.Stages {
			bringsItem := s.Goal == content.Fetch || s.Goal == content.Deliver
			must(s.Count > 0 && s.Target != "" && bringsItem == (catalog.Monsters[s.To] != nil), s)
		}
	}
}
