package realm

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

func init() {
	Game.Add(game.Verb{
		Name: "areas", Aliases: []string{"zones"}, Args: "[LEVEL or WORDS]", Group: "Move", Do: verb(listAreas).anytime,
		Help: "Lists the areas with their levels and authors, easiest first. areas 5 lists those for level 5, and areas WORDS searches.",
	}, game.Verb{
		Name: "travel", Aliases: []string{"teleport"}, Args: "AREA", Group: "Move", When: game.BetweenRounds, Do: verb(travel).atLeisure,
		Help: "Takes you and your followers to the entrance of an area, if the realm allows it. It does not work in a fight.",
		Button: func(z *game.Zone, h *game.Hero) string {
			if h.Aloof && z.Layout.Realm.Travels() {
				return "Travel"
			}
			return ""
		},
	}, game.Verb{
		Name: "where", Group: "Move", Do: verb(where).anytime, Help: "Tells which area you are in, and who else is there.",
	}, game.Verb{
		Name: "credits", Args: "[licence]", Group: "Hero", Do: verb(credits).anytime,
		Help: "Tells who made this realm, and the area that you are in.",
	})
	event.Register[Areas](event.Type{Name: "areas", Built: true})
}

// Areas are some of a realm's.
type Areas struct {
	Areas []AreaShown `json:"areas"`
}

// An AreaShown is one of them.
type AreaShown struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Author string `json:"author,omitempty"`
	Levels [2]int `json:"levels,omitzero"`
	Travel string `json:"travel,omitempty"` // the line that goes there
}

func (e Areas) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Areas) Blocks(event.View) []event.Block {
	rows, travels := [][]event.Choice{event.Row("Levels", "Area", "By")}, false
	for _, a := range e.Areas {
		rows = append(rows, []event.Choice{{Label: levelsOf(a.Levels)}, {Label: a.Title, Line: a.Travel}, {Label: a.Author}})
		travels = travels || a.Travel != ""
	}
	if travels {
		return []event.Block{event.Table(rows), event.Lines("Type travel and some of an area's name to go there.")}
	}
	return []event.Block{event.Table(rows)}
}

func levelsOf(levels [2]int) string {
	switch levels[0] {
	case 0:
		return "any"
	case levels[1]:
		return strconv.Itoa(levels[0])
	}
	return fmt.Sprintf("%d-%d", levels[0], levels[1])
}

// areasNamed returns the one with that ID or whole title, or else all that have some words in their title or author.
func areasNamed(z *game.Zone, typed string) (named []*content.Area) {
	typed = text.Fold(typed)
	all, words := z.Layout.Realm.Places(), strings.Fields(content.Bare(typed))
	for _, a := range all {
		title := text.Fold(a.Title)
		if a.ID == typed || content.Bare(title) == content.Bare(typed) {
			named = append(named, a)
		}
	}
	for _, about := range []func(*content.Area) string{
		func(a *content.Area) string { return a.Title },
		func(a *content.Area) string { return a.Title + " " + a.Author },
	} {
		if named != nil {
			break
		}
		named = slices.DeleteFunc(slices.Clone(all), func(a *content.Area) bool {
			known := text.Fold(about(a))
			return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(known, word) })
		})
		if len(named) == 0 {
			named = nil
		}
	}
	return named
}

func showAreas(z *game.Zone, h *game.Hero, areas []*content.Area, withIDs bool) {
	var list Areas
	for _, a := range areas {
		shown := AreaShown{ID: a.ID, Title: a.Title, Author: a.Author, Levels: a.Levels}
		if a.Entrance != "" {
			shown.Travel = "travel " + a.ID
		}
		if withIDs {
			shown.Title += " (" + a.ID + ")"
		}
		list.Areas = append(list.Areas, shown)
	}
	z.Show(h, list)
}

func areasFor(z *game.Zone, level int) []*content.Area {
	return slices.DeleteFunc(slices.Clone(z.Layout.Realm.Places()), func(a *content.Area) bool {
		return a.Levels[0] > level || a.Levels[1] < level
	})
}

