package town

import (
	"unicode/utf8"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

// MaxTitleLength counts characters.
const MaxTitleLength = 60

// SetTitle gives a hero a title, or with "" takes theirs away.
func SetTitle(r *actions.Realm, h *game.Hero, title string) error {
	if utf8.RuneCountInString(title) > MaxTitleLength {
		return actions.Refuse(r, "writing_too_long", "n", MaxTitleLength)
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
