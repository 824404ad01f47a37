package build

import (
	"context"
	"errors"
	"slices"

	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
)

// Access returns what the builder may change.
func (c *Change) Access() store.Access { return c.access }

// CheckAccess refuses a definition that the builder may not change. No change is saved without this check, so a command
// needs it only to refuse early.
func (c *Change) CheckAccess(key native.Key) error {
	switch {
	case c.access.Covers(key.Area):
		return nil
	case key.Area == "":
		return Refuse("The realm's settings and rules belong to its owner. %s", c.ownAreas())
	case c.draft.entry(areaKey(key.Area)) == nil:
		return Refuse("Only the owner can add an area, and then give it to you. %s", c.ownAreas())
	case key.Kind == native.AreaKind:
		return Refuse("The %s is not yours. %s", key, c.ownAreas())
	}
	return Refuse("The %s is not in your areas. %s", key, c.ownAreas())
}

func (c *Change) ownAreas() string {
	if len(c.access.Areas) == 0 {
		return "You have no area yet. The owner can type builders give " + c.who.Name + " AREA."
	}
	return "You have " + DescribeAccess(c.access) + "."
}

// DescribeAccess names what a builder may change.
func DescribeAccess(access store.Access) string {
	if access.HasWholeRealm {
		return "the whole realm"
	}
	return DescribeAreas(access.Areas)
}

// DescribeAreas names some areas by their ids, as in "the areas lake and wood".
func DescribeAreas(ids []string) string {
	switch len(ids) {
	case 0:
		return "no area"
	case 1:
		return "the area " + ids[0]
	}
	return "the areas " + text.List(ids, "and")
}

func areaKey(id string) native.Key { return native.Key{Kind: native.AreaKind, Area: id} }

func noSuchArea(id string) error {
	return Refuse("There is no area with the id %s. Type show areas to list them.", worldfile.Quote(id))
}

// A Grant gives a builder some areas, or takes them back.
type Grant struct {
	Hero string
	// Areas has the ids of areas. The word "all" alone stands for the whole realm, unless an area has that id.
	Areas       []string
	IsTakenBack bool
}

// SetAreas carries out a Grant, and returns the builder as they then are.
func (s *Service) SetAreas(ctx context.Context, who Builder, name string, grant Grant) (member store.Member, err error) {
	hero, err := s.Store.HeroNamed(ctx, grant.Hero)
	if errors.Is(err, store.ErrNotFound) {
		err = Refuse("No lasting hero is called %s. Type builders to list this realm's.", grant.Hero)
	}
	if err != nil {
		return member, err
	}
	for {
		err = s.View(ctx, who, name, func(c *Change) (err error) {
			member, err = grant.save(c, hero)
			return err
		})
		if !errors.Is(err, store.ErrStale) {
			break
		}
	}
	// The owner chooses the ids of areas, so the notice could otherwise get round a mute.
	if err == nil && s.checkPermission(ctx, who, permit.TalkTo(hero)) == nil {
		s.tell(ctx, hero.Name, "In "+name+", you now have "+DescribeAccess(member.Access)+".")
	}
	return member, err
}

func (g Grant) save(c *Change, hero store.Hero) (store.Member, error) {
	row := c.Realm()
	db := c.draft.service.db()
	members, err := db.Members(c.ctx, row.ID)
	i := slices.IndexFunc(members, func(m store.Member) bool { return m.ID == hero.ID })
	switch {
	case err != nil:
		return store.Member{}, err
	case row.Owner != c.who.ID && !c.who.IsAdmin:
		return store.Member{}, Refuse("Only the owner of %s can give and take its areas.", row.Name)
	case hero.ID == row.Owner:
		return store.Member{}, Refuse("%s owns %s, and so always has all of it.", hero.Name, row.Name)
	case i < 0:
		return store.Member{}, Refuse("%s is not a builder of %s. Type builders add %[1]s first.", hero.Name, row.Name)
	}
	after, err := g.accessAfter(c, members[i])
	if err == nil {
		err = db.SetAccess(c.ctx, row.ID, hero.ID, members[i].Access, after)
	}
	return store.Member{ID: hero.ID, Name: hero.Name, Access: after}, err
}

func (g Grant) accessAfter(c *Change, member store.Member) (store.Access, error) {
	if slices.Equal(g.Areas, []string{"all"}) && !c.Has(areaKey("all")) {
		return store.Access{HasWholeRealm: !g.IsTakenBack}, nil
	}
	if member.HasWholeRealm {
		const refusal = "%s has the whole realm. Type builders take %[1]s all, and then builders give %[1]s AREA."
		return store.Access{}, Refuse(refusal, member.Name)
	}
	areas := slices.Clone(member.Areas)
	for _, id := range g.Areas {
		switch {
		case g.IsTakenBack && !member.Covers(id):
			return store.Access{}, Refuse("%s has %s, and not %s.", member.Name, DescribeAccess(member.Access), worldfile.Quote(id))
		case g.IsTakenBack:
			areas = slices.DeleteFunc(areas, func(other string) bool { return other == id })
		case !c.Has(areaKey(id)):
			return store.Access{}, noSuchArea(id)
		default:
			areas = append(areas, id)
		}
	}
	slices.Sort(areas)
	return store.Access{Areas: slices.Compact(areas)}, nil
}
