package build

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Publish offers a draft to players, or submits it for an admin's approval. If the result would have errors, it only returns them.
//
// If areas are named, or the builder has only some areas, it takes just those from the draft. The others stay as they
// are published.
func (s *Service) Publish(ctx context.Context, who Builder, name string, areas ...string) (CheckResult, error) {
	for {
		var v *candidate
		err := s.View(ctx, who, name, func(c *Change) error {
			v = newCandidate(c, chosenAreas(c, areas))
			return v.checkAllowed(c)
		})
		if err != nil {
			return CheckResult{}, err
		}
		if result, err := v.publish(ctx); !errors.Is(err, store.ErrStale) {
			return result, err
		}
	}
}

func (v *candidate) authority() store.Authority {
	switch {
	case v.who.IsAdmin:
		return store.Admin
	case v.service.AnyoneMayBuild:
		return store.NeedsApproval
	}
	return store.Trusted
}

// checkAllowed refuses a candidate that the builder may not publish, whatever is in it.
func (v *candidate) checkAllowed(c *Change) error {
	isOthers := func(id string) bool { return !v.access.Covers(id) }
	switch {
	case v.areas == nil && v.access.HasWholeRealm:
	case v.areas == nil, slices.ContainsFunc(v.areas, isOthers):
		return Refuse("You can publish only your own areas. %s", c.ownAreas())
	case v.row.Published == 0:
		return Refuse("Players do not have %s, so an area cannot go to them alone. Its owner must first publish all of it.", v.row.Name)
	case v.row.Submitted != 0 && v.authority() != store.NeedsApproval:
		// Building on the waiting revision would approve it unseen, and otherwise its approval would take these areas back.
		return Refuse("Revision %d waits for approval. An admin must first approve or decline it.", v.row.Submitted)
	}
	return nil
}

// publish returns store.ErrStale if the candidate must be made again.
func (v *candidate) publish(ctx context.Context) (CheckResult, error) {
	s := v.service
	name := v.row.Name
	result, err := v.check(ctx)
	if err != nil || result.Errors != nil {
		return result, err
	}
	if err := s.checkNameIsStillFree(ctx, v.row); err != nil {
		return result, err
	}
	// An admin may have blocked the name since the realm was started.
	if err := s.checkPermission(ctx, v.who, permit.UseName(name)); err != nil && v.row.Published == 0 {
		return result, err
	}
	var isPublished bool
	result.Revision, isPublished, err = v.submit(ctx)
	if err != nil {
		return result, err
	}
	result.NeedsApproval = !isPublished
	if result.NeedsApproval {
		s.Log.Info("a realm waits for approval", "realm", name, "revision", result.Revision, "hero", v.who.Name)
	} else {
		s.announceSaved(ctx, wire.Query{World: name})
	}
	return result, nil
}

// submit stores the candidate's files, and returns the number that they go by. One number never stands for two sets of
// files, so a revision that changes nothing is added to the history where a new number is needed.
func (v *candidate) submit(ctx context.Context) (revision int, isPublished bool, err error) {
	db := v.service.db()
	marker := store.Revision{Hero: v.who.ID, Author: v.who.Name, Settled: true}
	switch {
	case v.isSameAsBase && v.row.Submitted != 0:
		return 0, false, Refuse("Revision %d has that already, and waits for approval.", v.row.Submitted)
	case v.isSameAsBase:
		return 0, false, Refuse("Nothing has changed in %s since it was published.", text.List(v.areas, "or"))
	case v.areas != nil:
		marker.Summary = worldfile.Truncate(publishMark+strings.Join(v.areas, " "), longestSummary)
		return db.SubmitPartial(ctx, v.row, marker, v.files, v.authority())
	}
	revision = v.row.Revision
	if revision == v.row.PartialRevision {
		revision++
		marker.Number = revision
		marker.Summary = publishMark + "the whole draft"
		if err := db.Revise(ctx, v.row.ID, marker, 0); err != nil {
			return 0, false, err
		}
	}
	isPublished, err = db.Submit(ctx, v.row.ID, revision, v.files, v.authority())
	return revision, isPublished, err
}

// checkNameIsStillFree refuses to publish a draft whose name another world has taken since the draft was started. The
// realm would otherwise get that world's characters.
func (s *Service) checkNameIsStillFree(ctx context.Context, row store.Draft) error {
	if row.Published != 0 || row.IsAdopted() {
		return nil
	}
	if s.Shelf.Claims(row.Name) {
		return Refuse("The name %s now belongs to a world in the server's folder. Ask an admin to rename that one.", row.Name)
	}
	isPlayed, err := s.db().IsPlayed(ctx, row.Name)
	if isPlayed && !row.WasPublished {
		return Refuse("Heroes have characters in another realm called %s, which may come back. "+
			"Move this one to a new name, with pull and push.", row.Name)
	}
	return err
}

