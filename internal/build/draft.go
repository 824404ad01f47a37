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
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/store"
)

// A draft is this process's copy of a realm that is being built. Every definition that one of its definitions names
// exists in it.
type draft struct {
	service *Service

	// The service's mutex guards users and eviction.
	users    int
	eviction *time.Timer

	// lock guards the fields below it.
	lock lock
	store.Draft
	entries map[native.Kind]map[native.Key]*entry
	// usedBy lists, for each definition, the definitions that name it.
	usedBy map[native.Key][]native.Key
	total  size
	// rules is compiled from the definitions. The zone's layout and every patch to it share this one copy.
	rules *ruleset.Ruleset
	// lastPlace is the highest place that an entry has had.
	lastPlace int
}

// An entry is the text of one definition, and the facts about it that are needed without parsing that text.
type entry struct {
	body, title string
	// search has the definition's id and title, in lower case.
	search string
	// place orders the definitions as they are in the files.
	place int
	// revision is the last revision that changed the definition, and hero is the builder who made it.
	revision int
	hero     game.HeroID
	// needs lists the definitions that this one names, other than its area.
	needs []native.Key
	size  size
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

// put replaces a definition, or removes it if body is empty. The caller must keep usedBy up to date.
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

// removeUses takes the changed definitions out of usedBy. It goes through each list only once, since thousands of
// changed rooms may all name one item.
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

// keys returns the keys that match, in the order of the files.
func (d *draft) keys(matches func(native.Key) bool) (keys []native.Key) {
	for _, entries := range d.entries {
		for key := range entries {
			if matches(key) {
				keys = append(keys, key)
			}
		}
	}
	slices.SortFunc(keys, func(a, b native.Key) int { return d.entry(a).place - d.entry(b).place })
	return keys
}

func (d *draft) parts(matches func(native.Key) bool) (parts []edit.Part) {
	for _, key := range d.keys(matches) {
		parts = append(parts, edit.Part{Key: key, Body: d.body(key)})
	}
	return parts
}

// partsAfter returns all the parts that the draft would have after some changes, in order.
func (d *draft) partsAfter(changed []edit.Part) []edit.Part {
	parts := d.parts(everything)
	places := make(map[native.Key]int, len(parts))
	for i, part := range parts {
		places[part.Key] = i
	}
	for _, part := range changed {
		if i, exists := places[part.Key]; exists {
			parts[i] = part
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

func everything(native.Key) bool { return true }

// sync brings the copy up to a row's revision. The copy may already be newer than the row, and is then left as it is.
func (d *draft) sync(ctx context.Context, row store.Draft) error {
	const mostToReplay = 200
	if row.ID != d.ID || row.Revision > d.Revision+mostToReplay {
		return d.load(ctx, row)
	}
	d.Published = row.Published
	d.Submitted = row.Submitted
	d.PartialRevision = row.PartialRevision
	if row.Revision <= d.Revision {
		return nil
	}
	missed, err := d.service.db().RevisionsBetween(ctx, d.ID, d.Revision, row.Revision)
	if errors.Is(err, store.ErrNotFound) {
		return d.load(ctx, row)
	}
	if err != nil {
		return err
	}
	d.advance(missed...)
	return nil
}

func (d *draft) load(ctx context.Context, row store.Draft) error {
	all, revision, err := d.service.db().Definitions(ctx, row.ID)
	if err != nil {
		return err
	}
	if len(all) == 0 {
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

// These limits keep the zone's work for one patch within the 5 ms of a step, as BenchmarkLargestPatch shows. A larger
// change is handed to the zone as a whole new layout.
const maxPatchParts, maxPatchBytes = 100, 64 << 10

// advance applies the next revisions to the copy. It makes a single patch of them all, because the zone applies every
// waiting patch in one step.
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
	realmBefore := d.body(native.TheRealm)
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
	isTooLarge := len(parts) > maxPatchParts || bytes > maxPatchBytes && len(parts) > 1
	if isTooLarge || changesRules(parts, realmBefore) {
		d.replaceLayout()
	} else if d.service.HostsZones && parts != nil {
		patch, _ := edit.LinkPatch(parts, d.body, d.rules)
		d.service.Shelf.Drafts.Amend(realm.DraftOf(d.Name).World, patch)
	}
}

// replaceLayout compiles the rules, links the whole draft, and puts the result on the shelf as a new layout.
func (d *draft) replaceLayout() {
	bare, _ := edit.LinkRules(d.parts(isRule), d.body)
	d.rules = bare.Catalog.Rules
	if !d.service.HostsZones {
		return
	}
	layout := content.NewDraft(realm.DraftOf(d.Name).World, bare.Catalog)
	layout.Realm.Script = bare.Script
	layout.Realm.Program = bare.Program
	patch, _ := edit.LinkPatch(d.parts(everything), d.body, d.rules)
	layout.Apply(patch)
	d.service.Shelf.Drafts.Open(layout.Name, layout)
}
