package build

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A CheckResult is what checking a draft found, as mud check would of its files.
type CheckResult struct {
	Revision, Rooms  int
	Errors, Warnings []string
	NeedsApproval    bool // for an admin

	files map[string]string
}

// Check loads a draft as players would have it.
func (s *Workshop) Check(ctx context.Context, who Builder, name string) (v CheckResult, _ store.Draft, err error) {
	var row store.Draft
	var parts []edit.Part
	if err := s.withDraftNamed(ctx, who, name, func(d *draft) error {
		row = d.Draft
		parts = d.parts(everything)
		return nil
	}); err != nil {
		return v, row, err
	}
	if err := s.loading.acquire(ctx); err != nil {
		return v, row, err
	}
	defer s.loading.release()
	v.Revision = row.Revision
	v.files = make(map[string]string)
	for _, file := range edit.FilesOf(parts) {
		v.files[file.Name] = string(file.Data)
	}
	world, err := loadFiles(name, v.files)
	if err == nil {
		v.Rooms = len(world.Layout.Rooms)
		for _, warning := range world.Warnings {
			v.Warnings = append(v.Warnings, v.explain(warning))
		}
	} else if joined, isMany := err.(interface{ Unwrap() []error }); isMany {
		for _, one := range joined.Unwrap() {
			if problem, _ := errors.AsType[worldfile.Problem](one); !strings.HasPrefix(problem.Cause, "warning: ") {
				v.Errors = append(v.Errors, v.explain(problem))
			}
		}
	} else {
		v.Errors = []string{err.Error()}
	}
	return v, row, nil
}

func loadFiles(name string, files map[string]string) (*native.World, error) {
	folder := make(fstest.MapFS)
	for file, body := range files {
		folder[file] = &fstest.MapFile{Data: []byte(body)}
	}
	return native.LoadFS(folder, name)
}

var header = regexp.MustCompile(`^\[(room|monster|item|shop|quest)\."?([^".]+)"?\]$`)

// explain names the definition that a problem is in, since a builder in the game sees no file.
func (v *CheckResult) explain(p worldfile.Problem) string {
	key := native.Key{Kind: native.AreaKind, Area: strings.TrimSuffix(p.File, ".toml")}
	number := 0
	if p.File == native.RealmFileName {
		key = native.TheRealm
	}
	for line := range strings.SplitSeq(v.files[p.File], "\n") {
		number++
		if number > p.Line {
			break
		} else if strings.HasPrefix(line, "[") {
			if found := header.FindStringSubmatch(line); found != nil {
				key.Kind = native.Kind(found[1])
				key.Name = found[2]
			}
		}
	}
	return DescribeProblem(key, edit.Problem{Cause: p.Cause, Fix: p.Fix})
}

// Publish gives players a draft that has no errors, or has it wait for an admin.
func (s *Workshop) Publish(ctx context.Context, who Builder, name string) (CheckResult, error) {
	v, row, err := s.Check(ctx, who, name)
	if err != nil || v.Errors != nil {
		return v, err
	}
	if err := s.checkNameIsStillFree(ctx, row); err != nil {
		return v, err
	}
	// The word may have been blocked since the realm was named.
	if err := s.checkPermission(ctx, who, permit.UseName(name)); err != nil && row.Published == 0 {
		return v, err
	}
	by := store.Trusted
	if who.IsAdmin {
		by = store.Admin
	} else if s.ForAll {
		by = store.NeedsApproval
	}
	isPublished, err := s.db().Submit(ctx, row.ID, v.Revision, v.files, by)
	if errors.Is(err, store.ErrNotFound) {
		return v, Refuse("The realm %s has been deleted.", name)
	} else if err != nil {
		return v, err
	}
	v.NeedsApproval = !isPublished
	if v.NeedsApproval {
		s.Log.Info("a realm waits for approval", "realm", name, "revision", v.Revision, "hero", who.Name)
	} else {
		s.announceSaved(ctx, wire.Query{World: name})
	}
	return v, nil
}

