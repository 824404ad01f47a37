package build

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/rooms"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// MayStart reports whether a lasting hero may start realms of their own.
func (w *Workshop) MayStart(ctx context.Context, who Builder) (bool, error) {
	if w.ForAll || who.IsAdmin {
		return true, nil
	}
	return w.db().IsBuilder(ctx, who.ID)
}

// Of returns the realms that a hero builds.
func (w *Workshop) Of(ctx context.Context, who Builder) ([]store.Draft, error) {
	return w.db().Of(ctx, who.ID)
}

// Words that follow build, and so cannot name a realm.
var Words = []string{"new", "delete", "withdraw", "list", "help", "from"}

const maxName = 32

func (w *Workshop) checkName(ctx context.Context, name string) error {
	isGame := slices.ContainsFunc(game.All(), func(g *game.Game) bool {
		return slices.ContainsFunc(g.Starts, func(start game.Start) bool { return start.Name == name })
	})
	switch {
	case name == "" || len(name) > maxName || slices.Contains(Words, name):
		return Refuse("That cannot name a realm. Use up to %d letters, digits and hyphens.", maxName)
	case isGame || slices.Contains(rooms.Reserved, name) || name == "realm" || w.Shelf.HasFiles(name):
		return Refuse("The name %s belongs to a game or a world on this server. Choose another.", name)
	}
	_, err := w.db().Named(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		var isPlayed bool
		if isPlayed, err = w.db().IsPlayed(ctx, name); isPlayed {
			return Refuse("Heroes have characters in a realm called %s, which may come back. Choose another name.", name)
		}
		return err
	} else if err == nil {
		return Refuse("The name %s is taken. Choose another.", name)
	}
	return err
}

// Start makes a realm with one room, or a copy of one that is on offer, and returns its name.
func (w *Workshop) Start(ctx context.Context, who Builder, title, from string) (name string, _ error) {
	if may, err := w.MayStart(ctx, who); err != nil {
		return "", err
	} else if !may {
		return "", Refuse("You are not a builder. An admin can make you one, with: builder %s", who.Name)
	}
	if strings.ContainsAny(title, `/\.:`) {
		title = "" // it was meant as a path
	}
	name = worldfile.Slug(title)
	limits, err := w.quotaOf(ctx, who.ID)
	if err == nil {
		err = w.checkName(ctx, name)
	}
	if err != nil {
		return "", err
	}
	// The lock keeps a builder's two connections from both taking their last place.
	if err := w.shelving.acquire(ctx); err != nil {
		return "", err
	}
	defer w.shelving.release()
	owned, err := w.Of(ctx, who)
	if owned = slices.DeleteFunc(owned, func(d store.Draft) bool { return d.Owner != who.ID }); len(owned) >= limits.realms {
		err = Refuse("You own %d realms, which is your quota. Type build delete NAME to make room.", len(owned))
	}
	if err != nil {
		return "", err
	}
	first, err := w.firstRevision(ctx, who, name, text.Capitalize(worldfile.Phrase(title)), from, limits)
	if err == nil {
		err = w.db().Create(ctx, store.Draft{ID: wire.NewID(), Name: name, Owner: who.ID}, first, name, realm.DraftOf(name).World)
	}
	if errors.Is(err, store.ErrDraftExists) {
		err = Refuse("The name %s is taken. Choose another.", name)
	}
	return name, err
}

func (w *Workshop) firstRevision(ctx context.Context, who Builder, name, title, from string, limits quota) (store.Revision, error) {
	area := name
	if !isAreaName(area) {
		area = "first"
	}
	source := &native.Source{
		Realm: native.RealmFile{Start: native.Ref{ID: area + "/start"}},
		Areas: map[string]*native.AreaFile{area: {
			Title: native.Phrase(title), Author: native.Phrase(who.Name),
			Rooms: native.Table[native.Room]{{Key: "start", Value: native.Room{Name: "The first room"}}},
		}},
	}
	summary := "build new " + name
	if from != "" {
		switch world := w.Shelf.Get(from); {
		case world == nil:
			return store.Revision{}, Refuse("There is no world called %s. Type play to list them.", from)
		case world.Realm == nil:
			return store.Revision{}, Refuse("%s is an adventure, and only a realm can be copied.", world.Title)
		case len(world.Rooms) > limits.most[roomCount]:
			return store.Revision{}, limits.allows(size{}, size{roomCount: len(world.Rooms)})
		default:
			source, summary = native.SourceOf(world), summary+" from "+from
		}
	}
	source.Realm.Title = native.Phrase(title)
	c := newChange(ctx, who, new(draft))
	c.trusted, c.revision = true, store.Revision{Number: 1, Hero: who.ID, Author: who.Name, Summary: summary, Settled: true}
	for _, part := range source.Parts() {
		c.Put(part.Key, parse(part.Key, part.Body))
	}
	_, err := c.check(limits)
	return c.revision, err
}

