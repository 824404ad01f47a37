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
	"catacomb/internal/content/shelf"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// DraftsOf returns the drafts of which a hero is a builder.
func (s *Service) DraftsOf(ctx context.Context, who Builder) ([]store.Draft, error) {
	return s.db().WithMember(ctx, who.ID)
}

// ReservedNames are the words that can follow the build command, and so cannot name a realm.
var ReservedNames = []string{"new", "delete", "withdraw", "list", "help", "from"}

const maxName = 32

func (s *Service) checkName(ctx context.Context, name string) error {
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
	if err == nil {
		return Refuse("The name %s is taken. Choose another.", name)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	isPlayed, err := s.db().IsPlayed(ctx, name)
	if isPlayed {
		return Refuse("Heroes have characters in a realm called %s, which may come back. Choose another name.", name)
	}
	return err
}

// Start makes a new draft and returns its name. The draft has one room, or is a copy of the playable realm that from names.
func (s *Service) Start(ctx context.Context, who Builder, title, from string) (name string, _ error) {
	// Every hero can read a draft's name in the who list, so choosing a name counts as talking.
	for _, action := range []permit.Action{permit.StartRealm, permit.Talk, permit.UseName(title)} {
		if err := s.checkPermission(ctx, who, action); err != nil {
			return "", err
		}
	}
	if strings.ContainsAny(title, `/\.:`) {
		// The builder has typed a path. An empty title makes checkName refuse it.
		title = ""
	}
	name = worldfile.Slug(title)
	limits, err := s.quotaOf(ctx, store.Draft{Owner: who.ID})
	if err == nil {
		err = s.checkName(ctx, name)
	}
	if err != nil {
		return "", err
	}
	// The lock keeps two connections of one builder from both taking the last realm of the quota.
	if err := s.loading.acquire(ctx); err != nil {
		return "", err
	}
	defer s.loading.release()
	if err := s.checkRealmQuota(ctx, who, limits); err != nil {
		return "", err
	}
	source, summary, err := startingSource(s.Shelf, who, name, text.Capitalize(worldfile.Phrase(title)), from, limits)
	if err != nil {
		return "", err
	}
	first, err := firstRevision(ctx, who, edit.PartsOf(source), summary, limits)
	if err == nil {
		err = s.db().Create(ctx, store.Draft{ID: wire.NewID(), Name: name, Owner: who.ID}, first, name, realm.DraftOf(name).World)
	}
	if errors.Is(err, store.ErrDraftExists) {
		err = Refuse("The name %s is taken. Choose another.", name)
	}
	return name, err
}

// checkRealmQuota refuses a builder who has as many realms as their quota allows. A realm whose owner has been deleted
// counts against each of its builders, since it would otherwise count against nobody.
func (s *Service) checkRealmQuota(ctx context.Context, who Builder, limits quota) error {
	drafts, err := s.DraftsOf(ctx, who)
	drafts = slices.DeleteFunc(drafts, func(d store.Draft) bool { return d.Owner != who.ID && !d.IsOwnerless })
	if len(drafts) >= limits.realms {
		return Refuse("You own %d realms, which is your quota. Type build delete NAME to make room.", len(drafts))
	}
	return err
}

// MayDeleteHero refuses to let a hero be deleted while they are the only builder of an unpublished realm. Nobody
// could reach such a realm again, and it would count against no quota.
func (s *Service) MayDeleteHero(ctx context.Context, who Builder) error {
	drafts, err := s.DraftsOf(ctx, who)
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

// checkNotAbandoned refuses to let an unpublished draft lose its only builder.
func (s *Service) checkNotAbandoned(ctx context.Context, row store.Draft) error {
	members, err := s.db().Members(ctx, row.ID)
	if err == nil && len(members) == 1 && row.Published == 0 {
		return Refuse("%s would be left with no builder. Type build delete %[1]s first.", row.Name)
	}
	return err
}

// startingSource returns what a new draft starts with, and the summary of its first revision.
func startingSource(worlds *shelf.Shelf, who Builder, name, title, from string, limits quota) (*native.Source, string, error) {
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
		switch world := worlds.Get(from); {
		case world == nil:
			return nil, "", Refuse("There is no world called %s. Type play to list them.", from)
		case world.Realm == nil:
			return nil, "", Refuse("%s is an adventure, and only a realm can be copied.", world.Title)
		case len(world.Rooms) > limits.most[roomCount]:
			return nil, "", limits.allows(size{}, size{roomCount: len(world.Rooms)})
		default:
			source = native.SourceOf(world)
			summary += " from " + from
		}
	}
	source.Realm.Title = format.Phrase(title)
	return source, summary, nil
}

func firstRevision(ctx context.Context, who Builder, parts []edit.Part, summary string, limits quota) (store.Revision, error) {
	c := newChange(ctx, who, store.Access{HasWholeRealm: true}, new(draft))
	c.isTrusted = true
	c.revision = store.Revision{Number: 1, Hero: who.ID, Author: who.Name, Summary: summary, Settled: true}
	for _, part := range parts {
		c.Put(part.Key, parseSaved(part.Key, part.Body))
	}
	_, err := c.check(limits)
	return c.revision, err
}

// findOwnedDraft returns the row of a draft for an action that only its owner or an admin may take. The last builder
// of an unpublished realm may act for an owner who has been deleted.
func (s *Service) findOwnedDraft(ctx context.Context, who Builder, name, action string) (store.Draft, error) {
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

// MayDelete returns the refusal that Delete would give, so that a caller can check before it asks the builder to confirm.
// If there is none, it returns a sentence that says what would be lost.
func (s *Service) MayDelete(ctx context.Context, who Builder, name string) (warning string, err error) {
	row, err := s.findOwnedDraft(ctx, who, name, "delete it")
	switch {
	case !row.IsAdopted():
		return "That erases " + name + " for good, with its history and everyone's characters.", err
	case s.Shelf.IsInFolder(name):
		return "That erases all that was built in " + name + " since it was adopted. " +
			"The folder's version is then offered again, with everyone's characters.", err
	}
	return "That erases " + name + " for good, with its history. Its characters are kept, for when its folder comes back.", err
}

// Delete erases a realm, its history, and everyone's characters in it. Those of an adopted realm go back to the folder's world.
func (s *Service) Delete(ctx context.Context, who Builder, name string) error {
	row, err := s.findOwnedDraft(ctx, who, name, "delete it")
	if err != nil {
		return err
	}
	members := s.membersOf(ctx, row)
	erased := []string{realm.DraftOf(name).World}
	// If the realm was never published, or a world in the server's folder has its name, then the characters under that
	// name belong to another world and must stay.
	hasCharacters := row.WasPublished && !row.IsAdopted() && !s.Shelf.Claims(name)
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

// Members returns a realm's builders, and the id of its owner.
func (s *Service) Members(ctx context.Context, who Builder, name string) (all []store.Member, owner game.HeroID, err error) {
	row, err := s.findDraft(ctx, who, name)
	if err == nil {
		all, err = s.db().Members(ctx, row.ID)
	}
	return all, row.Owner, err
}

// SetMember adds or removes a builder of a realm, and returns that hero's name. A new builder has no area. Any builder may
// remove themselves.
func (s *Service) SetMember(ctx context.Context, who Builder, name, heroName string, isMember bool) (string, error) {
	hero, err := s.Store.HeroNamed(ctx, heroName)
	if errors.Is(err, store.ErrNotFound) {
		return "", Refuse("No lasting hero is called %s. A guest becomes one by typing password.", heroName)
	}
	if err != nil {
		return "", err
	}
	row, err := s.findDraft(ctx, who, name)
	if err != nil {
		return "", err
	}
	err = s.checkMemberChange(ctx, who, name, row, hero, isMember)
	if err == nil {
		err = s.db().SetMember(ctx, row.ID, hero.ID, isMember)
	}
	switch {
	case errors.Is(err, permit.ErrIgnored):
		// The caller must not learn that the hero ignores them.
		return hero.Name, nil
	case err != nil:
	case isMember:
		s.tell(ctx, hero.Name, who.Name+" has made you a builder of "+name+". Type build "+name+" to join in.")
	default:
		s.announceSaved(ctx, wire.Query{World: realm.DraftOf(name).World, Expel: hero.ID})
	}
	return hero.Name, err
}

// checkMemberChange refuses to add or remove a builder unless who may do so and the change makes sense.
func (s *Service) checkMemberChange(ctx context.Context, who Builder, name string, row store.Draft, hero store.Hero, isMember bool) error {
	members, err := s.db().Members(ctx, row.ID)
	if err != nil {
		return err
	}
	wasMember := slices.ContainsFunc(members, func(m store.Member) bool { return m.ID == hero.ID })
	isLeaving := !isMember && hero.ID == who.ID
	switch {
	case row.Owner != who.ID && !who.IsAdmin && !isLeaving:
		return Refuse("Only the owner of %s can choose its builders.", name)
	case wasMember && isMember:
		return Refuse("%s is a builder of %s already.", hero.Name, name)
	case !wasMember && !isMember:
		return Refuse("%s is not a builder of %s.", hero.Name, name)
	case hero.ID == row.Owner:
		return Refuse("%s owns %s, and so is always one of its builders.", hero.Name, name)
	case isMember && len(members) >= maxBuilders:
		return Refuse("A realm can have %d builders.", maxBuilders)
	case !isMember && !who.IsAdmin && len(members) == 1 && row.Published == 0:
		return s.checkNotAbandoned(ctx, row)
	case isMember:
		return s.checkPermission(ctx, who, permit.TalkTo(hero))
	}
	return nil
}

// Progress describes a draft's revision, and whether it is published or waits for approval.
func Progress(d store.Draft) string {
	words := fmt.Sprintf("revision %d, ", d.Revision)
	switch d.Published {
	case 0:
		words += "not published"
	case d.PartialRevision:
		words += fmt.Sprintf("and players have some areas of %d", d.Published)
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

// DraftOf returns the game in which the builders of a realm work on its draft.
func DraftOf(name string) game.Spec { return realm.DraftOf(name) }

// NameOf returns the name of the realm whose draft is played in a game.
func NameOf(draft game.Spec) string { return strings.TrimPrefix(draft.World, realm.DraftPrefix) }
