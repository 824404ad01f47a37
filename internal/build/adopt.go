package build

import (
	"context"
	"errors"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/shelf"
	"catacomb/internal/games/realm"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Adopt moves a world of the server's folder into the database, as a published realm. The realm keeps the world's
// storage key, so its zone takes the move for an edit, and its characters and rooms stay as they are.
func (s *Service) Adopt(ctx context.Context, name string, owner store.Hero) error {
	world, err := adoptable(ctx, s, name)
	if err != nil {
		return err
	}
	row := store.Draft{ID: wire.NewID(), Name: name, Owner: owner.ID, AdoptedKey: s.Shelf.StorageKey(world)}
	if err := s.loading.acquire(ctx); err != nil {
		return err
	}
	err = saveAdopted(ctx, s.db(), row, Builder{ID: owner.ID, Name: owner.Name}, world)
	s.loading.release()
	if err != nil {
		return err
	}
	s.announceSaved(ctx, wire.Query{World: name})
	s.tellOfAdminDecision(ctx, []store.Member{{ID: owner.ID, Name: owner.Name}},
		"An admin has made you the owner of "+name+". Type build "+name+" to work on it, and help builders to share it out.")
	return nil
}

// adoptable returns the folder's world of that name, or refuses if it cannot be adopted.
func adoptable(ctx context.Context, s *Service, name string) (*content.Layout, error) {
	row, err := s.db().Named(ctx, name)
	world := s.Shelf.Get(name)
	switch {
	case err == nil && row.IsAdopted():
		return nil, Refuse("%s has been adopted already.", name)
	case err == nil:
		return nil, Refuse("A realm called %s has been built in the game already.", name)
	case !errors.Is(err, store.ErrNotFound):
		return nil, err
	case world == nil:
		return nil, Refuse("No world called %s is on offer from the server's folder. %s", name, describeAdoptable(s.Shelf))
	case world.Realm == nil:
		return nil, Refuse("%s is an adventure, and only a realm or a classic world can be adopted.", name)
	case !s.Shelf.IsInFolder(name):
		return nil, Refuse("%s comes with the server, and has no folder. A builder can copy it with: build new NAME from %[1]s.", name)
	case slices.Contains(ReservedNames, name):
		return nil, Refuse("The word %s has another meaning after build, so no builder could enter a realm of that name.", name)
	}
	return world, nil
}

func describeAdoptable(worlds *shelf.Shelf) string {
	var names []string
	for _, world := range worlds.All() {
		if world.Realm != nil && worlds.IsInFolder(world.Name) && !slices.Contains(worlds.Superseded(), world.Name) {
			names = append(names, world.Name)
		}
	}
	if names == nil {
		return "It has no realm to adopt."
	}
	return "You can adopt " + text.List(names, "or") + "."
}

func saveAdopted(ctx context.Context, db store.Drafts, row store.Draft, owner Builder, world *content.Layout) error {
	parts := edit.PartsOf(native.SourceOf(world))
	first, err := firstRevision(ctx, owner, parts, "adopted from the server's folder", builderQuota)
	if err != nil {
		return err
	}
	files := filesOf(parts)
	if _, err := files.load(row.Name); err != nil {
		return Refuse("%s cannot be kept in the game. %s", row.Name, newLocator(files).explain(errorsOf(err)[0]))
	}
	err = db.CreatePublished(ctx, row, first, files, realm.DraftOf(row.Name).World)
	if errors.Is(err, store.ErrDraftExists) {
		return Refuse("%s has been adopted already.", row.Name)
	}
	return err
}
