package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/store"
	"catacomb/internal/text"
)

// A CheckResult holds the problems of what would be published. They are the same that "mud check" would find in its files.
type CheckResult struct {
	Revision, Rooms int
	// Areas lists the areas that are taken from the draft, or is nil if all of the draft is. format.RealmID stands for the
	// settings and rules.
	Areas  []string
	Errors []string
	// Warnings has the new warnings, starting with those about what was changed last.
	Warnings []string
	// OldWarnings has, by area, those that the published realm has too. Until the realm is published, it has those that
	// the realm was started with.
	OldWarnings map[string][]string
	// NeedsApproval is true if Publish has left the revision waiting for an admin.
	NeedsApproval bool
}

// A candidate is a version of a realm that may be published: the whole draft, or some of its areas among those of an
// earlier version.
type candidate struct {
	service *Service
	who     Builder
	access  store.Access
	row     store.Draft
	// areas is nil for the whole draft.
	areas []string
	// parts is what the candidate takes from the draft, and changedAt has the revision that last changed each part.
	parts     []edit.Part
	changedAt map[native.Key]int
	files     realmFiles
	// isSameAsBase is true if the areas are no different in the earlier version.
	isSameAsBase bool
}

// newCandidate takes some areas from the draft, or all of it if areas is nil.
func newCandidate(c *Change, areas []string) *candidate {
	v := &candidate{service: c.draft.service, who: c.who, access: c.access, row: c.Realm(), areas: areas}
	v.changedAt = make(map[native.Key]int)
	v.parts = c.draft.parts(v.takes)
	for _, part := range v.parts {
		v.changedAt[part.Key] = c.draft.entry(part.Key).revision
	}
	return v
}

func (v *candidate) takes(key native.Key) bool {
	return v.areas == nil || slices.Contains(v.areas, cmp.Or(key.Area, format.RealmID))
}

// Check loads what Publish would publish, in the way that a published realm is loaded, and returns its problems. Where
// Publish would have no areas to take or nothing to put them in, it checks the whole draft.
func (s *Service) Check(ctx context.Context, who Builder, name string, areas ...string) (CheckResult, error) {
	for {
		var v *candidate
		err := s.View(ctx, who, name, func(c *Change) error {
			if c.Realm().Published != 0 {
				v = newCandidate(c, chosenAreas(c, areas))
				return nil
			}
			v = newCandidate(c, nil)
			for _, id := range areas {
				if id != format.RealmID && !c.Has(areaKey(id)) {
					return noSuchArea(id)
				}
			}
			return nil
		})
		if err != nil {
			return CheckResult{}, err
		}
		if result, err := v.check(ctx); !errors.Is(err, store.ErrStale) {
			return result, err
		}
	}
}

// chosenAreas returns the areas that a builder has named, or else their own. It returns nil if that makes none.
func chosenAreas(c *Change, named []string) []string {
	if len(named) == 0 {
		named = c.access.Areas
	}
	return slices.Compact(slices.Sorted(slices.Values(named)))
}

// check makes the candidate's files and loads them. It returns store.ErrStale if the earlier version has just been replaced.
func (v *candidate) check(ctx context.Context) (CheckResult, error) {
	result := CheckResult{Revision: v.row.Revision, Areas: v.areas}
	if err := v.service.loading.acquire(ctx); err != nil {
		return result, err
	}
	defer v.service.loading.release()
	if err := v.makeFiles(ctx); err != nil {
		return result, err
	}
	where := newLocator(v.files)
	world, err := v.files.load(v.row.Name)
	if err != nil {
		for _, problem := range errorsOf(err) {
			result.Errors = append(result.Errors, cmp.Or(v.explainMissing(where.keyOf(problem), problem), where.explain(problem)))
		}
		return result, nil
	}
	result.Rooms = len(world.Layout.Rooms)
	if len(world.Warnings) == 0 {
		return result, nil
	}
	old, err := v.oldWarnings(ctx)
	result.OldWarnings = make(map[string][]string)
	slices.SortStableFunc(world.Warnings, func(a, b worldfile.Problem) int {
		return v.changedAt[where.keyOf(b)] - v.changedAt[where.keyOf(a)]
	})
	seen := make(warningSet)
	for _, warning := range world.Warnings {
		key := where.keyOf(warning)
		id := fingerprint(key, warning)
		seen[id]++
		if area := cmp.Or(key.Area, format.RealmID); seen[id] <= old[id] {
			result.OldWarnings[area] = append(result.OldWarnings[area], where.explain(warning))
		} else {
			result.Warnings = append(result.Warnings, where.explain(warning))
		}
	}
	return result, err
}

