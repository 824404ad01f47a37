package view

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// This file has what staff see when they inspect something. It never shows the flags of scripts or the memory of triggers,
// because those can hold what a player has said.

// An inspection is a listing that is being made. Its details are named by the keys of a realm's files, in every language.
type inspection struct {
	state *state.State
	game.Listing
}

// maxInspected is how many lines one inspection has at most.
const maxInspected = 300

func newInspection(s *state.State, sort, id, name string) *inspection {
	return &inspection{s, game.Listing{Heading: sort + " " + id + ": " + name, Lines: []string{}}}
}

func (in *inspection) addLine(depth int, line string) {
	in.state.Charge(state.ThingWork)
	switch {
	case len(in.Lines) < maxInspected:
		in.Lines = append(in.Lines, strings.Repeat("  ", depth)+line)
	case len(in.Lines) == maxInspected:
		in.Lines = append(in.Lines, "  ...")
	}
}

// addDetails adds one line of those details that are not empty.
func (in *inspection) addDetails(details ...string) {
	details = slices.DeleteFunc(details, func(d string) bool { return d == "" })
	if len(details) > 0 {
		in.addLine(1, strings.Join(details, ", "))
	}
}

func number(key string, n int) string { return flag(fmt.Sprint(key, " ", n), n != 0) }

func flag(key string, isSet bool) string {
	if isSet {
		return key
	}
	return ""
}

func damage(bounds [2]int) string {
	return flag(fmt.Sprintf("damage %d-%d", bounds[0], bounds[1]), bounds[1] > 0)
}

func triggers(ids []string) string { return flag("triggers "+strings.Join(ids, " "), len(ids) > 0) }

func (in *inspection) staffMade(isSet bool) string {
	return flag(in.state.Words.Text("staff_made"), isSet)
}

func (in *inspection) addThings(heading string, things []game.Thing) {
	if len(things) > 0 {
		in.addLine(1, heading)
		in.addNested(2, things)
	}
}

func (in *inspection) addNested(depth int, things []game.Thing) {
	for _, t := range things {
		line := t.Kind
		if item := in.state.Catalog.Items[t.Kind]; item != nil {
			line = item.Noun().Text + " (" + t.Kind + ")"
		}
		in.addLine(depth, line+flag(", "+in.staffMade(true), t.StaffMade))
		in.addNested(depth+1, state.Contents(t))
	}
}

// InspectHero describes a hero and all that they have.
func InspectHero(s *state.State, h *game.Hero) game.Listing {
	c := state.Of(h)
	room := s.Layout.Room(h.Room)
	in := &inspection{s, game.Listing{Heading: s.Words.Text("staff_hero_at", "hero", h.Noun(), "room", room.Name, "id", string(room.ID))}}
	in.addDetails(h.CallingName(), number("level", state.Level(h)), number("experience", h.Experience),
		fmt.Sprint("coins ", h.Gold), number("bank", c.Balance), number("kills", h.Kills))
	var values []string
	for _, v := range s.Catalog.Rules.Values.All {
		if v.IsOfFighters() {
			hasMax := v.Show == ruleset.Gauge || v.ID == ruleset.HealthID
			values = append(values, fmt.Sprint(v.ID, " ", s.ValueOf(h, v), flag(fmt.Sprint("/", s.MaxOf(h, v)), hasMax)))
		}
	}
	in.addDetails(values...)
	in.addDetails(h.DescribeEffects(), flag("away", h.Away), flag("fighting", state.IsFighting(h)), flag("unseen", h.Unseen),
		flag("unranked", !state.MayBeRanked(h)))
	for _, pet := range h.Pets {
		in.addDetails("pet " + pet.Kind + ": " + pet.Prototype().Name)
	}
	for _, p := range c.Quests.All() {
		in.addDetails("quest "+p.Quest, flag("done", p.Done), flag(fmt.Sprint("stage ", p.Stage+1), !p.Done))
	}
	in.addThings(s.Words.Text("staff_wears"), h.Worn)
	in.addThings(s.Words.Text("staff_carries"), slices.Concat(h.Pack, c.Overflow, c.Missing))
	return in.Listing
}

// InspectMonster describes a monster and what it carries.
func InspectMonster(s *state.State, m *state.Monster) game.Listing {
	kind := m.Prototype()
	in := newInspection(s, "monster", m.Kind, kind.Name)
	in.addDetails(number("level", kind.Level), fmt.Sprintf("health %d/%d", m.Health, m.MaxHealth), damage(kind.Damage),
		number("armor", kind.Armor), number("coins", m.Gold+m.Stolen))
	in.addDetails(flag("aggressive", kind.Aggressive), flag("peaceful", kind.Peaceful), flag("shop", m.Shop != nil),
		flag("script", kind.Program != nil), triggers(kind.Triggers), in.staffMade(m.StaffMade))
	in.addThings(s.Words.Text("staff_carries"), m.Carries)
	return in.Listing
}

// InspectThing describes a thing whose kind exists, and what is inside it.
func InspectThing(s *state.State, t game.Thing) game.Listing {
	item := s.Catalog.Items[t.Kind]
	in := newInspection(s, "item", t.Kind, item.Noun().Text)
	in.addDetails(flag("slot "+string(item.Slot), item.Slot != ""), damage(item.Damage), number("armor", item.Armor),
		number("price", item.Price), number("coins", item.Coins), number("holds", item.Holds),
		number("charges", item.Charges), number("spent", t.Spent))
	var values []string
	for _, v := range s.Catalog.Rules.Values.All {
		if v.OfItem {
			values = append(values, number(v.ID, t.Value(item, v.ID)))
		}
	}
	in.addDetails(values...)
	in.addDetails(flag("fixed", item.Fixed), flag("light", item.Light), flag("bound", t.Bound), flag("script", item.Program != nil),
		triggers(item.Triggers), in.staffMade(t.StaffMade))
	in.addThings(s.Words.Text("staff_holds"), state.Contents(t))
	return in.Listing
}

// InspectRoom describes a room and all that is in it, hidden or not.
func InspectRoom(s *state.State, room *state.Room) game.Listing {
	in := newInspection(s, "room", string(room.ID), room.Name)
	in.addDetails("area "+room.Area.ID+": "+room.Area.Title, flag("dark", room.Dark), flag("safe", room.Safe), flag("deadly", room.Deadly),
		flag("script", room.Program != nil), triggers(room.Triggers))
	for i := range room.Exits {
		exit := &room.Exits[i]
		doorState := room.DoorState(exit)
		door := flag(doorState.String(), doorState != content.Open)
		in.addDetails("exit "+exit.Verb+": "+string(exit.To), door, flag("hidden", exit.Hidden))
	}
	for _, h := range s.Near(room.ID) {
		in.addDetails("hero "+h.Name, flag("unseen", h.Unseen))
	}
	for _, m := range room.Monsters {
		in.addDetails("monster "+m.Kind+": "+m.Prototype().Name, in.staffMade(m.StaffMade))
	}
	var things []game.Thing
	for _, f := range room.Floor {
		things = append(things, f.Thing)
	}
	in.addThings(s.Words.Text("staff_floor"), things)
	return in.Listing
}
