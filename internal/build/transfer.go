package build

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/store"
)

// Stage says which revision of a realm is meant.
type Stage string

// These are the stages. Submitted is the revision that waits for an admin's approval.
const (
	Latest    Stage = "draft"
	Published Stage = "published"
	Submitted Stage = "submitted"
)

// Files returns a realm's files at a stage. An admin can also get the files of a realm that was not built in the game.
func (s *Service) Files(ctx context.Context, who Builder, name string, stage Stage) (files []native.File, err error) {
	row, err := s.findDraft(ctx, who, name)
	world := s.Shelf.Get(name)
	isOtherRealm := errors.As(err, new(Refusal)) && world != nil && world.Realm != nil
	if isOtherRealm && who.IsAdmin {
		return native.SourceOf(world).Files(), nil
	}
	if err != nil {
		return nil, err
	}
	if stage == Latest {
		var parts []edit.Part
		err := s.withDraft(ctx, row, func(d *draft) error {
			parts = d.parts(everything)
			return nil
		})
		if err != nil {
			return nil, err
		}
		return edit.FilesOf(parts), nil
	}
	bodies, err := s.db().RevisionFiles(ctx, row.ID, map[Stage]int{Published: row.Published, Submitted: row.Submitted}[stage])
	if errors.Is(err, store.ErrNotFound) {
		return nil, Refuse("No revision of %s is %s.", name, stage)
	}
	for _, file := range slices.Sorted(maps.Keys(bodies)) {
		if file != native.RealmFileName {
			files = append(files, native.File{Name: file, Data: []byte(bodies[file])})
		}
	}
	return append(files, native.File{Name: native.RealmFileName, Data: []byte(bodies[native.RealmFileName])}), err
}

// inFile returns a function that reports whether a definition is in an area's file. The area "realm" means realm.toml,
// which also has the rules.
func inFile(area string) func(native.Key) bool {
	return func(key native.Key) bool {
		return key.Area == area || area == "realm" && key.Area == "" && key.Kind != native.LanguageKind
	}
}

// pulledAt is the first line of a pulled file. It tells a later push which revision the builder has seen.
const pulledAt = "# Pulled from %s at revision %d. Keep this line, so that push can tell whether anyone has changed it since.\n"

var pulledLine = regexp.MustCompile(`(?mi)^[^\n"]*# *Pulled from (\S+) at revision (\d+)`)

// Pull returns the text of one of a draft's files. If area is empty, it returns the names of all the files, one on each line.
func (s *Service) Pull(ctx context.Context, who Builder, name, area string) (string, error) {
	var names, firstLine string
	var parts []edit.Part
	err := s.View(ctx, who, name, func(c *Change) error {
		d := c.draft
		names = "realm\n"
		for _, key := range d.keys(func(key native.Key) bool { return key.Kind == native.AreaKind }) {
			names += key.Area + "\n"
		}
		if area != "" {
			parts = d.parts(inFile(area))
			firstLine = fmt.Sprintf(pulledAt, name+"/"+area, d.Revision)
		}
		return nil
	})
	switch {
	case err != nil:
		return "", err
	case area == "":
		return names, nil
	case parts == nil:
		list := strings.Join(strings.Fields(names), ", ")
		return "", Refuse("%s has no area called %s. Its files are: %s.", name, worldfile.Quote(area), list)
	}
	return firstLine + edit.JoinFile(area, parts), nil
}

// MaxPush returns the most bytes that a push to a draft may have.
func (s *Service) MaxPush(ctx context.Context, who Builder, name string) (int, error) {
	row, err := s.findDraft(ctx, who, name)
	if err != nil {
		return 0, err
	}
	limits, err := s.quotaOf(ctx, row)
	return min(limits.most[byteCount], 8<<20), err
}

