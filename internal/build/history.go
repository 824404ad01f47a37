package build

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/store"
	"catacomb/internal/text"
)

// History returns at most count revisions, from the revision upTo backwards.
func (c *Change) History(upTo, count int) ([]store.Revision, error) {
	return c.draft.service.db().LatestRevisions(c.ctx, c.draft.ID, upTo, count)
}

// since returns the revisions after the given one, with their parts.
func (c *Change) since(revision int) ([]store.Revision, error) {
	return c.between(revision, c.draft.Revision)
}

func (c *Change) between(after, upTo int) ([]store.Revision, error) {
	all, err := c.draft.service.db().RevisionsBetween(c.ctx, c.draft.ID, after, upTo)
	if errors.Is(err, store.ErrNotFound) {
		err = Refuse("The history no longer goes back that far: the oldest changes are dropped to keep it within its quota.")
	}
	return all, err
}

// Revision returns one revision, with its parts.
func (c *Change) Revision(number int) (store.Revision, error) {
	if number < 1 || number > c.draft.Revision {
		return store.Revision{}, c.noSuchRevision()
	}
	all, err := c.between(number-1, number)
	if err != nil {
		return store.Revision{}, err
	}
	return all[0], nil
}

func (c *Change) noSuchRevision() error {
	return Refuse("The revisions run from 1 to %d. Type changes to list them.", c.draft.Revision)
}

// Undo takes back the builder's last change that they have not yet undone. It keeps the changes that others have made since.
func (c *Change) Undo() (store.Revision, error) {
	number, err := c.draft.service.db().RevisionToUndo(c.ctx, c.draft.ID, c.who.ID)
	if errors.Is(err, store.ErrNotFound) {
		err = Refuse("You have made no change here that is left to undo.")
	}
	if err != nil {
		return store.Revision{}, err
	}
	r, err := c.reverse(number)
	c.revision.Undoes = number
	c.revision.Settled = true
	c.revision.Summary = fmt.Sprintf("%s%d: %s", undoMark, number, r.Summary)
	return r, err
}

// The summaries of the revisions that Undo, Redo and Publish make start with these marks. No other summary does.
const undoMark, redoMark, publishMark = "undo ", "redo ", "publish "

// Redo takes back the builder's last undo, unless they have made another change since. It returns the number and
// summary of the revision that had been undone.
func (c *Change) Redo() (string, error) {
	const searched = 500
	latest, err := c.History(c.draft.Revision, searched)
	if err != nil {
		return "", err
	}
	redone := 0
	for _, r := range latest {
		undone, isUndo := strings.CutPrefix(r.Summary, undoMark)
		switch {
		case r.Hero != c.who.ID, strings.HasPrefix(r.Summary, publishMark):
		case strings.HasPrefix(r.Summary, redoMark):
			redone++
		case !isUndo:
			return "", errNoRedo
		case redone > 0:
			redone--
		default:
			_, err := c.reverse(r.Number)
			c.revision.Undoes = r.Number
			c.revision.Summary = redoMark + undone
			return undone, err
		}
	}
	return "", errNoRedo
}

const errNoRedo = Refusal("You have undone nothing since your last change.")

// reverse applies the opposite of a revision, and returns that revision.
func (c *Change) reverse(number int) (store.Revision, error) {
	r, err := c.Revision(number)
	for _, p := range r.Parts {
		key := native.ParseKey(p.Name)
		if conflict := c.Merge(key, parseSaved(key, p.New), parseSaved(key, p.Old)); conflict != "" {
			return r, Refuse("Revision %d cannot be undone, since %s. Type changes %[1]d to see what it did.", number, conflict)
		}
	}
	return r, err
}

// Merge applies to a definition the changes that lead from base to mine, either of which may be nil. If another
// builder's change is in the way, Merge returns a description of the conflict, and the Change must not be saved.
func (c *Change) Merge(key native.Key, base, mine *edit.Definition) (conflict string) {
	body := func(d *edit.Definition) string {
		if d == nil {
			return ""
		}
		return d.Body()
	}
	// The text is written again, because an older version of the server may have laid it out differently.
	switch now := body(c.Read(key)); {
	case now == body(base):
		c.Put(key, mine)
	case now == body(mine):
	case now == "":
		return "the " + key.String() + " has been destroyed"
	case base == nil || mine == nil:
		return "the " + key.String() + " has been changed"
	default:
		if keys := edit.Merge(base, mine, c.Edit(key)); keys != nil {
			return "the " + key.String() + " has had its " + text.List(keys, "and") + " changed"
		}
	}
	return ""
}

// Restore makes all that the builder may change as it was at a revision. The result is a new revision, which can be undone.
func (c *Change) Restore(number int) error {
	if number < 1 || number > c.draft.Revision {
		return c.noSuchRevision()
	}
	if !c.access.HasWholeRealm && len(c.access.Areas) == 0 {
		return Refusal(c.ownAreas())
	}
	later, err := c.since(number)
	was := make(map[string]string)
	for _, r := range slices.Backward(later) {
		for _, p := range r.Parts {
			was[p.Name] = p.Old
		}
	}
	for _, r := range later {
		for _, p := range r.Parts {
			if key := native.ParseKey(p.Name); c.edited[key] == nil && c.access.Covers(key.Area) {
				c.Put(key, parseSaved(key, was[p.Name]))
			}
		}
	}
	// Old areas may not fit the rules and the other areas of today.
	c.isTrusted = c.access.HasWholeRealm
	return err
}