func (w *Workshop) owned(ctx context.Context, who Builder, name, deed string) (store.Draft, error) {
	row, err := w.find(ctx, who, name)
	if err == nil && row.Owner != who.ID && !who.IsAdmin {
		err = Refuse("Only the owner of %s can %s.", name, deed)
	}
	return row, err
}

// MayDelete is for asking a builder whether they are sure.
func (w *Workshop) MayDelete(ctx context.Context, who Builder, name string) error {
	_, err := w.owned(ctx, who, name, "delete it")
	return err
}

// Delete erases a realm, its history, and everyone's characters in it.
func (w *Workshop) Delete(ctx context.Context, who Builder, name string) error {
	row, err := w.owned(ctx, who, name, "delete it")
	if err != nil {
		return err
	}
	worlds := []string{name, realm.DraftOf(name).World}
	if w.Shelf.HasFiles(name) { // whose characters those are
		worlds = worlds[1:]
	}
	if err := w.db().Delete(ctx, row.ID, worlds...); err != nil {
		return err
	}
	for _, world := range []string{name, realm.DraftOf(name).World} {
		w.announceDone(ctx, wire.Query{World: world, Erased: true})
	}
	return nil
}

// Members returns a realm's builders, and which is its owner.
func (w *Workshop) Members(ctx context.Context, who Builder, name string) (all []store.Member, owner game.HeroID, err error) {
	row, err := w.find(ctx, who, name)
	if err == nil {
		all, err = w.db().Members(ctx, row.ID)
	}
	return all, row.Owner, err
}

// SetMember adds a co-builder or removes one, and returns their name. Anyone may remove themselves.
func (w *Workshop) SetMember(ctx context.Context, who Builder, name, heroName string, isMember bool) (string, error) {
	hero, err := w.Store.HeroNamed(ctx, heroName)
	if errors.Is(err, store.ErrNotFound) {
		return "", Refuse("No lasting hero is called %s. A guest becomes one by typing password.", heroName)
	} else if err != nil {
		return "", err
	}
	row, err := w.find(ctx, who, name)
	if err != nil {
		return "", err
	}
	members, err := w.db().Members(ctx, row.ID)
	switch was := slices.ContainsFunc(members, func(m store.Member) bool { return m.ID == hero.ID }); {
	case err != nil:
	case row.Owner != who.ID && !who.IsAdmin && (isMember || hero.ID != who.ID):
		err = Refuse("Only the owner of %s can choose its builders.", name)
	case was && isMember:
		err = Refuse("%s is a builder of %s already.", hero.Name, name)
	case !was && !isMember:
		err = Refuse("%s is not a builder of %s.", hero.Name, name)
	case hero.ID == row.Owner:
		err = Refuse("%s owns %s, and so is always one of its builders.", hero.Name, name)
	case isMember && len(members) >= maxBuilders:
		err = Refuse("A realm can have %d builders.", maxBuilders)
	default:
		err = w.db().SetMember(ctx, row.ID, hero.ID, isMember)
	}
	switch {
	case err != nil:
	case isMember:
		w.tell(ctx, hero.Name, who.Name+" has made you a builder of "+name+". Type build "+name+" to join in.")
	default:
		w.announceDone(ctx, wire.Query{World: realm.DraftOf(name).World, Expel: hero.ID})
	}
	return hero.Name, err
}

// tell reaches a hero only if they are online.
func (w *Workshop) tell(ctx context.Context, hero, words string) {
	_, _ = w.World.Ask(ctx, wire.Query{Op: wire.Tell, Name: hero, Message: wire.Say(wire.Notice{Words: words})})
}

func (w *Workshop) tellMembers(ctx context.Context, row store.Draft, words string) {
	members, _ := w.db().Members(ctx, row.ID) // build tells them the same
	for _, m := range members {
		w.tell(ctx, m.Name, words)
	}
}

// Progress says how far a realm has got.
func Progress(d store.Draft) string {
	words := fmt.Sprintf("revision %d, ", d.Revision)
	switch d.Published {
	case 0:
		words += "not published"
	case d.Revision:
		words += "published"
	default:
		words += fmt.Sprintf("and players have %d", d.Published)
	}
	if d.Submitted != 0 {
		words += fmt.Sprintf("; %d waits for approval", d.Submitted)
	}
	return words
}

// DraftOf returns where the builders of a realm work.
func DraftOf(name string) game.Spec { return realm.DraftOf(name) }

// NameOf undoes DraftOf.
func NameOf(draft game.Spec) string { return strings.TrimPrefix(draft.World, realm.DraftPrefix) }