// Push replaces one of a draft's files, or adds an area.
func (s *Service) Push(ctx context.Context, who Builder, name, area, file string) (Outcome, error) {
	if area != "realm" && !isAreaName(area) {
		quoted := worldfile.Quote(area)
		return Outcome{}, Refuse("%s cannot name an area. Type push %s/AREA, with letters, digits and hyphens.", quoted, name)
	}
	file, err := worldfile.Decode(area+".toml", file, new(worldfile.Problems))
	var parts []edit.Part
	if err == nil {
		parts, err = edit.ParseFile(area, file)
	}
	if err != nil {
		return Outcome{}, Refuse("Nothing was changed:\n%v", err)
	}
	if len(parts) == 1 && parseSaved(parts[0].Key, parts[0].Body).IsEmpty() {
		return Outcome{}, Refuse("That file is empty, so nothing was changed. Send it as input: push %s/%s < %[2]s.toml", name, area)
	}
	seen := 0
	if found := pulledLine.FindStringSubmatch(file); found != nil && strings.EqualFold(found[1], name+"/"+area) {
		// For a number that is too large, Atoi returns the largest int, which checkUnseen handles.
		seen, _ = strconv.Atoi(found[2])
	}
	return s.Change(ctx, who, name, "push "+area, func(c *Change) error {
		if err := c.CheckAccess(parts[0].Key); err != nil {
			return err
		}
		c.revision.Pushed = true
		for _, key := range c.Keys(inFile(area)) {
			c.Put(key, nil)
		}
		for _, part := range parts {
			definition := parseSaved(part.Key, part.Body)
			definition.DropComments(pulledLine.MatchString)
			c.Put(part.Key, definition)
		}
		return c.checkUnseen(area, seen)
	})
}

// checkUnseen refuses a push that would take back a change made after the revision seen, other than by the builder's
// own pushes. If seen is 0 or is no longer in the history, it refuses to alter a definition that another builder was
// the last to change.
func (c *Change) checkUnseen(area string, seen int) error {
	isAltered := func(key native.Key) bool {
		if !inFile(area)(key) {
			return false
		}
		if c.edited[key] == nil {
			return c.draft.body(key) != ""
		}
		return c.draft.entry(key) == nil || c.edited[key].Body() != c.Read(key).Body()
	}
	var why []string
	var later []store.Revision
	var err error
	// A revision that the draft has not reached belongs to an earlier realm of the same name.
	if seen > c.draft.Revision {
		seen = 0
	} else if seen > 0 {
		later, err = c.since(seen)
	}
	if err != nil && !errors.As(err, new(Refusal)) {
		return err
	}
	for _, r := range later {
		isOwnPush := r.Pushed && r.Hero == c.who.ID
		if !isOwnPush && slices.ContainsFunc(r.Parts, func(p store.Part) bool { return isAltered(native.ParseKey(p.Name)) }) {
			why = append(why, fmt.Sprintf("  %d. %s: %s", r.Number, r.Author, r.Summary))
		}
	}
	if seen == 0 || err != nil {
		for _, key := range c.Keys(isAltered) {
			if e := c.draft.entry(key); e.hero != c.who.ID && e.revision > seen {
				why = append(why, fmt.Sprintf("  %d. Another builder changed the %s", e.revision, key))
			}
		}
	}
	if why == nil {
		return nil
	}
	return c.refuseUnseen(area, why)
}

// refuseUnseen returns the refusal of a push. It lists the last few changes that are in the way, and shows the difference.
func (c *Change) refuseUnseen(area string, why []string) error {
	var pushed []edit.Part
	for _, key := range c.order {
		if definition := c.edited[key]; definition != nil {
			pushed = append(pushed, edit.Part{Key: key, Body: definition.Body()})
		}
	}
	difference := Diff("the draft", edit.JoinFile(area, c.draft.parts(inFile(area))), "your file", edit.JoinFile(area, pushed))
	return Refuse("Refused: the draft has changes that your file does not.\n%s\n"+
		"Pull it again, make your changes in that, and push it. The difference:\n%s",
		strings.Join(why[max(0, len(why)-10):], "\n"), difference)
}

// Diff returns a unified diff, which is cut short if it is long.
func Diff(oldName, old, newName, changed string) string {
	const most = 200
	lines := strings.Split(strings.TrimRight(udiff.Unified(oldName, newName, old, changed), "\n"), "\n")
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("... and %d more lines", len(lines)-most))
	}
	return strings.Join(lines, "\n")
}
