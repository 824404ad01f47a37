package build

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Of returns the realms that a hero builds.
func (s *Workshop) Of(ctx context.Context, who Builder) ([]store.Draft, error) {
	return s.db().Of(ctx, who.ID)
}

// ReservedNames that follow build, and so cannot name a realm.
var ReservedNames = []string{"new", "delete", "withdraw", "list", "help", "from"}

const maxName = 32

func (s *Workshop) checkName(ctx context.Context, name string) error {
	isGame := slices.ContainsFunc(game.All(), func(g *game.Game) bool {
		return slices.ContainsFunc(g.Starts, func(start game.Start) bool { return start.Name == name })
	})
	switch {
	case name == "" || len(name) > maxName || slices.Contains(ReservedNames, name):
		return Refuse("That cannot name a realm. Use up to %d letters, digits and hyphens.", maxName)
	case isGame || name == "realm" || s.Shelf.Claims(name):
		return Refuse("The name %s belongs to a game or a world on this server. Choose another.", name)
	}
	_, err := s.db().Named(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		var isPlayed bool
		isPlayed, err = s.db().IsPlayed(ctx, name)
		if isPlayed {
			return Refuse("Heroes have characters in a realm called %s, which may come back. Choose another name.", name)
		}
		return err
	} else if err == nil {
		return Refuse("The name %s is taken. Choose another.", name)
	}
	return err
}

// Start makes a realm with one room, or a copy of one that is on offer, and returns its name.
func (s *Workshop) Start(ctx context.Context, who Builder, title, from string) (name string, _ error) {
	// Every hero can read a draft's name in who, so to choose one is to talk.
	for _, action := range []permit.Action{permit.StartRealm, permit.Talk, permit.UseName(title)} {
		if err := s.checkPermission(ctx, who, action); err != nil {
			return "", err
		}
	}
	if strings.ContainsAny(title, `/\.:`) {
		title = "" // it was meant as a path
	}
	name = worldfile.Slug(title)
	limits, err := s.quotaOf(ctx, who.ID)
	if err == nil {
		err = s.checkName(ctx, name)
	}
	if err != nil {
		return "", err
	}
	// The lock keeps a builder's two connections from both taking their last place.
	if err := s.loading.acquire(ctx); err != nil {
		return "", err
	}
	defer s.loading.release()
	if err := s.checkRealmQuota(ctx, who, limits); err != nil {
		return "", err
	}
	first, err := s.firstRevision(ctx, who, name, text.Capitalize(worldfile.Phrase(title)), from, limits)
	if err == nil {
		err = s.db().Create(ctx, store.Draft{ID: wire.NewID(), Name: name, Owner: who.ID}, first, name, realm.DraftOf(name).World)
	}
	if errors.Is(err, store.ErrDraftExists) {
		err = Refuse("The name %s is taken. Choose another.", name)
	}
	return name, err
}

// checkRealmQuota counts a realm whose owner has been deleted against each of its builders, or it would count against nobody.
func (s *Workshop) checkRealmQuota(ctx context.Context, who Builder, limits quota) error {
	drafts, err := s.Of(ctx, who)
	drafts = slices.DeleteFunc(drafts, func(d store.Draft) bool { return d.Owner != who.ID && !d.IsOwnerless })
	if len(drafts) >= limits.realms {
		return Refuse("You own %d realms, which is your quota. Type build delete NAME to make room.", len(drafts))
	}
	return err
}

// MayLeaveForGood refuses to let a hero be deleted while they are the only builder of a realm that players do not have.
// Nobody could reach such a realm again, and it would count against no quota.
func (s *Workshop) MayLeaveForGood(ctx context.Context, who Builder) error {
	drafts, err := s.Of(ctx, who)
	if err != nil {
		return err
	}
	for _, row := range drafts {
		if err := s.checkNotAbandoned(ctx, row); err != nil {
			return err
		}
	}
	return nil
}

// checkNotAbandoned is for a draft that is about to lose one of its builders.
func (s *Workshop) checkNotAbandoned(ctx context.Context, row store.Draft) error {
	members, err := s.db().Members(ctx, row.ID)
	if err == nil && len(members) == 1 && row.Published == 0 {
		return Refuse("%s would be left with no builder. Type build delete %[1]s first.", row.Name)
	}
	return err
}

