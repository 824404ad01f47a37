package build

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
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

// A CheckResult holds the problems of a draft. They are the same that "mud check" would find in its files.
type CheckResult struct {
	Revision, Rooms  int
	Errors, Warnings []string
	// NeedsApproval is true if Publish has left the revision waiting for an admin.
	NeedsApproval bool

	files map[string]string
}

// Check loads a draft in the way that a published realm is loaded, and returns its problems and its row.
func (s *Service) Check(ctx context.Context, who Builder, name string) (CheckResult, store.Draft, error) {
	var row store.Draft
	var parts []edit.Part
	err := s.withDraftNamed(ctx, who, name, func(d *draft) error {
		row = d.Draft
		parts = d.parts(everything)
		return nil
	})
	if err != nil {
		return CheckResult{}, row, err
	}
	if err := s.loading.acquire(ctx); err != nil {
		return CheckResult{}, row, err
	}
	defer s.loading.release()
	result := CheckResult{Revision: row.Revision, files: make(map[string]string)}
	for _, file := range edit.FilesOf(parts) {
		result.files[file.Name] = string(file.Data)
	}
	world, err := loadFiles(name, result.files)
	if err != nil {
		result.Errors = result.explainErrors(err)
		return result, row, nil
	}
	result.Rooms = len(world.Layout.Rooms)
	for _, warning := range world.Warnings {
		result.Warnings = append(result.Warnings, result.explain(warning))
	}
	return result, row, nil
}

// explainErrors explains each problem that a failed load has joined into one error, except for the warnings.
func (result *CheckResult) explainErrors(err error) (explained []string) {
	joined, isMany := err.(interface{ Unwrap() []error })
	if !isMany {
		return []string{err.Error()}
	}
	for _, one := range joined.Unwrap() {
		if problem, _ := errors.AsType[worldfile.Problem](one); !strings.HasPrefix(problem.Cause, "warning: ") {
			explained = append(explained, result.explain(problem))
		}
	}
	return explained
}

func loadFiles(name string, files map[string]string) (*native.World, error) {
	folder := make(fstest.MapFS)
	for file, body := range files {
		folder[file] = &fstest.MapFile{Data: []byte(body)}
	}
	return native.LoadFS(folder, name)
}

var header = regexp.MustCompile(`^\[(room|monster|item|shop|quest|value|effect|action|skill|calling)\."?([^".]+)"?\]$`)

// explain names the definition that a problem is in, since a builder in the game sees no file.
func (result *CheckResult) explain(p worldfile.Problem) string {
	key := native.Key{Kind: native.AreaKind, Area: strings.TrimSuffix(p.File, ".toml")}
	number := 0
	if p.File == native.RealmFileName {
		key = native.TheRealm
	}
	if code, isLanguage := strings.CutPrefix(filepath.ToSlash(key.Area), native.LanguagesFolder+"/"); isLanguage {
		key = native.Key{Kind: native.LanguageKind, Name: code}
	}
	for line := range strings.SplitSeq(result.files[p.File], "\n") {
		number++
		if number > p.Line {
			break
		}
		if strings.HasPrefix(line, "[") {
			if found := header.FindStringSubmatch(line); found != nil {
				key.Kind = native.Kind(found[1])
				key.Name = found[2]
			}
		}
	}
	return DescribeProblem(key, edit.Problem{Cause: p.Cause, Fix: p.Fix})
}

// Publish offers a draft to players, or submits it for an admin's approval. If the draft has errors, it only returns them.
func (s *Service) Publish(ctx context.Context, who Builder, name string) (CheckResult, error) {
	result, row, err := s.Check(ctx, who, name)
	if err != nil || result.Errors != nil {
		return result, err
	}
	if err := s.checkNameIsStillFree(ctx, row); err != nil {
		return result, err
	}
	// An admin may have blocked the name since the realm was started.
	if err := s.checkPermission(ctx, who, permit.UseName(name)); err != nil && row.Published == 0 {
		return result, err
	}
	by := store.Trusted
	if who.IsAdmin {
		by = store.Admin
	} else if s.AnyoneMayBuild {
		by = store.NeedsApproval
	}
	isPublished, err := s.db().Submit(ctx, row.ID, result.Revision, result.files, by)
	if errors.Is(err, store.ErrNotFound) {
		return result, Refuse("The realm %s has been deleted.", name)
	}
	if err != nil {
		return result, err
	}
	result.NeedsApproval = !isPublished
	if result.NeedsApproval {
		s.Log.Info("a realm waits for approval", "realm", name, "revision", result.Revision, "hero", who.Name)
	} else {
		s.announceSaved(ctx, wire.Query{World: name})
	}
	return result, nil
}

// checkNameIsStillFree refuses to publish a draft whose name another world has taken since the draft was started. The
// realm would otherwise get that world's characters.
func (s *Service) checkNameIsStillFree(ctx context.Context, row store.Draft) error {
	if row.Published != 0 {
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

// An edition identifies one published revision of one draft.
type edition struct {
	id       int64
	revision int
}

// shelve puts a realm's published revision on the shelf, or takes the realm off the shelf if none is published.
func (s *Service) shelve(ctx context.Context, row store.Draft) error {
	if err := s.loading.acquire(ctx); err != nil {
		return err
	}
	defer s.loading.release()
	// The row is read again, because the last holder of the lock may have shelved a later revision.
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
		files, err := s.db().RevisionFiles(ctx, row.ID, row.Published)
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