// makeFiles puts the chosen areas among the files of the earlier version. That is the one which waits for approval, if
// there is one, so that a builder's submission does not drop another's.
func (v *candidate) makeFiles(ctx context.Context) error {
	v.files = filesOf(v.parts)
	if v.areas == nil {
		return nil
	}
	base, err := v.service.db().RevisionFiles(ctx, v.row.ID, cmp.Or(v.row.Submitted, v.row.Published))
	if errors.Is(err, store.ErrNotFound) {
		return store.ErrStale
	}
	if err != nil {
		return err
	}
	maps.DeleteFunc(v.files, func(file, _ string) bool { return !v.takes(keyOfFile(file)) })
	for _, id := range v.areas {
		// An area that is only in the earlier version has been destroyed, and publishing it removes it. It is then in
		// neither, but may still be among its builder's areas.
		if file := id + ".toml"; v.files[file] == "" && base[file] == "" && !slices.Contains(v.access.Areas, id) {
			return noSuchArea(id)
		}
	}
	for file, body := range base {
		if !v.takes(keyOfFile(file)) {
			v.files[file] = body
		}
	}
	v.isSameAsBase = maps.Equal(v.files, base)
	return nil
}

var missingDefinition = regexp.MustCompile(`^there is no (room|monster|item|shop|quest|trigger) "([^"/]+)/([^"]+)"`)

// explainMissing explains a broken reference between an area from the draft and one from the earlier version. Each of
// those versions is whole, so the fix is to publish both ends together. It returns "" for any other problem.
func (v *candidate) explainMissing(key native.Key, problem worldfile.Problem) string {
	found := missingDefinition.FindStringSubmatch(problem.Cause)
	if found == nil {
		return ""
	}
	missing := native.Key{Kind: native.Kind(found[1]), Area: found[2], Name: found[3]}
	together := "publish " + strings.Join(v.areas, " ")
	switch {
	case v.takes(key) == v.takes(missing):
		return ""
	case v.takes(key):
		const words = "The %s names the %s, which is not published. Publish %s first, or both together: %s %[3]s"
		return text.Clean(fmt.Sprintf(words, key, missing, missing.Area, together))
	}
	const words = "The published %s names the %s, which the draft no longer has. Publish %s first, or both together: %s %[3]s"
	return text.Clean(fmt.Sprintf(words, key, missing, cmp.Or(key.Area, format.RealmID), together))
}

// oldWarnings returns the warnings of the published realm, or else those of the first revision if the history still has
// that. The caller must hold the service's loading lock.
func (v *candidate) oldWarnings(ctx context.Context) (warningSet, error) {
	if published, isLoaded := v.service.loadedEditions[v.row.Name]; isLoaded && published.warnings != nil {
		return published.warnings, nil
	}
	first, err := v.service.db().RevisionsBetween(ctx, v.row.ID, 0, 1)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var parts []edit.Part
	for _, p := range first[0].Parts {
		parts = append(parts, edit.Part{Key: native.ParseKey(p.Name), Body: p.New})
	}
	files := filesOf(parts)
	var warnings []worldfile.Problem
	// What an earlier release started may no longer load, and every warning then counts as new.
	if world, err := files.load(v.row.Name); err == nil {
		warnings = world.Warnings
	}
	return warningSetOf(files, warnings), nil
}
