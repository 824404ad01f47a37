package build

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/stock"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/store"
)

// A draft is this process's copy of one. Whatever a definition in it names is in it too.
type draft struct {
	service *Workshop

	// The workshop's mutex guards users and eviction.
	users    int
	eviction *time.Timer

	lock lock
	store.Draft
	entries   map[native.Kind]map[native.Key]*entry
	usedBy    map[native.Key][]native.Key
	total     size
	lastPlace int
}

// An entry is one definition, and what has to be known of it without reading it.
type entry struct {
	body, title     string
	search          string // its id and title, in lower case
	place, revision int
	hero            game.HeroID
	needs           []native.Key // but for its area
	size            size
}

func entryOf(d *edit.Definition, body string) *entry {
	needs := slices.DeleteFunc(d.Refs(), func(key native.Key) bool { return key.Kind == native.AreaKind })
	measured := sizeOf(d, body)
	measured[scriptBytes] = d.ScriptSize()
	return &entry{body: body, title: d.Title(), search: strings.ToLower(d.Name + " " + d.Title()), needs: needs, size: measured}
}

func (d *draft) entry(key native.Key) *entry { return d.entries[key.Kind][key] }

func (d *draft) body(key native.Key) string {
	if e := d.entry(key); e != nil {
		return e.body
	}
	return ""
}

// put leaves usedBy to its caller.
func (d *draft) put(key native.Key, body string, place, revision int, hero game.HeroID) {
	if old := d.entry(key); old != nil {
		d.total = d.total.plus(old.size, -1)
		place = old.place
		delete(d.entries[key.Kind], key)
	}
	if body == "" {
		return
	}
	e := entryOf(parseSaved(key, body), body)
	e.place = place
	e.revision = revision
	e.hero = hero
	if d.entries[key.Kind] == nil {
		d.entries[key.Kind] = make(map[native.Key]*entry)
	}
	d.entries[key.Kind][key] = e
	d.total = d.total.plus(e.size, 1)
	d.lastPlace = max(d.lastPlace, place)
}

// removeUses goes through each list once, since thousands of changed rooms may all name one item.
func (d *draft) removeUses(isChanged map[native.Key]bool) {
	needs := make(map[native.Key]bool)
	for key := range isChanged {
		if e := d.entry(key); e != nil {
			for _, needed := range e.needs {
				needs[needed] = true
			}
		}
	}
	for needed := range needs {
		d.usedBy[needed] = slices.DeleteFunc(d.usedBy[needed], func(user native.Key) bool { return isChanged[user] })
		if len(d.usedBy[needed]) == 0 {
			delete(d.usedBy, needed)
		}
	}
}

func (d *draft) addUses(key native.Key) {
	if e := d.entry(key); e != nil {
		for _, needed := range e.needs {
			d.usedBy[needed] = append(d.usedBy[needed], key)
		}
	}
}

// keys returns those that fit, in the order of the files.
func (d *draft) keys(fits func(native.Key) bool) (keys []native.Key) {
	for _, entries := range d.entries {
		for key := range entries {
			if fits(key) {
				keys = append(keys, key)
			}
		}
	}
	slices.SortFunc(keys, func(a, b native.Key) int { return d.entry(a).place - d.entry(b).place })
	return keys
}

func (d *draft) parts(fits func(native.Key) bool) (parts []edit.Part) {
	for _, key := range d.keys(fits) {
		parts = append(parts, edit.Part{Key: key, Body: d.body(key)})
	}
	return parts
}

func everything(native.Key) bool { return true }

// sync catches up with a row, unless the draft has passed it since it was read.
func (d *draft) sync(ctx context.Context, row store.Draft) error {
	const mostToReplay = 200
	if row.ID != d.ID || row.Revision > d.Revision+mostToReplay {
		return d.load(ctx, row)
	}
	d.Published = row.Published
	d.Submitted = row.Submitted
	if row.Revision <= d.Revision {
		return nil
	}
	missed, err := d.service.db().Between(ctx, d.ID, d.Revision, row.Revision)
	if errors.Is(err, store.ErrNotFound) {
		return d.load(ctx, row)
	} else if err != nil {
		return err
	}
	d.advance(missed...)
	return nil
}

func (d *draft) load(ctx context.Context, row store.Draft) error {
	all, revision, err := d.service.db().Definitions(ctx, row.ID)
	if err != nil {
		return err
	} else if len(all) == 0 {
		return Refuse("The realm %s has been deleted.", row.Name)
	}
	d.Draft = row
	d.entries = make(map[native.Kind]map[native.Key]*entry)
	d.usedBy = make(map[native.Key][]native.Key)
	d.total = size{}
	d.Revision = revision
	for _, def := range all {
		key := native.ParseKey(def.Name)
		d.put(key, def.Body, def.Place, def.Revision, def.Hero)
		d.addUses(key)
	}
	d.replaceLayout()
	return nil
}

// These keep the actor's share of a patch within a step's 5 ms, as BenchmarkLargestPatch shows.
// A larger change is handed over as a new layout.
const maxPatchParts, maxPatchBytes = 100, 64 << 10

// advance takes in the next revisions. It makes one patch of them all, since the actor applies all that wait in one step.
func (d *draft) advance(revisions ...store.Revision) {
	var keys []native.Key
	isChanged := make(map[native.Key]bool)
	for _, r := range revisions {
		for _, p := range r.Parts {
			if key := native.ParseKey(p.Name); !isChanged[key] {
				isChanged[key] = true
				keys = append(keys, key)
			}
		}
	}
	d.removeUses(isChanged)
	for _, r := range revisions {
		for _, p := range r.Parts {
			d.put(native.ParseKey(p.Name), p.New, p.Place, r.Number, r.Hero)
		}
		d.Revision = r.Number
	}
	var parts []edit.Part
	bytes := 0
	for _, key := range keys {
		d.addUses(key)
		parts = append(parts, edit.Part{Key: key, Body: d.body(key)})
		bytes += len(d.body(key))
	}
	if len(parts) > maxPatchParts || bytes > maxPatchBytes && len(parts) > 1 {
		d.replaceLayout()
	} else if d.service.Hosts {
		patch, _ := edit.LinkPatch(parts, d.body)
		d.service.Shelf.Drafts.Amend(realm.DraftOf(d.Name).World, patch)
	}
}

func (d *draft) replaceLayout() {
	if !d.service.Hosts {
		return
	}
	catalog, _ := stock.ForRealm(make(map[string]*content.MonsterKind), make(map[string]*content.Item)) // every test has read the callings
	layout := content.NewDraft(realm.DraftOf(d.Name).World, catalog)
	patch, _ := edit.LinkPatch(d.parts(everything), d.body)
	layout.Apply(patch)
	d.service.Shelf.Drafts.Open(layout.Name, layout)
}
