package realm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// A draft is played as any realm is, but that a builder who is not testing it is never attacked or killed by a room.

// DraftKind is that of every draft.
const DraftKind game.Kind = "draft"

// DraftPrefix starts the name of a draft's world, which no world on offer can have.
const DraftPrefix = "draft:"

// DraftOf returns where the builders of a realm work.
func DraftOf(name string) game.Spec { return game.Spec{Kind: DraftKind, World: DraftPrefix + name} }

// SpecOf returns that of a realm or a draft, by the name of its world.
func SpecOf(world string) game.Spec {
	if strings.HasPrefix(world, DraftPrefix) {
		return game.Spec{Kind: DraftKind, World: world}
	}
	return game.Spec{Kind: Kind, World: world}
}

func nameOf(spec game.Spec) string {
	if spec.Kind == DraftKind {
		return "the draft of " + strings.TrimPrefix(spec.World, DraftPrefix)
	}
	return spec.Title
}

// What a session sends for a builder.
const (
	Jump      game.InputKind = "draft-goto"  // to the room with that ID
	Test      game.InputKind = "draft-test"  // as a new character of that level, or with none no longer
	ResetArea game.InputKind = "draft-reset" // the one that they are in
)

func init() {
	add := func(kind game.InputKind, do verb) {
		Game.Add(game.Verb{Name: string(kind), Hidden: true, When: game.BetweenRounds, Do: do.inDraft})
	}
	add(Jump, jump)
	add(Test, test)
	add(ResetArea, resetArea)
	event.Register[Edited](event.Type{Name: "edited", Tone: event.Quiet, Built: true})
	event.Register[BuilderNote](event.Type{Name: "building", Tone: event.Quiet, Built: true})
}

func (do verb) inDraft(z *game.Zone, h *game.Hero, typed string) {
	if z.Spec.Kind != DraftKind {
		z.Refuse(h, Game.NoWay)
		return
	}
	do.atLeisure(z, h, typed)
}

func isBuilding(z *game.Zone, h *game.Hero) bool { return z.Spec.Kind == DraftKind && !own(h).testing }

// Edited is a co-builder's change.
type Edited struct {
	Builder  string `json:"builder"`
	Revision int    `json:"revision"`
	Summary  string `json:"summary"`
}

func (e Edited) Text(event.View) string {
	return fmt.Sprintf("[%d] %s has changed the draft: %s", e.Revision, e.Builder, e.Summary)
}

// A BuilderNote is what only a builder sees of a room.
type BuilderNote struct {
	Room  content.RoomID `json:"room"`
	Marks []string       `json:"marks,omitempty"`
}

func (e BuilderNote) Text(event.View) string {
	return "[" + strings.Join(append([]string{"room " + string(e.Room)}, e.Marks...), ", ") + "]"
}

func showBuilderNote(z *game.Zone, h *game.Hero, rm *room) {
	note := BuilderNote{Room: rm.ID}
	for _, mark := range []struct {
		applies bool
		word    string
	}{
		{rm.ID == z.Layout.Start().ID, "the start"}, {rm.Description == "", "not yet described"},
		{rm.Dark, "dark"}, {rm.Safe, "safe"}, {rm.Deadly, "deadly"}, {rm.Script != "", "scripted"},
		{slices.ContainsFunc(rm.Exits, func(e content.Exit) bool { return e.Hidden }), "has a hidden exit"},
	} {
		if mark.applies {
			note.Marks = append(note.Marks, mark.word)
		}
	}
	z.Show(h, note)
}

func jump(r *rules, z *game.Zone, h *game.Hero, id string) {
	switch to := z.Layout.Room(content.RoomID(id)); {
	case to == nil:
		z.Refuse(h, "That room has just been destroyed.")
	case to.ID == h.Room:
		r.Turn(z, h)
	default:
		z.Changed()
		z.ShowOthers(h, Act{Hero: h.Name, Seen: "goes to " + string(to.ID) + "."})
		r.stir(z, to.ID)
		z.Put(h, to.ID)
		r.Explore(z, h)
	}
}

// testCoins is for each level past the first, in place of the gear that a hero would have found.
const testCoins = 100

func test(r *rules, z *game.Zone, h *game.Hero, typed string) {
	z.Changed()
	me := own(h)
	if typed == "" {
		me.testing, h.Health = false, h.MaxHealth
		z.Show(h, Note{"You are building again."})
		r.Turn(z, h)
		return
	}
	wanted, _ := strconv.Atoi(typed) // the session has checked it
	wanted = min(max(wanted, 1), content.MaxHeroLevel)
	*me = resident{seen: me.seen, newlySeen: me.newlySeen, area: me.area, edition: me.edition, testing: true, experience: content.ExperienceFor(wanted)}
	h.Become(z.Catalog, z.Catalog.Callings[h.Calling])
	giveKit(z, h)
	h.Grow(wanted - 1)
	h.Gold, h.Kills = testCoins*(wanted-1), 0
	z.Show(h, Note{fmt.Sprintf("You are testing, as a new %s of level %d with %s. Type test off to stop.", h.Calling, wanted, coins(h.Gold))})
	r.Explore(z, h)
}

// resetArea makes each of its rooms as if nobody had been there, when it is next read.
func resetArea(r *rules, z *game.Zone, h *game.Hero, _ string) {
	z.Changed()
	area := r.room(z, h.Room).Area
	r.resets[area.ID]++
	r.edition++
	for _, other := range z.Heroes {
		r.room(z, other.Room)
		z.Alter(other)
	}
	z.ShowAll(h, Act{Hero: h.Name, Own: "You reset " + area.Title + ".", Seen: "resets " + area.Title + "."})
	r.Turn(z, h)
}

// wipe takes a room back to before its first reset, but for any monster of its that is fighting.
func (g *ground) wipe(z *game.Zone, rm *room) {
	for len(rm.Floor) > 0 {
		g.lift(rm, len(rm.Floor)-1)
	}
	rm.fixture = fixture{RestockAt: atOnce} // and with no ResetFor, its on_reset is due
	for _, p := range rm.posts {
		if p.dweller != nil && !p.dweller.isFighting() {
			g.remove(z, p.dweller)
		}
		p.due = 0
	}
	rm.stirred = 0 // so that they come back unannounced
}
