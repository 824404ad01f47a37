package verbs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// maxAreasListed limits the answer to the areas command. Any further areas can be found by level or by name.
const maxAreasListed = 250

// areasNamed returns the area with that ID, or else those with that whole title. Failing that it returns those
// that have all the words in their title, and failing that in their title and author.
func areasNamed(r *actions.Realm, typed string) []*content.Area {
	typed = text.Fold(typed)
	areas := r.Layout.Realm.Destinations()
	r.Charge(len(areas) / 8)
	if i := slices.IndexFunc(areas, func(area *content.Area) bool { return area.ID == typed }); i >= 0 {
		return []*content.Area{areas[i]}
	}
	words := strings.Fields(plain(r.Words.Bare(typed)))
	words = words[:min(len(words), 8)]
	hasAll := func(known string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(known, word) })
	}
	var exact, unaccented, byTitle, byAuthor []*content.Area
	for _, area := range areas {
		if r.OverBudget() {
			continue
		}
		r.Charge(2 + (len(area.Title)+len(area.Author))/proseBytesPerWork/4)
		switch title := text.Fold(area.Title); {
		case r.Words.Bare(title) == r.Words.Bare(typed):
			exact = append(exact, area)
		case plain(r.Words.Bare(title)) == plain(r.Words.Bare(typed)):
			unaccented = append(unaccented, area)
		case hasAll(plain(title)):
			byTitle = append(byTitle, area)
		case hasAll(plain(title + " " + area.Author)):
			byAuthor = append(byAuthor, area)
		}
	}
	for _, named := range [][]*content.Area{exact, unaccented, byTitle} {
		if named != nil {
			return named
		}
	}
	return byAuthor
}

func hasLevels(r *actions.Realm) bool { return r.Catalog.Rules.Advancement != nil }

func areasFor(r *actions.Realm, level int) []*content.Area {
	areas := slices.Clone(r.Layout.Realm.Destinations())
	r.Charge(len(areas) / 8)
	return slices.DeleteFunc(areas, func(a *content.Area) bool { return a.Levels[0] > level || a.Levels[1] < level })
}

func showAreas(r *actions.Realm, h *game.Hero, areas []*content.Area, withIDs bool) {
	list := view.NewAreas(r.State)
	for _, area := range areas[:min(len(areas), maxAreasListed)] {
		shown := view.AreaView{ID: area.ID, Title: area.Title, Author: area.Author, Levels: area.Levels}
		if area.Entrance != "" {
			shown.Travel = "travel " + area.ID
		}
		if withIDs {
			shown.Title += " (" + area.ID + ")"
		}
		list.Areas = append(list.Areas, shown)
	}
	r.Charge(state.ThingWork * len(list.Areas))
	r.Show(h, list)
	if more := len(areas) - len(list.Areas); more > 0 {
		r.Note(h, r.Words.Text("areas_more", "n", more, "levels", hasLevels(r)))
	}
}

func listAreas(r *actions.Realm, h *game.Hero, typed string) error {
	areas := r.Layout.Realm.Destinations()
	if level, err := strconv.Atoi(typed); err == nil && hasLevels(r) {
		areas = areasFor(r, level)
	} else if typed != "" && !means(r, typed, "all") {
		areas = areasNamed(r, typed)
	}
	if len(areas) == 0 {
		return refuse(r, "areas_none")
	}
	showAreas(r, h, areas, false)
	return nil
}

func canTravel(r *actions.Realm, _ *game.Hero) bool { return r.Layout.Realm.AllowsTravel() }

func travel(r *actions.Realm, h *game.Hero, typed string) error {
	typed = withoutLeading(r, typed, "to")
	if !canTravel(r, h) {
		return refuse(r, "travel_on_foot")
	}
	if typed == "" || means(r, typed, "to") {
		suggestAreas(r, h)
		return nil
	}
	named := areasNamed(r, typed)
	switch {
	case named == nil:
		return refuse(r, "travel_unknown", "name", typed)
	case len(named) > 1:
		showAreas(r, h, named, true)
		return refuse(r, "travel_which", "id", named[0].ID)
	case named[0].Entrance == "":
		return refuse(r, "travel_no_entrance", "area", named[0].Title)
	case named[0].Entrance == h.Room:
		return refuse(r, "travel_there_already")
	}
	setOut := func(r *actions.Realm, h *game.Hero, _ string) error { return travelTo(r, h, named[0]) }
	r.Lead(h, &game.Verb{Args: "AREA", Run: anytime(setOut)}, "")
	return nil
}

// suggestAreas lists the areas that suit a hero's level, with the narrowest ranges of levels first.
func suggestAreas(r *actions.Realm, h *game.Hero) {
	const maxSuggested = 12
	areas := areasFor(r, state.Level(h))
	if len(areas) == 0 || !hasLevels(r) {
		showAreas(r, h, r.Layout.Realm.Destinations(), false)
		return
	}
	r.Charge(2 * len(areas))
	slices.SortStableFunc(areas, func(a, b *content.Area) int { return a.Levels[1] - a.Levels[0] - (b.Levels[1] - b.Levels[0]) })
	r.Note(h, r.Words.Text("travel_suggested", "n", state.Level(h)))
	showAreas(r, h, areas[:min(len(areas), maxSuggested)], false)
}

func travelTo(r *actions.Realm, h *game.Hero, area *content.Area) error {
	going := view.NewAct(r.Words, "act_travel", "who", h.Noun(), "area", area.Title)
	if level := state.Level(h); area.Levels[0] > level+2 && hasLevels(r) {
		going.ForActor += " " + r.Words.Text("travel_too_hard", "levels", view.Levels(r.Words, area.Levels), "n", level)
	}
	return actions.Travel(r, h, area.Entrance, going)
}

func where(r *actions.Realm, h *game.Hero, _ string) error {
	const maxListed = 20
	area := r.Peek(h.Room).Area
	list := game.Listing{Heading: r.Words.Text("where_area", "area", area.Title)}
	if area.Levels[0] > 0 && hasLevels(r) {
		list.Heading += " " + r.Words.Text("where_levels", "levels", view.Levels(r.Words, area.Levels))
	}
	for _, other := range r.Heroes {
		if other != h && !other.Unseen && state.Of(other).Area == area.ID && len(list.Lines) < maxListed {
			list.Lines = append(list.Lines, "  "+other.Name+": "+r.Layout.Room(other.Room).Name)
		}
	}
	r.Show(h, list)
	return nil
}

func credits(r *actions.Realm, h *game.Hero, typed string) error {
	realm := r.Layout.Realm
	area := r.Peek(h.Room).Area
	if strings.HasPrefix(text.Fold(typed), "lic") || means(r, typed, "licence") {
		r.Show(h, game.Narration{Description: cmp.Or(r.Prose(h, realm.Licence), r.Words.Text("credits_no_licence"))})
		return nil
	}
	here := r.Words.Text("credits_area", "area", area.Title, "author", area.Author)
	advice := r.Words.Text("credits_advice", "licence", realm.Licence != "")
	paragraphs := slices.DeleteFunc([]string{r.Prose(h, realm.Credits), here, r.Prose(h, area.Credits), advice}, func(p string) bool { return p == "" })
	r.Show(h, game.Narration{Description: strings.Join(paragraphs, "\n\n")})
	return nil
}