func listAreas(_ *rules, z *game.Zone, h *game.Hero, typed string) {
	areas := z.Layout.Realm.Places()
	if level, err := strconv.Atoi(typed); err == nil {
		areas = areasFor(z, level)
	} else if typed != "" && text.Fold(typed) != "all" {
		areas = areasNamed(z, typed)
	}
	if len(areas) == 0 {
		z.Refuse(h, "No area fits that. Type areas to list them all.")
		return
	}
	showAreas(z, h, areas, false)
	z.Ask(h)
}

func travel(r *rules, z *game.Zone, h *game.Hero, typed string) {
	if word, rest := text.CutWord(typed); text.Fold(word) == "to" {
		typed = rest
	}
	switch named := areasNamed(z, typed); {
	case !z.Layout.Realm.Travels():
		z.Refuse(h, "In this realm you go on foot. Type walk PLACE for a room that you have seen.")
	case typed == "":
		if named = areasFor(z, level(h)); len(named) == 0 {
			named = z.Layout.Realm.Places()
		} else {
			const offered = 12
			slices.SortStableFunc(named, func(a, b *content.Area) int { return a.Levels[1] - a.Levels[0] - (b.Levels[1] - b.Levels[0]) })
			named = named[:min(len(named), offered)]
			z.Show(h, Note{fmt.Sprintf("These suit level %d. Type areas to list them all.", level(h))})
		}
		showAreas(z, h, named, false)
		z.Ask(h)
	case named == nil:
		z.Refuse(h, "There is no area called "+typed+". Type areas to list them.")
	case len(named) > 1:
		showAreas(z, h, named, true)
		z.Refuse(h, "Which of those? Type more of its name, or what is in brackets: travel "+named[0].ID)
	case named[0].Entrance == "":
		z.Refuse(h, "Nobody travels to "+named[0].Title+".")
	case named[0].Entrance == h.Room:
		z.Refuse(h, "You are there already.")
	default:
		z.Lead(h, &game.Verb{Args: "AREA", Do: func(z *game.Zone, h *game.Hero, _ string) { r.arriveIn(z, h, named[0]) }}, "")
	}
}

// arriveIn gives a traveller time to think better of it.
func (r *rules) arriveIn(z *game.Zone, h *game.Hero, area *content.Area) {
	going := Act{Hero: h.Name, Own: "You travel to " + area.Title + ".", Seen: "sets out for " + area.Title + "."}
	if area.Levels[0] > level(h)+2 {
		going.Own += fmt.Sprintf(" It is meant for level %s, and you are level %d. Type recall to go back.", levelsOf(area.Levels), level(h))
	}
	own(h).sparedUntil = z.Now + grace
	r.carry(z, h, area.Entrance, going)
}

func where(r *rules, z *game.Zone, h *game.Hero, _ string) {
	const maxListed = 20
	area := r.room(z, h.Room).Area
	list := game.Listing{Heading: "You are in " + area.Title + "."}
	if area.Levels[0] > 0 {
		list.Heading += " It is meant for level " + levelsOf(area.Levels) + "."
	}
	for _, other := range z.Heroes {
		if other != h && own(other).area == area.ID && len(list.Lines) < maxListed {
			list.Lines = append(list.Lines, "  "+other.Name+": "+z.Layout.Room(other.Room).Name)
		}
	}
	z.Show(h, list)
	z.Ask(h)
}

func credits(r *rules, z *game.Zone, h *game.Hero, typed string) {
	realm, area := z.Layout.Realm, r.room(z, h.Room).Area
	if strings.HasPrefix(text.Fold(typed), "lic") {
		z.Show(h, game.Passage{Description: cmp.Or(realm.Licence, "This realm states no licence.")})
		z.Ask(h)
		return
	}
	here := "You are in " + area.Title + "."
	if area.Author != "" {
		here = "You are in " + area.Title + ", by " + area.Author + "."
	}
	parts := []string{realm.Credits, here, area.Credits, "Type areas for the author of each area."}
	if realm.Licence != "" {
		parts[len(parts)-1] += " Type credits licence for the terms of use."
	}
	z.Show(h, game.Passage{Description: strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")})
	z.Ask(h)
}
