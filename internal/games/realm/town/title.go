package town

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// SetTitle gives a hero a title that they have not earned, or with "" takes that away.
func SetTitle(r *actions.Realm, h *game.Hero, title string) error {
	if utf8.RuneCountInString(title) > content.MaxTitleLength {
		return actions.Refuse(r, "writing_too_long", "n", content.MaxTitleLength)
	}
	if _, err := strconv.Atoi(title); err == nil {
		return actions.Refuse(r, "title_no_such_number")
	}
	state.Of(h).Title = title
	r.HeroChanged(h)
	return nil
}

// ShowTitle shows a reader the title of a hero, if they have one. The reader's session leaves it out if they ignore that hero.
func ShowTitle(r *actions.Realm, reader, h *game.Hero) {
	if title := state.Of(h).Title; title != "" {
		r.ShowAs(reader, event.Bystander, Titled{Talker: h.Name, Title: title})
	}
}

// ChooseTitle has a hero show the earned title that has some words or a number, and reports whether they have one.
func ChooseTitle(r *actions.Realm, h *game.Hero, typed string) bool {
	titles := &state.Of(h).Titles
	r.Charge(state.MatchWork * len(titles.Earned))
	wanted := r.Words.Bare(text.Fold(typed))
	i := slices.IndexFunc(titles.Earned, func(title string) bool { return r.Words.Bare(text.Fold(title)) == wanted })
	if number, err := strconv.Atoi(typed); err == nil && i < 0 && number <= len(titles.Earned) {
		i = number - 1
	}
	if i < 0 {
		return false
	}
	titles.IsHidden = false
	titles.Chosen = titles.Earned[i]
	if i == len(titles.Earned)-1 {
		titles.Chosen = ""
	}
	r.HeroChanged(h)
	return true
}

// HideTitles has a hero show no title of either kind. They keep those that they have earned.
func HideTitles(r *actions.Realm, h *game.Hero) {
	c := state.Of(h)
	c.Title = ""
	c.Titles.IsHidden = len(c.Titles.Earned) > 0
	r.HeroChanged(h)
}

// ListTitles shows a hero their titles, with a button for each that they have earned.
func ListTitles(r *actions.Realm, h *game.Hero) {
	c := state.Of(h)
	ShowTitle(r, h, h)
	if len(c.Titles.Earned) == 0 {
		r.Note(h, r.Words.Text("title_advice", "has_title", c.Title != ""))
		return
	}
	r.Charge(state.MatchWork * len(c.Titles.Earned))
	shown := c.Titles.Shown()
	lines := []string{r.Words.Text("titles_heading")}
	var buttons []event.Choice
	for i, title := range c.Titles.Earned {
		lines = append(lines, "  "+r.Words.Text("titles_entry", "n", i+1, "title", title, "shown", title == shown))
		if title != shown {
			buttons = append(buttons, event.Choice{Label: title, Line: r.Words.CommandWord("title") + " " + strconv.Itoa(i+1)})
		}
	}
	r.Show(h, Counter{Words: strings.Join(append(lines, r.Words.Text("titles_advice")), "\n"), Choices: buttons})
}

// ShowRepute tells a reader the level of a hero, and the title that they have earned.
func ShowRepute(r *actions.Realm, reader, h *game.Hero) {
	if repute := state.ReputeOf(h); repute != (game.Repute{}) {
		r.Note(reader, r.Words.Text("look_repute", "name", text.Trim(h.Name+" "+repute.Title), "level", repute.Level))
	}
}