func (s *Workshop) firstRevision(ctx context.Context, who Builder, name, title, from string, limits quota) (store.Revision, error) {
	area := name
	if !isAreaName(area) {
		area = "first"
	}
	source := &native.Source{
		Realm: format.RealmFile{Start: format.Ref{ID: area + "/start"}},
		Areas: map[string]*format.AreaFile{area: {
			Title: format.Phrase(title), Author: format.Phrase(who.Name),
			Rooms: format.Table[format.Room]{{Key: "start", Value: format.Room{Name: "The first room"}}},
		}},
	}
	summary := "build new " + name
	if from != "" {
		switch world := s.Shelf.Get(from); {
		case world == nil:
			return store.Revision{}, Refuse("There is no world called %s. Type play to list them.", from)
		case world.Realm == nil:
			return store.Revision{}, Refuse("%s is an adventure, and only a realm can be copied.", world.Title)
		case len(world.Rooms) > limits.most[roomCount]:
			return store.Revision{}, limits.allows(size{}, size{roomCount: len(world.Rooms)})
		default:
			source = native.SourceOf(world)
			summary = summary + " from " + from
		}
	}
	source.Realm.Title = format.Phrase(title)
	c := newChange(ctx, who, new(draft))
	c.isTrusted = true
	c.revision = store.Revision{Number: 1, Hero: who.ID, Author: who.Name, Summary: summary, Settled: true}
	for _, part := range edit.PartsOf(source) {
		c.Put(part.Key, parseSaved(part.Key, part.Body))
	}
	_, err := c.check(limits)
	return c.revision, err
}

// findOwnedDraft lets the last builder of an unpublished realm stand in for an owner who has been deleted.
func (s *Workshop) findOwnedDraft(ctx context.Context, who Builder, name, action string) (store.Draft, error) {
	row, err := s.findDraft(ctx, who, name)
	if err != nil || row.Owner == who.ID || who.IsAdmin {
		return row, err
	}
	members, err := s.db().Members(ctx, row.ID)
	if err == nil && (len(members) > 1 || row.Published != 0) {
		err = Refuse("Only the owner of %s can %s.", name, action)
	}
	return row, err
}

// MayDelete is for asking a builder whether they are sure.
func (s *Workshop) MayDelete(ctx context.Context, who Builder, name string) error {
	_, err := s.findOwnedDraft(ctx, who, name, "delete it")
	return err
}

// Delete erases a realm, its history, and everyone's characters in it.
func (s *Workshop) Delete(ctx context.Context, who Builder, name string) error {
	row, err := s.findOwnedDraft(ctx, who, name, "delete it")
	if err != nil {
		return err
	}
	members := s.membersOf(ctx, row)
	erased := []string{realm.DraftOf(name).World}
	// Otherwise the characters under this name are those of a world in the folder, even one that does not load just now.
	hasCharacters := row.WasOffered && !s.Shelf.Claims(name)
	if hasCharacters {
		erased = append(erased, name)
	}
	if err := s.db().Delete(ctx, row.ID, erased...); err != nil {
		return err
	}
	s.announceSaved(ctx, wire.Query{World: name, Erased: hasCharacters})
	s.announceSaved(ctx, wire.Query{World: realm.DraftOf(name).World, Erased: true})
	if who.IsAdmin && who.ID != row.Owner {
		s.tellOfAdminDecision(ctx, members, "An admin has deleted the realm "+name+".")
	}
	return nil
}

// Members returns a realm's builders, and which is its owner.
func (s *Workshop) Members(ctx context.Context, who Builder, name string) (all []store.Member, owner game.HeroID, err error) {
	row, err := s.findDraft(ctx, who, name)
	if err == nil {
		all, err = s.db().Members(ctx, row.ID)
	}
	return all, row.Owner, err
}

// SetMember adds a co-builder or removes one, and returns their name. Anyone may remove themselves.
func (s *Workshop) SetMember(ctx context.Context, who Builder, name, heroName string, isMember bool) (string, error) {
	hero, err := s.Store.HeroNamed(ctx, heroName)
	if errors.Is(err, store.ErrNotFound) {
		return "", Refuse("No lasting hero is called %s. A guest becomes one by typing password.", heroName)
	} else if err != nil {
		return "", err
	}
	row, err := s.findDraft(ctx, who, name)
	if err != nil {
		return "", err
	}
	members, err := s.db().Members(ctx, row.ID)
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
	case !isMember && !who.IsAdmin && len(members) == 1 && row.Published == 0:
		err = s.checkNotAbandoned(ctx, row)
	case isMember:
		err = s.checkPermission(ctx, who, permit.Reach(hero))
	}
	if err == nil {
		err = s.db().SetMember(ctx, row.ID, hero.ID, isMember)
	}
	switch {
	case errors.Is(err, permit.ErrIgnored):
		return hero.Name, nil
	case err != nil:
	case isMember:
		s.tell(ctx, hero.Name, who.Name+" has made you a builder of "+name+". Type build "+name+" to join in.")
	default:
		s.announceSaved(ctx, wire.Query{World: realm.DraftOf(name).World, Expel: hero.ID})
	}
	return hero.Name, err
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