// checkNameIsStillFree refuses to offer a draft whose name another world has taken meanwhile, since it would get that world's characters.
func (s *Workshop) checkNameIsStillFree(ctx context.Context, row store.Draft) error {
	if row.Published != 0 {
		return nil
	}
	if s.Shelf.Claims(row.Name) {
		return Refuse("The name %s now belongs to a world in the server's folder. Ask an admin to rename that one.", row.Name)
	}
	isPlayed, err := s.db().IsPlayed(ctx, row.Name)
	if isPlayed && !row.WasOffered {
		return Refuse("Heroes have characters in another realm called %s, which may come back. Move this one to a new name, with pull and push.",
			row.Name)
	}
	return err
}

// Approve publishes the revision that waits. If one is given, that must be it.
func (s *Workshop) Approve(ctx context.Context, name string, revision int) (int, error) {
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
	} else if err != nil {
		return 0, err
	}
	s.announceSaved(ctx, wire.Query{World: name})
	s.tellOfAdminDecision(ctx, s.membersOf(ctx, row),
		fmt.Sprintf("Published: an admin has approved revision %d of %s. Players can type play %[2]s.", row.Submitted, name))
	return row.Submitted, nil
}

// Decline drops the revision that waits.
func (s *Workshop) Decline(ctx context.Context, name, reason string) error {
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

func (s *Workshop) findSubmittedDraft(ctx context.Context, name string) (store.Draft, error) {
	row, err := s.findDraft(ctx, Builder{IsAdmin: true}, name)
	if err == nil && row.Submitted == 0 {
		err = Refuse("Nothing of %s waits for approval.", name)
	}
	return row, err
}

// Withdraw takes a realm off offer, and its heroes out of it. Their characters and the draft stay.
func (s *Workshop) Withdraw(ctx context.Context, who Builder, name string) error {
	row, err := s.findOwnedDraft(ctx, who, name, "withdraw it")
	if err != nil {
		return err
	} else if row.Published == 0 && row.Submitted == 0 {
		return Refuse("%s is not published.", name)
	}
	isByAdmin := who.IsAdmin && who.ID != row.Owner
	if err := s.db().Withdraw(ctx, row.ID, isByAdmin); err != nil {
		return err
	}
	s.announceSaved(ctx, wire.Query{World: name})
	if isByAdmin {
		s.tellOfAdminDecision(ctx, s.membersOf(ctx, row), "An admin has withdrawn "+name+". If you publish it again, it will wait for approval.")
	}
	return nil
}

// An edition is what the shelf has of a draft.
type edition struct {
	id       int64
	revision int
}

// shelve brings the shelf into line with a row.
func (s *Workshop) shelve(ctx context.Context, row store.Draft) error {
	if err := s.loading.acquire(ctx); err != nil {
		return err
	}
	defer s.loading.release()
	// Whoever held the lock may have seen a later one.
	if latest, err := s.db().Named(ctx, row.Name); err == nil || errors.Is(err, store.ErrNotFound) {
		row.ID = latest.ID
		row.Published = latest.Published
	}
	wanted := edition{row.ID, row.Published}
	var layout *content.Layout
	switch {
	case row.Published == 0:
		delete(s.loadedEditions, row.Name)
	case s.loadedEditions[row.Name] == wanted:
		return nil
	default:
		files, err := s.db().Edition(ctx, row.ID, row.Published)
		if err != nil {
			return err
		}
		world, err := loadFiles(row.Name, files)
		if err != nil {
			return fmt.Errorf("the realm %s does not load: %w", row.Name, err)
		}
		layout = world.Layout
		if s.loadedEditions == nil {
			s.loadedEditions = make(map[string]edition)
		}
		s.loadedEditions[row.Name] = wanted
	}
	s.Shelf.SetBuilt(row.Name, layout)
	return nil
}

func (s *Workshop) shelveAll(ctx context.Context) error {
	rows, err := s.db().All(ctx)
	if err != nil {
		return err
	}
	if err := s.loading.acquire(ctx); err != nil {
		return err
	}
	for name := range s.loadedEditions { // which may since have been deleted
		rows = append(rows, store.Draft{Name: name})
	}
	s.loading.release()
	for _, row := range rows {
		err = errors.Join(err, s.shelve(ctx, row))
	}
	return err
}