// Approve publishes the revision that waits for approval, and returns its number. If revision is not 0, it must be that number.
func (s *Service) Approve(ctx context.Context, name string, revision int) (int, error) {
	row, err := s.findSubmittedDraft(ctx, name)
	if err == nil && revision != 0 && revision != row.Submitted {
		err = store.ErrStale
	}
	if err == nil {
		err = s.checkNameIsStillFree(ctx, row)
	}
	if err == nil {
		err = s.db().Approve(ctx, row.ID, row.Submitted)
	}
	if errors.Is(err, store.ErrStale) {
		return 0, Refuse("Another revision of %s is now the one that waits. Look at that first.", name)
	}
	if err != nil {
		return 0, err
	}
	s.announceSaved(ctx, wire.Query{World: name})
	s.tellOfAdminDecision(ctx, s.membersOf(ctx, row),
		fmt.Sprintf("Published: an admin has approved revision %d of %s. Players can type play %[2]s.", row.Submitted, name))
	return row.Submitted, nil
}

// Decline drops the revision that waits for approval, and tells the realm's builders why.
func (s *Service) Decline(ctx context.Context, name, reason string) error {
	row, err := s.findSubmittedDraft(ctx, name)
	if err == nil {
		err = s.db().Decline(ctx, row.ID)
	}
	if err == nil {
		words := fmt.Sprintf("An admin has declined revision %d of %s. %s", row.Submitted, name, text.Clean(reason))
		s.tellOfAdminDecision(ctx, s.membersOf(ctx, row), strings.TrimSpace(words))
	}
	return err
}

func (s *Service) findSubmittedDraft(ctx context.Context, name string) (store.Draft, error) {
	row, err := s.findDraft(ctx, Builder{IsAdmin: true}, name)
	if err == nil && row.Submitted == 0 {
		err = Refuse("Nothing of %s waits for approval.", name)
	}
	return row, err
}

// Withdraw stops offering a realm to players, and moves its heroes out. Their characters and the draft are kept.
// The folder's version of an adopted realm does not come back.
func (s *Service) Withdraw(ctx context.Context, who Builder, name string) error {
	row, err := s.findOwnedDraft(ctx, who, name, "withdraw it")
	if err != nil {
		return err
	}
	if row.Published == 0 && row.Submitted == 0 {
		return Refuse("%s is not published.", name)
	}
	isByAdmin := who.IsAdmin && who.ID != row.Owner
	if err := s.db().Withdraw(ctx, row.ID, isByAdmin); err != nil {
		return err
	}
	s.announceSaved(ctx, wire.Query{World: name})
	if isByAdmin {
		words := "An admin has withdrawn " + name + ". If you publish it again, it will wait for approval."
		s.tellOfAdminDecision(ctx, s.membersOf(ctx, row), words)
	}
	return nil
}

// A loadedEdition is the published revision of a draft, as it is on the shelf.
type loadedEdition struct {
	id int64
	// revision is 0 for an adopted realm that is not on offer, but still hides the folder's world.
	revision int
	warnings warningSet
}

// shelve puts a realm's published revision on the shelf, or takes the realm off the shelf if none is published.
func (s *Service) shelve(ctx context.Context, row store.Draft) error {
	if err := s.loading.acquire(ctx); err != nil {
		return err
	}
	defer s.loading.release()
	name := row.Name
	// The row is read again, because the last holder of the lock may have shelved a later revision.
	row, err := s.db().Named(ctx, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if s.loadedEditions == nil {
		s.loadedEditions = make(map[string]loadedEdition)
	}
	loaded := s.loadedEditions[name]
	if row.Published != 0 && loaded.id == row.ID && loaded.revision == row.Published {
		return nil
	}
	layout, warnings, err := loadPublished(ctx, s.db(), row)
	switch {
	case layout != nil:
		s.loadedEditions[name] = loadedEdition{row.ID, row.Published, warnings}
	case err != nil && (loaded.id == row.ID || !row.IsAdopted()):
		// Players keep the version that they have.
		return err
	case row.IsAdopted():
		s.loadedEditions[name] = loadedEdition{id: row.ID}
	default:
		delete(s.loadedEditions, name)
	}
	s.Shelf.SetBuilt(name, layout, row.AdoptedKey)
	return err
}

// loadPublished returns a nil layout if no revision is published.
func loadPublished(ctx context.Context, db store.Drafts, row store.Draft) (*content.Layout, warningSet, error) {
	if row.Published == 0 {
		return nil, nil, nil
	}
	files, err := db.RevisionFiles(ctx, row.ID, row.Published)
	if err != nil {
		return nil, nil, err
	}
	world, err := realmFiles(files).load(row.Name)
	if err != nil {
		return nil, nil, fmt.Errorf("the realm %s does not load: %w", row.Name, err)
	}
	return world.Layout, warningSetOf(files, world.Warnings), nil
}

func (s *Service) shelveAll(ctx context.Context) error {
	rows, err := s.db().All(ctx)
	if err != nil {
		return err
	}
	if err := s.loading.acquire(ctx); err != nil {
		return err
	}
	// The realms that are already on the shelf are included, because some may have been deleted.
	for name := range s.loadedEditions {
		rows = append(rows, store.Draft{Name: name})
	}
	s.loading.release()
	for _, row := range rows {
		err = errors.Join(err, s.shelve(ctx, row))
	}
	return err
}
