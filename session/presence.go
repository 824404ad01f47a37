package session

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

const (
	plainAFK = "away from the keyboard"
	maxAFK   = 200 // bytes
)

func (c *chat) afk(words string) error {
	switch {
	case len(words) > maxAFK:
		return c.reject("That note can have %d bytes.", maxAFK)
	case words == "" && c.hero.AFK != "", text.Fold(words) == "off":
		return c.backAtKeyboard()
	case words != "":
		if err := c.mayTalk("afk TEXT", words); err != nil {
			return err
		}
	}
	c.hero.AFK = cmp.Or(words, plainAFK)
	c.notify("You are marked as away from the keyboard, until your next command.")
	return c.update()
}

func (c *chat) backAtKeyboard() error {
	c.hero.AFK = ""
	c.notify("You are back at the keyboard.")
	return c.update()
}

// absenceOf tells that a hero is away, with their words unless the reader ignores them.
func (c *chat) absenceOf(hero wire.Hero) string {
	if hero.AFK == plainAFK || permit.Ignores(c.settings, hero.Name) {
		return hero.Name + " is " + plainAFK + "."
	}
	return hero.Name + " is " + plainAFK + ": " + hero.AFK
}

func (c *chat) finger(name string) error {
	hero, err := archive{c.avatar}.subject(name)
	if err != nil {
		return err
	}
	online, err := c.askWorld(wire.Query{Op: wire.Locate, Name: hero.Name, Asker: c.hero.ID})
	if err != nil {
		return err
	}
	since, err := c.host.Store.Since(c.ctx, hero.ID)
	lines := []string{"A lasting hero since " + time.UnixMilli(since).UTC().Format("2 January 2006") + "."}
	if errors.Is(err, store.ErrNotFound) {
		lines = []string{"A guest."}
		err = nil
	}
	totals, unread := c.host.Store.Totals(c.ctx, hero.ID)
	if err := cmp.Or(err, unread); err != nil {
		return c.storeFailed("That cannot be read", err)
	}
	lines = append(lines, text.Count(totals.Gold, "gold", "gold")+" banked, in "+text.Count(totals.Runs, "run", "runs")+".", "Not online.")
	if len(online.Heroes) > 0 {
		hero = online.Heroes[0].Hero
		lines[2] = "Online, in " + online.Heroes[0].Spec.String() + "."
	}
	if hero.AFK != "" {
		lines = append(lines, c.absenceOf(hero))
	}
	c.report(event.Heading(strings.TrimSpace(hero.Name+" "+hero.Title)), event.Lines("  "+strings.Join(lines, "\n  "), event.Choices("history "+hero.Name)...))
	return nil
}

func (a archive) tellTime(string) error {
	now := time.Now().UTC()
	words := "It is " + now.Format("15:04 UTC on Monday 2 January 2006") + "."
	if a.host.Store == nil {
		a.notify(words)
		return nil
	}
	a.notify(words + " The next dailies open in " + records.Span(now.Truncate(24*time.Hour).Add(24*time.Hour).Sub(now).Milliseconds()) + ".")
	a.tellUpcoming()
	return nil
}
